import { at, countBy, distinct, groupBy, maxBy } from '../../base/collections.js';
import type { Row } from './copies.js';

/** What was done between two looks at a list. */
export type Move = 'scroll' | 'click';

/** For each row of the later look, the index of the same row in the earlier one, or nothing if it is new. */
type Alignment = (number | undefined)[];

/** Fewer rows that end one page and start the next are equal by chance. */
const LEAST_DIFFERENT_ROWS = 3;
const MOST_ROUNDING = 2;

/**
 * Scrolling leaves each row at its place in the list, whichever element draws it. Equal rows at different places are
 * therefore different rows, and a row that changes at its place is still the same.
 */
export function alignScrolled(before: readonly Row[], after: readonly Row[]): Alignment {
  const byKey = groupBy(before.keys(), (index) => at(before, index).key);
  const byPlace = groupBy(before.keys(), (index) => at(before, index).left);
  const shift = shiftOf(before, after, byKey);
  const taken = new Set<number>();
  let latest: number | undefined;
  return after.map((row) => {
    const isThere = (index: number): boolean =>
      !taken.has(index) && Math.abs(at(before, index).top + (shift ?? 0) - row.top) < Math.max(row.height / 2, 1);
    const equals = byKey.get(row.key) ?? [];
    const isUpdate = (index: number): boolean =>
      isThere(index) && (shift !== undefined || at(before, index).copy.id === row.copy.id);
    // Rows of different heights move as they are measured, so the one that follows a match may be anywhere.
    const next = latest === undefined ? undefined : latest + 1;
    const match =
      next !== undefined && before[next]?.key === row.key && !taken.has(next)
        ? next
        : (equals.find((index) => isThere(index) && at(before, index).left === row.left) ??
          (taken.size < before.length ? byPlace.get(row.left)?.find(isUpdate) : undefined));
    if (match !== undefined) taken.add(match);
    latest = match;
    return match;
  });
}

/** How far the rows that both looks show have moved: not at all, unless rows were cut off with nothing in their place. */
function shiftOf(before: readonly Row[], after: readonly Row[], byKey: Map<string, number[]>): number | undefined {
  const shiftsOf = ({ key, top }: Row): number[] => (byKey.get(key) ?? []).map((index) => top - at(before, index).top);
  const [first] = after;
  if (first && shiftsOf(first).some((shift) => Math.abs(shift) <= MOST_ROUNDING)) return 0;
  const votes = countBy(after.flatMap(shiftsOf), (shift) => shift);
  const [shift, most = 0] = maxBy(votes, ([, times]) => times) ?? [];
  return (votes.get(0) ?? 0) * 2 >= most && most > 0 ? 0 : shift;
}

/** A click adds rows at either end, moves a window along them, or shows a new page. */
export function alignClicked(before: readonly Row[], after: readonly Row[], isPaged: boolean): Alignment {
  const shifted = (by: number): Alignment => after.map((_, index) => (before[index + by] ? index + by : undefined));
  // A group of rows that has grown is still that group.
  const staying = (by: number): number =>
    before.filter(({ key }, index) => after[index - by]?.key.startsWith(key)).length;
  const added = after.length - before.length;
  const isUnchanged = added === 0 && before.every(({ key }, index) => at(after, index).key === key);
  if (isUnchanged || (added >= (isPaged ? 1 : 0) && staying(0) > before.length / 2)) return shifted(0);
  if (added > 0 && staying(-added) > before.length / 2) return shifted(-added);
  const start = before.findIndex((_, index) => index > 0 && isOverlap(before.slice(index), after));
  return start < 0 ? after.map(() => undefined) : shifted(start);
}

function isOverlap(end: readonly Row[], after: readonly Row[]): boolean {
  if (!end.every(({ key }, index) => after[index]?.key === key)) return false;
  const areSameElements = end.every(({ copy }, index) => at(after, index).copy.id === copy.id);
  return areSameElements || distinct(end.map(({ key }) => key)).length >= LEAST_DIFFERENT_ROWS;
}
