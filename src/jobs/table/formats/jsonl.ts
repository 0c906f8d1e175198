import { writePiecesAtomically } from '../../../disk/files.js';
import { openLineFile } from '../../../disk/line-file.js';
import { isOutputLine } from '../../../store/run-files.js';
import { rowOf } from '../../../table/columns.js';
import type { StoredTable, TableData, TableFormat } from './format.js';

function* linesOf({ columns, rows }: TableData): Generator<string> {
  for (const cells of rows) yield `${JSON.stringify(rowOf(columns, cells))}\n`;
}

export const format: TableFormat = {
  async inspect(file: string): Promise<StoredTable | undefined> {
    const lines = openLineFile(file);
    try {
      const first: unknown = JSON.parse(lines.at(0));
      // The lines of a crawl start with the same two keys.
      return { columns: isOutputLine(first) ? [] : Object.keys(first as object), countRows: () => lines.length - 1 };
    } finally {
      lines.close();
    }
  },
  write: (file, table) => writePiecesAtomically(file, linesOf(table)),
};
