import { at, distinct } from '../base/collections.js';
import { compileCut } from '../filter/cut.js';
import { collapseSpaces } from '../text/spaces.js';
import { HAS_WORD } from '../text/words.js';
import { type Cell, type Column, type ColumnQuery, meanOf } from './cells.js';

// A new layout may put two values into one text, or an ornament around one.

const LONGEST_TEXT_SPLIT = 160;
const MOST_PIECES_COUNTED = 3;
const LEAST_TEXTS_COMPARED = 3;
const SEPARATOR = /\s[-/@]\s|\s*[|·•–—→]\s*|:\s|\s?[()]\s?/;
const COMMA = /\s*[,;、]\s*/;
/** A bullet or a label, as in `• ` and `Price: `. */
const ORNAMENT = /^(?:[^\p{L}\p{N}\p{Sc}]{1,3}|[\p{L} ]{2,24}: ?)/u;

const LEADING_SEPARATOR = /^[-–—|·•,;:]\s+/;
const TRAILING_SEPARATOR = /\s*[–—|·•,;:]$|\s-$/;

type Reading = (cell: Cell) => readonly string[];

function piecesOf({ first, last, text }: Cell): string[] {
  if (text.length > LONGEST_TEXT_SPLIT) return [text];
  // Preformatted text sets its columns apart by spaces.
  const spaced = first === last && first.isText && first.parent?.tag === 'pre' ? first.data.split(/\s{2,}/) : [text];
  return spaced.flatMap((part) => collapseSpaces(part).split(SEPARATOR)).filter((piece) => HAS_WORD.test(piece));
}

/** Whether a text looks like several values. */
export const isJoined = (cell: Cell): boolean =>
  SEPARATOR.test(cell.text) || (cell.first.parent?.tag === 'pre' && !piecesOf(cell).includes(cell.text));

function splits(cells: readonly Cell[], many: boolean): Reading[] {
  const byComma: Reading = ({ text }) => (text.length > LONGEST_TEXT_SPLIT ? [text] : text.split(COMMA));
  const isUsual = (read: Reading): boolean => meanOf(cells, (cell) => read(cell).length > 1) >= (many ? 0.3 : 0.5);
  if (many) return [piecesOf, byComma].filter(isUsual);
  return [piecesOf, ...(cells.length > 1 ? [byComma] : [])]
    .filter(isUsual)
    .flatMap((read) =>
      Array.from({ length: MOST_PIECES_COUNTED }, (_, index) => (cell: Cell) => read(cell).slice(index, index + 1)),
    );
}

/** Without the words that every text opens or closes with, such as "Posted on" and "Read more". */
function withoutCommonWords(cells: readonly Cell[]): Reading[] {
  const texts = distinct(cells.map(({ text }) => text)).map((text) => text.split(' '));
  if (texts.length < LEAST_TEXTS_COMPARED) return [];
  const countShared = (wordAt: (words: string[], index: number) => string | undefined): number =>
    at(texts, 0).findIndex((_, index) => {
      const word = wordAt(at(texts, 0), index) ?? '';
      return /\d/.test(word) || texts.some((words) => wordAt(words, index) !== word);
    });
  const [opening, closing] = [countShared((words, i) => words[i]), countShared((words, i) => words.at(-1 - i))];
  const without =
    (start: number, end: number): Reading =>
    ({ text }) => [
      text
        .split(' ')
        .slice(start, -end || undefined)
        .join(' '),
    ];
  return [
    ...(opening > 0 ? [without(opening, 0)] : []),
    ...(closing > 0 ? [without(Math.max(opening, 0), closing)] : []),
  ];
}

/** Without what only separates its texts from their neighbours. A sentence may end in a colon, but not every one does. */
function withoutSeparators(column: Column): Column[] {
  const { cells } = column;
  const allTrail = cells.every(({ text }) => TRAILING_SEPARATOR.test(text));
  if (cells.length < 2 || !(allTrail || cells.some(({ text }) => LEADING_SEPARATOR.test(text)))) return [];
  const trimmed = (text: string): string =>
    (allTrail ? text.replace(TRAILING_SEPARATOR, '') : text).replace(LEADING_SEPARATOR, '');
  return [{ ...column, cells: cells.map((cell) => ({ ...cell, text: trimmed(cell.text) })) }];
}

/** A column as it stands, and the columns that parts of its texts make. */
export function partsOfTexts(column: Column, { target, cuts, isCutFixed }: ColumnQuery): Column[] {
  const cutBy = (read: Reading): Column => ({
    ...column,
    isCut: true,
    cells: column.cells.flatMap((cell) =>
      read(cell)
        .filter((text) => HAS_WORD.test(text))
        .slice(0, target.many ? undefined : 1)
        .map((text) => ({ ...cell, text })),
    ),
  });
  const asBefore = cuts.map(compileCut).map((cut) => ({ ...cutBy(({ text }) => cut(text)), isCut: false }));
  if (isCutFixed) return asBefore;
  if (target.attribute) return [column, ...asBefore];
  const { cells } = column;
  const hasOrnament = cells.every(({ text }) => ORNAMENT.test(text));
  const bare: Reading[] = hasOrnament ? [({ text }) => [text.replace(ORNAMENT, '').trim()]] : [];
  const anew = [...bare, ...withoutCommonWords(cells), ...splits(cells, target.many)];
  return [column, ...withoutSeparators(column), ...asBefore, ...anew.map(cutBy)];
}
