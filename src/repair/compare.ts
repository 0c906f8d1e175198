import { at, distinct, getOrAdd, mean, memoised, spread } from '../base/collections.js';
import { digitShare } from '../filter/shape.js';
import { elementOf, type Page } from '../page/tree.js';
import { isBlock, isHidden } from '../page/visibility.js';
import { countShared } from '../structure/similarity.js';
import { textKey } from '../text/spaces.js';
import { HAS_WORD } from '../text/words.js';
import { type Cell, type Column, meanOf } from './cells.js';
import type { OldColumn } from './old-table.js';
import { placeTest } from './places.js';
import { isSubject, outlineOf, type Profile, profileOf } from './profile.js';
import type { Signs } from './signs.js';
import { bagIn, cosine, stemsIn, tokensOf } from './traits.js';

const MOST_TEXTS_COMPARED = 40;
/** Texts that share fewer of their words are not the same value, reworded. */
const LEAST_SHARED_WORDS = 0.3;

/** Brings a difference to between 0 and 1, where it is `full` or more. */
export const upTo = (full: number, difference: number): number => Math.max(0, Math.min(1, difference / full));

const textsOn = memoised(
  ({ nodes }: Page): ReadonlySet<string> =>
    new Set(nodes.flatMap((node) => (node.isText && !isHidden(node) ? textKey(node.data) : []))),
);
const keyOf = memoised(({ text }: Cell): string => (digitShare(text) < 0.5 ? textKey(text) : ''));

/** Tells the texts that stood on the old pages too, and were no values there. */
function boilerplateTest(old: readonly Cell[]): (cell: Cell) => boolean {
  const values = new Set(old.map(keyOf));
  const pages = distinct(old.map(({ first }) => first.page));
  return (cell) =>
    Boolean(keyOf(cell)) && !values.has(keyOf(cell)) && pages.some((page) => textsOn(page).has(keyOf(cell)));
}

/** How far a column and the old values are the same texts, allowing for some other words in each. */
function rewordingTest(cells: readonly Cell[]): (column: readonly Cell[]) => number {
  // Numbers, dates and addresses that have parts in common are still different values.
  const old = spread(cells, MOST_TEXTS_COMPARED).filter(keyOf).map(tokensOf);
  const holders = new Map<string, number[]>();
  for (const [index, words] of old.entries()) for (const word of words) getOrAdd(holders, word, () => []).push(index);
  return (column) => {
    const recalled = old.map(() => 0);
    const matched = spread(column, MOST_TEXTS_COMPARED).map((cell) => {
      const words = tokensOf(cell);
      const counts = new Map<number, number>();
      for (const word of words) for (const i of holders.get(word) ?? []) counts.set(i, (counts.get(i) ?? 0) + 1);
      let best = 0;
      for (const [index, count] of counts) {
        const shared = count / (words.size + at(old, index).size - count);
        if (shared < LEAST_SHARED_WORDS) continue;
        best = Math.max(best, shared);
        recalled[index] = Math.max(at(recalled, index), shared);
      }
      return best;
    });
    return Math.sqrt(mean(matched) * mean(recalled));
  };
}

/** Whether more words stand right beside it on its line. */
function isFragment({ first, last }: Cell): boolean {
  const sides = [first.parent?.children[first.index - 1], last.parent?.children[last.index + 1]];
  const isInline = first.isText || !isBlock(first);
  return isInline && sides.some((node) => node && (node.isText ? HAS_WORD.test(node.data) : !isBlock(node)));
}

function formSigns(old: Profile, now: Profile): Signs {
  const types = (['date', 'money', 'number'] as const).map((type) => [old.types[type], now.types[type]] as const);
  const [was, is] = [old.magnitudes, now.magnitudes];
  const sameType = Math.max(...types.map(([a, b]) => Math.min(a, b)));
  // One date may be written in many ways, and a number in full or abridged.
  const abridged = Math.min(old.types.number, now.types.number) * upTo(0.5, Math.abs(old.abridged - now.abridged));
  const unlessRespelled = 1 - Math.max(abridged, Math.min(old.types.date, now.types.date)) * 0.7;
  const [linked = 0, nowLinked = linked] = old.inAddresses === undefined ? [] : [old.inAddresses, now.inAddresses];
  return {
    sameType,
    inAddress: Math.min(linked, now.inAddresses ?? 0),
    otherAddress: Math.abs(linked - nowLinked),
    otherType: Math.max(...types.map(([a, b]) => Math.abs(a - b))),
    otherMagnitude: was && is ? upTo(1.5, Math.max(was[0] - is[1], is[0] - was[1])) : 0,
    form: 1 - (1 - cosine(old.form, now.form)) * unlessRespelled,
    longer: upTo(2, now.length - old.length) * unlessRespelled,
    shorter: upTo(2, old.length - now.length) * unlessRespelled,
    otherDigits: Math.abs(old.digits - now.digits) * unlessRespelled,
    otherNumbers: upTo(1, Math.abs(old.numbers - now.numbers)) * unlessRespelled,
    constant: now.values.size === 1 ? upTo(0.7, old.variety - now.variety) * (1 - sameType) : 0,
    lessVaried: upTo(1, old.variety - now.variety),
    moreVaried: upTo(1, now.variety - old.variety),
    moreTexts: upTo(1.5, now.texts - old.texts),
    moreBlocks: upTo(1, now.blocks - old.blocks),
    joined: upTo(1, now.joined - old.joined),
    ragged: upTo(1, now.ragged - old.ragged),
  };
}

