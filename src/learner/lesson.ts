import type { Span } from '../page/span.js';
import type { Pattern } from '../wrapper/patterns.js';
import type { Table } from './marks/field-columns.js';
import type { Mark, Marks, Placed } from './marks/marks.js';

/** All that is known when one pattern is learned. */
export interface Lesson {
  pattern: Pattern;
  marks: Marks;
  /** The examples of every cluster, each at its chosen place. */
  examples: readonly Placed[];
  /** Every instance of the parent pattern on the snapshots, marked or not. */
  scopes: readonly Span[];
  /** The marks of the sibling patterns. */
  neighbours: readonly Mark[];
  /** For a field of a record. */
  table: Table | undefined;
}
