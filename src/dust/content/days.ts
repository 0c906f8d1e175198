const MONTHS = 'jan feb mar apr may jun jul aug sep oct nov dec'.split(' ');
const MONTH = `(?<month>${MONTHS.join('|')})[a-z]*\\.?`;
const DAY = '(?<day>\\d{1,2})(?:st|nd|rd|th|\\.)?';
/** `03/04/2024` is not among them, since only its writer knows which is the month. */
const FORMS = [
  /(?<!\d)(?<year>\d{4})\s?[-/.年년]\s?(?<month>\d{1,2})\s?[-/.月월]\s?(?<day>\d{1,2})(?!\d)/,
  /^(?<year>\d{4})(?<month>\d\d)(?<day>\d\d)(?!\d)/,
  /(?<!\d)(?<day>\d{1,2})\.(?<month>\d{1,2})\.(?<year>\d{4})/,
  new RegExp(`\\b${DAY} ${MONTH},? (?<year>\\d{4})`, 'i'),
  new RegExp(`\\b${MONTH} ${DAY},? (?<year>\\d{4})`, 'i'),
];
/** Publishing systems write year 1 or 1970 when they have no date. */
const FIRST_YEAR = 1971;

/** The day that a text names, as `2024-05-31`, in the page's own time zone. */
export function dayIn(text: string): string | undefined {
  const { year, month = '', day } = FORMS.map((form) => form.exec(text)?.groups).find(Boolean) ?? {};
  const monthIndex = /\d/.test(month) ? Number(month) - 1 : MONTHS.indexOf(month.toLowerCase());
  const date = new Date(Date.UTC(Number(year), monthIndex, Number(day)));
  return Number(year) >= FIRST_YEAR && date.getUTCMonth() === monthIndex ? date.toISOString().slice(0, 10) : undefined;
}
