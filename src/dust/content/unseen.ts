import { sum } from '../../base/collections.js';
import { perPage } from '../../page/derived.js';
import { type Page, type PageNode, rawText } from '../../page/tree.js';
import { isHidden } from '../../page/visibility.js';
import { landmarksOf } from './model/landmarks.js';

/** More than this is a site's whole style sheet set inline. Like a linked one it goes unread, being slow to match. */
const MOST_STYLE_CHARACTERS = 10_000;

const hasHidingStyles = perPage((page: Page): boolean => {
  const sheets = landmarksOf(page).style.map(rawText);
  const isSmall = sum(sheets.map(({ length }) => length)) <= MOST_STYLE_CHARACTERS;
  return page.rendered || (isSmall && sheets.some((sheet) => /display|visibility/i.test(sheet)));
});

/** Whether the page's style sheets are known to hide the node. */
export function isUnseen(node: PageNode): boolean {
  return hasHidingStyles(node.page) && isHidden(node.tag === 'script' ? (node.parent ?? node) : node);
}
