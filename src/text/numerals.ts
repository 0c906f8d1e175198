import { distinct } from '../base/collections.js';
import { plainCharacters } from './characters.js';
import { lazyRegExp } from './lazy-regexp.js';
import { decimalMarkOf } from './locales.js';
import { withoutMyriads } from './myriads.js';
import { ambiguousValue, badValue } from './problems.js';
import { type Converted, DECIMAL_MARKS, type DecimalMark, type ValueContext, type ValueFormat } from './value-types.js';
import { languageOf, meaningsOf, ownMeaningsOf } from './vocabulary.js';

/** A space joins digits only before a group of three, and the digit of `m2` belongs to its unit. */
const NUMERAL = lazyRegExp(
  String.raw`(?!(?<=\d ?(?:[ckm]?m|ft))[23](?!\d))(?:\d+|(?<![\p{L}.])\.\d+)(?:[.,'\u066b]\d+| \d{3}(?!\d))*(?:e[-+]?\d+|[.,][-–—]{1,2}(?!\d))?`,
  'giu',
);
/** Groups of three, or the Indian twos before a last three, with one mark throughout. */
const WHOLE_PART = /^(?:\d*|[1-9]\d{0,2}([.,' ])\d{3}(?:\1\d{3})*|[1-9]\d?(?:,\d\d)+,\d{3})$/;
const PLAIN_NUMBER: Record<DecimalMark, RegExp> = { '.': /^\d+(?:\.\d+)?$/, ',': /^\d+(?:,\d+)?$/ };
const MINUS = lazyRegExp(
  String.raw`(?:(?<![\p{L}\d])[-–‒‑]|− ?|^[-–] )(?:(?:[A-Z]{0,3}\p{Sc}|[A-Z]{3}|kr\.?) ?)?$`,
  'u',
);
/** Nobody who writes these signs in front means a decimal comma. */
const GROUPS_WITH_COMMA = /(?:(?<![A-Z])(?:\$|(?:US|AU?|CA?|NZ|HK|SG?|NT)\$ ?)|[£¥₹₩₱₦฿र]|USD ?|GBP ?)$/;
/** `,99 €` and `-,99 €` are below one. */
const LEADING_MARK = /(?:^|[\s\p{Sc}–-])(?:,|\.\.)$/u;

type Scales = readonly [word: () => RegExp, power: number][];

const scale = (words: string): (() => RegExp) => lazyRegExp(`^ ?(?:${words})(?![\\p{L}\\d])\\.?`, 'iu');
/** Powers of ten by the word after a number. */
const SCALE_WORDS: Scales = [
  [scale('thousand|tsd|tys|tis|rb|ribu|тыс'), 3],
  [scale('lakhs?|lacs?'), 5],
  [scale('(?:mill?i[oó]n|mill[oó]n|milh[ãõ]|miljo|миллион)\\p{L}*|mio|mln|mn|jt|juta|млн'), 6],
  [scale('crores?|cr'), 7],
  [scale('billion|bn|(?:mill?iard|miljard|миллиард)\\p{L}*|mrd|mld|млрд'), 9],
  [scale('trillion|tn'), 12],
];
/** Letters count only after a short number: `1.2K` is a count, and `3000K` a temperature. */
const SCALE_LETTERS: Scales = [
  [scale('k'), 3],
  [lazyRegExp(String.raw`^ ?M(?![\p{L}\d/²³])`, 'u'), 6],
  [lazyRegExp(String.raw`^B(?![\p{L}\d/])`, 'u'), 9],
];
const SCALE_LETTERS_OF_MONEY: Scales = [
  [lazyRegExp(String.raw`^m\b`, 'u'), 6],
  [lazyRegExp(String.raw`^b\b`, 'u'), 9],
  [lazyRegExp(String.raw`^T\b`, 'u'), 12],
];
/** Their size depends on the language. */
const UNSURE_SCALE = lazyRegExp(
  String.raw`^ ?(?:(?:mil|mila|mille|mi|bi|bilion|billions|bill[oó]n(?:es)?)(?![\p{L}\d])|[万萬만亿億억])`,
  'iu',
);
const MAY_BE_SCALE = lazyRegExp(String.raw`^ ?[\p{L}\p{M}]`, 'u');
const NEXT_WORD = lazyRegExp(String.raw`^ ?([\p{L}\p{M}]{3,})\.?`, 'u');

/** A word that scales the number before it: its power of ten, and the text after it. */
function scaleAt(after: string, scales: Scales, locale: string | undefined): { power: number; after: string } {
  const [written = '', word] = NEXT_WORD().exec(after) ?? [];
  const only = ([power, other]: readonly string[]): { power: number; after: string } | undefined =>
    power && !other ? { power: Number(power), after: after.slice(written.length) } : undefined;
  const own = word && only(ownMeaningsOf('scales', word, locale));
  if (own) return own;
  const [pattern, power = 0] = scales.find(([each]) => each().test(after)) ?? [];
  if (pattern) return { power, after: after.replace(pattern(), '') };
  // A short word is too often something else in English: `min` is a thousand in Azerbaijani.
  const isTelling = word && !/^[a-z]{1,4}$/i.test(word) && !UNSURE_SCALE().test(after);
  return (isTelling && only(meaningsOf('scales', word))) || { power: 0, after };
}

/** Digits with their sign and separators, however they are grouped. */
export const LOOSE_NUMBER = "[-+−]?(?:\\d+(?:[.,'’\\s]\\d+)*|\\.\\d+)";
const BARE_NUMBER = new RegExp(`^${LOOSE_NUMBER}$`);

export const isBareNumber = (text: string): boolean => BARE_NUMBER.test(text);

/** A number as it is written, with the text on either side. */
export interface Numeral {
  digits: string;
  before: string;
  after: string;
  /** The power of ten that a word such as "million" adds. That word is not part of `after`. */
  power: number;
}

export function findNumerals(text: string, locale?: string): Numeral[] {
  const plain = withoutMyriads(plainCharacters(text));
  const matches = [...plain.matchAll(NUMERAL())];
  return matches.map(({ 0: digits, index }, place) => {
    const previous = matches[place - 1];
    const before = plain.slice(previous ? previous.index + previous[0].length : 0, index);
    const after = plain.slice(index + digits.length, matches[place + 1]?.index);
    if (!MAY_BE_SCALE().test(after)) return { digits, before, power: 0, after };
    const letters = [...SCALE_LETTERS, ...(/\p{Sc} ?$/u.test(before) ? SCALE_LETTERS_OF_MONEY : [])];
    const scales = /^\d{1,3}(?:[.,]\d\d?)?$/.test(digits) ? [...SCALE_WORDS, ...letters] : SCALE_WORDS;
    return { digits, before, ...scaleAt(after, scales, locale) };
  });
}

/** The numeral's size if `mark` is the decimal mark, or nothing if it cannot be. */
export function readingWith({ digits, power }: Numeral, mark: DecimalMark): number | undefined {
  if (PLAIN_NUMBER[mark].test(digits)) return Number(`${digits.replace(',', '.')}e${power}`);
  const [mantissa = '', exponent = 0] = digits.toLowerCase().split('e');
  // In `12,-` the dash stands for no cents.
  const written = mantissa.replace('\u066b', mark).replace(/[-–—]+$/, '0');
  const [whole = '', fraction = '0', extra] = written.split(mark);
  if (extra !== undefined || !WHOLE_PART.test(whole) || !/^\d+(?: \d{3})*$/.test(fraction)) return undefined;
  return Number(`${whole.replace(/\D/g, '')}.${fraction.replaceAll(' ', '')}e${Number(exponent) + power}`);
}

/** The signed value of a numeral in `text`. `isWhole` says that it can have no fraction. */
export function readNumeral(text: string, numeral: Numeral, format: ValueContext, isWhole = false): Converted<number> {
  const { digits, before, after } = numeral;
  const readings = distinct(DECIMAL_MARKS.map((mark) => readingWith(numeral, mark))).filter(
    (size) => size !== undefined,
  );
  if (!readings.length || /^ ?[¼-¾⅐-⅞]/.test(after)) return badValue(text, 'is not a number');
  // After a count, `mi` is miles.
  if (UNSURE_SCALE().test(after) && (!/^ ?mi\b/.test(after) || /\p{Sc}/u.test(before))) {
    return ambiguousValue(text, 'has a word whose size depends on the language');
  }
  if (LEADING_MARK.test(before)) return ambiguousValue(text, 'starts with what may be a decimal mark');
  if (/^[-−]$/.test(after)) return ambiguousValue(text, 'ends in a dash, which may be a minus');
  if (/[▲△] ?$/.test(before) && languageOf(format.locale ?? format.lang) === 'ja')
    return ambiguousValue(text, 'has a triangle, which is a minus in Japanese accounts');
  const size = readings.length === 1 ? readings[0] : settle(numeral, format, isWhole);
  if (size === undefined) {
    const next = 'Set `locale` in wrapper.yaml, such as en-US or de-DE, or add an example that shows the decimal mark.';
    return ambiguousValue(text, `may be ${readings.join(' or ')}`, next);
  }
  if (!Number.isFinite(size) || (size > Number.MAX_SAFE_INTEGER && !/e/i.test(digits))) {
    return badValue(text, 'has more digits than a number can hold', 'Use `type: text`.');
  }
  return { value: size && MINUS().test(before) ? -size : size };
}

function settle(numeral: Numeral, format: ValueFormat, isWhole: boolean): number | undefined {
  const hasComma = numeral.digits.includes(',');
  const isGrouped = (isWhole && !numeral.power) || (hasComma && GROUPS_WITH_COMMA.test(numeral.before));
  const mark = decimalMarkOf(format.locale) ?? format.decimalMark ?? (isGrouped ? (hasComma ? '.' : ',') : undefined);
  return mark && readingWith(numeral, mark);
}

export function readNumber(text: string, format: ValueContext): Converted<number> {
  const [numeral, other] = findNumerals(text, format.locale);
  if (!numeral) return badValue(text, 'holds no number');
  return other ? ambiguousValue(text, 'holds more than one number') : readNumeral(text, numeral, format);
}
