import { sum } from '../../base/collections.js';
import { parsePage } from '../../page/parse/parse.js';
import { type Page, rawText } from '../../page/tree.js';
import { blocksOf } from './blocks.js';
import { landmarksOf } from './model/landmarks.js';
import { type Outline, outlineOf } from './outline.js';

/** Less than this in `<noscript>` is a plea to turn scripts on. */
const LEAST_FALLBACK_CHARACTERS = 400;

/** Some sites send an empty shell, and their text in `<noscript>`. Such a page is read as it shows without scripts. */
export function readableOutline(page: Page): Outline {
  const blocks = blocksOf(page);
  const fallback = page.rendered ? '' : landmarksOf(page).noscript.map(rawText).join('');
  const enough = Math.max(LEAST_FALLBACK_CHARACTERS, sum(blocks.map(({ text }) => text.length)));
  if (fallback.length < enough || fallback.replace(/<[^<>]*>|\s+/g, '').length < enough) return outlineOf(page, blocks);
  return outlineOf(parsePage(page.html.replace(/<\/?noscript\b[^<>]*>/gi, ''), { url: page.url }));
}
