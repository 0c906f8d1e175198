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
