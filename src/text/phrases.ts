import { getOrAdd } from '../base/collections.js';
import { PHRASES } from './phrase-table.js';
import { splitCamelCase, wordsOf } from './words.js';

export type Meaning = keyof typeof PHRASES;
export type Direction = 'next' | 'previous';

/** A phrase ends where its word does. In scripts without spaces it may end anywhere. */
const SPACED_LETTER = '[a-z\\dß-öø-ɏͰ-ԯ]';
const ARROWS: Record<Direction, RegExp> = { next: /^[›»→>▶►❯⟩〉＞]+$/, previous: /^[‹«←<◀◄❮⟨〈＜]+$/ };

const compiled = new Map<string, RegExp>();

const anyOf = (...meanings: Meaning[]): string =>
  `(?:${meanings.flatMap((meaning) => PHRASES[meaning].trim().split(/,\s+/)).join('|')})`.replaceAll("'", "['’]");

/** The first phrase in a text that has one of these meanings, as it is written. */
export function phraseIn(text: string, ...meanings: Meaning[]): string | undefined {
  const build = (): RegExp => new RegExp(`(?<!${SPACED_LETTER})${anyOf(...meanings)}(?!${SPACED_LETTER})`, 'i');
  return getOrAdd(compiled, meanings.join(), build).exec(text)?.[0];
}

export function startsWithPhrase(text: string, ...meanings: Meaning[]): boolean {
  const phrase = phraseIn(text, ...meanings);
  return phrase !== undefined && text.startsWith(phrase);
}

/**
 * Whether a link's label or a name says this and nothing else: `Next page »`, `olderPosts`, `下一页`, or an arrow alone.
 * With any other word, as in "next delivery", it is about something else.
 */
export function saysPaging(label: string, meaning: Direction | 'more'): boolean {
  const words = wordsOf(splitCamelCase(label)).filter((word) => !/^\d+$/.test(word));
  if (!words.length) return meaning !== 'more' && ARROWS[meaning].test(label.replace(/\s/g, ''));
  const build = (): RegExp => {
    const [own, filler] = [anyOf(meaning), anyOf('pagingFiller')].map((source) => source.replaceAll(' ', ''));
    return new RegExp(`^${filler}{0,3}(?:${own}${filler}{0,3}){1,2}$`);
  };
  // Without spaces, `nextpage` and the scripts that write none need no rule of their own.
  return getOrAdd(compiled, `whole ${meaning}`, build).test(words.join(''));
}
