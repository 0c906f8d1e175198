import { sum } from '../../../base/collections.js';
import { parsePage } from '../../../page/parse.js';
import { type Page, rawText } from '../../../page/tree.js';
import { blocksOf } from './blocks.js';
import { type Outline, outlineOf } from './outline.js';

/** Less than this in `<noscript>` is a plea to turn scripts on. */
const LEAST_FALLBACK_CHARACTERS = 400;

/** Some sites send an empty shell, and their text in `<noscript>`. Such a page is read as it shows without scripts. */
export function readableOutline(page: Page): Outline {
  const blocks = blocksOf(page);
  const fallbacks = page.rendered ? [] : page.elements.filter(({ tag }) => tag === 'noscript').map(rawText);
  const spare = sum(fallbacks.map((markup) => markup.replace(/<[^<>]*>|\s+/g, '').length));
  const shown = sum(blocks.map(({ text }) => text.length));
  if (spare < Math.max(LEAST_FALLBACK_CHARACTERS, shown)) return outlineOf(page, blocks);
  return outlineOf(parsePage(page.html.replace(/<\/?noscript\b[^<>]*>/gi, ''), { url: page.url }));
}
