import { at, sum } from '../base/collections.js';
import { count, oneLine, quote, shorten } from '../base/wording.js';
import type { NewWrapper } from '../jobs/init/attempt.js';
import type { Proposed } from '../jobs/init/auto.js';

const ROWS_SHOWN = 5;
const [NARROWEST, WIDEST] = [10, 40];
const USUAL_WIDTH = 120;
const WIDE_CHARACTER = /[\u1100-\u115f\u2e80-\ua4cf\uac00-\ud7a3\uf900-\ufaff\uff01-\uff60]|\p{Emoji_Presentation}/gu;

type Row = Record<string, unknown>;

const isRow = (value: unknown): value is Row =>
  typeof value === 'object' && value !== null && !('amount' in value && 'currency' in value);
const widthOf = (text: string): number => [...text.replace(/\p{M}/gu, '').replace(WIDE_CHARACTER, '..')].length;

function cellOf(value: unknown): string {
  if (Array.isArray(value)) return value.map(cellOf).join(', ');
  if (typeof value === 'object' && value) return Object.values(value).map(cellOf).join(' ').trim();
  // The site is the same in every row, and would fill the column.
  return oneLine(String(value ?? '')).replace(/^https?:\/\/[^/\s]+(?=\/\S+$)/, '…');
}

function fitted(text: string, width: number): string {
  let most = width;
  while (most > 1 && widthOf(shorten(text, most)) > width) most--;
  const short = shorten(text, most);
  return short + ' '.repeat(Math.max(0, width - widthOf(short)));
}

/** The first rows, in as many columns as the terminal has room for. */
function tableOf(rows: readonly Row[], room: number): string[] {
  const names = Object.keys(rows[0] ?? {});
  const lines = [names, ...rows.slice(0, ROWS_SHOWN).map((row) => names.map((name) => cellOf(row[name])))];
  const needed = names.map((_, index) => Math.max(...lines.map((line) => widthOf(at(line, index)))));
  const widthsUpTo = (most: number): number[] => needed.map((width) => Math.min(width, most));
  const total = (widths: number[]): number => sum(widths) + 2 * widths.length;
  let most = WIDEST;
  while (most > NARROWEST && total(widthsUpTo(most)) > room) most--;
  const widths = widthsUpTo(most).filter((_, index, all) => total(all.slice(0, index + 1)) <= room);
  const table = lines.map((line) =>
    widths
      .map((width, index) => fitted(at(line, index), width))
      .join('  ')
      .trimEnd(),
  );
  const unshown = names.slice(widths.length);
  return unshown.length ? [...table, `Also: ${unshown.join(', ')}`] : table;
}

function describeData(data: Row, room: number): string[] {
  const width = Math.max(...Object.keys(data).map(widthOf));
  return Object.entries(data).flatMap(([name, value], index) =>
    !index && Array.isArray(value) && isRow(value[0])
      ? [`${name}: ${count(value.length, 'record')}`, ...tableOf(value, room - 2).map((line) => `  ${line}`)]
      : `${fitted(name, width)}  ${shorten(cellOf(value), Math.max(NARROWEST, room - width - 2))}`,
  );
}

/** What `init --auto` found, and what else it could have taken. */
export function describeProposal({ data, render, lists = [], details }: NewWrapper & Partial<Proposed>): string {
  const room = (process.stderr.columns || USUAL_WIDTH) - 2;
  const section = (heading: string, lines: string[]): string =>
    lines.length ? `${heading}:\n  ${lines.join('\n  ')}\n` : '';
  const others = lists
    .filter(({ isTaken }) => !isTaken)
    .map(({ number, records, first }) => `--list ${number}  ${count(records, 'record')}, such as ${quote(first)}`);
  const sections = [
    section(`Found${render ? ', with rendering on' : ''}`, describeData(data, room)),
    details && section('On the pages behind the links', describeData(details.data, room)),
    section('Other lists. To take one, delete the new folder and add its flag', others),
  ];
  return sections.filter(Boolean).join('\n');
}
