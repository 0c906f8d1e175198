import { at, distinct, groupBy } from '../base/collections.js';
import { perPage } from '../page/derived.js';
import { tagSet } from '../page/tags.js';
import { isBlank } from '../page/text-kinds.js';
import { type ElementNode, type Page, type PageNode, rawText } from '../page/tree.js';
import { kindOf } from './kinds.js';

// A search marks the words of its query in every result. They repeat as labels do, but in the middle of sentences.

const EMPHASIS_TAGS = tagSet('b em font i mark span strong u');
/** "Computer" and "computing" answer the same query. */
const LETTERS_IN_A_STEM = 5;
const LEAST_SENTENCES = 3;

const isEmphasisedWord = (element: ElementNode): boolean =>
  EMPHASIS_TAGS.has(element.tag) &&
  element.last - element.order === 1 &&
  /^[\p{L}\p{M}\p{N} '’-]{2,30}$/u.test(rawText(element));

/** The uncapitalised word that runs on into the element, or into the emphasised words before it. */
function wordBefore(element: ElementNode): string | undefined {
  let node: PageNode | undefined = element;
  while (node && (isBlank(node) || node.tag === element.tag)) node = node.parent?.children[node.index - 1];
  return node?.isText ? /(?:^|\s)\p{Ll}+(?= $)|\p{Lo}+(?= ?$)/u.exec(node.data.slice(-30))?.[0] : undefined;
}

function areHighlights(words: readonly ElementNode[]): boolean {
  if (at(words, 0).tag === 'mark') return true;
  const comeAndGo =
    distinct(words.map(rawText)).length > 1 || groupBy(words, ({ parent }) => parent).size < words.length;
  return comeAndGo && distinct(words.flatMap((word) => wordBefore(word) ?? [])).length >= LEAST_SENTENCES;
}

const highlightsOn = perPage(({ elements }: Page): Set<PageNode> => {
  const byStem = groupBy(
    elements.filter(isEmphasisedWord),
    (word) => `${kindOf(word)} ${rawText(word).slice(0, LETTERS_IN_A_STEM).toLowerCase()}`,
  );
  return new Set([...byStem.values()].filter(areHighlights).flat());
});

/** Whether a node marks a word of a search's query. It is part of its text, and neither a field nor a label. */
export function isHighlight(node: PageNode): boolean {
  return EMPHASIS_TAGS.has(node.tag) && highlightsOn(node.page).has(node);
}
