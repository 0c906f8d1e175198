import { distinct } from '../base/collections.js';
import { plainCharacters } from './characters.js';
import { lazyRegExp } from './lazy-regexp.js';
import { dateOrderOf, monthKey, monthsOf } from './locales.js';
import { ambiguousValue, badValue } from './problems.js';
import { takeTime, twoDigits } from './times.js';
import type { Converted, DateOrder, ValueFormat } from './value-types.js';

/** Month names are looked for in the wrapper's locale, then in English, then in these. */
const LANGUAGES = 'de fr es it pt nl sv da nb fi pl cs sk hu ro hr sl lt lv et ru uk bg el tr id ca ar hi'.split(' ');
/** As in POSIX, 69 is 1969 and 68 is 2068. */
const FIRST_SHORT_YEAR = 69;
/** A later year is of another calendar, such as the Buddhist one. */
const LAST_YEAR = 2400;

const DAY = '(?<day>\\d\\d?)(?:st|nd|rd|th|er|\\.?[º°]|\\.)?';
const NAME = '(?<![\\p{L}\\p{M}])(?<name>[\\p{L}\\p{M}]{2,})[.\\u0970]?';
const YEAR = '(?<year>\\d{4})';
const ANY_YEAR = "'?(?<year>\\d{4}|\\d\\d)";
const form = (source: string): (() => RegExp) => lazyRegExp(`(?<!\\d)${source}(?!\\d)`, 'giu');
/** The forms whose parts cannot be mistaken for each other, the fullest first. */
const PLAIN_FORMS = [
  `${YEAR} ?[-/.年년] ?(?<month>\\d\\d?) ?[-/.月월] ?(?<day>\\d\\d?)`,
  `${DAY}[-/ ]?(?:of |de |d')?${NAME}[-/,]? ?(?:del? )?${ANY_YEAR}`,
  `${NAME}[-/ ]?(?:the )?${DAY}(?:,? |[-/,])${ANY_YEAR}`,
  `${YEAR}(?:\\.| m\\.)?[-/ ]${NAME}[-/ ]${DAY}`,
  `${YEAR}\\. gada ${DAY} ${NAME}`,
  '^(?<year>(?:19|20)\\d\\d)(?<month>\\d\\d)(?<day>\\d\\d)$',
  `${NAME},?[-/ ](?:del? )?${YEAR}`,
  `${YEAR} ?[-/.年년] ?(?<month>\\d\\d?)`,
  `(?<month>\\d\\d?)[-/.]${YEAR}`,
  `^\\(?${YEAR}年?\\)?$`,
].map(form);
/** What stands before the last month of a range, as in `Jan - Mar 2025`. */
const RANGE_START = lazyRegExp(String.raw`([\p{L}\p{M}]{2,})\.?(?: ?[-–—/&] ?| (?:to|and|bis|à|a) )$`, 'iu');
const NUMERIC_FORM = /(?<!\d)(\d\d?)([-/.]) ?(\d\d?)\2 ?(\d{4}|\d\d)(?!\d)/;

/** A date, or a month or a year alone, as an ISO string. Nothing if the calendar has no such day. */
function isoDate(writtenYear: string, month?: number | string, day?: string): string | undefined {
  const century = writtenYear.length > 2 ? 0 : Number(writtenYear) < FIRST_SHORT_YEAR ? 2000 : 1900;
  const year = century + Number(writtenYear);
  const date = new Date(Date.UTC(year, Number(month ?? 1) - 1, Number(day ?? 1)));
  if (year > LAST_YEAR || date.getUTCFullYear() !== year || date.getUTCDate() !== Number(day ?? 1)) return undefined;
  return [String(year).padStart(4, '0'), month, day].flatMap((part) => (part ? twoDigits(part) : [])).join('-');
}

/** The months that a word can be: `listopad` is October in Croatian and November in Polish. */
function monthsNamed(word: string, locale: string | undefined): number[] {
  const key = monthKey(word);
  const month = monthsOf(locale)?.get(key) ?? monthsOf('en')?.get(key === 'sept' ? 'sep' : key);
  return month ? [month] : distinct(LANGUAGES.flatMap((language) => monthsOf(language)?.get(key) ?? []));
}

/** The date that each order gives for a text such as `03/04/2025`. */
function numericReadings(text: string, preferred: DateOrder | undefined): Map<DateOrder, string> | undefined {
  const match = NUMERIC_FORM.exec(text);
  if (!match || /\d/.test(text.replace(NUMERIC_FORM, ''))) return undefined;
  const [, first = '', mark, second = '', third = ''] = match;
  const mayLeadWithYear = first.length === 2 && third.length === 2 && (mark === '-' || preferred === 'ymd');
  const readings: [DateOrder, string | undefined][] = [
    ['dmy', isoDate(third, second, first)],
    ['mdy', isoDate(third, first, second)],
    ['ymd', mayLeadWithYear ? isoDate(first, second, third) : undefined],
  ];
  return new Map(readings.filter((reading): reading is [DateOrder, string] => reading[1] !== undefined));
}

/** The orders in which the text is a date, or nothing if its order cannot be in doubt. */
export function possibleOrders(text: string): DateOrder[] | undefined {
  const readings = numericReadings(takeTime(plainCharacters(text)).rest, undefined);
  return readings?.size ? [...readings.keys()] : undefined;
}

/** The dates that a text without a time can mean. A form counts only if it takes up all of the text's digits. */
function readingsOf(text: string, { locale, dateOrder }: ValueFormat): string[] {
  const orders = [dateOrderOf(locale), dateOrder].flatMap((order) => order ?? []);
  const numeric = numericReadings(text, orders[0]);
  if (numeric) {
    const settled = orders.flatMap((order) => numeric.get(order) ?? []);
    return settled.length ? settled.slice(0, 1) : distinct(numeric.values());
  }
  for (const pattern of PLAIN_FORMS) {
    for (const { 0: written, index, groups = {} } of text.matchAll(pattern())) {
      if (/\d/.test(text.replace(written, ''))) continue;
      const { year = '', month, name, day } = groups;
      const earlier = RANGE_START().exec(text.slice(0, index))?.[1];
      if (!day && earlier && monthsNamed(earlier, locale).length) return [];
      const months = name ? monthsNamed(name, locale) : [month];
      if (months.length) return months.flatMap((each) => isoDate(year, each, day) ?? []);
    }
  }
  return [];
}

export function readDate(text: string, format: ValueFormat): Converted<string> {
  const { time, rest } = takeTime(plainCharacters(text));
  const [date, ...others] = readingsOf(rest.trim(), format);
  if (!date || (time && date.length < 'yyyy-mm-dd'.length)) return badValue(text, 'is not one date with its year');
  if (!others.length) return { value: date + time };
  const next = 'Set `locale` in wrapper.yaml, such as en-US or en-GB, or add an example whose day is past the 12th.';
  return ambiguousValue(text, `may be ${[date, ...others].join(' or ')}`, next);
}

/** Whether the text starts with a date, perhaps after its weekday. It may be one that can be read in two ways. */
export function isDate(text: string): boolean {
  if (!/\d/.test(text)) return false;
  return [NUMERIC_FORM, ...PLAIN_FORMS.slice(0, 7).map((pattern) => pattern())].some((pattern) => {
    pattern.lastIndex = 0;
    const match = pattern.exec(text);
    pattern.lastIndex = 0;
    if (!match || !/^(?:\p{L}+\.?,? )?$/u.test(text.slice(0, match.index))) return false;
    return !match.groups?.name || monthsNamed(match.groups.name, undefined).length > 0;
  });
}
