import { distinct, minBy } from '../base/collections.js';
import { type Calendar, calendarOf, isoDates, type WrittenDate, withoutEra } from './calendars.js';
import { plainCharacters } from './characters.js';
import { lazyRegExp } from './lazy-regexp.js';
import { dateOrderOf } from './locales.js';
import { ambiguousValue, badValue } from './problems.js';
import { takeTime } from './times.js';
import type { Converted, DateOrder, ValueContext } from './value-types.js';
import { meaningsOf, monthsLike } from './vocabulary.js';

/** Whole blocks of Unicode, since an expression with `\p{L}` takes many times as long to build. */
const LETTER = '[a-z\\u00c0-\\u0963\\u0971-\\u1fff\\u3041-\\ud7a3]';
/** An ordinal's ending in any language: `3rd`, `1er`, `3-го`, `1লা`, `3.º`. */
const DAY = `(?<day>\\d\\d?)(?:[-']?${LETTER}{1,3}(?=[ ,])|\\.?[º°ª]|\\.|,(?= [\\u0590-\\u1fff]))?`;
/** Thai abbreviates with dots inside, and some Arabic names have two words. */
const NAME = `(?<!${LETTER})(?<name>(?:[ก-๛]{1,3}\\.){2}|(?:كانون|تشرين|meán|deireadh) ${LETTER}+|${LETTER}{2,}|[IVX])[.\\u0970\\u05f3]?`;
const OF = "(?:(?:of|de|del|di|the|u|ng|ta'|mis|من) |d')?";
const BEFORE_YEAR = '(?:(?:of|del?|năm|ปี|[พค]\\.ศ\\.|سنة|عام|ماه) ?)?';
/** The word for a year, as in `2025. gada` and `2025 m.`. */
const AFTER_YEAR = `\\.?(?:[- ]?${LETTER}{1,5}\\.?)??,?[-/ ]`;
const YEAR = '(?<year>\\d{4})';
const ANY_YEAR = "'?(?<year>\\d{4}|\\d\\d)";

const form = (source: string): (() => RegExp) => lazyRegExp(`(?<!\\d)${source}(?!\\d)`, 'gi');
/** The forms whose parts cannot be mistaken for each other, the fullest first. */
const DAY_FORMS = [
  '(?<year>\\d{3,4}) ?[-/.年년] ?(?<month>\\d\\d?) ?[-/.月월] ?(?<day>\\d\\d?)',
  '(?<year>\\d\\d) ?[年년] ?(?<month>\\d\\d?) ?[月월] ?(?<day>\\d\\d?)',
  `${DAY}[-/ ]?${OF}${NAME}[-/,]? ?${BEFORE_YEAR}${ANY_YEAR}`,
  `${NAME}[-/ ]?${OF}${DAY}(?:,? |[-/,])${BEFORE_YEAR}${ANY_YEAR}`,
  `${YEAR}${AFTER_YEAR}${NAME}[-/ ]${DAY}`,
  `${YEAR}${AFTER_YEAR}${DAY}[- ]${NAME}`,
  `(?<day>\\d\\d?),? (?:tháng|thg) ?(?<month>\\d\\d?),? ${BEFORE_YEAR}${YEAR}`,
  '^(?<year>(?:19|20)\\d\\d)(?<month>\\d\\d)(?<day>\\d\\d)$',
].map(form);
const MONTH_FORMS = [`${NAME},?[-/ ]${BEFORE_YEAR}${YEAR}`, `${YEAR} ?[年년] ?(?<month>\\d\\d?)`].map(form);
/** These are dates only where a date is expected. */
const BARE_FORMS = [
  `${YEAR} ?[-/.] ?(?<month>\\d\\d?)`,
  `(?<month>\\d\\d?)(?:[-/.]| năm )${YEAR}`,
  `^${YEAR}${AFTER_YEAR}${NAME}$`,
  `^\\(?${YEAR}年?\\)?$`,
].map(form);
const NUMERIC_FORM = /(?<!\d)(\d\d?)([-/.]) ?(\d\d?)\2 ?(\d{4}|\d\d)(?!\d)/;
/** What stands before the last month of a range, as in `Jan - Mar 2025`. */
const RANGE_START = lazyRegExp(`(${LETTER}{3,})\\.?(?: ?[-–—/&] ?| (?:to|and|bis|à|a) )$`, 'i');
const WEEKDAY_OR_NOTHING = lazyRegExp(`^(?:${LETTER}+\\.?,? )?$`, 'i');
const ROMAN_MONTHS = 'I II III IV V VI VII VIII IX X XI XII'.split(' ');

type MonthFinder = (word: string, locale?: string) => string[];

/** The months that a word can be: `listopad` is October in Croatian and November in Polish. */
const monthsNamed: MonthFinder = (word, locale) =>
  ROMAN_MONTHS.includes(word) ? [String(ROMAN_MONTHS.indexOf(word) + 1)] : meaningsOf('months', word, locale);

const plainDate = (text: string): string =>
  withoutEra(
    plainCharacters(text)
      .replace(/[[\]\u200c]|\((e|a)\)/g, '')
      .replaceAll('،', ','),
  );

/** A stretch of a text that has the form of a date, and the dates that it can mean. */
interface Sighting {
  index: number;
  written: string;
  dates: string[];
}

