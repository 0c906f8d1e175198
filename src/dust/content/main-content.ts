import type { Page, PageNode } from '../../page/tree.js';
import { type Judgement, judgeBlocks, keptBlocks } from './judge.js';
import { keptNodes } from './kept-nodes.js';
import { type Metadata, metadataOf } from './metadata.js';
import { plainText } from './plain-text.js';

export interface MainContent extends Metadata {
  text: string;
  /** Whether the node, with all that it holds, is outside the main content. The headline and `<head>` never are. */
  isNoise(node: PageNode): boolean;
}

/** Tells a page's main content from its navigation, ads and notices. */
export function mainContent(page: Page): MainContent {
  return contentOf(judgeBlocks(page));
}

export function contentOf(judgement: Judgement): MainContent {
  const { outline } = judgement;
  const head = outline.page.elements.find(({ tag }) => tag === 'head');
  let kept: Uint8Array | undefined;
  return {
    ...metadataOf(outline),
    text: plainText(keptBlocks(judgement)),
    isNoise(node): boolean {
      // A page whose text stands in `<noscript>` was read as another tree, and nothing is known of its own nodes.
      if (node.page !== outline.page || node.order <= (head?.last ?? 0)) return false;
      kept ??= keptNodes(judgement).kept;
      return !kept[node.order];
    },
  };
}
