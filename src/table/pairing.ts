import { at } from '../base/collections.js';
import { onDemand } from '../base/on-demand.js';

const jsdiff = onDemand<typeof import('diff')>('diff');

/** Lists that differ in more items than this are compared place by place. */
const MOST_EDITS = 400;

/** An item's index in each list. One is missing for an item that was added or removed. */
export type Pair = [before: number | undefined, after: number | undefined];

/** The items in which two lists differ, so that one missing record is one change and shifts no other. */
export function differingPairs<Item>(
  before: readonly Item[],
  after: readonly Item[],
  agrees: (before: Item, after: Item) => boolean,
): Pair[] {
  return gapsBetween(before, after, agrees)
    .flatMap(([old, now]) => (old.length > now.length ? old : now).map((_, step): Pair => [old[step], now[step]]))
    .filter(([old, now]) => old === undefined || now === undefined || !agrees(at(before, old), at(after, now)));
}

/** The stretches between the items that agree. */
function gapsBetween<Item>(
  before: readonly Item[],
  after: readonly Item[],
  comparator: (before: Item, after: Item) => boolean,
): [number[], number[]][] {
  const indexes = (from: number, length: number): number[] => Array.from({ length }, (_, step) => from + step);
  const isPlain = before.length < 2 && after.length < 2;
  const runs = !isPlain && jsdiff().diffArrays([...before], [...after], { comparator, maxEditLength: MOST_EDITS });
  if (!runs) return [[indexes(0, before.length), indexes(0, after.length)]];
  const gaps: [number[], number[]][] = [[[], []]];
  let [left, right] = [0, 0];
  for (const { added, removed, count: length } of runs) {
    const gap = at(gaps, gaps.length - 1);
    if (removed) gap[0].push(...indexes(left, length));
    else if (added) gap[1].push(...indexes(right, length));
    else gaps.push([[], []]);
    if (!added) left += length;
    if (!removed) right += length;
  }
  return gaps;
}
