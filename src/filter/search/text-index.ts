import { at, countBefore } from '../../base/collections.js';
import { perPage } from '../../page/derived.js';
import { isJsonContainer, jsonKindOf } from '../../page/json/nodes.js';
import { lineAround, type Span, spanOf } from '../../page/span.js';
import { CODE_TAGS } from '../../page/tags.js';
import { isBlank } from '../../page/text-kinds.js';
import { commonAncestor, type Page, type PageNode } from '../../page/tree.js';
import { isHidden } from '../../page/visibility.js';
import { textKey } from '../../text/spaces.js';

/** The page's text in comparable form, and the offset at which each node starts in it. */
interface TextIndex {
  text: string;
  starts: Uint32Array;
}

interface Occurrence {
  /** The smallest span that holds the text. */
  span: Span;
  /** Whether it is all of the span's text. */
  isWhole: boolean;
}

function indexOf(page: Page, withHidden: boolean): TextIndex {
  const starts = new Uint32Array(page.nodes.length + 1);
  let text = '';
  for (const node of page.nodes) {
    starts[node.order] = text.length;
    if (!node.isText || isBlank(node)) continue;
    if (withHidden ? !CODE_TAGS.has(node.parent.tag) : !isHidden(node)) text += textKey(node.data);
  }
  starts[page.nodes.length] = text.length;
  return { text, starts };
}

const visibleIndex = perPage((page: Page) => indexOf(page, false));
const fullIndex = perPage((page: Page) => indexOf(page, true));

function nodeAt(page: Page, { starts }: TextIndex, offset: number): PageNode {
  return at(page.nodes, countBefore(page.nodes.length, (order) => at(starts, order) <= offset) - 1);
}

const lengthIn = ({ starts }: TextIndex, { first, last }: Span): number =>
  at(starts, last.last + 1) - at(starts, first.order);

/** The node and each ancestor that adds no text to it, innermost first. A text stands only where no element can. */
export function sameTextChain(node: PageNode): PageNode[] {
  const index = isHidden(node) ? fullIndex(node.page) : visibleIndex(node.page);
  const length = lengthIn(index, spanOf(node));
  const chain = [node];
  for (
    let above = node.parent;
    above?.parent?.parent && !isJsonContainer(above) && lengthIn(index, spanOf(above)) === length;
    above = above.parent
  ) {
    chain.push(above);
  }
  // A string of JSON is one value, whatever markup it holds.
  if (jsonKindOf(chain.at(-1) ?? node)) return chain.slice(-1);
  return node.isText && chain.length > 1 ? chain.slice(1) : chain;
}

/** Every place where a text stands, whatever its white space and Unicode form, and across inline markup. */
export function occurrencesOf(page: Page, value: string, withHidden = false): Occurrence[] {
  const index = withHidden ? fullIndex(page) : visibleIndex(page);
  const key = textKey(value);
  const found: Occurrence[] = [];
  for (let offset = key ? index.text.indexOf(key) : -1; offset >= 0; offset = index.text.indexOf(key, offset + 1)) {
    const [first, last] = [nodeAt(page, index, offset), nodeAt(page, index, offset + key.length - 1)];
    const span = smallestSpan(first, last, index);
    if (span.first !== found.at(-1)?.span.first) found.push({ span, isWhole: lengthIn(index, span) === key.length });
  }
  return found;
}

function smallestSpan(first: PageNode, last: PageNode, index: TextIndex): Span {
  if (first === last)
    return spanOf(
      lengthIn(index, spanOf(first.parent ?? first)) === lengthIn(index, spanOf(first))
        ? (first.parent ?? first)
        : first,
    );
  const holder = commonAncestor(first, last);
  let child = first;
  while (child.parent && child.parent !== holder) child = child.parent;
  const line = lineAround(child);
  const isSmaller = line && last.order <= line.last.last && lengthIn(index, line) < lengthIn(index, spanOf(holder));
  return isSmaller ? line : spanOf(holder);
}
