import { countBy, maxBy, mean } from '../base/collections.js';
import { admissionOf, readSpan } from '../filter/candidates.js';
import type { Cut } from '../filter/cut.js';
import type { Filter } from '../filter/filter.js';
import { occurrencesOf } from '../filter/search/text-index.js';
import { fitsShape, type Shape, shapeOf } from '../filter/shape.js';
import { isTaken } from '../filter/tally.js';
import type { Span } from '../page/span.js';
import type { Page, PageNode } from '../page/tree.js';
import { compilePattern } from '../wrapper/match.js';
import { compileLikeness, fixtureTest, kinshipOf, type Likeness, type Memory, scoreOf } from './column-score.js';
import { type Cell, type Column, columnsIn } from './columns.js';
import { neighbourTest } from './neighbours.js';
import { sampleOf } from './traits.js';

const MOST_OLD_CUTS = 2;
const MOST_CANDIDATES = 60;
const MOST_WIDENED = 4;
/** How much less like the old values the rest of a list may be than its best part. */
const KINSHIP_LEEWAY = 0.8;
const LEAST_FITTING = 0.8;
/** Scores this close tell two columns no further apart than chance does. */
const SCORE_NOISE = 0.1;
/** From this likeness, a column is the old list itself. */
const WHOLLY_KNOWN = 0.72;
/** A bullet or a label, as in `• ` and `Price: `. */
const ORNAMENT = /^(?:[^\p{L}\p{N}\p{Sc}]{1,3}|[\p{L} ]{2,24}: ?)$/u;

/** A place that a pattern may have moved to. */
export interface Candidate {
  column: Column;
  likeness: Likeness;
  score: number;
  /** Its place stood on the snapshots too, and held something else. */
  isNeighbour(): boolean;
}

/** The cut for an ornament that now stands before the old values. */
function ornamentCut({ pattern, cells }: Memory, page: Page): Cut[] {
  const ornaments = (pattern.attribute ? [] : sampleOf(cells)).flatMap(({ text }) => {
    const [place] = occurrencesOf(page, text);
    const shown = place ? readSpan(place.span, pattern) : '';
    const before = shown.endsWith(text) ? shown.slice(0, -text.length) : '';
    return ORNAMENT.test(before) ? [before.trim()] : [];
  });
  const [ornament] = maxBy(countBy(ornaments, String), ([, times]) => times) ?? [];
  return ornament ? [{ cut: `^${ornament.replace(/[\\^$.*+?()[\]{}|/]/g, '\\$&')}(.+)` }] : [];
}

function cutsFor(memory: Memory, filters: readonly Filter[], page: Page): Cut[] {
  const { match } = memory.pattern.definition;
  if (match !== undefined) return [{ cut: match }];
  const used = filters.flatMap(({ voters }) => voters.filter((voter) => 'path' in voter && (voter.cut ?? voter.split)));
  const different = new Map(used.map(({ cut, split }) => [`${cut} ${split}`, { cut, split }]));
  return [{}, ...[...different.values()].slice(0, MOST_OLD_CUTS), ...ornamentCut(memory, page)];
}

/** A part of a list may be more like the old list than the whole is. If the rest is of its kind, the whole takes its place. */
function widened(
  part: Candidate,
  all: readonly Candidate[],
  likenessOf: (column: Column) => Likeness,
  shape: Shape,
  isField: boolean,
): Candidate {
  const shareFitting = (cells: Column): number => mean(cells.map(({ text }) => Number(fitsShape(text, shape))));
  const own = new Map(part.column.map(({ first, text }) => [first, text]));
  const leeway = part.likeness.known < WHOLLY_KNOWN ? KINSHIP_LEEWAY : 0;
  const wholes = all.filter(({ column, score }) => {
    const rest = column.length > part.column.length ? column.filter(({ first, text }) => own.get(first) !== text) : [];
    const holdsPart = rest.length > 0 && rest.length === column.length - part.column.length;
    // A few values say little of their kind. A list may end in something else, but one more record has the field too.
    const fillsRecords = isField && score >= part.score - SCORE_NOISE;
    return (
      holdsPart &&
      shareFitting(rest) >= shareFitting(part.column) * LEAST_FITTING &&
      (fillsRecords || kinshipOf(likenessOf(rest)) >= kinshipOf(part.likeness) - leeway)
    );
  });
  return { ...part, column: maxBy(wholes, ({ column }) => column.length)?.column ?? part.column };
}

/** The places in the scopes that are most like what the pattern was, the best first. */
export function rankCandidates(
  memory: Memory,
  scopes: readonly Span[],
  filters: readonly Filter[],
  trustsVoters: boolean,
): Candidate[] {
  const { pattern } = memory;
  const page = scopes[0]?.first.page;
  if (!page || !memory.cells.length) return [];
  const elect = compilePattern(pattern, filters);
  const tallies = trustsVoters ? scopes.flatMap((scope) => elect(scope).map((tally) => ({ ...tally, scope }))) : [];
  const votes = new Map<PageNode, number>(tallies.map(({ first, share }) => [first, share]));
  const likenessOf = compileLikeness(memory, scopes.length, ({ first }: Cell) => votes.get(first) ?? 0);
  const isFixture = fixtureTest(memory);
  const isNeighbour = neighbourTest(memory.cells);
  const withoutHeader = (column: Column): Column => {
    const [first, second] = column;
    const hasHeader = first && second && isFixture(first) && !isFixture(second);
    return hasHeader ? column.filter(({ text }) => text !== first.text) : column;
  };
  const shape = shapeOf(memory.cells.map(({ text }) => text));
  const old = memory.cells.map(({ first }) => first);
  // A value may have become hidden, but an old price or a total is as wrong on the new page as on the old.
  const admits = { ...admissionOf(old, pattern), hidden: true };
  const ranked = [
    tallies.filter(isTaken),
    ...columnsIn(scopes, { pattern, admits, cuts: cutsFor(memory, filters, page) }),
  ]
    .map(withoutHeader)
    .filter(({ length }) => length)
    .map((column) => {
      const likeness = likenessOf(column);
      return { column, likeness, score: scoreOf(likeness), isNeighbour: () => isNeighbour(column) };
    })
    .sort((a, b) => b.score - a.score);
  return ranked
    .slice(0, MOST_CANDIDATES)
    .flatMap((candidate, rank) =>
      rank < MOST_WIDENED ? [widened(candidate, ranked, likenessOf, shape, !pattern.many), candidate] : candidate,
    );
}
