import { twoDigits } from './times.js';
import type { ValueContext } from './value-types.js';
import { languageOf } from './vocabulary.js';

export type Calendar = 'gregory' | 'buddhist' | 'roc' | 'persian' | 'islamic';

/** No clock is read, so two digits from here to 68 may be of either century. From 69 on they are 19xx, as in POSIX. */
const FIRST_DOUBTFUL_YEAR = 40;
const FIRST_PAST_YEAR = 69;
const FIRST_PAST_YEAR_OF_BIRTH = 30;
const LAST_YEAR = 2400;
const BUDDHIST_LEAD = 543;
const PERSIAN_LAG = 621;
/** The year before the first of each era. */
const ERAS: Record<string, number> = {
  明治: 1867,
  大正: 1911,
  昭和: 1925,
  平成: 1988,
  令和: 2018,
  民國: 1911,
  民国: 1911,
};
const ERA_INITIALS: Record<string, string> = { S: '昭和', H: '平成', R: '令和' };
const ERA_YEAR = new RegExp(
  `(${Object.keys(ERAS).join('|')}|^[SHR](?=\\d\\d?[./]\\d\\d?[./]\\d)) ?(\\d{1,3}|元)(?= ?[-/.年])`,
);

/** The text with a year such as `令和7` or `民國114` as a Gregorian one. Those eras have the Gregorian months. */
export function withoutEra(text: string): string {
  return text.replace(ERA_YEAR, (_, era: string, year: string) =>
    String((ERAS[ERA_INITIALS[era] ?? era] ?? 0) + (Number(year) || 1)),
  );
}

/** The calendar that the text's own words or its language may count years in, beside the Gregorian one. */
export function calendarOf(text: string, { locale, lang }: ValueContext): Calendar {
  const tag = locale ?? lang ?? '';
  if (/ค\.ศ/.test(text)) return 'gregory';
  if (/[ก-๛]/.test(text) || languageOf(tag) === 'th') return 'buddhist';
  if (/^zh[-_](tw|hant$|hant[-_]tw)/i.test(tag) || /(?<!\d)1\d\d ?年/.test(text)) return 'roc';
  if (/هـ/.test(text) || languageOf(tag) === 'ar') return 'islamic';
  return languageOf(tag) === 'fa' ? 'persian' : 'gregory';
}

/** The Gregorian years that a written one can be. */
function yearsOf(written: string, calendar: Calendar, { isBirth }: ValueContext): number[] {
  const year = Number(written);
  if (written.length === 4) return [calendar === 'buddhist' && year > LAST_YEAR ? year - BUDDHIST_LEAD : year];
  const ofRepublic = year + (ERAS.民國 ?? 0);
  if (written.length === 3) return calendar === 'roc' ? [ofRepublic] : [];
  const [past, present] = [1900 + year, 2000 + year];
  if (calendar === 'persian') return [];
  if (calendar === 'buddhist') return [2500 + year - BUDDHIST_LEAD, ...(year < FIRST_DOUBTFUL_YEAR ? [present] : [])];
  if (calendar === 'roc' && year >= FIRST_DOUBTFUL_YEAR) return [ofRepublic, past];
  if (year >= FIRST_PAST_YEAR || (year >= FIRST_PAST_YEAR_OF_BIRTH && isBirth?.())) return [past];
  return year < FIRST_DOUBTFUL_YEAR ? [present] : [past, present];
}

let persianDays: Intl.DateTimeFormat | undefined;

/** A Persian year starts at the March equinox, and has six months of 31 days before those of 30. */
function fromPersian(year: number, month: number, day: number): string[] {
  persianDays ??= new Intl.DateTimeFormat('en-US-u-ca-persian', { timeZone: 'UTC' });
  const daysBefore = (month - 1) * 30 + Math.min(month - 1, 6) + day - 1;
  return [19, 20, 21, 22]
    .map((newYear) => new Date(Date.UTC(year + PERSIAN_LAG, 2, newYear + daysBefore)))
    .filter((date) => persianDays?.format(date).startsWith(`${month}/${day}/${year}`))
    .map((date) => date.toISOString().slice(0, 10));
}

export interface WrittenDate {
  year: string;
  month?: string | undefined;
  day?: string | undefined;
}

/** The ISO strings that a date, or a month or a year alone, can be. None if the calendar has no such day. */
export function isoDates({ year, month, day }: WrittenDate, calendar: Calendar, context: ValueContext): string[] {
  if (/^1[34]\d\d$/.test(year) && (calendar === 'persian' || calendar === 'islamic')) {
    // An Islamic month starts when the moon is seen, so its days differ from place to place.
    return calendar === 'persian' && day ? fromPersian(Number(year), Number(month), Number(day)) : [];
  }
  return yearsOf(year, calendar, context).flatMap((full) => {
    const date = new Date(Date.UTC(full, Number(month ?? 1) - 1, Number(day ?? 1)));
    if (full > LAST_YEAR || date.getUTCFullYear() !== full || date.getUTCDate() !== Number(day ?? 1)) return [];
    return [String(full).padStart(4, '0'), month, day].flatMap((part) => (part ? twoDigits(part) : [])).join('-');
  });
}
