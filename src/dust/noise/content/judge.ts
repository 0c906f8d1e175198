import type { Page } from '../../../page/tree.js';
import type { Template } from '../template.js';
import { chooseBlocks } from './choose.js';
import { contentChances } from './model.js';
import type { Outline } from './outline.js';
import { repetitionOf, withSiteEvidence } from './site-evidence.js';
import { readableOutline } from './without-scripts.js';

/** The verdict on each block of a page, with its evidence. */
export interface Judgement {
  outline: Outline;
  chances: number[];
  /** The share of the site's other pages that hold the block. Known with a template only. */
  repetition: number[] | undefined;
  kept: boolean[];
}

export function judgeBlocks(page: Page, template?: Template): Judgement {
  const outline = readableOutline(page);
  const alone = contentChances(outline);
  const repetition = template && repetitionOf(outline, template);
  const chances = repetition ? withSiteEvidence(outline, alone, repetition) : alone;
  return { outline, chances, repetition, kept: chooseBlocks(outline, chances) };
}
