import { at, distinct } from '../base/collections.js';
import { isKey } from '../page/meaning/labels.js';
import { classStems } from '../page/meaning/names.js';
import { nodesHeldBy } from '../page/meaning/neighbours.js';
import { lineFrom, runOf, type Span, spanOf } from '../page/span.js';
import { tagSet } from '../page/tags.js';
import { textOf } from '../page/text.js';
import { isBlank } from '../page/text-kinds.js';
import {
  attribute,
  childElements,
  classesOf,
  type ElementNode,
  elementOf,
  isElement,
  type PageNode,
} from '../page/tree.js';
import { isBlock } from '../page/visibility.js';
import { collapseSpaces } from '../text/spaces.js';
import { HAS_WORD } from '../text/words.js';

// Where a value starts and ends, which is not always where its node does.

/** How a value is read off the node that a rule has chosen. */
export interface Extent {
  /** The value is the line that the node starts. */
  line?: boolean | undefined;
  /** A bare text goes on through its inline markup, up to an element with one of these tags or `.classes`. */
  until?: readonly string[] | undefined;
}

const QUOTING_TAGS = tagSet('code kbd mark samp tt var wbr');
const STRESSING_TAGS = tagSet('abbr b bdi cite em i q strong sub u');
const CLIPPED = /\s*(…|\.\.\.)$/;
const FOOTNOTE_MARK = /^([[(]\w{1,3}[\])]|[*†‡§]+|\d\)?)$/;

function namesOf(element: ElementNode): string[] {
  const classes = classStems(element);
  return classes.length ? classes.map((name) => `.${name}`) : [element.tag];
}

/** How `until` names an element. */
export const stopNameOf = (element: ElementNode): string => at(namesOf(element), 0);

const isWorded = (node: PageNode | undefined): boolean => node?.isText === true && HAS_WORD.test(node.data);

/** `beyond` is the sibling on its far side. */
function isMarkup(element: ElementNode, beyond: PageNode | undefined, until: readonly string[]): boolean {
  if (isBlock(element) || namesOf(element).some((name) => until.includes(name))) return false;
  if (nodesHeldBy(element).some((node) => node.isText && isKey(node))) return false;
  return (
    QUOTING_TAGS.has(element.tag) || isWorded(beyond) || (STRESSING_TAGS.has(element.tag) && !classesOf(element).length)
  );
}

function phraseAround(text: PageNode, until: readonly string[]): Span {
  const siblings = text.parent?.children ?? [];
  const edge = (direction: 1 | -1): PageNode => {
    let last = text;
    for (let index = text.index + direction; siblings[index]; index += direction) {
      const next = at(siblings, index);
      if (!next.isText && !isMarkup(next, siblings[index + direction], until)) break;
      if (!isBlank(next)) last = next;
    }
    return last;
  };
  const [first, last] = [edge(-1), edge(1)];
  return first === last ? spanOf(text) : runOf(first, last);
}

export function extentOf(node: PageNode, { line, until }: Extent): Span | undefined {
  if (line) return lineFrom(node);
  return until && node.isText ? phraseAround(node, until) : spanOf(node);
}

/** The inline elements on either side of a value, as `until` names them. */
export function namesBeside({ first, last }: Span): string[] {
  const siblings = first.parent?.children ?? [];
  const beside = [siblings.slice(0, first.index).findLast(isElement), siblings.slice(last.index + 1).find(isElement)];
  return distinct(beside.flatMap((element) => (element && !isBlock(element) ? stopNameOf(element) : [])));
}

/** For a text that ends in an ellipsis: the whole of it, if an attribute of its element or one next to it has that. */
export function unclipped(text: string, node: PageNode): string | undefined {
  const stem = text.replace(CLIPPED, '');
  if (stem === text || !stem) return undefined;
  const element = elementOf(node);
  return [element, element.parent, ...nodesHeldBy(element).filter(isElement)]
    .flatMap((near) => near?.attrs ?? [])
    .map(({ value }) => collapseSpaces(value))
    .find((value) => value.length > stem.length && value.startsWith(stem) && !CLIPPED.test(value));
}

/** What a closed drop-down shows. */
export function chosenOption(select: ElementNode): ElementNode | undefined {
  const options = childElements(select)
    .flatMap((child) => (child.tag === 'optgroup' ? childElements(child) : [child]))
    .filter(({ tag }) => tag === 'option');
  return options.findLast((option) => attribute(option, 'selected') !== undefined) ?? options[0];
}

const linksWithinPage = (node: PageNode | undefined): boolean =>
  node?.tag === 'a' && (attribute(elementOf(node), 'href')?.includes('#') ?? false);

/** A raised link or mark. Two raised digits are cents, and a digit after "10" or a unit is a power. */
export function isFootnote(element: ElementNode): boolean {
  if (element.tag !== 'sup') return false;
  if ([element.parent, ...element.children].some(linksWithinPage)) return true;
  const [mark, before] = [textOf(element), element.parent?.children[element.index - 1]];
  const isPower = /^\d$/.test(mark) && before !== undefined && /(\p{L}|[×x·*]\s*10)$/u.test(textOf(before));
  return FOOTNOTE_MARK.test(mark) && !isPower;
}
