import { CsvError, parse } from 'csv-parse/sync';
import { at, countBy, maxBy } from '../../base/collections.js';
import { normaliseLineEnds } from '../../base/line-ends.js';
import { type Place, type Problem, UsageError } from '../../base/problem.js';
import { count, quote } from '../../base/wording.js';
import type { UrlRow } from './sample.js';

interface UrlTable {
  rows: UrlRow[];
  warnings: Problem[];
  /** Why rules from this table should not replace others. */
  doubt?: string;
}

interface Layout {
  url: number;
  cluster: number;
  width: number;
}

const LINES_SNIFFED = 50;
const DELIMITERS = ['\t', ',', ';', '|'];
const WEB_ADDRESS = /^\s*https?:\/\//i;
const QUOTED_CELL = /(?<=^|[\t,;|])"[^"]*(?:""[^"]*){0,1000}"(?=$|[\t,;|])/gm;
/** What is left of `?C=N;O=D` when its semicolon is taken for a delimiter. */
const END_OF_QUERY = /^[\w.-]+=[^=]/;
/** The names of a column, the surest first. */
const URL_HEADERS = [/^(url|uri|address)$/i];
const CLUSTER_HEADERS = [/^(cluster|group)[ _-]?(id|name|number)?$/i, /cluster|group/i];
/** Other names for what the URLs of one page share. */
const PAGE_HEADER = /cluster|group|page|canonical|hash|id$/i;
/** In a table of this many rows, a cluster with this share of them is likelier a status or a type than a page. */
const SUSPECT_CLUSTER = { leastRows: 10, leastShare: 0.8 };
const ROW_FORMAT = 'Each line holds a URL, a tab or a comma, and the name of its cluster.';
const NAME_THE_COLUMNS = 'Add a header with the names url and cluster.';

/** One line of the table that `parseUrlTable` reads. */
export function formatUrlRow({ url, cluster }: UrlRow): string {
  return `${url.replace(/[\t\r\n]/g, encodeURIComponent)}\t${cluster}\n`;
}

/** Reads URLs and their clusters, with or without a header, parted by tabs, commas, semicolons or bars. */
export function parseUrlTable(text: string, file: string): UrlTable {
  const lines = linesOf(text);
  const sniffed = lines.filter((line) => /https?:\/\//i.test(line) && !line.startsWith('#')).slice(0, LINES_SNIFFED);
  const lineAbove = (row: number): string => lines.findLast((line, index) => index < row && /\w/.test(line)) ?? '';
  const delimiter = delimiterOf(sniffed, lineAbove(lines.indexOf(sniffed[0] ?? '')));
  const placeOf = (index: number): Place => ({ file, line: index + lines.slice(0, index).join().split('\r').length });
  const refuse = (code: string, index: number, message: string, next = ROW_FORMAT): never => {
    throw new UsageError({ code, place: placeOf(index), message, next });
  };
  const cellsAt = (index: number): string[] =>
    cellsOf(at(lines, index), delimiter) ?? refuse('table-syntax', index, 'A quote is not closed on this line.');

  const start = lines.findIndex((line, index) => sniffed.includes(line) && cellsAt(index).some(isWebAddress));
  if (start < 0) refuse('no-urls', 0, 'No line holds an address that starts with http:// or https://.');
  const firstRows = sniffed.map((line) => cellsOf(line, delimiter) ?? []).filter((cells) => cells.some(isWebAddress));
  const header = cellsOf(lineAbove(start), delimiter) ?? [];
  const layout =
    layoutOf(header, firstRows, delimiter) ??
    refuse('unclear-columns', start, 'It is not clear which column names the cluster.', NAME_THE_COLUMNS);

  const rows: UrlRow[] = [];
  const skipped: number[] = [];
  for (let index = start; index < lines.length; index++) {
    const cells = at(lines, index).startsWith('#') ? [] : cellsAt(index);
    if (cells.length === 0) continue;
    const { url, cluster } = rowOf(cells, layout, delimiter);
    if (!isWebAddress(url) || !URL.canParse(url)) skipped.push(index);
    else rows.push({ url, cluster: cluster || refuse('no-cluster', index, 'This URL has no cluster.') });
  }
  const leftOut = skipped.slice(0, 1).map((index) => ({
    code: 'not-a-url',
    place: placeOf(index),
    message: `Left out ${count(skipped.length, 'line')} without an http or https address. The first is ${quote(at(lines, index))}.`,
  }));
  if (!columnsNamed(header, CLUSTER_HEADERS).length) refuseOneCluster(rows, file);
  const guessed = suspectName(header, layout, file);
  const [doubt] = [...guessed, ...(skipped.length >= rows.length ? leftOut : [])];
  return { rows, warnings: [...leftOut, ...guessed], ...(doubt && { doubt: doubt.message }) };
}

/** A line break inside a quoted cell stays in its line, as a carriage return. */
function linesOf(text: string): string[] {
  return normaliseLineEnds(text.replace(/^\ufeff/, ''))
    .replace(QUOTED_CELL, (cell) => cell.replaceAll('\n', '\r'))
    .split('\n');
}

function rowOf(cells: readonly string[], layout: Layout, delimiter: string): { url: string; cluster?: string } {
  if (delimiter === '\t') return { url: cells[layout.url] ?? '', cluster: cells[layout.cluster] };
  // A URL that holds the delimiter and no quotes has been cut into several cells.
  const pieces = cells.slice(layout.url, layout.url + Math.max(0, cells.length - layout.width) + 1);
  const url = pieces.join(delimiter);
  const cluster = cells.toSpliced(layout.url, pieces.length, url)[layout.cluster];
  return { url, cluster: url.includes('?') && END_OF_QUERY.test(cluster ?? '') ? undefined : cluster };
}

/** Rules learned from the wrong column would give different pages one key. */
function refuseOneCluster(rows: readonly UrlRow[], file: string): void {
  const sizes = countBy(rows, ({ cluster }) => String(cluster));
  const [name = '', size = 0] = maxBy(sizes, ([, times]) => times) ?? [];
  if (rows.length < SUSPECT_CLUSTER.leastRows || size < rows.length * SUSPECT_CLUSTER.leastShare) return;
  const message = `The cluster ${quote(name)} holds ${size} of ${count(rows.length, 'URL')}, so they would count as one page.`;
  const next = `Is that the wrong column? ${NAME_THE_COLUMNS}`;
  throw new UsageError({ code: 'one-cluster', place: { file }, message, next });
}

/** Of two columns the other is taken for the cluster, whatever its header calls it. */
function suspectName(header: readonly string[], { url, cluster }: Layout, file: string): Problem[] {
  // The line above the first address may be a row that was left out.
  const name = /^[\p{L} _-]+$/u.test(header[url] ?? '') && header[cluster];
  if (!name || PAGE_HEADER.test(name)) return [];
  const message = `The column ${quote(name)} is taken for the cluster, so URLs that agree in it count as one page.`;
  return [{ code: 'guessed-column', place: { file }, message, next: `Is that the wrong column? ${NAME_THE_COLUMNS}` }];
}

function isWebAddress(cell: string): boolean {
  return WEB_ADDRESS.test(cell);
}

/** URLs hold commas and semicolons too. So a header decides, or else the mark at the far end from the URL. */
function delimiterOf(lines: readonly string[], header: string): string {
  if (lines.some((line) => line.trim().includes('\t'))) return '\t';
  const isInHeader = (mark: string): boolean =>
    columnsNamed(cellsOf(header, mark) ?? [], CLUSTER_HEADERS).length > 0 && lines.some((line) => line.includes(mark));
  const named = DELIMITERS.find(isInHeader);
  if (named) return named;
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
      ? parse(line.replaceAll('\r', ' ').replace(/^ +/, '').trimEnd(), { delimiter, relax_quotes: true })
      : [line.split(delimiter)];
    const cells = raw.map((cell) => cell.trim().replace(/^"(.*)"$/, '$1'));
    return cells.slice(0, cells.findLastIndex(Boolean) + 1);
  } catch (error) {
    if (error instanceof CsvError) return undefined;
    throw error;
  }
}

/** A line of one cell is a title, and names no column. */
function columnsNamed(header: readonly string[], names: readonly RegExp[]): number[] {
  const matches = names.map((name) => header.flatMap((cell, index) => (name.test(cell) ? index : [])));
  return (header.length > 1 && matches.find(({ length }) => length > 0)) || [];
}

function layoutOf(header: readonly string[], rows: readonly string[][], delimiter: string): Layout | undefined {
  const first = at(rows, 0);
  const [cluster, ...rivals] = columnsNamed(header, CLUSTER_HEADERS);
  const addresses = [...columnsNamed(header, URL_HEADERS), ...first.keys()];
  const url = addresses.find((index) => index !== cluster && isWebAddress(first[index] ?? ''));
  if (url === undefined || rivals.length > 0) return undefined;
  if (cluster !== undefined) return { url, cluster, width: header.length };
  const margin = first.findIndex(Boolean);
  const isTwoColumns = rows.some((cells) => cells.length <= margin + 2);
  const hasMoreNames = header.length > margin + 2;
  if (hasMoreNames || (!isTwoColumns && (delimiter !== '\t' || url > margin))) return undefined;
  return { url, cluster: url === margin ? url + 1 : margin, width: margin + 2 };
}
