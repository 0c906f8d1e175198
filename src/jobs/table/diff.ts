import { Spool } from '../../disk/line-file.js';
import { besideOthers } from '../../store/run-files.js';
import type { Row } from '../../table/columns.js';
import type { ColumnChoice } from '../../table/compared-columns.js';
import { Comparison, type RowChange, type Tally } from '../../table/comparison.js';
import { RunTable, type TableOptions } from '../../table/table.js';
import { OpenRuns, type TableSource } from './sources.js';

export type DiffOptions = TableOptions & ColumnChoice;

export interface TableDiff<R = Row> {
  changes: RowChange<R>[];
  counts: Tally;
  /** The columns that were the key. */
  key: string[];
  /** Why each run is not complete. If the new one has a reason, no record is called removed. */
  incomplete: { before: string[]; after: string[] };
}

/** Compares two runs of any size. The changes can be taken once, while `use` runs. */
export async function withComparison<Result>(
  old: TableSource,
  now: TableSource,
  options: DiffOptions,
  use: (comparison: Comparison, changes: Iterable<RowChange>) => Result | Promise<Result>,
): Promise<Result> {
  const [runs, spool] = [new OpenRuns(), new Spool()];
  try {
    const [older, newer] = [runs.open(old), runs.open(now)];
    const before = new RunTable(besideOthers(older, newer), options);
    const rows = before.hasPages ? before.pattern : options.rows;
    const after = new RunTable(besideOthers(newer, older), { ...options, rows });
    const comparison = new Comparison(before, after, options);
    return await use(comparison, comparison.changes(spool));
  } finally {
    spool.close();
    runs.close();
  }
}

/** The records that were added, removed and changed between two runs. */
export function diffTables<R = Row>(
  old: TableSource,
  now: TableSource,
  options: DiffOptions = {},
): Promise<TableDiff<R>> {
  return withComparison(old, now, options, ({ tally, keyNames, gaps }, changes) => {
    return { changes: [...changes] as RowChange<R>[], counts: tally, key: keyNames, incomplete: gaps };
  });
}
