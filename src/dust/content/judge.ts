import type { Page } from '../../page/tree.js';
import { textWithout } from './blocks.js';
import { type Choice, chooseBlocks } from './choose.js';
import { type Opinion, opinionOf } from './model/model.js';
import { smoothed } from './model/smoothing.js';
import type { Outline, OutlineBlock } from './outline.js';
import { withSiteEvidence } from './site-evidence.js';
import type { Template } from './template-format.js';
import { isUnseen } from './unseen.js';
import { readableOutline } from './without-scripts.js';

/** The verdict on each block of a page, with its evidence. */
export interface Judgement extends Choice {
  outline: Outline;
  chances: number[];
  /** The share of the site's other pages that hold the block. Known with a template only. */
  repetition: number[] | undefined;
}

export function judgeBlocks(page: Page, template?: Template): Judgement {
  const outline = readableOutline(page);
  if (!outline.blocks.length) return { outline, chances: [], repetition: undefined, kept: [], bar: 0 };
  return judgementOf(outline, opinionOf(outline), template);
}

export function judgementOf(outline: Outline, { scores, forum }: Opinion, template?: Template): Judgement {
  const site = template && withSiteEvidence(outline, scores, template);
  const chances = smoothed(outline, site?.scores ?? scores);
  return { outline, chances, repetition: site?.repetition, ...chooseBlocks(outline, chances, forum, site?.repetition) };
}

/** The block without the words inside it that a style sheet hides, such as a tooltip's. */
export function visiblePart(block: OutlineBlock): OutlineBlock {
  if (!block.nodes.some(isUnseen)) return block;
  const nodes = block.nodes.filter((node) => !isUnseen(node));
  return !nodes.length || block.isVerbatim ? block : { ...block, nodes, text: textWithout(block, isUnseen) };
}

export function keptBlocks({ outline, kept }: Judgement): OutlineBlock[] {
  return outline.blocks.filter(({ index }) => kept[index]).map(visiblePart);
}
