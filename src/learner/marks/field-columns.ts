import { distinct, groupBy } from '../../base/collections.js';
import { stopNameOf } from '../../filter/extent.js';
import { nameWords } from '../../page/meaning/names.js';
import { type Span, spanOf } from '../../page/span.js';
import { tagSet } from '../../page/tags.js';
import { textOf, textOfRun } from '../../page/text.js';
import { contains, elementOf, type PageNode } from '../../page/tree.js';
import { align, innerListOf, type Slot } from '../../structure/align.js';
import { kindClasses } from '../../structure/kinds.js';
import { textKey } from '../../text/spaces.js';
import { HAS_WORD } from '../../text/words.js';
import { someRecords } from '../samples.js';
import type { Example, Mark, Place, Placed } from './marks.js';

// A field of a record is a column of its list, so the records that nobody marked show what the examples leave open.

/** Some of a pattern's parent records, aligned. */
export interface Table {
  records: readonly Span[];
  slotOf(node: PageNode): Slot | undefined;
}

/** The marked parent instances and some of the others, if they are records. */
export function tableOf(scopes: readonly Span[], examples: readonly Example[]): Table | undefined {
  const all = scopes.filter(({ first }) => first.parent);
  if (all.length < 2) return undefined;
  const sample = someRecords(scopes);
  const further = distinct(examples.map(({ scope }) => scope)).filter((scope) => !sample.includes(scope));
  const records = further.length ? [...sample, ...further] : sample;
  return { records, slotOf: align(records).slotOf };
}

/** Keeps, of each example's places, those in a column that holds all the examples, if there is one. */
export function inOneColumn(examples: readonly Example[], table: Table | undefined): Example[] | undefined {
  if (!table || examples.length < 2) return undefined;
  const slotAt = ({ first }: Place): Slot | undefined => table.slotOf(first);
  const holders = groupBy(
    examples.flatMap(({ places }) => distinct(places.map(slotAt))),
    (slot) => slot,
  );
  const isShared = (place: Place): boolean => {
    const slot = slotAt(place);
    return slot !== undefined && holders.get(slot)?.length === examples.length;
  };
  const kept = examples.map((example) => ({ ...example, places: example.places.filter(isShared) }));
  return kept.every(({ places }) => places.length) ? kept : undefined;
}

const isWorded = ({ first, last }: Span): boolean => HAS_WORD.test(textOfRun(first, last));
const isNamed = ({ isText, fillings }: Slot): boolean =>
  !isText && fillings.some(({ first }) => kindClasses(first).length > 0);

/** Whether an element around a value holds, in other records, a second value or a named neighbour as well. */
export function takesInMore(outer: PageNode, inner: PageNode, many: boolean, { slotOf }: Table): boolean {
  const [top, bottom] = [slotOf(outer), slotOf(inner)];
  if (!top || !bottom || !contains(outer, inner)) return false;
  for (let slot = bottom; slot !== top && slot.parent; slot = slot.parent) {
    if (many && innerListOf(slot) === slot) return true;
    const own = new Set(slot.fillings.map(({ record }) => record));
    const isNeighbour = (other: Slot): boolean =>
      other !== slot &&
      !other.isText &&
      (isNamed(other) || isNamed(slot)) &&
      other.fillings.some((filling) => own.has(filling.record) && isWorded(filling));
    if (slot.parent.children.some(isNeighbour)) return true;
  }
  return false;
}

/** Whether other records have bare words in the outer element's place, where this one has a link or some markup. */
export function isOptionalMarkup(inner: PageNode, outer: PageNode, { slotOf }: Table): boolean {
  const [top, bottom] = [slotOf(outer), slotOf(inner)];
  if (!top || !bottom || top === bottom) return false;
  const own = new Set(bottom.fillings.map(({ record }) => record));
  const texts = top.children.flatMap(({ isText, fillings }) => (isText ? fillings.filter(isWorded) : []));
  const isPlain = inner.tag === 'a' || !isNamed(bottom);
  return isPlain && texts.length > 0 && texts.every(({ record }) => !own.has(record));
}

const BADGE_WORDS = tagSet('badge count counter flag label pill status sticker tag');

/** Narrows an element to its bare text where, in other records, it also holds another field or a badge. */
export function withoutNeighbours(examples: readonly Placed[], others: readonly Mark[], table: Table): Placed[] {
  const ofOtherFields = new Set<Slot | undefined>();
  for (const { places } of others) {
    const [place, second] = places.filter(({ first, isWhole }) => isWhole && table.slotOf(first));
    const slot = place && !second ? table.slotOf(place.first) : undefined;
    for (let around = slot; around; around = around.parent) ofOtherFields.add(around);
  }
  const isBadge = ({ first }: Span): boolean => nameWords(elementOf(first)).some((word) => BADGE_WORDS.has(word));
  return examples.map((example) => {
    const { first, isWhole, isRun } = example.place;
    const [text, other] = first.isText || isRun ? [] : first.children.filter((child) => isWorded(spanOf(child)));
    const slot = text?.isText && !other && isWhole ? table.slotOf(text) : undefined;
    const own = new Set(slot?.fillings.map(({ record }) => record));
    const neighbours = (slot?.parent?.children ?? []).flatMap((beside) =>
      beside.isText
        ? []
        : beside.fillings.filter(
            (one) => own.has(one.record) && (ofOtherFields.has(beside) || isBadge(one)) && isWorded(one),
          ),
    );
    if (!text || !neighbours.length || textKey(textOf(text)) !== textKey(example.mark.value)) return example;
    const until = distinct(neighbours.map((one) => stopNameOf(elementOf(one.first))));
    const place = { ...spanOf(text), isWhole, until };
    return { ...example, place, places: [place] };
  });
}
