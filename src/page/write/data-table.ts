import { perNode } from '../derived.js';
import { tagSet } from '../tags.js';
import { attribute, descendants, type ElementNode, type PageNode, rawText } from '../tree.js';

/** A table that holds one of these lays out the page, unless a row of headers says otherwise. */
const LAYOUT_SIGNS = tagSet('pre blockquote h1 h2 h3');

/** These cannot stand on a row's one line. */
function needsLines(node: PageNode): boolean {
  return node.tag === 'table' || (node.tag === 'pre' && rawText(node).trim().includes('\n'));
}

/** Whether a table holds values in rows and columns, and does not just lay out the page. */
export const isDataTable = perNode((table: ElementNode): boolean => {
  const inside = descendants(table);
  if (attribute(table, 'role') === 'presentation' || inside.some(needsLines)) return false;
  const occurrences = (name: string): number => inside.filter(({ tag }) => tag === name).length;
  const headers = occurrences('th');
  if (headers < 2 && inside.some(({ tag }) => LAYOUT_SIGNS.has(tag))) return false;
  return headers > 0 || occurrences('td') > occurrences('tr');
});
