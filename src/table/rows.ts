import { UsageError } from '../base/problem.js';
import { closestWord, quote } from '../base/wording.js';
import { type Cell, type SourcedColumn, sharedDepth } from './columns.js';
import type { PageLine } from './run.js';

/** `undefined` is not known, in a list too: the line lacks the field, or the joined page is missing. `null` is absent. */
export type Cells = (Cell | undefined)[];

/** A link in the data, with the page behind it. It is a value, and has that page's fields too. */
export class JoinedLink {
  constructor(
    readonly address: string,
    readonly page: number | undefined,
    readonly data: unknown,
  ) {}
}

function fieldOf(holder: unknown, name: string): unknown {
  if (holder === null) return null;
  const record = holder instanceof JoinedLink ? holder.data : holder;
  const hasField = typeof record === 'object' && record !== null && Object.hasOwn(record, name);
  return hasField ? (record as Record<string, unknown>)[name] : undefined;
}

/** An item that lacks the field keeps its place, so that the cells of one list stay in step. */
export function cellAt(value: unknown, path: readonly string[], depth = 0): Cell | undefined {
  if (Array.isArray(value)) return value.map((item) => cellAt(item, path, depth) as Cell);
  const name = path[depth];
  if (name !== undefined) return cellAt(fieldOf(value, name), path, depth + 1);
  if (value instanceof JoinedLink) return value.address;
  return typeof value === 'object' && value !== null ? undefined : (value as Cell | undefined);
}

export function valuesIn(cell: Cell | undefined): Exclude<Cell, Cell[]>[] {
  return Array.isArray(cell) ? cell.flatMap(valuesIn) : [cell ?? null];
}

/** Each record at the end of `path`, with the records around it: `[data, product, variant]`. */
function lineages(lineage: unknown[], [name, ...rest]: readonly string[]): unknown[][] {
  if (name === undefined) return [lineage];
  return [fieldOf(lineage.at(-1), name) ?? []].flat().flatMap((record) => lineages([...lineage, record], rest));
}

/** Gives a line's rows: one for each record at `rows`, with the fields of the levels around it repeated. */
export function compileRows(columns: readonly SourcedColumn[], rows: readonly string[]): (line: PageLine) => Cells[] {
  const readers = columns.map(({ from, path }): ((line: PageLine, lineage: unknown[]) => Cell | undefined) => {
    if (from === 'line') return (line) => cellAt(line, path);
    if (from === 'params') return (line) => cellAt(line.params, path);
    const depth = sharedDepth(rows, path);
    return (_, lineage) => cellAt(lineage[depth], path, depth);
  });
  return (line) => lineages([line.data], rows).map((lineage) => readers.map((read) => read(line, lineage)));
}

export function unknownPattern(option: string, name: string, known: readonly string[]): UsageError {
  const meant = known.find((path) => path.endsWith(`.${name}`)) ?? closestWord(name, known);
  return new UsageError({
    code: 'unknown-pattern',
    message: `${option} names ${quote(name)}, which is not a pattern of this data.`,
    next: meant ? `Did you mean ${quote(meant)}?` : `Choose from: ${known.map((path) => quote(path)).join(', ')}.`,
  });
}
