import { collapseSpaces } from '../text/spaces.js';
import { CODE_TAGS } from './tags.js';
import type { ElementNode, PageNode } from './tree.js';
import { isBlock, isHidden, isRemoved } from './visibility.js';

/** The text as a person sees it, on one line. With `withHidden`, hidden text too, but still no script or style. */
export function textOf(node: PageNode, withHidden = false): string {
  return textOfRun(node, node, withHidden);
}

/** The text from the start of `first` to the end of `last`, without the elements that `skips` names. */
export function textOfRun(
  first: PageNode,
  last: PageNode,
  withHidden = false,
  skips?: (element: ElementNode) => boolean,
): string {
  if (first === last && first.isText) return withHidden || !isHidden(first) ? collapseSpaces(first.data) : '';
  const { nodes } = first.page;
  const blockEnds: number[] = [];
  // The blocks around `first` that end before `last` does, outermost first.
  for (let above = first.parent; above && above.last < last.last; above = above.parent) {
    if (isBlock(above)) blockEnds.unshift(above.last);
  }
  let text = '';
  for (let order = first.order; order <= last.last; order++) {
    while (blockEnds.length && (blockEnds[blockEnds.length - 1] as number) < order) {
      blockEnds.pop();
      text += ' ';
    }
    const node = nodes[order] as PageNode;
    if (node.isText) {
      if (withHidden || !isHidden(node)) text += node.data;
    } else if ((withHidden ? CODE_TAGS.has(node.tag) : isRemoved(node)) || skips?.(node)) {
      order = node.last;
    } else if (isBlock(node)) {
      blockEnds.push(node.last);
      text += ' ';
    }
  }
  return collapseSpaces(text);
}
