import { at, distinct } from '../../base/collections.js';
import { percent, quote } from '../../base/wording.js';
import { digitShare } from '../../filter/shape.js';
import { isStated } from '../../filter/tally.js';
import { describeNode } from '../../page/markup.js';
import { asLabel } from '../../page/meaning/labels.js';
import { isInMargin } from '../../page/meaning/margins.js';
import { HEADING_TAGS, STRUCK_TAGS } from '../../page/tags.js';
import { ancestors, closest, type ElementNode } from '../../page/tree.js';
import { listsAround, recordAround } from '../../structure/lists.js';
import { splitCamelCase, wordsOf } from '../../text/words.js';
import { isDoubtful } from '../../wrapper/doubts.js';
import { notAmong, type Sighting, sightingsOf } from '../known-values.js';
import { holderOf } from '../layout.js';
import { ENOUGH_VALUES, isMost } from '../measures.js';
import { isOnPage, labelOfMatch, meanVote } from '../readings.js';
import { type Case, hasWeakVote, type Signal } from './case.js';

// Values of the right shape, from the wrong place.

const textsOf = ({ found }: Case): string[] => found.map(({ text }) => text);
const lackingIn = (one: Case, known = one.baseline?.known ?? []): string[] => notAmong(textsOf(one), known);
const hasKnownValue = (one: Case): boolean => lackingIn(one).length < (one.baseline?.known?.length ?? 0);

/** Whether a word is another, or an abbreviation of it such as "Qty". */
function isShortFor(short: string, word: string): boolean {
  let place = 0;
  for (const letter of word) if (short.startsWith(letter, place)) place += letter.length;
  return short[0] === word[0] && place === short.length;
}

function shareWord(label: string, other: string): boolean {
  const [own, others] = [wordsOf(asLabel(label)), wordsOf(asLabel(other))];
  return own.some((a) => others.some((b) => a.includes(b) || b.includes(a) || isShortFor(a, b) || isShortFor(b, a)));
}

/** The header or label of the values, if it shares no word with the snapshots' or with the pattern's name. */
function newLabelOf({ baseline, matches, pattern }: Case): string | undefined {
  const { labels } = baseline ?? {};
  const match = labels && matches.find(({ found }) => found.length);
  const label = match && labelOfMatch(match);
  if (!labels || !label || labels.includes(label)) return undefined;
  return [...labels, splitCamelCase(pattern.name)].some((old) => shareWord(label, old)) ? undefined : label;
}

/** The page calls the values something else. If they are the old ones, or all labels are new, it has been reworded. */
export function labelChange(one: Case): Signal | undefined {
  const label = newLabelOf(one);
  if (!label || hasKnownValue(one)) return undefined;
  const labelled = one.siblings().filter(({ baseline }) => baseline?.labels);
  const message = `it stands under ${quote(label)}, and in the snapshots under ${quote(one.baseline?.labels?.[0] ?? '')}`;
  return { code: 'label-changed', message, isEarly: labelled.length > 1 && labelled.every(newLabelOf) };
}

/** The snapshots' values that the pattern no longer gives, if that is most of them and the page shows the old records. */
function lostToOldRecords(one: Case): string[] {
  const lacking = lackingIn(one);
  const isLost = one.found.length > 0 && lacking.length > 0 && isMost(lacking.length, one.baseline?.known?.length ?? 0);
  return isLost && one.siblings().some(hasKnownValue) ? lacking : [];
}

/** Another field has lost its own values and gives this one's, as when two columns swap. */
export function swappedValues(one: Case): Signal | undefined {
  const lost = lostToOldRecords(one);
  const isHeir = (other: Case): boolean =>
    Boolean(other.baseline?.known) &&
    !hasKnownValue(other) &&
    isMost(lost.length - lackingIn(other, lost).length, lost.length);
  const heir = lost.length > 0 && one.siblings().find(isHeir);
  if (!heir) return undefined;
  return { code: 'known-value-missed', message: `${quote(at(lost, 0))} was taken for ${heir.pattern.path}` };
}

