import { occurrencesOf } from '../filter/search/text-index.js';
import type { Span } from '../page/span.js';
import type { Page } from '../page/tree.js';
import { textKey } from '../text/spaces.js';

/** The baseline keeps this many of a pattern's values, and as many of a page's are compared with them. */
export const MOST_KNOWN_VALUES = 6;
const LONGEST_KNOWN = 60;
const SHORTEST_TELLING = 3;
/** A shorter text may be a part of another by chance, so it counts only where it stands alone. */
const SHORTEST_TELLING_PART = 25;

/** As much of a value as the baseline keeps. */
export function knownPart(text: string): string {
  return text.length > LONGEST_KNOWN ? [...text].slice(0, LONGEST_KNOWN).join('').trimEnd() : text;
}

export interface Sighting {
  value: string;
  span: Span;
}

/** The known values that the page shows. */
export function sightingsOf(page: Page, known: readonly string[]): Sighting[] {
  return known.flatMap((value) => {
    if (value.length < SHORTEST_TELLING) return [];
    const place = occurrencesOf(page, value).find(({ isWhole }) => isWhole || value.length >= SHORTEST_TELLING_PART);
    return place ? [{ value, span: place.span }] : [];
  });
}

/** Those of the known values that are not among the texts. */
export function notAmong(texts: readonly string[], known: readonly string[]): string[] {
  const keys = new Set(texts.map((text) => textKey(knownPart(text))));
  return known.filter((value) => !keys.has(textKey(value)));
}
