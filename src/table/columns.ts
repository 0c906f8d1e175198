import type { ColumnType, Shape } from './shape.js';

/** A list stands for a pattern with `many` that has no rows of its own. */
export type Cell = string | number | boolean | null | Cell[];

export interface Column {
  /** As in `product.price.amount`. */
  name: string;
  type: ColumnType;
  /** How many lists stand around each value: 0 for a plain cell. */
  lists: number;
}

/** A column, and where a line keeps its values. */
export interface SourcedColumn extends Column {
  from: 'line' | 'params' | 'data';
  path: readonly string[];
  /** No value has shown what it holds. */
  isBlank?: boolean;
}

/** How many names two paths share at their start. */
export function sharedDepth(a: readonly string[], b: readonly string[]): number {
  const parting = a.findIndex((name, depth) => name !== b[depth]);
  return parting < 0 ? a.length : parting;
}

/** The page's address, its parameters and its data. Money takes two columns, so that amounts can be summed. */
export function columnsOf(shape: Shape, rows: readonly string[], params: Iterable<string> = []): SourcedColumn[] {
  const data = shape.paths().flatMap((path): SourcedColumn[] => {
    const { type, isBlank, holdsValues } = shape.at(path) as Shape;
    if (!isBlank && !holdsValues) return [];
    const depth = sharedDepth(rows, path);
    const lists = path.filter((_, index) => index >= depth && shape.at(path.slice(0, index + 1))?.isList).length;
    return [{ name: path.join('.'), type, lists, from: 'data', path, isBlank }];
  });
  const unused = (name: string): string =>
    data.some((column) => column.name === name) ? unused(`page_${name}`) : name;
  const textColumn = (from: SourcedColumn['from'], key: string, name: string): SourcedColumn => {
    return { name: unused(name), type: 'text', lists: 0, from, path: [key] };
  };
  return [
    ...['source', 'url'].map((key) => textColumn('line', key, key)),
    ...[...params].map((key) => textColumn('params', key, `params.${key}`)),
    ...data,
  ];
}

/** A record's cells by the names of their columns. */
export type Row = Record<string, Cell>;

export function rowOf(columns: readonly Column[], cells: readonly (Cell | undefined)[]): Row {
  return Object.fromEntries(columns.map(({ name }, index) => [name, withNulls(cells[index])]));
}

function withNulls(cell: Cell | undefined): Cell {
  return Array.isArray(cell) ? cell.map(withNulls) : (cell ?? null);
}

/** Wrappers that share a column may disagree on it. Then a value becomes text, or a list of one. */
export function asTypeOf(column: Pick<Column, 'type' | 'lists'>, cell: Cell | undefined): Cell {
  if (cell === undefined || cell === null) return null;
  const { type, lists } = column;
  if (lists) return (Array.isArray(cell) ? cell : [cell]).map((item) => asTypeOf({ type, lists: lists - 1 }, item));
  return type === 'text' ? String(cell) : cell;
}
