import { onDemand } from '../../base/on-demand.js';
import { isDate } from '../../text/dates.js';
import { isBareNumber } from '../../text/numerals.js';
import { isMoney } from '../../text/prices.js';

/** The paper's concepts: four that syntax tells, and three that need a list of names. */
export const CONCEPTS = ['date', 'year', 'number', 'currency', 'city', 'country', 'continent'] as const;
type Concept = (typeof CONCEPTS)[number];

/** A longer text may mention a date or a place, but it is not one. */
const LONGEST_CONCEPT = 60;

const YEAR = /^\(?(?:1[5-9]|20)\d\d\)?$/;

/** The languages in which countries and continents are known. */
const LANGUAGES = ['en', 'de', 'fr', 'es', 'it', 'pt', 'nl'];
/** Africa, the Americas (whole, North and South), Asia, Europe, Oceania, Antarctica and Australia. */
const CONTINENT_CODES = ['002', '019', '003', '005', '142', '150', '009', 'AQ', 'AU'];

const cityData = onDemand<typeof import('city-timezones')>('city-timezones');

/** Case and accents do not matter in a name. */
function nameKey(name: string): string {
  return name.normalize('NFD').replace(/\p{M}/gu, '').toLowerCase();
}

function regionNames(codes: readonly string[]): string[] {
  return LANGUAGES.flatMap((language) => {
    const names = new Intl.DisplayNames(language, { type: 'region', fallback: 'none' });
    return codes.flatMap((code) => names.of(code) ?? []);
  });
}

function countryNames(): string[] {
  const cities = cityData().cityMapping;
  const codes = new Set(cities.map(({ iso2 }) => iso2).filter((code) => /^[A-Z]{2}$/.test(code)));
  return [...regionNames([...codes]), ...new Set(cities.map(({ country }) => country)), 'USA', 'UK'];
}

function amongNames(list: () => string[]): (text: string) => boolean {
  let keys: ReadonlySet<string> | undefined;
  return (text) => {
    if (!/^\p{L}\D+$/u.test(text)) return false;
    keys ??= new Set(list().map(nameKey));
    return keys.has(nameKey(text));
  };
}

const TESTS: Record<Concept, (text: string) => boolean> = {
  date: isDate,
  year: (text) => YEAR.test(text),
  number: isBareNumber,
  currency: isMoney,
  city: amongNames(() => cityData().cityMapping.map(({ city }) => city)),
  country: amongNames(countryNames),
  continent: amongNames(() => regionNames(CONTINENT_CODES)),
};

/** Whether the text as a whole is an instance of the concept. The place names are loaded at their first use. */
export function isConcept(text: string, concept: Concept): boolean {
  return text.length <= LONGEST_CONCEPT && TESTS[concept](text.trim());
}
