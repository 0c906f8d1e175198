import { getOrAdd } from '../../base/collections.js';
import { perPage } from '../../page/derived.js';
import { columnOf, isCell } from '../../page/meaning/tables.js';
import { placeAmongElements } from '../../page/places.js';
import { textOf } from '../../page/text.js';
import { attribute, closest, type ElementNode, elementOf, type PageNode } from '../../page/tree.js';
import { lazyRegExp } from '../../text/lazy-regexp.js';
import { ambiguousValue } from '../../text/problems.js';
import type { Converted } from '../../text/value-types.js';

const UNIT = String.raw`(?:[A-Z]{0,3}\p{Sc}|[A-Z]{3}|%)?`;
const FIGURE = String.raw`${UNIT} ?\d[\d.,' ]*(?:[kKmMB]|bn)? ?${UNIT}`;
const IN_BRACKETS = lazyRegExp(String.raw`^${UNIT} ?\( ?${FIGURE} ?\) ?${UNIT}$`, 'u');
const PLAIN = lazyRegExp(`^${FIGURE}$`, 'u');
/** Counts and ratings stand in brackets too, but they have neither a currency nor cents. */
const LOOKS_LIKE_MONEY = /\p{Sc}|[A-Z]{3}|\d[.,]\d{3}[.,]\d\d?\b(?![.,]\d)|\d\d[.,]\d\d\)/u;

/** What the elements of one column have in common: a table's column, or their place in like parents. */
function columnKey(element: ElementNode): string {
  const { tag, parent } = element;
  if (isCell(element)) return `${closest(element, (above) => above.tag === 'table')?.order} ${columnOf(element)}`;
  if (tag === 'li' || tag === 'dd') return `${tag} ${parent?.order}`;
  return [parent?.tag, parent && attribute(parent, 'class'), placeAmongElements(element).index].join(' ');
}

const columnsWithPlainFigures = perPage(() => new Map<string, boolean>());

function standsAmongPlainFigures(text: string, node: PageNode): boolean {
  let holder = elementOf(node);
  while (holder.parent && !isCell(holder) && holder.tag !== 'li' && textOf(holder.parent) === text)
    holder = holder.parent;
  if (textOf(holder) !== text) return false;
  const key = columnKey(holder);
  return getOrAdd(columnsWithPlainFigures(node.page), key, () =>
    node.page.elements.some(
      (other) => other.tag === holder.tag && columnKey(other) === key && PLAIN().test(textOf(other)),
    ),
  );
}

/** Accounts put a loss in brackets. They mean that where other figures of the column stand without them. */
export function signOf(text: string, [node]: readonly PageNode[]): Converted<1 | -1> {
  if (!text.includes('(') || !IN_BRACKETS().test(text.trim())) return { value: 1 };
  if (node && standsAmongPlainFigures(text, node)) return { value: -1 };
  return LOOKS_LIKE_MONEY.test(text) ? ambiguousValue(text, 'is in brackets, which may mean a minus') : { value: 1 };
}
