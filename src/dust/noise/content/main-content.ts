import { tagSet } from '../../../page/tags.js';
import { closest, type ElementNode, type Page, type PageNode } from '../../../page/tree.js';
import { isHidden } from '../../../page/visibility.js';
import { repetitionIn, type Template } from '../template.js';
import { type Block, blocksOf } from './blocks.js';
import { type Metadata, metadataOf } from './metadata.js';
import { plainText } from './plain-text.js';

const NOISE_TAGS = tagSet('aside button footer nav');

export interface MainContentOptions {
  /** What the page's site repeats, from `learnTemplate`. */
  template?: Template;
}

export interface MainContent extends Metadata {
  text: string;
  /** Whether the node, with all that it holds, is outside the main content. */
  isNoise(node: PageNode): boolean;
}

/** Tells a page's main content from its navigation, ads and notices. */
export function mainContent(page: Page, { template }: MainContentOptions = {}): MainContent {
  const isContent = (block: Block): boolean =>
    block.linkShare < 0.5 &&
    !isHidden(block.element) &&
    !closest(block.element, ({ tag }) => NOISE_TAGS.has(tag)) &&
    !(template && repetitionIn(template, block) === 1);
  const blocks = blocksOf(page);
  const kept = blocks.filter(isContent);
  const holders = (some: Block[]): Set<PageNode> => {
    const found = new Set<PageNode>(some.flatMap((block) => block.nodes));
    for (const node of found) if (node.parent) found.add(node.parent as ElementNode);
    return found;
  };
  const [withText, withContent] = [holders(blocks), holders(kept)];
  const isNoise = (node: PageNode): boolean =>
    !withContent.has(withText.has(node) ? node : (closest(node, (element) => withText.has(element)) ?? node));
  return { ...metadataOf(page), text: plainText(kept), isNoise };
}
