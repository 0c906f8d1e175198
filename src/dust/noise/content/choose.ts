import { at } from '../../../base/collections.js';
import { tagSet } from '../../../page/tags.js';
import type { ElementNode } from '../../../page/tree.js';
import type { Block } from './blocks.js';
import { inherit, type Outline } from './outline.js';
import { roleSet } from './roles.js';
import { surroundingsOf, totalsByKey } from './surroundings.js';

/** A heading that is not this unlikely stays with the text that it heads. */
const LEAST_HEADING_CHANCE = 0.15;
/** A cell or item with more than this lays out the page; it is not a value. */
const MOST_ITEM_NODES = 8;
const ITEM_TAGS = tagSet('dd dt li td th');
/** A region called `ad` or `cookie` that is larger than this is a wrapper, or a text about ads or cookies. */
const MOST_NOTICE = { words: 60, shareOfContent: 0.3 };
const NOTICE_ROLES = roleSet('advertisement', 'consent');

/** The blocks to keep, from the chance that each is content. */
export function chooseBlocks(outline: Outline, chances: ArrayLike<number>): boolean[] {
  const sizes = outline.words.map(({ length }) => length || 1);
  const units = outline.blocks.map((block) => listOf(block) ?? block);
  const unitSizes = totalsByKey(units, (block) => at(sizes, block));
  const unitContent = totalsByKey(units, (block) => at(sizes, block) * at(chances, block));
  const shared = unitContent.map((content, block) => content / at(unitSizes, block));
  const expected = sizes.reduce((total, size, block) => total + size * at(chances, block), 0);
  const bar = bestBar(shared, sizes, expected);
  const isNotice = noticesOf(outline, expected);
  const kept = shared.map((chance, block) => chance >= bar && !isNotice(block));
  const { headingLevels } = surroundingsOf(outline);
  for (let block = kept.length - 2; block >= 0; block--) {
    const heads = at(headingLevels, block) > 1 && kept[block + 1];
    if (heads && at(chances, block) >= LEAST_HEADING_CHANCE && !isNotice(block)) kept[block] = true;
  }
  return kept;
}

/** The plain items of a list, and the plain cells of a table, stay or go together. */
function listOf({ element }: Block): ElementNode | undefined {
  if (!ITEM_TAGS.has(element.tag) || element.last - element.order > MOST_ITEM_NODES) return undefined;
  return element.parent?.tag === 'tr' ? element.parent.parent?.parent : element.parent;
}

/** Pages are mostly saved before their ads load, so the model has seen few: a small box that calls itself one is one. */
function noticesOf(outline: Outline, contentWords: number): (block: number) => boolean {
  const { wordsIn } = surroundingsOf(outline);
  const most = Math.min(MOST_NOTICE.words, contentWords * MOST_NOTICE.shareOfContent);
  const inside = inherit(
    outline,
    false,
    (above, region) => above || ((region.roles & NOTICE_ROLES) !== 0 && wordsIn(region) <= most),
  );
  return (block) => at(inside, at(outline.homes, block).index);
}

/**
 * The lowest chance that still raises the expected F1 of the words. It is near one half on a clear page and lower on
 * a doubtful one, so a page with text never comes out empty.
 */
function bestBar(chances: readonly number[], sizes: readonly number[], expected: number): number {
  let [hits, kept, best, bar] = [0, 0, 0, 0];
  for (const block of [...sizes.keys()].sort((a, b) => at(chances, b) - at(chances, a))) {
    hits += at(sizes, block) * at(chances, block);
    kept += at(sizes, block);
    const f1 = (2 * hits) / (kept + expected);
    if (f1 >= best) [best, bar] = [f1, at(chances, block)];
  }
  return bar;
}
