import { at, distinct, mean, memoised, spread, sum } from '../base/collections.js';
import { readSpan } from '../filter/candidates.js';
import { digitShare } from '../filter/shape.js';
import { allNodesIn } from '../page/span.js';
import { isBlock, isHidden } from '../page/visibility.js';
import { dayIn, isDate } from '../text/dates.js';
import { findNumerals, isBareNumber, readingWith } from '../text/numerals.js';
import { isMoney } from '../text/prices.js';
import { collapseSpaces } from '../text/spaces.js';
import { HAS_WORD, wordsOf } from '../text/words.js';
import { type Cell, meanOf, sampleOf } from './cells.js';
import { isJoined } from './text-parts.js';
import { type Bag, bagIn, isCellInMargin, shareInAddresses } from './traits.js';

const MOST_VALUES_READ = 300;
const HOST = /^https?:\/\/[^/\s]+(?=\/.)/;
const LONGEST_TYPED_TEXT = 40;
/** A count or a size, as in `1.2k` and `3 MiB`. */
const ABRIDGED_NUMBER = /^(\d+(?:[.,]\d+)?) ?([kKMGT])(?:i?B)?$/;
/** Values with fewer characters in all may recur by chance. */
const TELLING_CHARACTERS = 12;

/** What a text means, however it is written. */
interface Value {
  /** The same for `#14` and `14`, and for two spellings of a date. */
  key: string;
  type: 'date' | 'money' | 'number' | 'text';
  /** Of a number, as a power of ten. */
  magnitude?: number | undefined;
}

