import { at, getOrAdd, maxBy, memoised } from '../../../base/collections.js';
import { collapseSpaces } from '../../../page/text.js';
import { attribute, HTML_NAMESPACE, type Page, rawText } from '../../../page/tree.js';
import type { Outline } from './outline.js';
import { ratio, surroundingsOf } from './surroundings.js';
import { wordsOf } from './words.js';

/** What speaks for a headline, beside the share of its words that the title has. */
const WORTH = { h1: 0.5, lowerHeading: 0.2, link: -0.25 };

/** The first content of each `<meta>` name in lower case, and the text of `<title>` under `title`. */
export const metaOf = memoised((page: Page): ReadonlyMap<string, string> => {
  const values = new Map<string, string>();
  for (const element of page.elements) {
    const isTitle = element.tag === 'title' && element.namespace === HTML_NAMESPACE;
    if (!isTitle && element.tag !== 'meta') continue;
    const name = isTitle ? 'title' : (attribute(element, 'property') ?? attribute(element, 'name'));
    const value = collapseSpaces(isTitle ? rawText(element) : (attribute(element, 'content') ?? ''));
    if (name && value) getOrAdd(values, name.toLowerCase(), () => value);
  }
  return values;
});

export interface Headline {
  /** The block most like a headline. */
  block: number;
  /** How many words of each block stand in the page's title. */
  titleWords: number[];
}

export function countKnown(words: readonly string[][], text: string): number[] {
  const known = new Set(wordsOf(text));
  return words.map((own) => own.reduce((total, word) => total + Number(known.has(word)), 0));
}

export const headlineOf = memoised((outline: Outline): Headline => {
  const { page, blocks, words } = outline;
  const { headingLevels } = surroundingsOf(outline);
  const title = `${metaOf(page).get('title') ?? ''} ${metaOf(page).get('og:title') ?? ''}`;
  const titleSize = new Set(wordsOf(title)).size;
  const titleWords = countKnown(words, title);
  const likeness = (block: number): number => {
    const level = at(headingLevels, block);
    const overlap = ratio(Math.min(at(titleWords, block), titleSize), Math.max(titleSize, at(words, block).length));
    return overlap + (level === 1 ? WORTH.h1 : level && WORTH.lowerHeading) + at(blocks, block).linkShare * WORTH.link;
  };
  return { block: maxBy(blocks.keys(), likeness) ?? 0, titleWords };
});