/** Whether a value is an item that gave nothing, in the list that the pattern's values come from. */
function isSkippedItem({ found }: Case, { span }: Sighting): boolean {
  return listsAround(span.first).some(({ records }) => {
    const read = new Set(found.map(({ first }) => recordAround(records, first)));
    return read.size === found.length && !read.has(-1) && !read.has(recordAround(records, span.first));
  });
}

const hasHalved = (one: Case): boolean =>
  isOnPage(one) && one.found.length > 0 && one.found.length * one.layouts.length * 2 <= (one.baseline?.instances ?? 0);

/** Under a weak vote or in a list that has halved, old values anywhere count. Otherwise only those in the old records do. */
function passedOver(one: Case, known: readonly string[]): Sighting[] {
  if (hasWeakVote(one) || hasHalved(one)) {
    const sightings = sightingsOf(one.page, lackingIn(one));
    const skipped = one.found.length > 1 && isOnPage(one) ? sightings.filter((seen) => isSkippedItem(one, seen)) : [];
    if (skipped.length) return skipped;
    // The page's structured data settles the matter. One number may well turn up again as something else.
    if (one.found.some(isStated)) return [];
    const isTelling = (value: string): boolean => known.length > 1 || !digitShare(value) || one.found.some(isDoubtful);
    const isAkin = (value: string): boolean =>
      textsOf(one).some((text) => text.includes(value) || value.includes(text));
    const missed = sightings.filter(({ value }) => isTelling(value) && !isAkin(value));
    return isMost(known.length - missed.length, known.length) ? [] : missed;
  }
  if (isOnPage(one) || known.length < ENOUGH_VALUES) return [];
  const records = one.matches.map(({ scope }) => scope);
  // In a sale, the old prices are still in their records.
  const isInRecord = ({ span }: Sighting): boolean =>
    recordAround(records, span.first) >= 0 && !closest(span.first, ({ tag }) => STRUCK_TAGS.has(tag));
  const missed = sightingsOf(one.page, lostToOldRecords(one)).filter(isInRecord);
  return isMost(missed.length, known.length) ? missed : [];
}

/** Values of the snapshots are on the page, and were not extracted. */
export function knownValueMissed(one: Case): Signal | undefined {
  const [first] = one.baseline?.known ? passedOver(one, one.baseline.known) : [];
  if (!first) return undefined;
  const message = `${quote(first.value)} is on the page, in ${describeNode(first.span.first)}, and was not extracted`;
  return { code: 'known-value-missed', message };
}

const withoutNames = (holder: string): string => holder.replace(/[.#]\S+/g, '');

function isAside(element: ElementNode): boolean {
  const around = [element, ...ancestors(element)];
  return around.some(({ tag }) => HEADING_TAGS.has(tag)) || isInMargin(around);
}

/** Some records stand in a heading, a menu or the like, where the snapshots have none: breadcrumbs look like links. */
export function foreignRecords({ pattern, found, baseline }: Case): Signal | undefined {
  const usual = pattern.isRecord ? baseline?.holders?.map(withoutNames) : undefined;
  if (!usual) return undefined;
  const parents = distinct(found.flatMap(({ first }) => first.parent ?? []));
  const foreign = parents.find((parent) => !usual.includes(withoutNames(holderOf(parent))) && isAside(parent));
  // A list that has moved as a whole is judged by its values.
  if (!foreign || parents.every(isAside)) return undefined;
  const message = `some records stand in ${describeNode(foreign)}, apart from the list`;
  return { code: 'foreign-records', message };
}

/** Under a weak vote, values that are in doubt are a change. Others may break at the next one, unless the page's data states them. */
export function weakVote(one: Case): Signal | undefined {
  if (!hasWeakVote(one) || one.found.every((value) => isStated(value) && !isDoubtful(value))) return undefined;
  const agreement = `only ${percent(meanVote(one))} of the voters still agree`;
  const doubted = one.pattern.isRecord ? [] : one.found.filter(isDoubtful);
  const [first] = doubted;
  if (first && isMost(doubted.length, one.found.length) && !hasKnownValue(one))
    return { code: 'voters-disagree', message: `${agreement}, and ${quote(first.text)} may be wrong` };
  return { code: 'weak-vote', message: `${agreement}; the next change may break it`, isEarly: true };
}