const meaningOf = memoised(({ text }: Pick<Cell, 'text'>): Value => {
  const words = wordsOf(text.normalize('NFKC'));
  if (text.length > LONGEST_TYPED_TEXT || !/\p{N}/u.test(text)) return { key: words.join(''), type: 'text' };
  if (isDate(text)) {
    const shortened = words.map((word) => (/\d/.test(word) ? word : word.slice(0, 3)));
    return { key: dayIn(text) ?? shortened.join(), type: 'date' };
  }
  const [, digits, prefix = ''] = ABRIDGED_NUMBER.exec(text) ?? [];
  if (digits) {
    const power = 3 * ('KMGT'.indexOf(prefix.toUpperCase()) + 1);
    return {
      key: words.join(''),
      type: 'number',
      magnitude: Math.log10(Number(digits.replace(',', '.')) + 0.1) + power,
    };
  }
  const [numeral, second] = findNumerals(text);
  const amount = numeral && !second ? (readingWith(numeral, '.') ?? readingWith(numeral, ',')) : undefined;
  const magnitude = amount === undefined ? undefined : Math.log10(amount + 0.1);
  const type = isMoney(text) ? 'money' : isBareNumber(text.replace(/^[#№]/, '')) ? 'number' : 'text';
  return { key: type === 'text' || amount === undefined ? words.join('') : `${amount}`, type, magnitude };
});

/** Whether it is a price or a date, and its page shows no other. */
export function isAloneOfItsType(cell: Cell): boolean {
  const { type, key } = meaningOf(cell);
  if (type !== 'money' && type !== 'date') return false;
  return !cell.first.page.nodes.some((node) => {
    const other = node.isText && !isHidden(node) && meaningOf({ text: collapseSpaces(node.data) });
    return other && other.type === type && other.key !== key;
  });
}

function partsIn(cell: Cell): { texts: number; blocks: number } {
  const nodes = allNodesIn(cell);
  return {
    texts: nodes.filter((node) => node.isText && HAS_WORD.test(node.data)).length,
    blocks: distinct(nodes.flatMap((node) => (node.isText && HAS_WORD.test(node.data) ? blockAround(node) : [])))
      .length,
  };
}

function blockAround({ parent }: Cell['first']): unknown {
  return parent && !isBlock(parent) ? blockAround(parent) : parent;
}

/** From 0 at the start of its scope to 1 at the end. Parts of one text keep their order. */
function positionOf(cell: Cell): number {
  const { first, scope, text } = cell;
  const offset = Math.max(0, readSpan(cell, { many: false, isRecord: false }).indexOf(text));
  return (first.order + offset / (offset + 100) - scope.first.order) / (scope.last.last + 1 - scope.first.order);
}

function magnitudesOf(cells: readonly Cell[]): [low: number, high: number] | undefined {
  const sample = sampleOf(cells);
  const sorted = sample.flatMap((cell) => meaningOf(cell).magnitude ?? []).sort((a, b) => a - b);
  const quarter = sorted.length >> 2;
  return sorted.length * 2 > sample.length ? [at(sorted, quarter), at(sorted, sorted.length - 1 - quarter)] : undefined;
}

/** An address is the same with and without its host, which a saved page may not know. */
const withoutHosts = memoised((cells: readonly Cell[]): readonly Cell[] =>
  cells.map((cell) => (HOST.test(cell.text) ? { ...cell, text: cell.text.replace(HOST, '') } : cell)),
);

/** What is cheap to know of a column, and tells most of them from the old one. */
export interface Outline {
  values: ReadonlySet<string>;
  /** From 0 to 1: how unlikely its values are to recur by chance. */
  telling: number;
  /** The mean logarithm of its texts' lengths. */
  length: number;
  digits: number;
  dates: number;
}

export const outlineOf = memoised((column: readonly Cell[]): Outline => {
  const cells = withoutHosts(column);
  const values = new Set(spread(cells, MOST_VALUES_READ).map((cell) => meaningOf(cell).key));
  return {
    values,
    telling: Math.min(1, sum([...values].map(({ length }) => length)) / TELLING_CHARACTERS),
    length: meanOf(cells, ({ text }) => Math.log(text.length + 3)),
    digits: meanOf(cells, ({ text }) => digitShare(text)),
    dates: meanOf(cells, (cell) => meaningOf(cell).type === 'date'),
  };
});

/** All that columns are compared by. */
export interface Profile
  extends Outline,
    Record<'words' | 'endings' | 'form' | 'names' | 'label' | 'stated' | 'role', Bag> {
  types: Record<Exclude<Value['type'], 'text'>, number>;
  /** The middle half of its numbers, as powers of ten. */
  magnitudes: [low: number, high: number] | undefined;
  variety: number;
  filled: number;
  position: number;
  /** Mean logarithms of how many numbers, text nodes and blocks a cell holds. */
  numbers: number;
  texts: number;
  blocks: number;
  /** Shares of the cells. */
  inAddresses: number | undefined;
  abridged: number;
  joined: number;
  ragged: number;
  hidden: number;
  inMargin: number;
}

export const profileOf = memoised((column: readonly Cell[]): Profile => {
  const cells = withoutHosts(column);
  const sample = sampleOf(cells);
  const parts = sample.map(partsIn);
  const shareOfType = (type: Value['type']): number => meanOf(cells, (cell) => meaningOf(cell).type === type);
  const own = {
    words: bagIn(cells, 'words'),
    endings: bagIn(cells, 'endings'),
    form: bagIn(cells, 'form'),
    names: bagIn(cells, 'names'),
    label: bagIn(cells, 'label'),
    stated: bagIn(cells, 'stated'),
    role: bagIn(cells, 'role'),
    types: { date: outlineOf(column).dates, money: shareOfType('money'), number: shareOfType('number') },
    magnitudes: magnitudesOf(cells),
    variety: distinct(sample.map(({ text }) => text)).length / sample.length,
    filled: distinct(cells.map(({ scope }) => scope)).length,
    position: meanOf(cells, positionOf),
    numbers: meanOf(cells, ({ text }) => Math.log1p(text.match(/\p{N}+/gu)?.length ?? 0)),
    texts: mean(parts.map(({ texts }) => Math.log(texts || 1))),
    blocks: mean(parts.map(({ blocks }) => Math.log(blocks || 1))),
    inAddresses: shareInAddresses(cells),
    abridged: meanOf(cells, ({ text }) => ABRIDGED_NUMBER.test(text)),
    joined: meanOf(cells, isJoined),
    ragged: meanOf(cells, ({ text }) => /^[^\p{L}\p{N}\p{Sc}]|[-–—|·•:,(]$/u.test(text)),
    hidden: meanOf(cells, ({ first }) => isHidden(first)),
    inMargin: meanOf(cells, isCellInMargin),
  };
  return Object.assign(own, outlineOf(column));
});

/** Whether it says what the page is about. */
export const isSubject = ({ role }: Profile): boolean => role.has('main') || role.has('title');
