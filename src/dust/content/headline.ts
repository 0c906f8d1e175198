import { getOrAdd, maxBy } from '../../base/collections.js';
import { perPage } from '../../page/derived.js';
import { attribute, HTML_NAMESPACE, type Page, rawText } from '../../page/tree.js';
import { collapseSpaces } from '../../text/spaces.js';
import { landmarksOf } from './model/landmarks.js';
import { type Outline, type OutlineBlock, ratio } from './outline.js';
import { wordsOf } from './words.js';

/** What speaks for a headline, beside the share of its words that the title has. */
const WORTH = { h1: 0.5, lowerHeading: 0.2, link: -0.25 };

/** The first content of each `<meta>` name in lower case, and the text of `<title>` under `title`. */
export const metaOf = perPage((page: Page): ReadonlyMap<string, string> => {
  const values = new Map<string, string>();
  for (const element of landmarksOf(page).meta) {
    const isTitle = element.tag === 'title' && element.namespace === HTML_NAMESPACE;
    if (!isTitle && element.tag !== 'meta') continue;
    const name = isTitle ? 'title' : (attribute(element, 'property') ?? attribute(element, 'name'));
    const value = collapseSpaces(isTitle ? rawText(element) : (attribute(element, 'content') ?? ''));
    if (name && value) getOrAdd(values, name.toLowerCase(), () => value);
  }
  return values;
});

/** The words of the page's title, as its tab and its social card give it. */
export const titleWordsOf = perPage(
  (page: Page): ReadonlySet<string> =>
    new Set(wordsOf(`${metaOf(page).get('title') ?? ''} ${metaOf(page).get('og:title') ?? ''}`)),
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
