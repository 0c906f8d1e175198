import { rowOf } from '../../src/table/columns.js';
import { Comparison } from '../../src/table/comparison.js';
import { RunTable } from '../../src/table/table.js';

export const at = (path: string) => `https://tools.example${path}`;

export const listPage = (path: string, tool: object[], next?: string, referrer: string | null = null) => ({
  source: at(path),
  url: at(path),
  data: { heading: `Tools at ${path}`, tool, next: next ? at(next) : null },
  wrapper: 'list',
  referrer,
});

export const detailPage = (path: string, data: object, more = {}) => ({
  source: at(path),
  url: at(path),
  data,
  wrapper: 'detail',
  referrer: at('/'),
  ...more,
});

const runOf = (run) => (Array.isArray(run) ? { lines: run } : run);

export function tableOf(run, options = {}) {
  const table = new RunTable([runOf(run)], options);
  const rows = [...table.rows()].map((cells) => rowOf(table.columns, cells));
  return { table, rows, column: (name: string) => rows.map((row) => row[name]) };
}

export function compare(old, now, options = {}) {
  const comparison = new Comparison(new RunTable([runOf(old)], options), new RunTable([runOf(now)], options), options);
  return { changes: [...comparison.changes()], tally: comparison.tally, comparison };
}
