import { jaccard } from '../../base/collections.js';
import type { Revision } from '../../jobs/draft/draft.js';
import { perNode, perPage } from '../../page/derived.js';
import { wordedTexts } from '../../page/meaning/neighbours.js';
import type { ElementNode, Page } from '../../page/tree.js';
import { isHidden } from '../../page/visibility.js';
import { kindClasses } from '../../structure/kinds.js';

/** Of the places where two pages say different things, those of one template have at least this share in common. */
const LEAST_SHARED = 0.35;
const INLINE_MARKUP = /^(b|strong|i|em|u|sub|sup|code|font)$/;

// Names above the text itself are left out, since sites put a page's category or state there.
const tagPathOf = perNode(({ tag, parent }: ElementNode): string =>
  parent ? tagPathOf(parent) + (INLINE_MARKUP.test(tag) ? '' : `/${tag}`) : '',
);

/** The place of each text that the page shows, by that place and the text. */
const placesOn = perPage((page: Page): Map<string, string> => {
  const places = new Map<string, string>();
  for (const text of wordedTexts(page)) {
    if (!text.parent || isHidden(text)) continue;
    const place = `${tagPathOf(text.parent)}.${kindClasses(text.parent)[0] ?? ''}`;
    places.set(`${place} ${text.data.trim()}`, place);
  }
  return places;
});

/** Whether two pages have their own content in the same places. What both say is the site's frame, and shows nothing. */
export function isSameTemplate(one: Page, other: Page): boolean {
  if (one.url !== undefined && one.url === other.url) return true;
  const ownPlaces = (page: Page, compared: Page): Set<string> =>
    new Set([...placesOn(page)].flatMap(([text, place]) => (placesOn(compared).has(text) ? [] : place)));
  const [ours, theirs] = [ownPlaces(one, other), ownPlaces(other, one)];
  return !ours.size || !theirs.size || jaccard(ours, theirs) >= LEAST_SHARED;
}

/** Whether a wrapper has been taught on pages of other templates only. */
export function isForeign(page: Page, { pages, learned }: Revision): boolean {
  const snapshots = Object.keys(learned.patterns).length ? [...pages.values()] : [];
  return snapshots.length > 0 && !snapshots.some((known) => known === page || isSameTemplate(known, page));
}
