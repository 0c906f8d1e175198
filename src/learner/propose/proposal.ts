import type { Cell } from '../../structure/columns.js';
import type { ValueType } from '../../text/value-types.js';

/** A pattern that nobody has marked, with all that it should find on its page. */
export interface Proposal {
  name: string;
  many?: boolean;
  type?: ValueType | undefined;
  attribute?: string | undefined;
  /** For each record of the page's list, what this finds in it. Outside a list, there is one entry. */
  cells: readonly (readonly Cell[])[];
  /** The fields of a record. */
  fields?: Proposal[];
}
