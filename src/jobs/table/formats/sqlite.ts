import { existsSync } from 'node:fs';
import { WrapwrightError } from '../../../base/problem.js';
import { fillAtomically, writeError } from '../../../disk/files.js';
import { openSqlite } from '../../../disk/sqlite.js';
import type { Cell, Column } from '../../../table/columns.js';
import type { ColumnType } from '../../../table/shape.js';
import type { StoredTable, TableData, TableFormat } from './format.js';

const TYPES: Record<ColumnType, string> = {
  text: 'TEXT',
  integer: 'INTEGER',
  number: 'REAL',
  boolean: 'BOOLEAN',
  date: 'DATE',
  timestamp: 'DATETIME',
};

const identifier = (name: string): string => `"${name.replaceAll('"', '""').replaceAll('\0', '')}"`;

/** SQLite takes `Name` and `name` for one column. */
function definitionsOf(columns: readonly Column[]): string[] {
  const taken = new Set<string>();
  return columns.map(({ name, type, lists }) => {
    let free = identifier(name);
    for (let number = 2; taken.has(free.toLowerCase()); number++) free = identifier(`${name}_${number}`);
    taken.add(free.toLowerCase());
    return `${free} ${lists ? 'JSON' : TYPES[type]}`;
  });
}

function stored(cell: Cell): string | number | null {
  if (Array.isArray(cell)) return JSON.stringify(cell);
  return typeof cell === 'boolean' ? Number(cell) : cell;
}

/** One transaction, which leaves the database's other tables alone. */
function replaceTable(file: string, { name, columns, rows }: TableData): void {
  const database = openSqlite(file);
  const table = identifier(name);
  try {
    database.exec(`BEGIN; DROP TABLE IF EXISTS ${table}; CREATE TABLE ${table} (${definitionsOf(columns).join(', ')})`);
    const insert = database.prepare(`INSERT INTO ${table} VALUES (${columns.map(() => '?').join(', ')})`);
    for (const cells of rows) insert.run(cells.map(stored));
    database.exec('COMMIT');
  } catch (error) {
    if (database.inTransaction) database.exec('ROLLBACK');
    if (error instanceof WrapwrightError) throw error;
    throw writeError(file, error);
  } finally {
    database.close();
  }
}

export const format: TableFormat = {
  async inspect(file: string, name: string): Promise<StoredTable | undefined> {
    const database = openSqlite(file);
    try {
      const columns = database.prepare('SELECT name FROM pragma_table_info(?)').all([name]) as { name: string }[];
      if (!columns.length) return undefined;
      const [counted] = database.prepare(`SELECT count(*) AS n FROM ${identifier(name)}`).all() as { n: number }[];
      return { columns: columns.map((column) => column.name), countRows: () => counted?.n ?? 0 };
    } finally {
      database.close();
    }
  },
  write(file: string, table: TableData): void {
    if (existsSync(file)) replaceTable(file, table);
    else fillAtomically(file, (_, partial) => replaceTable(partial, table));
  },
};
