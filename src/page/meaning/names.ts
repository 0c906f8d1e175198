import { distinct } from '../../base/collections.js';
import { keywordsOf } from '../../text/words.js';
import { perText } from '../derived.js';
import { attribute, type ElementNode } from '../tree.js';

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

const stemsIn = perText((names): readonly string[] => distinct(names.match(/\S+/g)?.map(stemOf) ?? []));
const nameWordsIn = perText((names) =>
  distinct(stemsIn(names).flatMap((stem) => (isGenerated(stem) ? [] : keywordsOf(stem)))),
);

export function classStems(element: ElementNode): readonly string[] {
  const names = attribute(element, 'class');
  return names ? stemsIn(names) : NONE;
}

export function idStems(element: ElementNode): readonly string[] {
  const name = attribute(element, 'id');
  return name ? stemsIn(name) : NONE;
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