/** A rough likeness, by which the columns that deserve a full comparison are chosen. */
export function roughLikeness(old: OldColumn, { cells }: Column, scopes: number): number {
  const [was, is] = [outlineOf(old.cells), outlineOf(cells)];
  const amounts = Math.log(cells.length / scopes) - Math.log(old.cells.length / old.scopes);
  const known = countShared(is.values, was.values) / Math.min(is.values.size, was.values.size);
  const sameTag = Number(elementOf(at(cells, 0).first).tag === elementOf(at(old.cells, 0).first).tag);
  const otherForm = Math.abs(was.length - is.length) + 2 * Math.abs(was.digits - is.digits);
  // One date may be written in many ways.
  return 2 * known + sameTag / 2 - otherForm * (1 - Math.min(was.dates, is.dates)) - Math.abs(amounts) / 2;
}

/** Gives the evidence that a column in so many parent instances is the old one. */
export const comparisonWith = memoised((column: OldColumn): ((column: Column, scopes: number) => Signs) => {
  const old = profileOf(column.cells);
  const [isBoilerplate, placeOf] = [boilerplateTest(column.cells), placeTest(column.cells)];
  const rewordedIn = rewordingTest(column.target.attribute ? [] : column.cells);
  const ownName = stemsIn(column.name);
  const wasFragment = meanOf(column.cells, isFragment);
  return ({ cells, rest = [], isCut }, scopes) => {
    const now = profileOf(cells);
    // The old page's subject may be on this one as a link to that page.
    const isTeaser = isSubject(old) && !old.role.has('link') && now.role.has('link') && !isSubject(now);
    const telling = isTeaser ? 0 : Math.min(old.telling, now.telling);
    const shared = countShared(now.values, old.values) * telling;
    const amounts = Math.log(cells.length / now.filled) - Math.log(column.cells.length / old.filled);
    const fills = now.filled / scopes - old.filled / column.scopes;
    const sameLabel = cosine(old.label, now.label);
    // Each snapshot has a value of its own, of which a page can show only one.
    const knowable = scopes === 1 && !column.target.many ? 1 : old.values.size;
    const known = Math.sqrt(shared / knowable);
    return Object.assign(formSigns(old, now), {
      known,
      onlyKnown: shared / now.values.size,
      reworded: rewordedIn(cells) * telling,
      words: isTeaser ? 0 : cosine(old.words, now.words),
      endings: isTeaser ? 0 : cosine(old.endings, now.endings),
      names: cosine(old.names, now.names),
      namesake: Math.max(0, ...ownName.map((stem) => now.names.get(stem) ?? 0)),
      sameLabel,
      otherLabel: Number(old.label.size > 0 && now.label.size > 0 && !sameLabel),
      stated: cosine(old.stated, now.stated),
      role: cosine(old.role, now.role),
      samePlace: meanOf(cells, (cell) => placeOf(cell) === 'own'),
      // Cells may change places, and then only their values tell.
      otherPlace: (1 - known) * meanOf(cells, (cell) => placeOf(cell) === 'other'),
      fixture: meanOf(cells, isBoilerplate),
      fewer: upTo(2, -amounts),
      more: upTo(2, amounts),
      emptier: scopes > 1 ? upTo(0.7, -fills) : 0,
      fuller: scopes > 1 ? upTo(0.7, fills) : 0,
      cut: Number(Boolean(isCut)),
      fragment: upTo(1, meanOf(cells, isFragment) - wasFragment),
      section: Number(rest.length > 0),
      leavesAlike: rest.length && cosine(now.form, bagIn(rest, 'form')) * cosine(now.names, bagIn(rest, 'names')),
      hidden: Math.abs(now.hidden - old.hidden),
      inMargin: upTo(1, now.inMargin - old.inMargin),
      teaser: Number(isTeaser),
    });
  };
});
