// Writes src/text/vocabulary.json from the Unicode CLDR data behind Intl. Asking Intl at run time would take a second,
// and its answers change with Node. Run it after a build.
import { writeFileSync } from 'node:fs';
import countryToCurrency from 'country-to-currency';
import { wordKey } from '../dist/text/word-key.js';

const LOCALES = `af am ar ar-DZ ar-MA ar-SY as az be bg bn bs ca cs cy da de de-AT el en en-GB es es-MX es-PE et eu fa
  fa-AF fi fil fo fr fr-CA ga gl gu ha he hi hr hu hy id is it ja ka kk km kn ko ky lb lo lt lv mai mk ml mn mr ms mt my nb
  ne nl nn or pa pl ps pt pt-PT ro ru sd si sk sl sq sr sr-Latn sv sw ta te tg th tk tr tt uk ur uz uz-Cyrl vi zh zh-Hant
  zu`.split(/\s+/);
/** Every language has its own names for these. Other currencies are named in English and where they are used. */
const WORLD_CURRENCIES = ['USD', 'EUR', 'GBP', 'CHF', 'JPY', 'CNY', 'RUB'];
/** Counts that call for each plural form. */
const COUNTS = [1, 2, 3, 5, 11, 21, 100, 1.5];

const range = (length) => [...Array(length).keys()];
const partOf = (parts, wanted) => parts.find(({ type }) => type === wanted)?.value ?? '';
const dateFormat = (locale, options) =>
  new Intl.DateTimeFormat(locale, { calendar: 'gregory', timeZone: 'UTC', ...options });
const isWord = (key) => /^[\p{L}\p{M}]{2,}$/u.test(key);

/** A table from each word to its meanings, and from those to the languages in which it has them. */
function tableOf(entriesOf) {
  const table = new Map();
  for (const locale of LOCALES) {
    for (const [key, meaning] of entriesOf(locale)) {
      const meanings = table.get(key) ?? {};
      meanings[meaning] = [...new Set([...(meanings[meaning] ?? []), new Intl.Locale(locale).language])];
      table.set(key, meanings);
    }
  }
  return table;
}

/** Long and short, alone and in the form that they take after a day. */
function* monthsOf(locale, calendar = 'gregory') {
  for (const options of ['long', 'short'].flatMap((month) => [{ month }, { month, day: 'numeric' }])) {
    const format = dateFormat(locale, { ...options, calendar });
    for (const month of range(12)) {
      const date = calendar === 'persian' ? Date.UTC(2001, month + 3, 5) : Date.UTC(2001, month, 15);
      // Catalan and Maltese put a preposition into the name.
      const key = wordKey(partOf(format.formatToParts(date), 'month').replace(/^(de |d’|ta’ )/, ''));
      if (isWord(key) && !/\p{sc=Han}/u.test(key)) yield [key, month + 1];
    }
  }
}

const months = tableOf(monthsOf);
const persianMonths = tableOf((locale) => (/^(fa|en$)/.test(locale) ? monthsOf(locale, 'persian') : []));
const weekdays = tableOf((locale) => {
  const format = dateFormat(locale, { weekday: 'short' });
  return range(7).map((day) => [wordKey(format.format(Date.UTC(2001, 0, day))), day]);
});

/** The meaning of a part of the day is the hour in its middle; noon, which has no length, is `noon`. */
function* dayPeriodsOf(locale) {
  const known = new Set();
  for (const dayPeriod of [undefined, 'short', 'long']) {
    const format = dateFormat(locale, { hour: 'numeric', minute: 'numeric', hourCycle: 'h12', dayPeriod });
    const nameAt = (hour, minute) =>
      wordKey(partOf(format.formatToParts(Date.UTC(2001, 0, 1, hour, minute)), 'dayPeriod'));
    const names = range(24).map((hour) => nameAt(hour, 30));
    if (!names.includes(nameAt(12, 0))) yield [nameAt(12, 0), 'noon'];
    // A word for a whole half of the day may also name a part of that half.
    for (const name of names) {
      if (known.has(name)) continue;
      known.add(name);
      const first = names.findIndex((own, hour) => own === name && names.at(hour - 1) !== name);
      yield [name, (first + names.filter((own) => own === name).length / 2) % 24];
    }
  }
}

