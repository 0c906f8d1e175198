import { at, median } from '../../../base/collections.js';
import { HEADING_TAGS } from '../../../page/tags.js';
import { closest, rawText } from '../../../page/tree.js';
import type { Cell, Column, ColumnName } from '../../../structure/columns.js';
import { isDate } from '../../../text/dates.js';
import { isMoney } from '../../../text/prices.js';
import { collapseSpaces } from '../../../text/spaces.js';
import { titleAmong } from './column-names.js';
import { isMarkedAs, mostly, textsOf } from './columns.js';

// One text may hold several values, or a value behind its label.

const MOST_PARTS = 4;
const LEAST_SHARE_SPLIT = 0.8;
const LABEL = /^[^\d:：]{2,30}[:：] |^\p{L}+(?: \p{L}+)? /u;

const isTyped = (text: string): boolean => isDate(text) || isMoney(text);
const label = (text: string): ColumnName => ({ text, source: 'label' });

function withCells(column: Column, read: (cell: Cell) => string | undefined, name: ColumnName | undefined): Column {
  const cells = column.cells.map((own) =>
    own.flatMap((cell) => {
      const text = read(cell);
      return text ? [{ ...cell, text }] : [];
    }),
  );
  return { ...column, cells, name };
}

/** `Author: Ann` and `Posted 3 May 2025` lose the words that every record has there. */
function withoutLabel(column: Column): Column {
  const texts = textsOf(column);
  const [words = ''] = LABEL.exec(at(texts, 0)) ?? [];
  const start = [words, words.replace(/ .+/, ' ')].find((own) => texts.every((text) => text.startsWith(own)));
  if (!start || texts.length < 2) return column;
  const bare = withCells(
    column,
    ({ text }) => text.slice(start.length),
    column.name?.source === 'header' ? column.name : label(start),
  );
  return /[:：]/.test(start) || (mostly(bare, isTyped) && !isDate(`${start}2000`)) ? bare : column;
}

/** `– June 2021` and `(3 May 2025)` lose the signs that set them off from the text before. */
function withoutSeparator(column: Column): Column {
  const inner = (text: string): string | undefined =>
    /^[-–—,;|·•] (.+)$|^[([] ?(.+?) ?[)\]]$/.exec(text)?.slice(1).join('');
  if (!textsOf(column).every(inner)) return column;
  const bare = withCells(column, ({ text }) => inner(text), column.name);
  const isEnd = mostly(bare, isDate) && /^[-–—]/.test(at(textsOf(column), 0));
  return mostly(bare, isTyped) ? { ...bare, name: isEnd ? label('end') : bare.name } : column;
}

/** Where a text is cut, and whether that sign also stands inside a title. */
const SEPARATORS: [split: (cell: Cell) => string[], needsType: boolean][] = [
  [({ text }) => text.split(/ [|·•] /), false],
  [({ text }) => text.split(/ [-–—] /), true],
  [
    ({ first, isRun }) =>
      !isRun && closest(first, ({ tag }) => tag === 'pre')
        ? rawText(first)
            .trim()
            .split(/\s{2,}/)
            .map(collapseSpaces)
        : [],
    false,
  ],
];

function split(column: Column): Column[] {
  const cells = column.cells.flat();
  for (const [cut, needsType] of SEPARATORS) {
    const counts = cells.map((cell) => cut(cell).length);
    const usual = median(counts);
    const share = counts.filter((count) => count === usual).length / counts.length;
    if (usual < 2 || usual > MOST_PARTS || share < LEAST_SHARE_SPLIT || counts.some((count) => count > usual)) continue;
    const parts = Array.from({ length: usual }, (_, index) => withCells(column, (cell) => cut(cell)[index], undefined));
    if (needsType && !parts.every((part) => mostly(part, isTyped))) continue;
    const isRange = needsType && usual === 2;
    return isRange ? parts.map((part, index) => ({ ...part, name: label(index ? 'end' : 'start') })) : parts;
  }
  return [column];
}

/** The columns as the values that a person sees in them. A linked title is one, whatever signs it has. */
export function inParts(columns: readonly Column[]): Column[] {
  const title = titleAmong(columns);
  return columns.flatMap((column) => {
    if (column.kind !== 'text') return column;
    const isWhole = column === title && isMarkedAs(column, (tag) => tag === 'a' || HEADING_TAGS.has(tag));
    return (isWhole ? [column] : split(column)).map(withoutSeparator).map(withoutLabel);
  });
}
