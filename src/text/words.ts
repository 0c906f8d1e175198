import { distinct } from '../base/collections.js';
import { lazyRegExp } from './lazy-regexp.js';

const IDEOGRAPHS = '\\p{sc=Han}\\p{sc=Hiragana}\\p{sc=Katakana}';
const UNSPACED_LETTERS = '\\p{sc=Thai}\\p{sc=Lao}\\p{sc=Khmer}\\p{sc=Myanmar}';
const WORD_CHARACTERS = '\\p{L}\\p{M}\\p{N}';
/**
 * Scripts without spaces are cut at the length of their usual word, so that sizes compare across languages.
 * `Intl.Segmenter` would do better, but its dictionary changes with Node, and stored models and filters hold words.
 */
const WORD = lazyRegExp(
  `[${IDEOGRAPHS}ー]{1,2}|[${UNSPACED_LETTERS}]{1,5}|[[${WORD_CHARACTERS}]--[${IDEOGRAPHS}ー${UNSPACED_LETTERS}]]+`,
  'gv',
);
const WORD_OR_CHARACTER = lazyRegExp(`[${IDEOGRAPHS}\\p{sc=Thai}]|[${WORD_CHARACTERS}]+`, 'gu');
const BEYOND_ENGLISH = /[\u00c0-\u1fff\u2c00-\uffff]/;
const ENGLISH_WORD = /[a-z\d]+/g;
/** From Devanagari on, a character is a syllable or a vowel is a mark, so a word needs no three letters in a row. */
const SYLLABIC = /[\u0900-\u1cff\u2e80-\ud7ff]/;

export const HAS_WORD = /[\p{L}\p{N}]/u;

/** The words and numbers of a text in any script, in lower case. */
export function wordsOf(text: string): string[] {
  return text.toLowerCase().match(BEYOND_ENGLISH.test(text) ? WORD() : ENGLISH_WORD) ?? [];
}

/** Like `wordsOf`, but a script without spaces is cut at each character, so that an inserted one shifts no others. */
export function wordsOrCharactersOf(text: string): string[] {
  return text.toLowerCase().match(WORD_OR_CHARACTER()) ?? [];
}

/** A name from markup or code as a text: `nextPage` gives `next Page`. */
export function splitCamelCase(name: string): string {
  return name.replace(/(\p{Ll})(\p{Lu})/gu, '$1 $2');
}

/**
 * The words that can tell what a name or a label is about, in the form in which they are compared: `productTitles`
 * gives `product` and `title`. They have lost a last `s`, so match phrases against `wordsOf` instead.
 */
export function keywordsOf(name: string): string[] {
  const text = splitCamelCase(name).toLowerCase();
  const runs = text.match(/\p{L}{3,}/gu)?.map((word) => word.replace(/(?<=[^s]{2})s$/, '')) ?? [];
  if (!SYLLABIC.test(text)) return runs;
  return distinct([...runs, ...wordsOf(text).filter((word) => word.length > 1 && SYLLABIC.test(word))]);
}
