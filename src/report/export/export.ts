import type { CsvLayout } from './csv.js';
import type { ExtractLines } from './lines.js';

export const EXPORT_FORMATS = ['jsonl', 'json', 'csv', 'xml'] as const;
export type ExportFormat = (typeof EXPORT_FORMATS)[number];

/** Gives the text of a format piece by piece, holding one line at a time. Only CSV needs `layout`. */
export async function* exportLines(
  format: ExportFormat,
  lines: ExtractLines,
  layout: CsvLayout = { patterns: {} },
): AsyncGenerator<string> {
  if (format === 'csv') yield* (await import('./csv.js')).exportCsv(lines, layout);
  else if (format === 'xml') yield* (await import('./xml.js')).exportXml(lines);
  else if (format === 'json') yield* exportJson(lines);
  else for await (const line of lines) yield `${JSON.stringify(line)}\n`;
}

/** Always a list, so that a script need not care how many inputs there were. */
async function* exportJson(lines: ExtractLines): AsyncGenerator<string> {
  let isEmpty = true;
  for await (const line of lines) {
    const item = JSON.stringify([line], null, 2).slice(1, -2);
    yield (isEmpty ? '[' : ',') + item;
    isEmpty = false;
  }
  yield isEmpty ? '[]\n' : '\n]\n';
}
