import { at, distinct } from '../../base/collections.js';
import { readSpan } from '../../filter/candidates.js';
import { chosenOption, extentOf, namesBeside, unclipped } from '../../filter/extent.js';
import type { Filter } from '../../filter/filter.js';
import { occurrencesOf } from '../../filter/search/text-index.js';
import { isNumeric, shapeOf } from '../../filter/shape.js';
import { nodesOf, runOf, spanOf } from '../../page/span.js';
import { textOf, textOfRun } from '../../page/text.js';
import { isBlank } from '../../page/text-kinds.js';
import { closest, contains, type Page } from '../../page/tree.js';
import { isHidden } from '../../page/visibility.js';
import { textKey } from '../../text/spaces.js';
import { wordsOf } from '../../text/words.js';
import type { Pattern } from '../../wrapper/patterns.js';
import { splitAround } from '../cuts/candidates.js';
import type { Place, Placed } from './marks.js';

/** Past this many places inside longer texts, more tell nothing. */
const MOST_PART_PLACES = 400;
const MOST_NODES_OF_A_PHRASE = 40;

export function preferred<T>(items: T[], test: (item: T) => boolean): T[] {
  return items.some(test) ? items.filter(test) : items;
}

/** A text with inline markup is whole, though something else shares its element. Its first bare text stands for it. */
function asPhrase(place: Place, value: string): Place {
  const { first, isRun, isWhole } = place;
  const nodes = (isRun ? nodesOf(place) : first.isText ? [] : first.children).filter((node) => !isBlank(node));
  if (isWhole || nodes.length > MOST_NODES_OF_A_PHRASE) return place;
  const key = textKey(value);
  const keys = nodes.map((node) => textKey(textOf(node)));
  const start = keys.findIndex((own, index) => own && keys.slice(index).join('').startsWith(key));
  const end = keys.findIndex((_, index) => keys.slice(start, index + 1).join('') === key);
  const text = start < 0 ? undefined : nodes.slice(start, end + 1).find(({ isText }) => isText);
  if (!text) return place;
  const until = namesBeside(runOf(at(nodes, start), at(nodes, end)));
  const phrase = extentOf(text, { until }) ?? place;
  return textKey(textOfRun(phrase.first, phrase.last)) === key ? { ...spanOf(text), isWhole: true, until } : place;
}

/** The chosen option stands for its drop-down, where another page has chosen another. */
function asDropDown(place: Place): Place {
  const select = closest(place.first, ({ tag }) => tag === 'select');
  const chosen = select && chosenOption(select);
  return chosen && contains(chosen, place.first) ? { ...spanOf(select), isWhole: place.isWhole } : place;
}

/** The elements that show the start of a value, and have all of it in an attribute. */
function clippedPlaces(page: Page, value: string): Place[] {
  const holders = ['…', '...'].flatMap((ellipsis) =>
    occurrencesOf(page, ellipsis).map(({ span }) => (span.first.isText ? span.first.parent : span.first)),
  );
  return distinct(holders)
    .filter((node) => textKey(unclipped(textOf(node), node) ?? '') === textKey(value))
    .map((node) => ({ ...spanOf(node), isWhole: true, isClipped: true }));
}

/** Where a value stands: in sight if it can be, as a whole word if it can be. */
export function textPlaces(
  page: Page,
  value: string,
  { many }: Pattern,
  isSelected: (place: Place) => boolean,
): Place[] {
  const placesOf = (withHidden: boolean): Place[] => {
    const places = occurrencesOf(page, value, withHidden)
      .map(({ span, isWhole }) => ({ ...span, isWhole }))
      .filter((place) => isSelected(place) && isHidden(place.first) === withHidden);
    const standsAlone = (place: Place): boolean =>
      place.isWhole || Boolean(splitAround(readSpan(place, { many: false, isRecord: false }), value)?.standsAlone);
    let parts = 0;
    return preferred(places, standsAlone)
      .filter(({ isWhole }) => isWhole || ++parts <= MOST_PART_PLACES)
      .map((place) => asPhrase(many ? place : asDropDown(place), value));
  };
  const visible = placesOf(false);
  if (visible.length) return visible;
  const clipped = clippedPlaces(page, value).filter(isSelected);
  return clipped.length ? clipped : placesOf(true).filter(({ first }) => !closest(first, ({ tag }) => tag === 'head'));
}

/** How the examples are read off their nodes. Only running text has markup: beside a number it is something else. */
export function extentOfExamples(
  cluster: readonly Placed[],
  all: readonly Placed[],
): Pick<Filter, 'until' | 'unclipped'> {
  const texts = cluster.filter(({ place }) => place.first.isText && place.isWhole && !place.isRun);
  const values = texts.map(({ mark }) => mark.value);
  const isProse = values.some((value) => wordsOf(value).length > 1) && !isNumeric(shapeOf(values));
  const until = distinct(texts.flatMap(({ place }) => place.until ?? namesBeside(place)));
  const isKept = ({ place, mark }: Placed): boolean => {
    const { first, last } = extentOf(place.first, { until }) ?? place;
    return textKey(textOfRun(first, last, isHidden(first))) === textKey(mark.value);
  };
  return {
    until: (isProse || texts.some(({ place }) => place.until)) && texts.every(isKept) ? until : undefined,
    unclipped: all.some(({ place }) => place.isClipped) || undefined,
  };
}
