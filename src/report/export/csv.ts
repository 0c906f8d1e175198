import { stringify } from 'csv-stringify/sync';
import { type Cell, columnsOf, type SourcedColumn } from '../../table/columns.js';
import { type Cells, compileRows, unknownPattern, valuesIn } from '../../table/rows.js';
import type { PatternShape } from '../../table/run.js';
import { Shape } from '../../table/shape.js';
import type { ExtractLines } from './lines.js';

const LIST_SEPARATOR = '; ';
/** Spreadsheets run a cell that starts like this, also in full-width forms. */
const FORMULA_START = /^(\s*[=+\-@＝＋－＠]|[\t\r])/;
const SIGNED_NUMBER = /^[+-]\d[\d.,]*(e[+-]?\d+)?$/;

export interface CsvLayout {
  patterns: Record<string, PatternShape>;
  /** The pattern whose records each get a row. Without it, each page gets one. */
  rows?: string | undefined;
  /** The names of the parameters that the lines have. */
  params?: readonly string[];
}

/** The rows of each line as it comes. A failed input has none. */
export async function* exportCsv(lines: ExtractLines, { patterns, rows, params }: CsvLayout): AsyncGenerator<string> {
  const shape = new Shape();
  shape.declare({ patterns });
  const path = rows?.split('.') ?? [];
  if (!shape.at(path))
    throw unknownPattern(
      '--rows',
      String(rows),
      shape.paths().map((known) => known.join('.')),
    );
  const columns = columnsOf(shape, path, params);
  const rowsOf = compileRows(columns, path);
  yield csvHeader(columns);
  for await (const line of lines) if (!('error' in line)) yield csvText(rowsOf(line));
}

export function csvHeader(columns: readonly Pick<SourcedColumn, 'name'>[]): string {
  return csvText([columns.map(({ name }) => name)]);
}

/** A list is joined in one cell. */
export function csvText(rows: readonly Cells[]): string {
  return stringify(
    rows.map((cells) => cells.map(textOf)),
    { quoted_match: /[\r;\t]/ },
  );
}

function textOf(cell: Cell | undefined): string {
  if (!Array.isArray(cell)) return typeof cell === 'string' ? inert(cell) : String(cell ?? '');
  const texts = valuesIn(cell).map((value) => String(value ?? ''));
  return texts.some(Boolean) ? inert(texts.join(LIST_SEPARATOR)) : '';
}

/** A leading apostrophe makes a spreadsheet show the cell as text. */
function inert(text: string): string {
  return FORMULA_START.test(text) && !SIGNED_NUMBER.test(text) ? `'${text}` : text;
}
