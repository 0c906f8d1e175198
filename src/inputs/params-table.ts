import { CsvError, type Info, parse } from 'csv-parse/sync';
import { distinct, maxBy } from '../base/collections.js';
import { normaliseLineEnds } from '../base/line-ends.js';
import { UsageError } from '../base/problem.js';
import { count, quote } from '../base/wording.js';
import type { Params } from '../wrapper/access/params.js';

const DELIMITERS = [',', '\t', ';', '|'];
/** A title and notes may stand above the header. */
const MOST_LINES_ABOVE = 20;
/** The line under the header of a Markdown table, or of one that a database printed, and a code fence. */
const RULER = /^([:+]?-{2,}[-+:]*|```)$/;

interface Header {
  index: number;
  delimiter: string;
  cells: string[];
  /** How many of the wanted columns it names. */
  named: number;
}

/** `Search term` is the column of `${search_term}`. */
const keyOf = (name: string): string =>
  name
    .normalize('NFKC')
    .toLowerCase()
    .replace(/[\s_"-]+/g, '');

/** The rows of a CSV or TSV table. Its header is the line that names the most of the `wanted` columns. */
export function parseParamsTable(text: string, file: string, wanted: readonly string[]): Params[] {
  const refuse = (line: number, message: string, next: string): never => {
    throw new UsageError({ code: 'bad-params', place: { file, line }, message, next });
  };
  if (/^(PK\W|\s*[[{])|\0/.test(text)) refuse(1, 'This is not a table in CSV or TSV.', 'Save it as CSV.');
  const lines = normaliseLineEnds(text).split('\n');
  const { index, delimiter, cells } =
    headerOf(lines, wanted) ??
    refuse(1, `No column is named ${wanted.map((name) => quote(name)).join(' or ')}.`, 'Add a header with the names.');
  const names = cells.map((cell) => wanted.find((name) => name === cell) ?? wanted.find(isNamed(cell)) ?? cell);
  const twice = names.find((name, column) => name && names.indexOf(name) !== column);
  if (twice) refuse(index + 1, `Two columns are named ${quote(twice)}.`, 'Rename one.');

  const rows: Params[] = [];
  for (const { record, info } of recordsOf(lines, index + 1, cells.length > 1 ? delimiter : '\t', refuse)) {
    const row = record.map((cell) => cell.trim());
    const width = row.findLastIndex(Boolean) + 1;
    const isRepeatedHeader = cells.length > 1 && cells.every((cell, column) => cell === row[column]);
    if (isRepeatedHeader || row.every((cell) => !cell || RULER.test(cell))) continue;
    if (width > names.length || row.length < names.findLastIndex((name) => wanted.includes(name)) + 1) {
      const message = `This row has ${count(width, 'cell')}, and the header has ${names.findLastIndex(Boolean) + 1}.`;
      refuse(info.lines, message, `Give it a cell for each column, and quote any that holds ${quote(delimiter)}.`);
    }
    rows.push(Object.fromEntries(names.flatMap((name, column) => (name ? [[name, row[column] ?? '']] : []))));
  }
  return rows.length ? rows : refuse(index + 1, 'There is no row under the header.', 'Add a row for each run.');
}

function isNamed(cell: string): (name: string) => boolean {
  return (name) => keyOf(name) === keyOf(cell);
}

function headerOf(lines: readonly string[], wanted: readonly string[]): Header | undefined {
  const readings = lines.slice(0, MOST_LINES_ABOVE).flatMap((line, index) =>
    DELIMITERS.map((delimiter) => {
      const options = { ...csvOptions(delimiter), skip_records_with_error: true };
      const cells = (parse(line, options)[0] ?? []).map((cell) => cell.trim());
      return { index, delimiter, cells, named: distinct(cells.flatMap((cell) => wanted.filter(isNamed(cell)))).length };
    }),
  );
  const best = maxBy(readings, ({ named }) => named);
  return best?.named ? best : undefined;
}

function csvOptions(delimiter: string): {
  delimiter: string;
  ltrim: true;
  relax_quotes: true;
  relax_column_count: true;
} {
  return { delimiter, ltrim: true, relax_quotes: true, relax_column_count: true };
}

function recordsOf(
  lines: readonly string[],
  start: number,
  delimiter: string,
  refuse: (line: number, message: string, next: string) => never,
): { record: string[]; info: Info }[] {
  // Blank lines in place of those above keep the line numbers.
  const body = lines.map((line, index) => (index < start ? '' : line)).join('\n');
  let latest = start;
  const on_record = <T>(record: T, { lines: line }: { lines: number }): T => {
    latest = line;
    return record;
  };
  try {
    return parse(body, { ...csvOptions(delimiter), info: true, on_record }) as never;
  } catch (error) {
    if (!(error instanceof CsvError)) throw error;
    return refuse(latest + 1, 'A quote is not closed.', 'Close it, and write a quote inside a cell twice.');
  }
}
