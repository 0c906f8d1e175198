import { countBy, distinct, spread } from '../base/collections.js';
import { outlineOf, shapeOf } from '../filter/shape.js';
import type { Page } from '../page/tree.js';
import type { PatternBaseline } from '../wrapper/baseline.js';
import { isDoubtful } from '../wrapper/doubts.js';
import { markedSnapshots } from '../wrapper/fingerprint.js';
import type { Learned } from '../wrapper/learned.js';
import { compileWrapper, type LearnedWrapper } from '../wrapper/match.js';
import { allPatterns, isGroup } from '../wrapper/patterns.js';
import { knownPart } from './known-values.js';
import { holderOf, layoutOf } from './layout.js';
import { isList, meanVote, type Reading, readingsOf } from './readings.js';

const MOST_KNOWN_VALUES = 6;
const MOST_HOLDERS = 4;
const MOST_OUTLINES = 4;
/** Fewer values than this for each outline may share it by chance. */
const VALUES_FOR_AN_OUTLINE = 4;

const roundedDown = (share: number): number => Math.floor(share * 100) / 100;

function valuesBaseline(texts: readonly string[]): Partial<PatternBaseline> {
  if (!texts.length) return {};
  const outlines = distinct(texts.map(outlineOf));
  const isRegular =
    !outlines.includes(undefined) && outlines.length <= Math.min(MOST_OUTLINES, texts.length / VALUES_FOR_AN_OUTLINE);
  const unique = [...countBy(texts, knownPart)].flatMap(([text, times]) => (times === 1 ? text : []));
  return {
    shape: shapeOf(texts),
    outlines: isRegular ? (outlines as string[]) : undefined,
    known: unique.length ? [...spread(unique, MOST_KNOWN_VALUES)] : undefined,
  };
}

/**
 * `readings` holds one for each snapshot, and the lowest fill counts, so that a field may be absent wherever a snapshot
 * lacks it. Values are trusted only from `taught`: the snapshots that hold the pattern's own examples.
 */
function patternBaseline(readings: readonly Reading[], taught: readonly Reading[]): PatternBaseline {
  const found = taught.flatMap((reading) => reading.found);
  const listed = readings.filter(isList).flatMap((reading) => reading.found);
  const holders = distinct(distinct(listed.flatMap(({ first }) => first.parent ?? [])).map(holderOf));
  return {
    instances: found.length,
    fill: roundedDown(Math.min(...readings.map(({ filled, matches }) => filled / matches.length))),
    vote: roundedDown(Math.min(1, ...taught.filter(({ filled }) => filled).map(meanVote))),
    ...valuesBaseline(found.flatMap((one) => (isDoubtful(one) ? [] : one.text || []))),
    holders: holders.length ? holders.slice(0, MOST_HOLDERS) : undefined,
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
    baseline: { layouts: Object.fromEntries(layouts), patterns: Object.fromEntries(patterns) },
  };
}
