import { distinct } from '../../base/collections.js';
import { LONGEST_TURN } from '../../filter/features/positions.js';
import { isBlank, lineFrom, runsFrom, type Span } from '../../page/span.js';
import { textOf } from '../../page/text.js';
import { childElements, contains, type ElementNode, isElement } from '../../page/tree.js';
import { kindOf, onSameTagPath } from '../../structure/kinds.js';
import { textKey } from '../../text/spaces.js';
import type { Mark } from './marks.js';

/** How many siblings before a field a run may start. */
const MOST_SIBLINGS_BEFORE = 8;

const fineKindOf = (element: ElementNode): string => `${kindOf(element)}(${childElements(element).map(kindOf)})`;

/** The ways to cut the siblings around an element into runs, each starting at one kind of sibling. */
export function runsAround(element: ElementNode): Span[][] {
  const { parent } = element;
  if (!parent) return [];
  const openers = parent.children
    .slice(0, element.index + 1)
    .filter(isElement)
    .slice(-MOST_SIBLINGS_BEFORE)
    .reverse();
  const members = onSameTagPath(parent)
    .filter((other) => kindOf(other) === kindOf(parent))
    .flatMap(({ children }) => children.filter((child) => !isBlank(child)));
  const siblings = members.filter(isElement);
  return [kindOf, fineKindOf].flatMap((kind) =>
    distinct(openers.map(kind))
      .map((opening) => siblings.filter((sibling) => kind(sibling) === opening))
      .filter((starts) => starts.length < members.length)
      .map(runsFrom),
  );
}

/** A grid may have no element for a row. Two marks of one field then show how many siblings a row has. */
export function rowsAround(element: ElementNode, { marks, many }: { marks: readonly Mark[]; many: boolean }): Span[][] {
  const cells = element.parent ? childElements(element.parent).filter(({ tag }) => tag === element.tag) : [];
  const [first = -1, second = -1] = marks
    .slice(0, 2)
    .map(({ places }) => cells.findIndex((cell) => places.some((place) => contains(cell, place.first))));
  const width = second - first;
  // A cell with more in it than the value may well be the record itself.
  const text = textKey(textOf(element));
  if (!marks.some(({ value }) => textKey(value) === text)) return [];
  if (many || first < 0 || width < 2 || width > LONGEST_TURN) return [];
  return Array.from({ length: Math.min(width, first + 1) }, (_, before) =>
    runsFrom(cells.filter((_, index) => (index - first + before) % width === 0)),
  );
}

/** The lines between an element's breaks, which may start with bare text. */
export function linesIn({ children }: ElementNode): Span[][] {
  const starts = children.filter((child) => child.tag !== 'br' && lineFrom(child));
  return starts.length > 1 && starts.some(({ isText }) => isText) ? [runsFrom(starts)] : [];
}
