import { at, getOrAdd, maxBy } from '../base/collections.js';
import { perPage } from '../page/derived.js';
import { runsFrom, type Span } from '../page/span.js';
import { compileAssessment } from './doubt/assess.js';
import { isDenied } from './doubt/bounds.js';
import { LEAST_CHANCE } from './doubt/chance.js';
import { type Column, columnOf } from './doubt/column.js';
import type { Filter } from './filter.js';
import type { Target } from './instance.js';
import { compileNomination } from './nominate.js';
import { nestedPairs, poolVotes } from './pool.js';
import { firstPostLike } from './posts.js';
import { isTaken, type Outcome, type Tally, tallyOf } from './tally.js';

/** Gives a tally for every candidate that got a vote, in page order. `records` is the list that the scope is one of. */
export type Election = (scope: Span, records?: readonly Span[]) => Tally[];

const isOpen = ({ outcome }: Tally): boolean => outcome === 'taken' || outcome === 'withheld';

function outcomeOf({ chance, share, signs }: Tally, { many }: Target): Outcome {
  if (chance >= LEAST_CHANCE.taken) return 'taken';
  // What the bare vote would have taken is worth a word, unless the page itself says that it is something else.
  const isFavoured = share >= (many ? LEAST_CHANCE.sure : LEAST_CHANCE.taken);
  return chance >= LEAST_CHANCE.withheld || (isFavoured && !isDenied(signs)) ? 'withheld' : 'rejected';
}

function compileFilter(filter: Filter, target: Target): Election {
  const nominate = compileNomination(filter, target);
  const assess = compileAssessment(filter, target);
  const columnsOn = perPage(() => new Map<readonly Span[], Column>());
  const columnIn = (records: readonly Span[]): Column =>
    getOrAdd(columnsOn(at(records, 0).first.page), records, () => columnOf(records, nominate));
  return (scope, records = []) => {
    const tallies = nominate(scope).map((nominee) => tallyOf(nominee, nominee.text, nominee.voters, filter));
    if (!tallies.length) return tallies;
    const isUnanimous = tallies.length === 1 && at(tallies, 0).voters.length === filter.voters.length;
    if (!isUnanimous) poolVotes(tallies, filter, target);
    const standing = isUnanimous ? tallies : tallies.filter(isTaken);
    assess(standing, scope, () => (records.length > 1 ? columnIn(records) : undefined));
    for (const tally of tallies) {
      if (isTaken(tally)) tally.outcome = outcomeOf(tally, target);
      else tally.chance = 0;
    }
    return tallies;
  };
}

/** Between the places of one value, the one that got the votes itself comes first. */
function keepBest(tallies: readonly Tally[], scope: Span): void {
  const open = tallies.filter(isOpen);
  const likeliest = maxBy(open, ({ chance }) => chance);
  const places = open.filter((tally) => tally === likeliest || (tally.text !== '' && tally.text === likeliest?.text));
  const post = likeliest && !scope.first.parent ? firstPostLike(likeliest, tallies) : undefined;
  const best = post ?? maxBy(places, ({ voters }) => voters.length);
  if (best && likeliest)
    [best.chance, best.signs, best.outcome] = [likeliest.chance, likeliest.signs, likeliest.outcome];
  for (const tally of open) if (tally !== best) tally.outcome = 'outvoted';
}

/** A pattern is the union of its filters. Without `many`, the likeliest instance stands alone. */
export function compileFilters(filters: readonly Filter[], target: Target): Election {
  const elections = filters.map((filter) => compileFilter(filter, target));
  const hasRuns = filters.some(({ run }) => run);
  return (scope, records) => {
    const tallies =
      elections.length === 1
        ? at(elections, 0)(scope, records)
        : union(elections.map((elect) => elect(scope, records)));
    if (hasRuns) extendRuns(tallies.filter(isTaken));
    if (!target.many && tallies.length > 1) keepBest(tallies, scope);
    return tallies;
  };
}

function union(results: Tally[][]): Tally[] {
  const tallies = results.flat().sort((a, b) => a.first.order - b.first.order);
  for (const [outer, inner] of nestedPairs(tallies.filter(isOpen))) {
    // Two filters may cut different parts out of one text.
    const areRivals =
      outer.filter !== inner.filter && (outer.text.includes(inner.text) || inner.text.includes(outer.text));
    if (isOpen(outer) && isOpen(inner) && areRivals)
      (outer.chance >= inner.chance ? inner : outer).outcome = 'outvoted';
  }
  return tallies;
}

function extendRuns(tallies: readonly Tally[]): void {
  // A few voters for another layout may name the later nodes of a run, which would cut it short.
  const holders = new Set(tallies.flatMap(({ filter, first }) => (filter.run ? first.parent : [])));
  for (const tally of tallies)
    if (!tally.filter.run && tally.share < 1 / 2 && holders.has(tally.first.parent)) tally.outcome = 'outvoted';
  const taken = tallies.filter(isTaken);
  const runs = runsFrom(taken.map(({ first }) => first));
  for (const [index, tally] of taken.entries()) if (tally.filter.run) Object.assign(tally, runs[index]);
}
