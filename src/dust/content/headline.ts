import { getOrAdd, maxBy } from '../../base/collections.js';
import { perPage } from '../../page/derived.js';
import { metaOf, titleOf } from '../../page/meaning/structured-data.js';
import type { Page } from '../../page/tree.js';
import { wordsOf } from '../../text/words.js';
import { type Outline, type OutlineBlock, ratio } from './outline.js';

/** What speaks for a headline, beside the share of its words that the title has. */
const WORTH = { h1: 0.5, lowerHeading: 0.2, link: -0.25 };

/** The words of the page's title, as its tab and its social card give it. */
export const titleWordsOf = perPage(
  (page: Page): ReadonlySet<string> => new Set(wordsOf(`${titleOf(page) ?? ''} ${metaOf(page, 'og:title') ?? ''}`)),
);

export function countIn(known: ReadonlySet<string>, words: readonly string[]): number {
  let count = 0;
  for (const word of words) if (known.has(word)) count++;
  return count;
}

/** The block most like a headline. */
export function headlineOf(outline: Outline): OutlineBlock | undefined {
  return getOrAdd(headlines(outline.page), outline, () => findHeadline(outline));
}

const headlines = perPage(() => new Map<Outline, OutlineBlock | undefined>());

function findHeadline({ page, blocks }: Outline): OutlineBlock | undefined {
  const title = titleWordsOf(page);
  return maxBy(blocks, ({ opening, size, heading, linkShare }) => {
    const overlap = ratio(Math.min(countIn(title, opening), title.size), Math.max(title.size, size));
    return overlap + (heading === 1 ? WORTH.h1 : heading && WORTH.lowerHeading) + linkShare * WORTH.link;
  });
}
