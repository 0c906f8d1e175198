import { tagSet } from '../tags.js';
import type { ElementNode } from '../tree.js';
import { nameWords } from './names.js';

/** What markup calls the parts of a page that stand around its subject. */
export const MARGIN_NAMES = {
  comments: 'comment',
  sharing: 'share',
  related: 'related',
  footer: 'footer',
  navigation: 'nav navigation menu breadcrumb crumb toc',
  sidebar: 'sidebar',
};

const MARGIN_TAGS = tagSet('aside button footer label nav select');
const MARGIN_WORDS = tagSet(Object.values(MARGIN_NAMES).join(' '));
/** Further up, such a word is more often about the whole page, as in `with-sidebar`. */
const LEVELS_NAMED = 5;

/** Whether a node with these elements around it, nearest first, stands in the page's navigation, controls or teasers. */
export function isInMargin(around: readonly ElementNode[]): boolean {
  return around.some(
    (element, level) =>
      MARGIN_TAGS.has(element.tag) ||
      (level < LEVELS_NAMED && nameWords(element).some((word) => MARGIN_WORDS.has(word))),
  );
}
