import { getOrAdd } from '../../base/collections.js';
import type { ElementNode } from '../../page/tree.js';

const IDEOGRAPHS = '\\p{sc=Han}\\p{sc=Hiragana}\\p{sc=Katakana}ー';
const UNSPACED_LETTERS = '\\p{sc=Thai}\\p{sc=Lao}\\p{sc=Khmer}\\p{sc=Myanmar}';
/** Scripts without spaces are cut at the length of their usual word, so that sizes compare across languages. */
const WORD = new RegExp(
  `[${IDEOGRAPHS}]{1,2}|[${UNSPACED_LETTERS}]{1,5}|[[\\p{L}\\p{M}\\p{N}]--[${IDEOGRAPHS}${UNSPACED_LETTERS}]]+`,
  'gv',
);
const BEYOND_ENGLISH = /[\u00c0-\u1fff\u2c00-\uffff]/;
const ENGLISH_WORD = /[a-z\d]+/g;

/** Letters beside a digit or in a jumble of cases are a build tool's hash. */
const NAME_PART = /(?<![\dA-Z])[A-Z][a-z]{2,}(?![a-z\d])|(?<![\da-zA-Z])(?:[a-z]{2,}|[A-Z]{2,})(?![a-z\d])/g;
/** Utility classes run to hundreds of characters, and the telling names come first. */
const MOST_NAME_CHARACTERS = 80;
const MOST_TOKENS_KEPT = 10_000;

const knownTags = new Map<string, string>();
const knownParts = new Map<string, string[]>();

export function wordsOf(text: string): string[] {
  return text.toLowerCase().match(BEYOND_ENGLISH.test(text) ? WORD : ENGLISH_WORD) ?? [];
}

/** The values of the attributes that name an element. Those of the whole page name none of its parts. */
export function namingOf({ tag, attrs }: ElementNode): string {
  let naming = '';
  if (tag === 'body' || tag === 'html') return naming;
  for (const { name, value } of attrs) {
    const isName =
      name === 'class' || name === 'id' || name === 'role' || name === 'itemprop' || name === 'data-testid';
    // A label is a name on a landmark, but a whole headline on a link.
    if (isName || (name === 'aria-label' && tag !== 'a')) naming += ` ${value.slice(0, MOST_NAME_CHARACTERS)}`;
  }
  return naming;
}

/** The parts of one class or id, and each pair of neighbours: `shareBar` gives `share`, `bar` and `share-bar`. */
function partsOf(token: string): string[] {
  const parts = token.match(NAME_PART)?.map((part) => part.toLowerCase()) ?? [];
  for (let i = parts.length - 1; i > 0; i--) parts.push(`${parts[i - 1]}-${parts[i]}`);
  return parts;
}

/** What the markup calls an element: its tag as `<div>`, and the parts of its classes and other names. */
export function namesOf(element: ElementNode, naming: string = namingOf(element)): string[] {
  const { tag } = element;
  const names = [getOrAdd(knownTags, tag, () => `<${tag}>`)];
  for (const known of [knownTags, knownParts]) if (known.size > MOST_TOKENS_KEPT) known.clear();
  for (const token of (tag.includes('-') ? tag.slice(0, MOST_NAME_CHARACTERS) + naming : naming).split(' ')) {
    for (const part of getOrAdd(knownParts, token, () => partsOf(token))) if (!names.includes(part)) names.push(part);
  }
  return names;
}
