import { at, countBy, distinct, spread } from '../base/collections.js';
import { digitShare, outlineOf, shapeOf } from '../filter/shape.js';
import type { Page } from '../page/tree.js';
import type { PatternBaseline } from '../wrapper/baseline.js';
import { isDoubtful } from '../wrapper/doubts.js';
import { markedSnapshots } from '../wrapper/fingerprint.js';
import type { Learned } from '../wrapper/learned.js';
import { compileWrapper, type LearnedWrapper } from '../wrapper/match.js';
import { allPatterns, isGroup } from '../wrapper/patterns.js';
import { knownPart, MOST_KNOWN_VALUES } from './known-values.js';
import { holderOf, layoutOf, MOST_LANDMARKS, straysAmong } from './layout.js';
import { ENOUGH_VALUES } from './measures.js';
import { directionShown } from './paging.js';
import { fillOf, isList, isOnPage, labelOfMatch, meanVote, type Reading, readingsOf, roundedDown } from './readings.js';
import { templatesOf } from './templates.js';

function valuesBaseline(texts: readonly string[]): Partial<PatternBaseline> {
  if (!texts.length) return {};
  const outlines = distinct(texts.map(outlineOf));
  const isRegular =
    !outlines.includes(undefined) && outlines.length <= Math.min(ENOUGH_VALUES, texts.length / ENOUGH_VALUES);
  const unique = [...countBy(texts, knownPart)].flatMap(([text, times]) => (times === 1 ? text : []));
  return {
    shape: shapeOf(texts),
    outlines: isRegular ? (outlines as string[]) : undefined,
    known: unique.length ? [...spread(unique, MOST_KNOWN_VALUES)] : undefined,
  };
}

/** The one label that a snapshot gives all the values. One that differs among them, or holds a number, is data. */
function labelIn(reading: Reading): string | undefined {
  const labels = distinct(
    spread(
      reading.matches.filter(({ found }) => found.length),
      MOST_KNOWN_VALUES,
    ).map(labelOfMatch),
  );
  return labels.length === 1 && !digitShare(labels[0] ?? '') ? labels[0] : undefined;
}

/** Where the values stand, from the snapshots that have some. */
function placeBaseline(taught: readonly Reading[]): Partial<PatternBaseline> {
  const [one] = taught;
  if (!one) return {};
  const { pattern, found } = one;
  if (pattern.isRecord) {
    const isWhole =
      isList(one) && !pattern.definition.negatives && taught.every(({ found }) => !straysAmong(found).length);
    return { isWhole: isWhole || undefined };
  }
  const labels = distinct(taught.map(labelIn));
  const hasOwnValues = ({ found }: Reading): boolean =>
    found.length >= ENOUGH_VALUES && distinct(found.map(({ text }) => text)).length === found.length;
  return {
    isUnique: (!isOnPage(one) && taught.every(hasOwnValues)) || undefined,
    labels: labels.includes(undefined) ? undefined : (labels as string[]),
    turns: isOnPage(one) ? directionShown(pattern, at(found, 0).first) : undefined,
  };
}

/** `readings` holds one for each snapshot. Values are trusted only from `taught`: those with the pattern's own examples. */
function patternBaseline(readings: readonly Reading[], taught: readonly Reading[]): PatternBaseline {
  const found = taught.flatMap((reading) => reading.found);
  const filled = taught.filter((reading) => reading.filled);
  const listed = readings.filter(isList).flatMap((reading) => reading.found);
  const holders = distinct(distinct(listed.flatMap(({ first }) => first.parent ?? [])).map(holderOf));
  return {
    instances: found.length,
    fill: fillOf(readings),
    vote: roundedDown(Math.min(1, ...filled.map(meanVote))),
    ...valuesBaseline(found.flatMap((one) => (isDoubtful(one) ? [] : one.text || []))),
    ...placeBaseline(filled),
    holders: holders.length ? holders.slice(0, MOST_LANDMARKS) : undefined,
  };
}

/** Adds what the filters give on the snapshots that hold examples. A wrapper of rules alone goes by all its snapshots. */
export function withBaseline(wrapper: LearnedWrapper, snapshots: ReadonlyMap<string, Page>): Learned {
  const marked = markedSnapshots(wrapper.definition, [...snapshots.keys()]);
  const match = compileWrapper(wrapper);
  const read = [...snapshots]
    .filter(([name]) => !marked.length || marked.includes(name))
    .map(([name, page]) => ({ name, page, readings: readingsOf(match(page)) }));
  if (!read.length) return wrapper.learned;
  const layouts = read.map(({ name, page, readings }) => {
    const items = [...readings.values()].filter(isList).flatMap(({ found }) => found);
    return [name, layoutOf(page, items)];
  });
  const patterns = allPatterns(wrapper.definition).flatMap((pattern) => {
    const withExamples = markedSnapshots({ ...wrapper.definition, patterns: { own: pattern.definition } }, [
      ...snapshots.keys(),
    ]);
    const on = (names: readonly string[]): Reading[] =>
      read.flatMap(
        ({ name, readings }) => ((!names.length || names.includes(name)) && readings.get(pattern.path)) || [],
      );
    return isGroup(pattern) || !on([]).length ? [] : [[pattern.path, patternBaseline(on([]), on(withExamples))]];
  });
  return {
    ...wrapper.learned,
    baseline: {
      layouts: Object.fromEntries(layouts),
      patterns: Object.fromEntries(patterns),
      templates: templatesOf(read),
    },
  };
}
