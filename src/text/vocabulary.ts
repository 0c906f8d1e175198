import { distinct } from '../base/collections.js';
import { onDemand } from '../base/on-demand.js';
import type stored from './vocabulary.json';
import { wordKey } from './word-key.js';

type Subject = Exclude<keyof typeof stored, 'source' | 'currencies'>;
/** For each meaning of a word, the languages in which it has it. */
type Meanings = Record<string, string>;
type Vocabulary = Record<Subject, Record<string, Meanings>> & { currencies: Record<string, string> };

/** Written by scripts/make-vocabulary.mjs. The path starts at base/, where it is resolved. */
const vocabulary = onDemand<Vocabulary>('../text/vocabulary.json');

const SHORTEST_ABBREVIATION = 3;
const SHORTEST_STEM = 5;
/** How many letters an ending or a preposition may add to a name. */
const LONGEST_AFFIX = 5;

const entryOf = <T>(table: Record<string, T>, key: string): T | undefined =>
  Object.hasOwn(table, key) ? table[key] : undefined;

export function languageOf(locale: string | undefined): string | undefined {
  const language = locale?.toLowerCase().split(/[-_]/)[0];
  return language === 'no' ? 'nb' : language;
}

function meaningsIn(entries: readonly Meanings[], language: string | undefined): string[] {
  const all = entries.flatMap((meanings) => Object.entries(meanings));
  return distinct(all.flatMap(([meaning, known]) => (!language || known.split(' ').includes(language) ? meaning : [])));
}

function likeliest(entries: readonly Meanings[], locale: string | undefined): string[] {
  const own = locale ? meaningsIn(entries, languageOf(locale)) : [];
  return own.length ? own : meaningsIn(entries, undefined);
}

/** What a word means in the locale's language, or else all that it means in any. */
export function meaningsOf(subject: Subject, word: string, locale?: string): string[] {
  return likeliest([entryOf(vocabulary()[subject], wordKey(word)) ?? {}], locale);
}

/** What a word means in the locale's language, and in no other. */
export function ownMeaningsOf(subject: Subject, word: string, locale: string | undefined): string[] {
  return locale ? meaningsIn([entryOf(vocabulary()[subject], wordKey(word)) ?? {}], languageOf(locale)) : [];
}

let monthEntries: [string, Meanings][] | undefined;

/** The months whose names a word is cut from (`верес`), inflects (`studenom`) or holds after a preposition (`במרץ`). */
export function monthsLike(word: string, locale: string | undefined): string[] {
  const key = wordKey(word);
  if (key.length < SHORTEST_ABBREVIATION) return [];
  monthEntries ??= Object.entries(vocabulary().months);
  const entries = monthEntries;
  const where = (test: (name: string) => boolean): Meanings[] =>
    entries.filter(([name]) => test(name)).map(([, meanings]) => meanings);
  const abbreviated = where((name) => name.startsWith(key));
  const isAffixed = (name: string): boolean =>
    key.length - name.length <= LONGEST_AFFIX &&
    ((name.length >= SHORTEST_STEM && key.startsWith(name.slice(0, Math.max(SHORTEST_STEM, name.length - 1)))) ||
      (name.length >= SHORTEST_ABBREVIATION && /^\p{Lo}/u.test(name) && (key.endsWith(name) || key.startsWith(name))));
  return likeliest(abbreviated.length ? abbreviated : where(isAffixed), locale);
}

/** The ISO 4217 codes of the currencies that have this name or sign. */
export function currenciesCalled(word: string): string[] {
  return entryOf(vocabulary().currencies, wordKey(word))?.split(' ') ?? [];
}
