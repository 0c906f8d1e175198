const HOUR = /(?:(?<=\d)T|(?<![\d.:+]))(?<hour>\d\d?)/.source;
/** Only these words make a time of `9.30`, or of a bare `9`. */
const CLOCK_WORD = / ?(?:[ap]\.?m\b|Uhr)/.source;
const MINUTE = `(?:[:h時时]|\\.(?=\\d\\d${CLOCK_WORD}))(?<minute>\\d\\d)分?`;
const SECOND = /(?::(?<second>\d\d)(?<fraction>\.\d{1,9})?)?/.source;
const HALF_OF_DAY = /(?: ?(?<half>[ap])\.? ?m\b\.?)?/.source;
const TIME = new RegExp(`${HOUR}(?:${MINUTE}${SECOND}|(?=${CLOCK_WORD}))(?!\\d)${HALF_OF_DAY}`, 'i');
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
/** Chinese, Japanese and Korean name the half of the day before the time. */
const MORNING = /(?:午前|上午|오전) ?$/;
const AFTERNOON = /(?:午後|下午|晚上|오후) ?$/;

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

/** The time of day in a text as the end of an ISO string (`T14:30:00+01:00`, or nothing), and the text without it. */
export function takeTime(text: string): { time: string; rest: string } {
  const match = TIME.exec(text);
  if (!match?.groups) return { time: '', rest: text };
  const before = text.slice(0, match.index);
  const { hour, minute = '00', second = '00', fraction = '' } = match.groups;
  const half = match.groups.half?.toLowerCase() ?? (MORNING.test(before) ? 'a' : AFTERNOON.test(before) ? 'p' : '');
  const hours = half && Number(hour) <= 12 ? (Number(hour) % 12) + (half === 'p' ? 12 : 0) : Number(hour);
  if (hours > 23 || Number(minute) > 59 || Number(second) > 59) return { time: '', rest: text };
  const after = text.slice(match.index + match[0].length);
  // `10:00-12:00` is a range, so a bare minus counts only after seconds or an ISO string's T.
  const isRange = /^ ?-\d\d:/.test(after) && !match.groups.second && !match[0].startsWith('T');
  const { zone, rest } = isRange ? { zone: '', rest: after } : takeZone(after);
  return {
    time: `T${twoDigits(hours)}:${minute}:${second}${fraction}${zone}`,
    rest: `${before.trimEnd()} ${rest.trimStart()}`,
  };
}
