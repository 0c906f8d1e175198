import { at, minBy } from '../../base/collections.js';
import { familyOf } from '../../filter/doubt/families.js';
import type { Rule } from '../../filter/filter.js';
import { COSTS, ERROR_COST } from './costs.js';
import type { Proposal } from './rules.js';

/** A rule that costs this much more than the best one would only add noise to the vote. */
const MOST_EXTRA_COST = 6;

/** What a rule pays, when voters are chosen, for each chosen one of its family, and for each test that repeats one. */
const OVERLAP_COSTS = { sameFamily: 1, sameTest: 2.5 };

/** A rule that only narrows another fails whenever that one does, so its vote would count that one twice. */
function narrows({ rule, tests }: Proposal, other: Proposal): boolean {
  const isAmong = ({ feature, value }: Proposal['tests'][number]): boolean =>
    tests.some((own) => own.feature === feature && own.value === value);
  return rule.path === other.rule.path && (other.tests.length ? other.tests.every(isAmong) : !tests.length);
}

function overlap(proposal: Proposal, chosen: readonly Proposal[]): number {
  if (chosen.some((other) => narrows(proposal, other))) return Number.POSITIVE_INFINITY;
  const family = familyOf(proposal.rule);
  const kin = chosen.filter(({ rule }) => familyOf(rule) === family);
  const repeated = chosen
    .flatMap(({ tests }) => tests)
    .filter((other) => proposal.tests.some(({ value }) => value === other.value));
  return kin.length * OVERLAP_COSTS.sameFamily + repeated.length * OVERLAP_COSTS.sameTest;
}

/** Chooses cheap rules that rest on different evidence, so that one change to the site fells few of them. */
export function chooseVoters(proposals: readonly Proposal[], seats: number): Rule[] {
  const widest = Math.max(...proposals.map(({ reach }) => reach));
  const priced = proposals.map((proposal) => ({
    ...proposal,
    cost: proposal.cost + ERROR_COST * (1 - proposal.reach / widest),
  }));
  // However good the best rule is, it needs others that can outvote it.
  const limit = Math.max(Math.min(...priced.map(({ cost }) => cost)), COSTS.looks) + MOST_EXTRA_COST;
  const worthy = priced.filter(({ cost }) => cost <= limit);
  // Two seats are kept: for the paper's rule, and for one that knows the instance by its own name and so can miss it.
  const chosen = (['paper', 'name'] as const)
    .flatMap(
      (seat) =>
        minBy(
          worthy.filter((proposal) => proposal.seat === seat),
          ({ cost }) => cost,
        ) ?? [],
    )
    .slice(0, seats);
  while (chosen.length < seats) {
    const next = minBy(worthy, (proposal) => proposal.cost + overlap(proposal, chosen));
    if (!next || next.cost + overlap(next, chosen) > limit + MOST_EXTRA_COST) break;
    chosen.push(next);
  }
  chosen.sort((a, b) => a.cost - b.cost);
  // A dearer rule counts for less, but not much less, since nearly flat weights abstain best.
  const weightOf = (cost: number): number => (COSTS.memory + at(chosen, 0).cost) / (COSTS.memory + cost);
  return chosen.map(({ rule, cost }) => ({ ...rule, weight: Math.ceil(weightOf(cost) * 100) / 100 }));
}
