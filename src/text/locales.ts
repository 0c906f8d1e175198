import { getOrAdd } from '../base/collections.js';
import { onDemand } from '../base/on-demand.js';
import { DATE_ORDERS, DECIMAL_MARKS } from './value-types.js';

const currencies = onDemand<{ default: Record<string, string> }>('country-to-currency');

/** Pages bring their own language tags, so what is remembered about them is bounded. */
const MOST_LOCALES_KEPT = 500;

/** Intl answers for the machine's own locale when it does not know one, so such a locale settles nothing. */
function isKnown(locale: string): boolean {
  try {
    return Intl.DateTimeFormat.supportedLocalesOf(locale).length > 0;
  } catch {
    return false;
  }
}

/** Asks Intl once for each locale, since making a formatter takes longer than reading a value. */
function byLocale<T>(ask: (locale: string) => T): (locale: string | undefined) => T | undefined {
  const answers = new Map<string, { answer?: T }>();
  return (locale) => {
    if (!locale) return undefined;
    if (answers.size > MOST_LOCALES_KEPT) answers.clear();
    const tag = locale.replaceAll('_', '-');
    return getOrAdd(answers, tag, () => (isKnown(tag) ? { answer: ask(tag) } : {})).answer;
  };
}

export const decimalMarkOf = byLocale((locale) => {
  const written = new Intl.NumberFormat(locale, { numberingSystem: 'latn' }).format(1.5);
  return DECIMAL_MARKS.find((mark) => written.includes(mark));
});

export const dateOrderOf = byLocale((locale) => {
  const parts = new Intl.DateTimeFormat(locale, { calendar: 'gregory', timeZone: 'UTC' }).formatToParts(0);
  const initials = parts.flatMap(({ type }) => (['day', 'month', 'year'].includes(type) ? type[0] : [])).join('');
  return DATE_ORDERS.find((order) => order === initials);
});

/** The currency of the locale's country, and the signs that are written for it there. */
export const localCurrencyOf = byLocale((locale) => {
  const currency = currencies().default[new Intl.Locale(locale).maximize().region ?? ''];
  if (!currency) return undefined;
  const signs = [locale, 'en'].flatMap((language) =>
    new Intl.NumberFormat(language, { style: 'currency', currency, currencyDisplay: 'narrowSymbol' })
      .formatToParts(1)
      .flatMap(({ type, value }) => (type === 'currency' ? value.normalize('NFKC').replace(/\.$/, '') : [])),
  );
  return { currency, signs };
});

export function monthKey(name: string): string {
  return name
    .normalize('NFD')
    .replace(/[\u0300-\u036f]|[.\u0970]/g, '')
    .toLowerCase();
}

/** Months by name: long and short, alone and in the form that they take after a day. */
export const monthsOf = byLocale((locale) => {
  const months = new Map<string, number>();
  for (const month of ['long', 'short'] as const) {
    for (const day of [undefined, 'numeric'] as const) {
      const format = new Intl.DateTimeFormat(locale, { month, day, calendar: 'gregory', timeZone: 'UTC' });
      for (let index = 0; index < 12; index++) {
        const name = format.formatToParts(Date.UTC(2001, index, 15)).find(({ type }) => type === 'month')?.value;
        // Catalan puts its preposition into the name.
        if (name) months.set(monthKey(name.replace(/^(de |d’)/, '')), index + 1);
      }
    }
  }
  return months;
});
