import { stringify } from 'csv-stringify/sync';
import { UsageError } from '../../base/problem.js';
import { closestWord, quote } from '../../base/wording.js';
import type { ExtractLines } from './lines.js';

const LIST_SEPARATOR = '; ';
/** Spreadsheets run a cell that starts like this, also in full-width forms. */
const FORMULA_START = /^(\s*[=+\-@＝＋－＠]|[\t\r])/;
const SIGNED_NUMBER = /^[+-]\d[\d.,]*(e[+-]?\d+)?$/;

export interface CsvLayout {
  /** Paths into the data, such as `heading` and `product.price.amount`. */
  columns: readonly string[];
  /** The path whose records each get a row. Without it, each page gets one. */
  rows?: string;
}

interface PatternShape {
  type?: string;
  patterns?: Readonly<Record<string, PatternShape>>;
}

/** The columns for a wrapper's patterns, in their order. Money takes two, so that amounts can be summed. */
export function csvColumns(patterns: Readonly<Record<string, PatternShape>>): string[] {
  return Object.entries(patterns).flatMap(([name, { type, patterns: children = {} }]) => {
    const parts = type === 'money' ? ['amount', 'currency'] : csvColumns(children);
    return parts.length ? parts.map((part) => `${name}.${part}`) : name;
  });
}

/**
 * A row for each record of `rows`, with the fields of the levels around it repeated. Any other list is joined in one
 * cell. A failed input has no row.
 */
export async function* exportCsv(lines: ExtractLines, { columns, rows }: CsvLayout): AsyncGenerator<string> {
  if (rows !== undefined) requireKnownRows(rows, columns);
  const rowPath = rows?.split('.') ?? [];
  const readers = columns.map((column) => cellReader(column.split('.'), rowPath));
  const pageColumns = ['source', 'url'].map((name) => unusedName(name, columns));
  yield csvText([[...pageColumns, ...columns].map(inert)]);
  for await (const line of lines) {
    if ('error' in line) continue;
    const page = [line.source, line.url ?? ''].map(inert);
    yield csvText(lineages([line.data], rowPath).map((lineage) => [...page, ...readers.map((read) => read(lineage))]));
  }
}

function csvText(rows: string[][]): string {
  return stringify(rows, { quoted_match: /[\r;\t]/ });
}

function unusedName(name: string, taken: readonly string[]): string {
  return taken.includes(name) ? unusedName(`page_${name}`, taken) : name;
}

function requireKnownRows(rows: string, columns: readonly string[]): void {
  const prefixes = columns.flatMap((column) => column.split('.').map((_, i, keys) => keys.slice(0, i + 1).join('.')));
  if (prefixes.includes(rows)) return;
  const meant = prefixes.find((path) => path.endsWith(`.${rows}`)) ?? closestWord(rows, prefixes);
  throw new UsageError({
    code: 'unknown-pattern',
    message: `--rows names ${quote(rows)}, which is not a pattern of this wrapper.`,
    next: meant ? `Did you mean "${meant}"?` : `Choose from: ${[...new Set(prefixes)].join(', ')}.`,
  });
}

/** Each record at the end of `path`, with the records around it: `[data, product, variant]`. */
function lineages(lineage: unknown[], [key, ...rest]: readonly string[]): unknown[][] {
  if (key === undefined) return [lineage];
  return [fieldOf(lineage.at(-1), key) ?? []].flat().flatMap((record) => lineages([...lineage, record], rest));
}

/** Reads a column from the innermost record of a row that it lies in. */
function cellReader(path: readonly string[], rowPath: readonly string[]): (lineage: readonly unknown[]) => string {
  const parting = rowPath.findIndex((key, i) => key !== path[i]);
  const depth = parting < 0 ? rowPath.length : parting;
  const rest = path.slice(depth);
  return (lineage) => {
    const texts = valuesAt(lineage[depth], rest).map(textOf);
    return texts.some(Boolean) ? inert(texts.join(LIST_SEPARATOR)) : '';
  };
}

/** A record that lacks the field keeps its place, so that the cells of one list stay in step. */
function valuesAt(value: unknown, path: readonly string[]): unknown[] {
  if (Array.isArray(value)) return value.flatMap((item) => valuesAt(item, path));
  const [key, ...rest] = path;
  return key === undefined ? [value] : valuesAt(fieldOf(value, key), rest);
}

function fieldOf(record: unknown, key: string): unknown {
  return record && Object.hasOwn(record, key) ? (record as Record<string, unknown>)[key] : undefined;
}

function textOf(value: unknown): string {
  if (typeof value !== 'object' || value === null) return String(value ?? '');
  const isMoney = 'amount' in value && 'currency' in value;
  return isMoney ? `${value.amount} ${value.currency ?? ''}`.trim() : JSON.stringify(value);
}

/** A leading apostrophe makes a spreadsheet show the cell as text. */
function inert(text: string): string {
  return FORMULA_START.test(text) && !SIGNED_NUMBER.test(text) ? `'${text}` : text;
}
