import { at } from '../../base/collections.js';
import { tagSet } from '../../page/tags.js';
import type { ElementNode } from '../../page/tree.js';
import type { Block } from './blocks.js';

const CELL_TAGS = tagSet('td th');
const LINE_TAGS = tagSet('dd dt li td th');

function separator(before: ElementNode, after: ElementNode): string {
  if (before === after || !LINE_TAGS.has(before.tag) || !LINE_TAGS.has(after.tag)) return '\n\n';
  return CELL_TAGS.has(after.tag) && before.parent === after.parent ? '\t' : '\n';
}

/** An empty line between paragraphs, a line for each item and row, and a tab between cells. */
export function plainText(blocks: readonly Block[]): string {
  return blocks.map(({ element, text }, i) => (i ? separator(at(blocks, i - 1).element, element) : '') + text).join('');
}
