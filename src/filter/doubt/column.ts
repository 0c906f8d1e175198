import { countBy, maxBy, mean, spread } from '../../base/collections.js';
import type { Span } from '../../page/span.js';
import type { Nominee } from '../ballot.js';
import { outlineOf } from '../shape.js';
import type { Signs } from './signs.js';

const MOST_RECORDS_READ = 12;

/** What a filter finds in the other records of a list. */
export interface Column {
  /** The share of the records in which a voter names anything. */
  reach: (voter: number) => number;
  signsOf: (text: string, scope: Span) => Signs;
}

const magnitudeOf = (text: string): number =>
  Math.log10(1 + Number(/\d+(?:[,. ]\d{3}(?!\d))*/.exec(text)?.[0].replace(/\D/g, '') ?? Number.NaN));

export function columnOf(records: readonly Span[], nominate: (scope: Span) => Nominee[]): Column {
  const rows = spread(records, MOST_RECORDS_READ).map((scope) => ({ scope, nominees: nominate(scope) }));
  const cells = rows.flatMap(({ scope, nominees }) => {
    const leader = maxBy(nominees, ({ voters }) => voters.length);
    return leader ? { scope, outline: outlineOf(leader.text), magnitude: magnitudeOf(leader.text) } : [];
  });
  const reaches = countBy(
    rows.flatMap(({ nominees }) => [...new Set(nominees.flatMap(({ voters }) => voters))]),
    (voter) => voter,
  );
  return {
    reach: (voter) => (reaches.get(voter) ?? 0) / rows.length,
    signsOf(text, scope): Signs {
      const others = cells.filter((cell) => cell.scope !== scope);
      const numbers = others.filter(({ outline }) => outline?.includes('9'));
      const [outline, magnitude] = [outlineOf(text), magnitudeOf(text)];
      if (!numbers.length) return {};
      if (!others.some((cell) => cell.outline === outline))
        return { oddOutline: mean(others.map((cell) => Number(cell.outline === numbers[0]?.outline))) };
      const gap = Math.min(...numbers.map((cell) => Math.abs(cell.magnitude - magnitude)), 1);
      return gap ? { oddMagnitude: (gap * numbers.length) / rows.length } : {};
    },
  };
}
