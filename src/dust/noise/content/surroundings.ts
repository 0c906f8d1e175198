import { at, memoised } from '../../../base/collections.js';
import { inherit, type Outline, type Region, type Span, totals } from './outline.js';

/** The sizes, in words, of a card, a section and a column. */
const SECTION_WORDS = 80;
const COLUMN_WORDS = 400;
const NEAR_BLOCKS = 4;
const FAR_BLOCKS = 15;

export const ratio = (part: number, whole: number): number => (whole > 0 ? part / whole : 0);

export interface Surroundings {
  /** The number of words in a span. */
  wordsIn(span: Span): number;
  whole: Span;
  /** Ever larger regions around each block. */
  regions: Record<'parent' | 'grandparent' | 'ancestor' | 'section' | 'column', Region[]>;
  /** Runs of blocks beside each block, whatever the tree says. */
  runs: Record<'before' | 'after' | 'farBefore' | 'farAfter' | 'underHeading', Span[]>;
  /** 1 to 6 for a heading, else 0. */
  headingLevels: number[];
}

/** The parts of the page that both passes of the model look at when they judge a block. */
export const surroundingsOf = memoised((outline: Outline): Surroundings => {
  const { blocks, homes, words } = outline;
  const wordsIn = totals(outline, (block) => at(words, block).length);
  const up = (region: Region): Region => region.parent ?? region;
  const parent = homes.map((home) => (home.to - home.from > 1 ? home : up(home)));
  const grandparent = parent.map(up);
  const smallestWith = (least: number): Region[] => {
    const found = inherit<Region | undefined>(outline, undefined, (above, region) =>
      !above || wordsIn(region) >= least ? region : above,
    );
    return parent.map((region) => found[region.index] ?? region);
  };
  const run = (start: number, end: number): Span[] =>
    blocks.map((_, block) => ({ from: block + start, to: block + end }));
  const headingLevels = blocks.map(({ element }) => (/^h[1-6]$/.test(element.tag) ? Number(element.tag[1]) : 0));
  return {
    wordsIn,
    whole: { from: 0, to: blocks.length },
    regions: {
      parent,
      grandparent,
      ancestor: grandparent.map(up),
      section: smallestWith(SECTION_WORDS),
      column: smallestWith(COLUMN_WORDS),
    },
    runs: {
      before: run(-NEAR_BLOCKS, 0),
      after: run(1, 1 + NEAR_BLOCKS),
      farBefore: run(-FAR_BLOCKS, 0),
      farAfter: run(1, 1 + FAR_BLOCKS),
      underHeading: runsUnderHeadings(headingLevels),
    },
    headingLevels,
  };
});

/** For each block, the run from its heading to the next. */
function runsUnderHeadings(headingLevels: readonly number[]): Span[] {
  let run: Span = { from: 0, to: 0 };
  return headingLevels.map((level, block) => {
    if (level) run = { from: block, to: block };
    run.to++;
    return run;
  });
}

/** For each block, the total of a value over all blocks with the same key. */
export function totalsByKey<K>(keys: readonly K[], measure: (block: number) => number): number[] {
  const sums = new Map<K, number>();
  for (const [block, key] of keys.entries()) sums.set(key, (sums.get(key) ?? 0) + measure(block));
  return keys.map((key) => sums.get(key) ?? 0);
}
