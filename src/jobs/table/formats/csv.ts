import { createReadStream } from 'node:fs';
import { type Options, parse } from 'csv-parse';
import { writePiecesAtomically } from '../../../disk/files.js';
import { csvHeader, csvText } from '../../../report/export/csv.js';
import type { Cell } from '../../../table/columns.js';
import type { StoredTable, TableData, TableFormat } from './format.js';

/** Without it, Excel reads UTF-8 as the system's old code page. */
const BYTE_ORDER_MARK = '\ufeff';
const ROWS_AT_ONCE = 200;

function* piecesOf({ columns, rows }: TableData): Generator<string> {
  yield BYTE_ORDER_MARK + csvHeader(columns);
  const batch: Cell[][] = [];
  for (const row of rows) if (batch.push(row) === ROWS_AT_ONCE) yield csvText(batch.splice(0));
  yield csvText(batch);
}

function recordsIn(file: string, options: Options): AsyncIterable<string[]> {
  const parser = parse({ bom: true, relax_column_count: true, ...options });
  return createReadStream(file)
    .on('error', (error) => parser.destroy(error))
    .pipe(parser);
}

export const format: TableFormat = {
  async inspect(file: string): Promise<StoredTable | undefined> {
    const countRows = async (): Promise<number> => {
      let rows = 0;
      for await (const _ of recordsIn(file, { from: 2 })) rows++;
      return rows;
    };
    for await (const columns of recordsIn(file, { to: 1 })) return { columns, countRows };
    return undefined;
  },
  write: (file, table) => writePiecesAtomically(file, piecesOf(table)),
};
