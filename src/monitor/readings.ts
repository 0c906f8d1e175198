import { mean } from '../base/collections.js';
import { keyBefore, labelOf } from '../page/meaning/keys.js';
import type { Found, Match } from '../wrapper/match.js';
import type { Pattern } from '../wrapper/patterns.js';

/** All that one pattern gave on one page. */
export interface Reading {
  pattern: Pattern;
  /** One for each parent instance. */
  matches: Match[];
  found: Found[];
  /** How many parent instances have an instance. */
  filled: number;
}

/** The readings by their patterns' paths, parents first. A pattern whose parent has no instance has none. */
export function readingsOf(top: readonly Match[]): Map<string, Reading> {
  const readings = new Map<string, Reading>();
  const gather = (level: readonly Match[]): void => {
    for (const match of level) {
      const { pattern } = match;
      const reading = readings.get(pattern.path) ?? { pattern, matches: [], found: [], filled: 0 };
      if (reading.matches.push(match) === 1) readings.set(pattern.path, reading);
      if (match.found.length) reading.filled++;
      for (const found of match.found) {
        reading.found.push(found);
        if (pattern.isRecord) gather(found.children);
      }
    }
  };
  gather(top);
  return readings;
}

export const roundedDown = (share: number): number => Math.floor(share * 100) / 100;

/** The lowest fill counts, so that a field may be absent wherever a snapshot lacks it. */
export function fillOf(readings: readonly Reading[]): number {
  return roundedDown(Math.min(...readings.map(({ filled, matches }) => filled / matches.length)));
}

export function meanVote({ found }: Reading): number {
  return mean(found.map(({ share }) => share));
}

/** Whether the pattern is read once on a page, and not in each of a list's records. */
export function isOnPage({ matches: [first] }: Reading): boolean {
  return !first?.scope.first.parent;
}

export function isList(reading: Reading): boolean {
  return reading.pattern.many && isOnPage(reading);
}

/** What the page calls a match's first value. Above a single value, the top of its column may be another value. */
export function labelOfMatch({ pattern, scope, found: [value] }: Match): string | undefined {
  return value && (pattern.many || scope.first.parent ? labelOf : keyBefore)(value.first, scope);
}
