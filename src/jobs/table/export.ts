import { extname } from 'node:path';
import { UsageError, WrapwrightError } from '../../base/problem.js';
import { count } from '../../base/wording.js';
import { refuseSameFile, sizeOf } from '../../disk/replace.js';
import { asTypeOf, type Cell, type Column, type Row, rowOf } from '../../table/columns.js';
import type { JoinCount } from '../../table/join.js';
import { PAGE_ROWS, RunTable, type TableOptions } from '../../table/table.js';
import type { StoredTable, TableFormat } from './formats/format.js';
import { filesOf, OpenRuns, type TableSource } from './sources.js';

const FORMATS: Record<string, () => Promise<{ format: TableFormat }>> = {
  '.csv': () => import('./formats/csv.js'),
  '.jsonl': () => import('./formats/jsonl.js'),
  '.sqlite': () => import('./formats/sqlite.js'),
  '.parquet': () => import('./formats/parquet.js'),
};
const OWN_FIRST_COLUMNS = /^(page_)*source,(page_)*url$/;

export interface TableSummary {
  /** The pattern whose records are the rows. */
  pattern: string;
  columns: Column[];
  joins: readonly JoinCount[];
  /** Why the site may have records that the table lacks. None if the runs were complete. */
  incomplete: string[];
}

export interface Table<R = Row> extends TableSummary {
  rows: R[];
}

export interface ExportOptions extends TableOptions {
  /** A file that ends in `.csv`, `.jsonl`, `.sqlite` or `.parquet`. */
  output: string;
  /** Replaces an earlier table even with fewer rows from a run that is not complete. */
  force?: boolean | undefined;
}

function summaryOf(table: RunTable): TableSummary {
  const columns = table.columns.map(({ name, type, lists }) => ({ name, type, lists }));
  return { pattern: table.pattern, columns, joins: table.joins, incomplete: table.gaps() };
}

function* typedRows(table: RunTable): Generator<Cell[]> {
  for (const cells of table.rows()) yield table.columns.map((column, index) => asTypeOf(column, cells[index]));
}

/** The records of a run as rows in memory, in the site's order. */
export async function readTable<R = Row>(source: TableSource, options: TableOptions = {}): Promise<Table<R>> {
  const runs = new OpenRuns();
  try {
    const table = new RunTable(runs.open(source), options);
    return { ...summaryOf(table), rows: Array.from(typedRows(table), (cells) => rowOf(table.columns, cells) as R) };
  } finally {
    runs.close();
  }
}

/** Writes the records of a run as a table of any size. */
export async function exportTable(
  source: TableSource,
  options: ExportOptions,
): Promise<TableSummary & { rows: number }> {
  const { output, force } = options;
  const format = await formatOf(output);
  refuseSameFile(output, filesOf(source));
  const runs = new OpenRuns();
  try {
    const table = new RunTable(runs.open(source), options);
    const summary = summaryOf(table);
    if (!table.hasPages) {
      const message = `There is no page to make a table of. ${summary.incomplete.join(' ')}`;
      throw new WrapwrightError({ code: 'no-pages', place: { file: filesOf(source).join(', ') }, message });
    }
    const name = table.pattern === PAGE_ROWS ? 'page' : table.pattern;
    const earlier = await earlierTable(format, output, name);
    if (earlier && summary.incomplete.length && !force) await refuseLoss(earlier, table, summary, output);
    let rows = 0;
    const counted = function* (): Generator<Cell[]> {
      for (const cells of typedRows(table)) {
        rows++;
        yield cells;
      }
    };
    format.write(output, { name, columns: table.columns, rows: counted() });
    return { ...summary, rows };
  } finally {
    runs.close();
  }
}

async function formatOf(output: string): Promise<TableFormat> {
  const load = FORMATS[extname(output).toLowerCase()];
  if (load) return (await load()).format;
  throw new UsageError({
    code: 'unknown-format',
    place: { file: output },
    message: 'The end of this name does not say which format to write.',
    next: `End it in ${Object.keys(FORMATS).join(', ')}.`,
  });
}

/** Refuses a file that `export` did not write. */
async function earlierTable(format: TableFormat, output: string, name: string): Promise<StoredTable | undefined> {
  if (!sizeOf(output)) return undefined;
  const foreign = {
    code: 'not-our-file',
    place: { file: output },
    message: 'This file is not a table that export wrote, and was left as it is.',
    next: 'Name another file, or move this one away.',
  };
  const table = await format.inspect(output, name).catch((cause) => {
    throw cause instanceof WrapwrightError ? cause : new UsageError(foreign, { cause });
  });
  if (table && !OWN_FIRST_COLUMNS.test(table.columns.slice(0, 2).join())) throw new UsageError(foreign);
  return table;
}

async function refuseLoss(
  earlier: StoredTable,
  table: RunTable,
  { incomplete }: TableSummary,
  file: string,
): Promise<void> {
  let rows = 0;
  for (const _ of table.rows([])) rows++;
  const had = await earlier.countRows();
  if (rows >= had) return;
  throw new WrapwrightError({
    code: 'fewer-rows',
    place: { file },
    message: `Its ${count(had, 'row')} are kept, as the input gives only ${rows} and is not complete. ${incomplete.join(' ')}`,
    next: 'Run the crawl or extraction again, choose another --output, or add --force.',
  });
}
