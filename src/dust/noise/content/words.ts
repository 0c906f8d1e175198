import { getOrAdd } from '../../../base/collections.js';
import type { ElementNode } from '../../../page/tree.js';

const IDEOGRAPHS = '\\p{sc=Han}\\p{sc=Hiragana}\\p{sc=Katakana}ー';
const UNSPACED_LETTERS = '\\p{sc=Thai}\\p{sc=Lao}\\p{sc=Khmer}\\p{sc=Myanmar}';
/** Scripts without spaces are cut at the length of their usual word, so that sizes compare across languages. */
const WORD = new RegExp(
  `[${IDEOGRAPHS}]{1,2}|[${UNSPACED_LETTERS}]{1,5}|[[\\p{L}\\p{M}\\p{N}]--[${IDEOGRAPHS}${UNSPACED_LETTERS}]]+`,
  'gv',
);
const BEYOND_ENGLISH = /[\u00c0-\u1fff\u2c00-\uffff]/;
const ENGLISH_WORD = /[a-z\d]+/g;

const NAMING_ATTRIBUTES = new Set(['class', 'id', 'role', 'itemprop', 'aria-label', 'data-testid']);
const NAME_PART = /[A-Z]?[a-z]{2,}|[A-Z]{2,}(?![a-z])/g;
/** Utility classes run to hundreds of characters, and the telling names come first. */
const MOST_NAME_CHARACTERS = 120;
const MOST_NAMES_KEPT = 20_000;

const knownNames = new Map<string, readonly string[]>();

export function wordsOf(text: string): string[] {
  return text.toLowerCase().match(BEYOND_ENGLISH.test(text) ? WORD : ENGLISH_WORD) ?? [];
}

/** What the markup calls an element: `<div class="shareBar top">` gives `<div>`, `share`, `bar` and `top`. */
export function namesOf(element: ElementNode): readonly string[] {
  let naming = `<${element.tag}>`;
  for (const { name, value } of element.attrs) {
    // A label is a name on a landmark, but a whole headline on a link.
    if (NAMING_ATTRIBUTES.has(name) && element.tag !== 'body' && element.tag !== 'html') {
      if (name !== 'aria-label' || element.tag !== 'a') naming += ` ${value.slice(0, MOST_NAME_CHARACTERS)}`;
    }
  }
  if (knownNames.size > MOST_NAMES_KEPT) knownNames.clear();
  return getOrAdd(knownNames, naming, () => {
    const tagEnd = element.tag.length + 2;
    const parts = naming.slice(element.tag.includes('-') ? 0 : tagEnd).match(NAME_PART) ?? [];
    return [naming.slice(0, tagEnd), ...new Set(parts.map((part) => part.toLowerCase()))];
  });
}
