import { at } from '../base/collections.js';
import { CODE_TAGS } from './tags.js';
import type { PageNode } from './tree.js';
import { isBlock, isHidden, isRemoved } from './visibility.js';

/** The soft hyphen, zero-width spaces and direction marks. The joiners change how letters look, so they stay. */
export const UNSEEN = '\u00ad\u200b\u200e\u200f\u2060\ufeff';
const UNSEEN_CHARACTERS = new RegExp(`[${UNSEEN}]`, 'g');
const NEEDS_COLLAPSING = new RegExp(`[^\\S ]| {2}|[${UNSEEN}]`);
const NO_LETTERS = new RegExp(`[\\s${UNSEEN}]+`, 'g');

export function withoutUnseen(text: string): string {
  return text.replace(UNSEEN_CHARACTERS, '');
}

export function collapseSpaces(text: string): string {
  const trimmed = text.trim();
  if (!NEEDS_COLLAPSING.test(trimmed)) return trimmed;
  return withoutUnseen(trimmed)
    .replace(/\s{2,}|[^\S ]/g, ' ')
    .trim();
}

/** The form in which texts are compared: white space and Unicode form do not matter. */
export function textKey(text: string): string {
  return text.trim().normalize('NFKC').replace(NO_LETTERS, '');
}

/** The text as a person sees it, on one line. With `withHidden`, hidden text too, but still no script or style. */
export function textOf(node: PageNode, withHidden = false): string {
  return textOfRun(node, node, withHidden);
}

/** The text from the start of `first` to the end of `last`. */
export function textOfRun(first: PageNode, last: PageNode, withHidden = false): string {
  const { nodes } = first.page;
  const blockEnds: number[] = [];
  // The blocks around `first` that end before `last` does, outermost first.
  for (let above = first.parent; above && above.last < last.last; above = above.parent) {
    if (isBlock(above)) blockEnds.unshift(above.last);
  }
  let text = '';
  for (let order = first.order; order <= last.last; order++) {
    while (blockEnds.length && at(blockEnds, blockEnds.length - 1) < order) {
      blockEnds.pop();
      text += ' ';
    }
    const node = at(nodes, order);
    if (node.isText) {
      if (withHidden || !isHidden(node)) text += node.data;
    } else if (withHidden ? CODE_TAGS.has(node.tag) : isRemoved(node)) {
      order = node.last;
    } else if (isBlock(node)) {
      blockEnds.push(node.last);
      text += ' ';
    }
  }
  return collapseSpaces(text);
}