function* sightings(
  text: string,
  forms: readonly (() => RegExp)[],
  context: ValueContext,
  monthsOf = monthsNamed,
): Generator<Sighting> {
  for (const pattern of forms) {
    // `matchAll` copies the expression, which costs more than the search.
    if (text.search(pattern()) < 0) continue;
    for (const { 0: written, index, groups: { year = '', month, name, day } = {} } of text.matchAll(pattern())) {
      const persian = name && /^1[34]/.test(year) ? meaningsOf('persianMonths', name) : [];
      const months = persian.length ? persian : name ? monthsOf(name, context.locale ?? context.lang) : [month];
      const calendar = persian.length ? 'persian' : calendarOf(text, context);
      // Such a year in this form is far more often Persian or Islamic than medieval.
      const isForeign = calendar === 'gregory' && /^1[34]\d\d\//.test(written);
      const dates = isForeign ? [] : months.flatMap((each) => isoDates({ year, month: each, day }, calendar, context));
      if (months.length) yield { index, written, dates };
    }
  }
}

/** The dates that each order gives for a text such as `03/04/2025`. */
function byOrder(match: RegExpExecArray, context: ValueContext, preferred?: DateOrder): Map<DateOrder, string[]> {
  const [, first = '', mark, second, third = ''] = match;
  const calendar: Calendar = calendarOf(match.input, context);
  const orders = new Map<DateOrder, WrittenDate>([
    ['dmy', { year: third, month: second, day: first }],
    ['mdy', { year: third, month: first, day: second }],
  ]);
  if (first.length === 2 && third.length === 2 && (mark === '-' || preferred === 'ymd'))
    orders.set('ymd', { year: first, month: second, day: third });
  const readings = [...orders].map(([order, date]) => [order, isoDates(date, calendar, context)] as const);
  return new Map(readings.filter(([, dates]) => dates.length));
}

const holdsAllDigits = (written: string, text: string): boolean => !/\d/.test(text.replace(written, ''));

function wholeNumeric(text: string): RegExpExecArray | undefined {
  const match = NUMERIC_FORM.exec(text);
  return match && holdsAllDigits(match[0], text) ? match : undefined;
}

/** The orders in which the text is a date, or nothing if its order cannot be in doubt. */
export function possibleOrders(text: string): DateOrder[] | undefined {
  const match = wholeNumeric(takeTime(plainDate(text)).rest);
  const orders = match ? [...byOrder(match, {}).keys()] : [];
  return orders.length ? orders : undefined;
}

/** The dates that a text without a time can mean. A form counts only if it takes up all of the text's digits. */
function readingsOf(text: string, context: ValueContext): string[] {
  const match = wholeNumeric(text);
  if (match) {
    const orders = [dateOrderOf(context.locale), context.dateOrder].flatMap((order) => order ?? []);
    const readings = byOrder(match, context, orders[0]);
    return orders.map((order) => readings.get(order)).find(Boolean) ?? distinct([...readings.values()].flat());
  }
  const whole = (forms: readonly (() => RegExp)[], monthsOf?: MonthFinder): Sighting | undefined => {
    for (const found of sightings(text, forms, context, monthsOf))
      if (holdsAllDigits(found.written, text)) return found;
    return undefined;
  };
  const day = whole(DAY_FORMS) ?? whole(DAY_FORMS, monthsLike);
  if (day) return day.dates;
  const month = whole([...MONTH_FORMS, ...BARE_FORMS]);
  const earlier = month && RANGE_START().exec(text.slice(0, month.index))?.[1];
  return month && !(earlier && monthsNamed(earlier).length) ? month.dates : [];
}

export function readDate(text: string, context: ValueContext): Converted<string> {
  const { time, rest } = takeTime(plainDate(text), context.locale ?? context.lang);
  const dates = readingsOf(rest.trim(), context);
  const [date, other] = dates;
  if (!date || (time && date.length < 'yyyy-mm-dd'.length)) return badValue(text, 'is not one date with its year');
  if (!other) return { value: date + time };
  const next =
    distinct(dates.map((each) => each.slice(4))).length > 1
      ? 'Set `locale` in wrapper.yaml, such as en-US or en-GB, or add an example whose day is past the 12th.'
      : 'Nothing says which year it is: use `type: text`.';
  return ambiguousValue(text, `may be ${dates.join(' or ')}`, next);
}

/** The first date in a text that may say more. With dots between its numbers, it starts with the day. */
function firstDate(text: string, forms: readonly (() => RegExp)[]): Sighting | undefined {
  const found: Sighting[] = [];
  const match = NUMERIC_FORM.exec(text);
  if (match) {
    const readings = byOrder(match, {});
    const dates = (match[2] === '.' && readings.get('dmy')) || distinct([...readings.values()].flat());
    if (dates.length) found.push({ index: match.index, written: match[0], dates });
  }
  if (found[0]?.index === 0) return found[0];
  // In running text, `5 May 13` is too often a count before a date.
  for (const sighting of /\d{4}/.test(text) ? sightings(text, forms, {}) : []) {
    if (sighting.dates.length && /\d{4}/.test(sighting.written)) found.push(sighting);
    if (found.some(({ index }) => index === 0)) break;
  }
  return minBy(found, ({ index }) => index);
}

/** The first day that a text names beyond doubt, as `2024-05-31`. */
export function dayIn(text: string): string | undefined {
  const found = /\d{4}/.test(text) ? firstDate(plainDate(text), DAY_FORMS) : undefined;
  return found?.dates.length === 1 && /\d{4}/.test(found.written) ? found.dates[0] : undefined;
}

/** Whether the text starts with a day or a month, perhaps after a weekday. It may be open to two readings. */
export function isDate(text: string): boolean {
  if (!/\p{Nd}{4}|\p{Nd}[-/.] ?\p{Nd}+[-/.]/u.test(text) || /^\d+$/.test(text)) return false;
  const plain = plainDate(text);
  const found = firstDate(plain, [...DAY_FORMS, ...MONTH_FORMS]);
  return found !== undefined && WEEKDAY_OR_NOTHING().test(plain.slice(0, found.index));
}
