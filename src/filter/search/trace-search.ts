import { getOrAdd } from '../../base/collections.js';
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
  const written = texts.join(SEPARATOR);
  const joined = folded(written);
  // Nearly always, folding leaves each text where it was.
  const parts = joined.length === written.length && !written.includes('İ') ? texts : joined.split(SEPARATOR);
  const known = new Map<string, readonly T[]>([['', items]]);
  const search = (trace: string): T[] => {
    const found: T[] = [];
    let index = -1;
    let end = 0;
    for (let offset = joined.indexOf(trace); offset >= 0; offset = joined.indexOf(trace, end)) {
      while (end <= offset) end += (parts[++index] as string).length + SEPARATOR.length;
      found.push(items[index] as T);
    }
    return found;
  };
  return (trace) => getOrAdd(known, trace, () => search(trace));
}
