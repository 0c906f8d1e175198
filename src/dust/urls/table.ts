import { CsvError, parse } from 'csv-parse/sync';
import { at, countBy, maxBy } from '../../base/collections.js';
import { normaliseLineEnds } from '../../base/decode-text.js';
import { type Problem, UsageError } from '../../base/problem.js';
import { count, quote } from '../../base/words.js';
import type { UrlRow } from './sample.js';

export interface UrlTable {
  rows: UrlRow[];
  warnings: Problem[];
}

interface Layout {
  url: number;
  cluster: number;
  width: number;
}

const LINES_SNIFFED = 50;
const WEB_ADDRESS = /^\s*https?:\/\//i;
const CLUSTER_HEADER = /cluster|group/i;
const ROW_FORMAT = 'Each line holds a URL and the name of its cluster, as `wrapwright dust clusters` writes them.';

/** One line of the table that `parseUrlTable` reads. */
export function formatUrlRow({ url, cluster }: UrlRow): string {
  return `${url.replace(/[\t\r\n]/g, encodeURIComponent)}\t${cluster}\n`;
}

/** Reads URLs and their clusters, with or without a header, parted by tabs, commas, semicolons or bars. */
export function parseUrlTable(text: string, file: string): UrlTable {
  const lines = normaliseLineEnds(text.replace(/^\ufeff/, '')).split('\n');
  const sniffed = lines.filter((line) => /https?:\/\//i.test(line) && !line.startsWith('#')).slice(0, LINES_SNIFFED);
  const delimiter = delimiterOf(sniffed);
  const refuse = (code: string, index: number, message: string, next = ROW_FORMAT): never => {
    throw new UsageError({ code, place: { file, line: index + 1 }, message, next });
  };
  const cellsAt = (index: number): string[] =>
    cellsOf(at(lines, index), delimiter) ?? refuse('table-syntax', index, 'A quote is not closed on this line.');

  const start = lines.findIndex((line, index) => sniffed.includes(line) && cellsAt(index).some(isWebAddress));
  if (start < 0) refuse('no-urls', 0, 'No line holds an address that starts with http:// or https://.');
  const above = lines.findLastIndex((line, index) => index < start && /\w/.test(line));
  const header = above < 0 ? [] : (cellsOf(at(lines, above), delimiter) ?? []);
  const layout =
    layoutOf(
      header,
      sniffed.map((line) => cellsOf(line, delimiter) ?? []).filter((cells) => cells.some(isWebAddress)),
      delimiter,
    ) ??
    refuse(
      'unclear-columns',
      start,
      'It is not clear which column names the cluster.',
      'Add a header with the names url and cluster.',
    );

  const rows: UrlRow[] = [];
  const skipped: number[] = [];
  for (let index = start; index < lines.length; index++) {
    if (at(lines, index).startsWith('#')) continue;
    const cells = cellsAt(index);
    if (cells.length === 0) continue;
    // A URL that holds the delimiter and no quotes has been cut into several cells.
    const surplus = delimiter === '\t' ? 0 : Math.max(0, cells.length - layout.width);
    cells.splice(layout.url, surplus + 1, cells.slice(layout.url, layout.url + surplus + 1).join(delimiter));
    const [url = '', cluster] = [cells[layout.url], cells[layout.cluster]];
    if (!isWebAddress(url) || !URL.canParse(url)) skipped.push(index);
    else rows.push({ url, cluster: cluster || refuse('no-cluster', index, 'This URL has no cluster.') });
  }
  return {
    rows,
    warnings: skipped.slice(0, 1).map((index) => ({
      code: 'not-a-url',
      place: { file, line: index + 1 },
      message: `Left out ${count(skipped.length, 'line')} without an http or https address. The first is ${quote(at(lines, index))}.`,
    })),
  };
}

function isWebAddress(cell: string): boolean {
  return WEB_ADDRESS.test(cell);
}

/** URLs hold commas and semicolons too, so the mark that counts is the one at the far end from the URL. */
function delimiterOf(lines: readonly string[]): string {
  if (lines.some((line) => line.trim().includes('\t'))) return '\t';
  const outerMark = (line: string): string => {
    const marks = line.replace(/"[^"]*"/g, '').match(/[,;|]/g) ?? [];
    return marks.at(isWebAddress(line) ? -1 : 0) ?? ',';
  };
  return maxBy(countBy(lines, outerMark), ([, times]) => times)?.[0] ?? ',';
}

/** Without the empty cells at the end. Nothing if a quote is not closed. */
function cellsOf(line: string, delimiter: string): string[] | undefined {
  try {
    const [raw = []] = line.includes('"')
      ? parse(line.trim(), { delimiter, relax_quotes: true })
      : [line.split(delimiter)];
    const cells = raw.map((cell) => cell.trim().replace(/^"(.*)"$/, '$1'));
    return cells.slice(0, cells.findLastIndex(Boolean) + 1);
  } catch (error) {
    if (error instanceof CsvError) return undefined;
    throw error;
  }
}

function layoutOf(header: readonly string[], rows: readonly string[][], delimiter: string): Layout | undefined {
  const first = at(rows, 0);
  const named = header.findIndex((name) => CLUSTER_HEADER.test(name));
  const isNamed = named >= 0 && header.length > 1;
  const url = first.findIndex((cell, index) => isWebAddress(cell) && !(isNamed && index === named));
  if (isNamed) return url < 0 ? undefined : { url, cluster: named, width: header.length };
  const margin = first.findIndex(Boolean);
  const isTwoColumns = rows.some((cells) => cells.length <= margin + 2);
  const hasMoreNames = header.length > margin + 2;
  if (hasMoreNames || (!isTwoColumns && (delimiter !== '\t' || url > margin))) return undefined;
  return { url, cluster: url === margin ? url + 1 : margin, width: margin + 2 };
}
