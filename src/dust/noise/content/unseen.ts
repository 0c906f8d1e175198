import { memoised, sum } from '../../../base/collections.js';
import { type Page, type PageNode, rawText } from '../../../page/tree.js';
import { isHidden } from '../../../page/visibility.js';

/** More than this is a site's whole style sheet set inline. Like a linked one it goes unread, being slow to match. */
const MOST_STYLE_CHARACTERS = 30_000;

const hasReadableStyles = memoised(({ rendered, elements }: Page): boolean => {
  const sheets = elements.filter(({ tag }) => tag === 'style');
  return rendered || sum(sheets.map((sheet) => rawText(sheet).length)) <= MOST_STYLE_CHARACTERS;
});

/** Whether the page's styles are known to hide the node. */
export function isUnseen(node: PageNode): boolean {
  return hasReadableStyles(node.page) && isHidden(node);
}
