import { overlaps } from '../page/span.js';
import type { Candidate } from './candidates.js';
import type { Likeness } from './column-score.js';
import type { Cell, Column } from './columns.js';

/** From this likeness to the old values, a column holds those values. */
const SAME_VALUES = 0.55;
/** The least score, and the least lead over any other place, for each degree of confidence. */
const BARS = { high: { score: 4.5, lead: 0.8 }, medium: { score: 2.6, lead: 0.4 } };
/** However it is named, a column that is less like the old values in form and size is something else. */
const LEAST_LOOK = 0.3;
/** One or two values are easily mistaken, so they must also play the old part, and not stand for a long list. */
const FEW_VALUES = 2;
const LEAST_FOR_FEW = { role: 0.35, amount: 0.6 };

export type Confidence = 'high' | 'medium' | 'low';

export interface Choice extends Candidate {
  confidence: Confidence;
  /** The evidence in words. */
  reason: string;
}

const EVIDENCE: [keyof Likeness, least: number, words: string][] = [
  ['known', SAME_VALUES, 'the known values stand here'],
  ['vote', 0.2, 'some voters still name it'],
  ['namesake', 0.5, "the page calls it by the pattern's name"],
  ['names', 0.4, 'it has similar names or labels'],
  ['words', 0.5, 'it uses the same words'],
  ['form', 0.7, 'its values have the old form'],
];

/** The share of a column's cells that overlap a cell of the other. Both are in page order. */
export function shareOverlapping(column: Column, other: Column): number {
  let next = 0;
  const meets = (cell: Cell): boolean => {
    while (next < other.length - 1 && (other[next] as Cell).last.last < cell.first.order) next++;
    return overlaps(cell, other[next] as Cell);
  };
  return other.length ? column.filter(meets).length / column.length : 0;
}

function isElsewhere({ column }: Candidate, best: Column): boolean {
  const texts = new Set(best.map(({ text }) => text));
  const isEcho = column.every(({ text }) => texts.has(text));
  return !isEcho && shareOverlapping(column, best) < 0.5 && shareOverlapping(best, column) < 0.5;
}

function hasOldLook({ column, likeness: { form, size, role, amount } }: Candidate): boolean {
  const isBorneOut = column.length > FEW_VALUES || (role >= LEAST_FOR_FEW.role && amount >= LEAST_FOR_FEW.amount);
  return isBorneOut && form * size >= LEAST_LOOK;
}

/** The best of the ranked candidates, and how sure that choice is. */
export function choose(ranked: readonly Candidate[]): Choice | undefined {
  const [best] = ranked;
  if (!best) return undefined;
  const { score, likeness, column } = best;
  const lead = score - (ranked.find((other) => isElsewhere(other, column))?.score ?? 0);
  const looksRight = likeness.known >= SAME_VALUES || hasOldLook(best);
  const clears = (bar: { score: number; lead: number }): boolean =>
    looksRight && score >= bar.score && lead >= bar.lead;
  if (!clears(BARS.medium)) {
    const isLike = looksRight && score >= BARS.medium.score;
    const reason = isLike
      ? 'several places are equally like the old one'
      : 'nothing on the page is like the old values';
    return { ...best, confidence: 'low', reason };
  }
  if (likeness.known < SAME_VALUES && best.isNeighbour()) {
    const reason = 'the likeliest place held something else on the snapshots, so the field may be gone';
    return { ...best, confidence: 'low', reason };
  }
  const evidence = EVIDENCE.filter(([trait, least]) => likeness[trait] >= least).map(([, , words]) => words);
  const reason = evidence.slice(0, 2).join(', and ') || 'it is the place most like the old one';
  return { ...best, confidence: clears(BARS.high) ? 'high' : 'medium', reason };
}
