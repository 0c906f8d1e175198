import { tagSet } from '../../../page/tags.js';
import type { ElementNode } from '../../../page/tree.js';
import { type Outline, type OutlineBlock, ratio } from '../outline.js';
import { logistic } from './trees.js';

const SLOT_PULL = 0.5;
/** A cell or item with more than this lays out the page; it is not a value. */
const MOST_ITEM_NODES = 8;
const SURE_CHANCE = 0.9;
/** In log-odds. Beside a body of sure text, what is doubtful is mostly noise. On a page without one, it is mostly content. */
const SHIFT = { clearPage: -1, doubtfulPage: 0.6 };
const ITEM_TAGS = tagSet('dd dt li td th');

/** Turns log-odds into chances. Each block leans towards those in its slot, and a plain list or table shares one. */
export function smoothed({ blocks }: Outline, scores: readonly number[]): number[] {
  const inSlots = leaning(blocks, calibrated(blocks, scores), ({ home }) => home.slot, SLOT_PULL);
  return leaning(blocks, inSlots, listOf, 1);
}

function calibrated(blocks: readonly OutlineBlock[], scores: readonly number[]): number[] {
  let [likely, sure] = [0, 0];
  for (const { size, index } of blocks) {
    const chance = logistic(scores[index] ?? 0);
    likely += size * chance;
    if (chance > SURE_CHANCE) sure += size * chance;
  }
  const clarity = ratio(sure, likely);
  const shift = clarity * SHIFT.clearPage + (1 - clarity) * SHIFT.doubtfulPage;
  return scores.map((score) => logistic(score + shift));
}

function listOf({ element }: OutlineBlock): ElementNode | undefined {
  if (element.tag === 'caption') return element.parent;
  if (!ITEM_TAGS.has(element.tag) || element.last - element.order > MOST_ITEM_NODES) return undefined;
  return element.parent?.tag === 'tr' ? element.parent.parent?.parent : element.parent;
}

/** Moves each chance by `pull` of the way to the mean of its group. */
function leaning(
  blocks: readonly OutlineBlock[],
  chances: readonly number[],
  groupOf: (block: OutlineBlock) => unknown,
  pull: number,
): number[] {
  const groups = new Map<unknown, { words: number; content: number }>();
  const members = blocks.map((block) => {
    const key = groupOf(block);
    const group = groups.get(key) ?? { words: 0, content: 0 };
    if (key !== undefined && !group.words) groups.set(key, group);
    group.words += block.size + 1;
    group.content += (block.size + 1) * (chances[block.index] ?? 0);
    return group;
  });
  return members.map(({ words, content }, block) => (1 - pull) * (chances[block] ?? 0) + (pull * content) / words);
}
