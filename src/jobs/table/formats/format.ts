import type { Cell, Column } from '../../../table/columns.js';

/** Each cell is of its column's type. */
export interface TableData {
  name: string;
  columns: readonly Column[];
  rows: Iterable<Cell[]>;
}

/** A table that is already in a file. */
export interface StoredTable {
  columns: readonly string[];
  countRows(): number | Promise<number>;
}

export interface TableFormat {
  /** The table that writing would replace in a file that exists, if any. It throws on a file of another kind. */
  inspect(file: string, name: string): Promise<StoredTable | undefined>;
  /** A reader, or a crash, sees the old table or the new one, never a part. */
  write(file: string, table: TableData): void;
}
