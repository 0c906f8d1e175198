import { distinct } from '../../base/collections.js';
import { keywordsOf } from '../../text/words.js';
import { attribute, type ElementNode } from '../tree.js';

const MOST_NAMES_KEPT = 20_000;
const NONE: readonly string[] = [];

/** Classes that say how an element is doing at the moment, not what it is. */
const STATE =
  /(^|[-_])(odd|even|alt|first|last|active|selected|current|open|hover|focus|checked|lazy\w*|loaded|visible|show|expanded|collapsed)($|[-_])/i;
const GENERATOR_PREFIX = /^(css|sc|jsx|svelte|emotion|jss|astro|ng|_ng\w+|e|x|s|c)?[-_*]*$/;

function looksGenerated(piece: string): boolean {
  if (/^\d+$/.test(piece)) return piece.length >= 3;
  if (piece.length < 4) return false;
  const mixesDigits = /\d[a-z]/i.test(piece) || /\d{3}/.test(piece);
  const mixesCase = (piece.match(/[a-z][A-Z]|[A-Z]{2}(?=[a-z])/g)?.length ?? 0) * 3.5 > piece.length;
  return mixesDigits || mixesCase;
}

/** Build tools append a fresh hash to each name on every deploy, so only the stem is evidence. */
function stemOf(name: string): string {
  const stem = name.replace(/[^-_]+/g, (piece) => (looksGenerated(piece) ? '*' : piece));
  return GENERATOR_PREFIX.test(stem) ? name : stem;
}

/** Whether a name is all hash, with no stem that would outlive a deploy. */
export function isGenerated(name: string): boolean {
  return /^(css|sc|jsx|jss|svelte)-/.test(name) || name.split(/[-_]/).some(looksGenerated);
}

export function isState(name: string): boolean {
  return STATE.test(name);
}

/** The pages of a site use the same few attribute values again and again. */
function cachedByText(compute: (text: string) => readonly string[]): (text: string | undefined) => readonly string[] {
  const cache = new Map<string, readonly string[]>();
  return (text) => {
    if (!text) return NONE;
    const known = cache.get(text);
    if (known) return known;
    if (cache.size > MOST_NAMES_KEPT) cache.clear();
    // A slice would keep its whole page alive.
    const copy = Buffer.from(text).toString();
    const result = compute(copy);
    cache.set(copy, result);
    return result;
  };
}

const stemsIn = cachedByText((names) => distinct(names.match(/\S+/g)?.map(stemOf) ?? []));
const nameWordsIn = cachedByText((names) =>
  distinct(stemsIn(names).flatMap((stem) => (isGenerated(stem) ? [] : keywordsOf(stem)))),
);

export function classStems(element: ElementNode): readonly string[] {
  return stemsIn(attribute(element, 'class'));
}

export function idStems(element: ElementNode): readonly string[] {
  return stemsIn(attribute(element, 'id'));
}

export const NAMING_ATTRIBUTES = ['class', 'id', 'itemprop', 'data-testid', 'data-test'];

/** The words of all that names an element. They often outlive a redesign that the names do not. */
export function nameWords(element: ElementNode): readonly string[] {
  let words = NONE;
  for (const { name, value } of element.attrs) {
    if (NAMING_ATTRIBUTES.includes(name)) words = words.length ? words.concat(nameWordsIn(value)) : nameWordsIn(value);
  }
  return words;
}
