import { memoised, spread } from '../base/collections.js';
import type { Span } from '../page/span.js';

// Learning reads samples, so that its cost does not grow with the number of examples or the length of a list.

export const MOST_EXAMPLES_READ = 8;
const MOST_UNMARKED_READ = 40;

export const someExamples = <T>(examples: readonly T[]): readonly T[] => spread(examples, MOST_EXAMPLES_READ);

export const someUnmarked = <T>(items: readonly T[]): readonly T[] => spread(items, MOST_UNMARKED_READ);

/** The same array each time, so that the fields of a record share one alignment. */
export const someRecords = memoised((records: readonly Span[]) => someUnmarked(records));
