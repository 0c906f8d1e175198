import type { Filter } from '../filter/filter.js';
import { isTaken, type Tally, tallyOf } from '../filter/tally.js';
import { compileFilters, type Election } from '../filter/vote.js';
import { namesJson } from '../page/json/nodes.js';
import { type Span, spanOf } from '../page/span.js';
import type { Page } from '../page/tree.js';
import type { WrapperDefinition } from './format.js';
import { orInJson } from './in-json.js';
import type { Learned } from './learned.js';
import { allPatterns, isGroup, isInferred, type Pattern, patternTree } from './patterns.js';
import { compilePinned } from './pinned.js';
import { withoutNoise } from './without-noise.js';

/** All that extraction needs: the two YAML files, as plain data. */
export interface LearnedWrapper {
  definition: WrapperDefinition;
  learned: Learned;
}

/** What one pattern found in one parent instance. */
export interface Match {
  pattern: Pattern;
  scope: Span;
  /** Every candidate that got a vote, taken or not. */
  tallies: Tally[];
  found: Found[];
}

/** A candidate that was taken, with its `chance` of being right. */
export interface Found extends Tally {
  children: Match[];
}

const NO_MATCHES: Match[] = [];

const pinsJson = ({ definition: { rule } }: Pattern): boolean => namesJson(rule?.css ?? rule?.xpath ?? '');

export function readsJson({ definition, learned }: LearnedWrapper): boolean {
  const filters = Object.values(learned.patterns).flatMap((pattern) => pattern.filters);
  return filters.some(({ json }) => json) || allPatterns(definition).some(pinsJson);
}

/** How a pattern finds its instances: by its rule, by its filters, or not at all if it only groups its fields. */
export function compilePattern(pattern: Pattern, filters: readonly Filter[]): Election {
  if (pattern.definition.rule) {
    const pinned = compilePinned(pattern);
    return pinsJson(pattern) ? orInJson(pinned, pinned) : pinned;
  }
  const [seen, inJson] = [filters.filter(({ json }) => !json), filters.filter(({ json }) => json)];
  if (inJson.length) return orInJson(compileFilters(seen, pattern), compileFilters(inJson, pattern));
  if (!isGroup(pattern)) return compileFilters(filters, pattern);
  return (scope) => [tallyOf(scope)];
}

function compileLevel(
  patterns: readonly Pattern[],
  learned: Learned,
): (scope: Span, records?: readonly Span[]) => Match[] {
  const matchers = patterns.map((pattern) => {
    const elect = compilePattern(pattern, learned.patterns[pattern.path]?.filters ?? []);
    const matchChildren = compileLevel(pattern.children, learned);
    // An inferred record exists for its fields, so one without any is a header or a spacer.
    const needsField = isInferred(pattern) && pattern.many;
    return (scope: Span, records?: readonly Span[]): Match => {
      const tallies = elect(scope, records);
      const taken = tallies.filter(isTaken);
      const found: Found[] = [];
      for (const tally of taken) {
        const children = pattern.isRecord ? matchChildren(tally, taken) : NO_MATCHES;
        if (!needsField || children.some(hasValue)) found.push(Object.assign(tally, { children }));
      }
      return { pattern, scope, tallies, found };
    };
  });
  return (scope, records) => matchers.map((match) => match(scope, records));
}

export function hasValue({ pattern, found }: Match): boolean {
  return isGroup(pattern) ? found.some(({ children }) => children.some(hasValue)) : found.length > 0;
}

/**
 * Compiles once; the result runs the hierarchy on a page. With `clean: true` the nodes that it gives are those of a twin
 * page, and have the same `order` as the given page's.
 */
export function compileWrapper({ definition, learned }: LearnedWrapper): (page: Page) => Match[] {
  const matchTop = compileLevel(patternTree(definition), learned);
  return (page) => matchTop(spanOf((definition.clean ? withoutNoise(page) : page).root));
}

/** Every match at any depth, each before those inside it. */
export function* allMatches(matches: readonly Match[]): Generator<Match> {
  for (const match of matches) {
    yield match;
    for (const { children } of match.found) yield* allMatches(children);
  }
}

/** The instances of one pattern, in page order. */
export function instancesOf(matches: readonly Match[], path: string): Found[] {
  return [...allMatches(matches)].flatMap(({ pattern, found }) => (pattern.path === path ? found : []));
}
