import { at, countBefore } from '../../base/collections.js';
import { withoutUnseen } from '../../text/spaces.js';

/** The parser lets it into no text and no attribute. */
const SEPARATOR = '\0';
/** What a feature writes in place of spaces, numbers, hashes and cut words. The lower case of Σ depends on its place. */
const NOT_LITERAL = /[\s\0#*…σς]/;

const folded = (text: string): string => withoutUnseen(text).toLowerCase();

/** The longest piece of a feature's value that every text giving that value must hold. */
export function traceOf(value: string): string {
  return folded(value)
    .split(NOT_LITERAL)
    .reduce((longest, piece) => (piece.length > longest.length ? piece : longest));
}

/** Gives the items whose text holds a trace. */
export type TraceSearch<T> = (trace: string) => readonly T[];

/** One search of the joined texts is much quicker than a search of each. */
export function traceSearch<T>(items: readonly T[], texts: readonly string[]): TraceSearch<T> {
  const joined = folded(texts.join(SEPARATOR));
  const ends: number[] = [];
  for (let end = joined.indexOf(SEPARATOR); end >= 0; end = joined.indexOf(SEPARATOR, end + 1)) ends.push(end);
  ends.push(joined.length);
  return (trace) => {
    if (!trace) return items;
    const found: T[] = [];
    let offset = joined.indexOf(trace);
    while (offset >= 0) {
      const index = countBefore(ends.length, (i) => at(ends, i) < offset);
      found.push(at(items, index));
      offset = joined.indexOf(trace, at(ends, index));
    }
    return found;
  };
}