const dayPeriods = tableOf((locale) =>
  [...dayPeriodsOf(locale)].filter(([key]) => /^[\p{L}\p{M}]+$/u.test(key) && !months.has(key) && !weekdays.has(key)),
);

function* scalesOf(locale) {
  for (const compactDisplay of ['long', 'short']) {
    const format = new Intl.NumberFormat(locale, { notation: 'compact', compactDisplay, numberingSystem: 'latn' });
    for (const number of range(10).flatMap((power) => [1, 2, 5, 1.5].map((count) => count * 10 ** (power + 3)))) {
      const parts = format.formatToParts(number);
      const [word, ...more] = parts.filter(({ type }) => type === 'compact').map(({ value }) => value);
      const shown = parts.flatMap(({ type, value }) => (type === 'integer' ? value : [])).join('');
      if (!shown || parts[0].type !== 'integer' || more.length || !isWord(wordKey(word ?? ''))) continue;
      // Two letters, such as `km` and `mm`, are more often a unit.
      if (!/\s/.test(word) && wordKey(word).length > 2)
        yield [wordKey(word), Math.floor(Math.log10(number)) + 1 - shown.length];
    }
  }
}

const currencyText = (locale, currency, currencyDisplay, count = 1) => {
  const format = new Intl.NumberFormat(locale, {
    style: 'currency',
    currency,
    currencyDisplay,
    minimumFractionDigits: 0,
  });
  return partOf(format.formatToParts(count), 'currency');
};

/** The noun of a currency's name stands where the language puts its word for a dollar. */
function nounOf(name, locale) {
  const [one, other] = ['CAD', 'AUD'].map((currency) => currencyText(locale, currency, 'name').split(' '));
  return name.split(' ').at(one[0] === other[0] ? 0 : -1);
}

const currencies = new Map();
const inUse = new Set(Object.values(countryToCurrency));
for (const [country, currency] of Object.entries(countryToCurrency)) {
  const { language } = new Intl.Locale(`und-${country}`).maximize();
  const own = LOCALES.filter((locale) => new Intl.Locale(locale).language === language);
  const home = [...own.map((locale) => new Intl.Locale(locale, { region: country }).toString()), `en-${country}`];
  if (Intl.NumberFormat.supportedLocalesOf(language).length) home.push(`${language}-${country}`);
  const isNew = inUse.delete(currency);
  const names = [...home, ...(isNew && WORLD_CURRENCIES.includes(currency) ? LOCALES : [])].flatMap((locale) =>
    COUNTS.map((count) => currencyText(locale, currency, 'name', count)).flatMap((name) => [
      name,
      nounOf(name, locale),
    ]),
  );
  const signs = home.flatMap((locale) =>
    ['symbol', 'narrowSymbol'].map((kind) => currencyText(locale, currency, kind)),
  );
  for (const key of [...names, ...signs].filter((text) => text !== currency).map(wordKey)) {
    if (/^[\p{L}\p{M}]+$/u.test(key)) currencies.set(key, new Set([...(currencies.get(key) ?? []), currency]));
  }
}

const byLanguage = (meanings) =>
  Object.fromEntries(Object.entries(meanings).map(([meaning, languages]) => [meaning, languages.join(' ')]));
const section = (name, table, write) => {
  const lines = [...table.keys()].sort().map((key) => `"${key}":${JSON.stringify(write(table.get(key)))}`);
  return `"${name}": {\n${lines.join(',\n')}\n}`;
};
const sections = [
  ...Object.entries({ months, persianMonths, dayPeriods, scales: tableOf(scalesOf) }).map(([name, table]) =>
    section(name, table, byLanguage),
  ),
  section('currencies', currencies, (codes) => [...codes].sort().join(' ')),
];
const source = `"source": "Unicode CLDR ${process.versions.cldr}, under the Unicode License v3"`;
writeFileSync(new URL('../src/text/vocabulary.json', import.meta.url), `{\n${[source, ...sections].join(',\n')}\n}\n`);
