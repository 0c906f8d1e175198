import { distinct } from '../base/collections.js';
import { UsageError } from '../base/problem.js';
import { quote } from '../base/wording.js';
import { isWithin } from '../wrapper/patterns.js';
import type { SourcedColumn } from './columns.js';
import { unknownPattern } from './rows.js';
import type { RunTable } from './table.js';

type Names = string | readonly string[] | undefined;

export interface ColumnChoice {
  /** The columns that tell one record from another. By default, its link or id. */
  key?: Names;
  /** The columns, or patterns of columns, whose changes count. By default, all of the record's own. */
  fields?: Names;
  ignore?: Names;
}

export interface ComparedColumns {
  /** Those of both tables. The other two are indexes into them. */
  columns: SourcedColumn[];
  key: number[];
  counted: number[];
}

const KEY_NAMES = ['id', 'sku', 'link', 'url'];

export function comparedColumns(before: RunTable, after: RunTable, choice: ColumnChoice): ComparedColumns {
  const columns = unionOf(before.columns, after.columns);
  const indexesOf = (isChosen: (column: SourcedColumn) => boolean): number[] =>
    columns.flatMap((column, index) => (isChosen(column) ? index : []));
  const named = (option: string, names: Names): number[] =>
    [names ?? []].flat().flatMap((name) => {
      // A joined link is a key by itself, without the fields of its page.
      const exact = option === '--key' ? indexesOf((column) => column.name === name) : [];
      const found = exact.length ? exact : indexesOf((column) => isWithin(column.name, name));
      if (found.length || columns.some((column) => column.isBlank && name.startsWith(`${column.name}.`))) return found;
      throw unknownPattern(
        option,
        name,
        columns.map((column) => column.name),
      );
    });

  const table = before.hasPages ? before : after;
  const [list] = table.path;
  // What stands around the list, such as a page's heading or its next link, changes when a record only moves.
  const own = indexesOf(({ from, path }) => from === 'data' && (list === undefined || path[0] === list));
  const ignored = named('--ignore', choice.ignore);
  const counted = choice.fields?.length ? named('--fields', choice.fields) : own;
  const key = choice.key?.length ? named('--key', choice.key) : named('--key', usualKey(table, columns));
  return { columns, key: distinct(key), counted: distinct(counted).filter((index) => !ignored.includes(index)) };
}

/** A pattern that was empty all through one run has its columns from the other. */
function unionOf(before: readonly SourcedColumn[], after: readonly SourcedColumn[]): SourcedColumn[] {
  const all = [...after, ...before];
  const isStandIn = ({ isBlank, name }: SourcedColumn): boolean | undefined =>
    isBlank && all.some((other) => isWithin(other.name, name) && !(other.isBlank && other.name === name));
  return [...new Map(all.filter((column) => !isStandIn(column)).map((column) => [column.name, column])).values()];
}

function usualKey(table: RunTable, columns: readonly SourcedColumn[]): string[] {
  const searches = columns.filter(({ from }) => from === 'params').map(({ name }) => name);
  if (!table.path.length) return [...searches, ...columns.slice(0, 1).map(({ name }) => name)];
  const { pattern, followed, joins } = table;
  const own = columns.filter((column) => isWithin(column.name, pattern) && !column.lists).map(({ name }) => name);
  const usual = [...followed, ...joins.map((join) => join.pattern), ...KEY_NAMES.map((name) => `${pattern}.${name}`)];
  const key = [...usual, pattern].find((name) => own.includes(name));
  if (key) return [...searches, key];
  throw new UsageError({
    code: 'no-key',
    message: `Nothing says which column tells one record of ${quote(pattern)} from another.`,
    next: `Add --key with one or more of: ${own.map((name) => quote(name)).join(', ')}.`,
  });
}
