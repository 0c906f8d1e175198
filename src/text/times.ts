import { distinct } from '../base/collections.js';
import { lazyRegExp } from './lazy-regexp.js';
import { meaningsOf, ownMeaningsOf } from './vocabulary.js';

const HOUR = /(?:(?<=\d)T|(?<![\d.:+]))(?<hour>\d\d?)/.source;
/** These words make a time of `9.30`, or of a bare `9`. */
const CLOCK_WORD = / ?(?:[ap]\.? ?m\b|Uhr|uur\b|h\b|o'clock|น\.)/.source;
const HOUR_WORD = / ?(?:[時时点點시]|giờ)/.source;
/** So do a whole date and these words before it. */
const CLOCK_BEFORE = /(?<=(?:\d\D+\d{4}|\d{4}\D+\d\d?\D+\d\d?)[^\d–—-]* \d\d?|\b(?:klo?\.?|ore|pukul|jam) \d\d?)/
  .source;
const MARK = `(?::| ?h ?| Uhr |${HOUR_WORD} ?|\\.(?=\\d\\d${CLOCK_WORD})|(?=\\.\\d\\d)${CLOCK_BEFORE}\\.)`;
const MINUTE = `${MARK}(?<minute>\\d\\d|\\d(?= ?[分분]))(?: ?[分분]| ч\\.)?`;
const SECOND = /(?:(?:[:.]|(?<=[分분]) ?)(?<second>\d\d|\d(?=[秒초]))(?<fraction>\.\d{1,9})?[秒초]?)?/.source;
/** Before a German date, `am` means "on". */
const HALF_OF_DAY = /(?: ?(?!am \d\d?\.)(?<half>[ap])\.? ?m\b\.?)?/.source;
const TIME = new RegExp(
  `${HOUR}(?:${MINUTE}${SECOND}|${HOUR_WORD}(?![間间간])(?<halfPast> ?[半반])?|(?<=às? \\d\\d?) ?h\\b|(?! ?h)(?=${CLOCK_WORD}))(?!\\d)${HALF_OF_DAY}`,
  'i',
);
const LAST_WORD = lazyRegExp(String.raw`[\p{L}\p{M}]{4,}(?=\.?$)`, 'u');
const LONGEST_PERIOD = 24;
/** The middle hours of words that CLDR lacks, or that are weekdays too in lower case. */
const MORE_PERIODS = new Map(Object.entries({ AM: 6, PM: 18, SA: 6, TO: 6, 早: 7, 晚: 21, 夜里: 0, 深夜: 1 }));
const OFFSET =
  /^ ?\(?(?:(?:GMT|UTC) ?(?<named>[-+−])(?<hours>\d\d?)|(?<bare>[-+−])(?<bareHours>\d\d))(?::?(?<minutes>\d\d))?(?![\d:])/;
const MOST_OFFSET_HOURS = 14;
/** Names that mean one offset everywhere. CST, IST and ET do not, so a time in them stays a local time. */
const ZONES: Record<string, string> = {
  Z: 'Z',
  UTC: 'Z',
  GMT: 'Z',
  CET: '+01:00',
  MEZ: '+01:00',
  CEST: '+02:00',
  MESZ: '+02:00',
  EET: '+02:00',
  EEST: '+03:00',
  MSK: '+03:00',
  SGT: '+08:00',
  HKT: '+08:00',
  JST: '+09:00',
  KST: '+09:00',
  AEST: '+10:00',
  AEDT: '+11:00',
  NZST: '+12:00',
  NZDT: '+13:00',
  EDT: '-04:00',
  EST: '-05:00',
  CDT: '-05:00',
  MDT: '-06:00',
  MST: '-07:00',
  PDT: '-07:00',
  PST: '-08:00',
};

export const twoDigits = (number: number | string): string => String(number).padStart(2, '0');

/** The offset at the start of the text, and the text after it. */
function takeZone(text: string): { zone: string; rest: string } {
  const offset = OFFSET.exec(text);
  const { named, bare, hours = offset?.groups?.bareHours, minutes = '00' } = offset?.groups ?? {};
  if (offset && Number(hours) <= MOST_OFFSET_HOURS && /^(00|30|45)$/.test(minutes)) {
    const zone = `${(named ?? bare) === '+' ? '+' : '-'}${twoDigits(hours ?? 0)}:${minutes}`;
    return { zone: zone.endsWith('00:00') ? 'Z' : zone, rest: text.slice(offset[0].length) };
  }
  const [written = '', name = ''] = /^(?: Uhr)? ?\(?([A-Z]{1,4})\b/.exec(text) ?? [];
  const zone = ZONES[name];
  return zone ? { zone, rest: text.slice(written.length) } : { zone: '', rest: text };
}

/** The phrases that a text can start with, the longest first. Only a script without spaces may be cut inside a word. */
function cutsOf(characters: readonly string[]): string[][] {
  const isSpaced = (character = ''): boolean => /[\p{L}\p{M}]/u.test(character) && !/[ก-๛぀-鿿]/.test(character);
  return characters
    .slice(0, LONGEST_PERIOD)
    .flatMap((last, index) =>
      isSpaced(last) && isSpaced(characters[index + 1]) ? [] : [characters.slice(0, index + 1)],
    )
    .reverse();
}

/** The middle hours of the part of the day that is named beside a time, as in `下午3:00` and `8:15 вечера`. */
function periodBeside(before: string, after: string, locale: string | undefined): number[] {
  const lead = /[^\d,]*$/.exec(before)?.[0].trim() ?? '';
  const trail = /^[^\d,]*/.exec(after)?.[0].trim() ?? '';
  const phrases = [
    ...cutsOf([...trail]).map((cut) => cut.join('')),
    // After a year, an Arabic `م` is the era.
    ...cutsOf([...lead].reverse()).flatMap((cut) => (cut.join('') === 'م' ? [] : cut.reverse().join(''))),
  ];
  for (const phrase of phrases) {
    const middle = MORE_PERIODS.get(phrase);
    if (middle !== undefined) return [middle];
    // One language's `em` for the afternoon is another's preposition.
    const mayBeOther = /^[a-z]{1,4}$/i.test(phrase.trim()) && phrase !== after.trim();
    const meanings = (mayBeOther ? ownMeaningsOf : meaningsOf)('dayPeriods', phrase, locale);
    if (meanings.length) return meanings.map((meaning) => (meaning === 'noon' ? 12 : Number(meaning)));
  }
  return [];
}

/** Of the two hours that a twelve-hour clock shows alike, the one nearer to the middle of a part of the day. */
function hourNear(middle: number, hour: number): number {
  const early = hour % 12;
  const distance = Math.abs(early + 0.5 - middle);
  return Math.min(distance, 24 - distance) <= 6 ? early : early + 12;
}

/** The time of day in a text as the end of an ISO string (`T14:30:00+01:00`, or nothing), and the text without it. */
export function takeTime(text: string, locale?: string): { time: string; rest: string } {
  const match = TIME.exec(text);
  if (!match?.groups) {
    const word = LAST_WORD().exec(text);
    const isNoon = word && /\d\D+\d/.test(text) && meaningsOf('dayPeriods', word[0], locale).includes('noon');
    return isNoon
      ? { time: 'T12:00:00', rest: text.slice(0, word.index).replace(/ 12 ?$/, '') }
      : { time: '', rest: text };
  }
  const [before, after] = [text.slice(0, match.index), text.slice(match.index + match[0].length)];
  const { hour, half, halfPast, minute = halfPast ? '30' : '00', second = '00', fraction = '' } = match.groups;
  const isIso = match[0].startsWith('T');
  const middles =
    Number(hour) > 12 || isIso ? [] : half ? [/a/i.test(half) ? 6 : 18] : periodBeside(before, after, locale);
  const [hours = Number(hour), other] = distinct(middles.map((middle) => hourNear(middle, Number(hour))));
  if (other !== undefined || hours > 23 || Number(minute) > 59 || Number(second) > 59) return { time: '', rest: text };
  // `10:00-12:00` is a range, so a bare minus counts only after seconds or an ISO string's T.
  const isRange = /^ ?-\d\d:/.test(after) && !match.groups.second && !isIso;
  const { zone, rest } = isRange ? { zone: '', rest: after } : takeZone(after);
  return {
    time: `T${[hours, minute, second].map(twoDigits).join(':')}${fraction}${zone}`,
    rest: `${before.trimEnd()} ${rest.trimStart()}`,
  };
}
