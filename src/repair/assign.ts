import { at, getOrAdd, groupBy, maxBy, sum } from '../base/collections.js';
import { ROLES, type Role, type Sign, type Signs } from './signs.js';
import { COLUMN_WEIGHTS } from './weights.js';

// Matches all the old columns at once. Each chooses among the new ones and "gone" by a conditional logit, and what the
// others choose is evidence in the next round, as in belief propagation for a matching.

const ROUNDS = 3;
/** The odds of a claim are cut off at this power of e. */
const STRONGEST_CLAIM = 8;
/** In log-odds: how much better two columns must fit as they are than exchanged. */
const LEAST_LEAD = 0.5;

/** A new column that an old one may have become. */
export interface Option {
  /** The same for columns that give the same values. */
  values: number;
  /** Of a list of values: the `values` of the other columns that lie wholly in it. */
  holds?: readonly number[];
  /** Where it stands in its scope. */
  position: number;
  signs: Signs;
  chance: number;
}

/** An old column with its options. The chance that is left over is that it is gone. */
export interface Contest<T extends Option = Option> {
  role: Role;
  isDecoy: boolean;
  values: number;
  position: number;
  options: T[];
}

export const effectOf = (sign: Sign | 'base', strength: number, role: Role): number =>
  (COLUMN_WEIGHTS[sign]?.[ROLES.indexOf(role)] ?? 0) * strength;

export function logOddsOf(signs: Signs, role: Role): number {
  let logOdds = effectOf('base', 1, role);
  for (const sign in signs) logOdds += effectOf(sign as Sign, signs[sign as Sign] ?? 0, role);
  return logOdds;
}

/** The chance of each choice, beside the choice of none, which has the log-odds 0. */
export function chancesOf(logOdds: readonly number[]): number[] {
  const total = 1 + sum(logOdds.map(Math.exp));
  return logOdds.map((own) => Math.exp(own) / total);
}

export const expected = ({ options }: Contest, measure: (option: Option) => number): number =>
  sum(options.map((option) => option.chance * measure(option)));

/** The signs that depend on the other columns. */
const JOINT_SIGNS = ['claimed', 'unknown', 'inOrder', 'outOfOrder', 'reversed'] as const;

/** Whether the old values and its own are dates, prices or numbers. */
export const isTyped = ({ signs }: Pick<Option, 'signs'>): boolean => (signs.sameType ?? 0) > 1 / 2;

/** For each set of values: the odds that each old column would take it, if no other wanted it. */
function claimsOf(contests: readonly Contest[]): Map<number, [Contest, odds: number][]> {
  const claims = new Map<number, [Contest, number][]>();
  for (const contest of contests) {
    for (const [values, options] of groupBy(contest.options, (option) => option.values)) {
      const chance = sum(options.map((option) => option.chance));
      const opposition = effectOf('claimed', at(options, 0).signs.claimed ?? 0, contest.role);
      const odds = chance / Math.max(1 - chance, Number.EPSILON) / Math.exp(opposition);
      getOrAdd(claims, values, () => []).push([contest, odds]);
    }
  }
  return claims;
}

function addJointSigns(contests: readonly Contest[]): void {
  const claims = claimsOf(contests);
  const fields = contests.filter(({ isDecoy }) => !isDecoy).sort((a, b) => a.position - b.position);
  const known = new Map(fields.map((field) => [field, expected(field, ({ signs }) => signs.onlyKnown ?? 0)]));
  for (const contest of contests) {
    // Two fields that gave the same values may go on doing so.
    const isRival = (other: Contest): boolean => other.values !== contest.values;
    const place = fields.indexOf(contest);
    const beside = place < 0 ? [] : [fields[place - 1] ?? [], fields[place + 1] ?? []].flat().filter(isRival);
    const knownElsewhere =
      maxBy(
        fields.filter(isRival).map((other) => known.get(other) ?? 0),
        Number,
      ) ?? 0;
    // Order speaks only as far as the known values do not.
    const say = (1 - Math.max(0, ...contest.options.map(({ signs }) => signs.known ?? 0))) / 2;
    const ofItsType = new Set(contest.options.filter(isTyped).map(({ values }) => values));
    for (const { values, holds = [], position, signs } of contest.options) {
      let [claimed, inOrder, outOfOrder, reversed] = [0, 0, 0, 0];
      for (const own of [values, ...holds])
        for (const [other, odds] of claims.get(own) ?? []) if (isRival(other)) claimed += odds;
      for (const other of beside) {
        for (const theirs of other.options) {
          const agreement = (position - theirs.position) * (contest.position - other.position);
          if (agreement > 0) inOrder += theirs.chance;
          else if (agreement < 0) outOfOrder += theirs.chance;
          if (agreement < 0 && ofItsType.has(values) && ofItsType.has(theirs.values)) reversed += theirs.chance;
        }
      }
      signs.claimed = Math.min(1, Math.log1p(claimed) / STRONGEST_CLAIM);
      // Prices, counts and dates change while the rest stays.
      signs.unknown = Math.max(
        0,
        knownElsewhere - Math.max(signs.onlyKnown ?? 0, signs.reworded ?? 0, signs.sameType ?? 0),
      );
      signs.inOrder = inOrder * say;
      signs.outOfOrder = outOfOrder * say;
      signs.reversed = reversed * say;
    }
  }
}

/** The log-odds of the best option with these values, by what it is and not by where it stands. */
function fitOf({ options, role }: Contest, values: number): number {
  const alone = Object.fromEntries(JOINT_SIGNS.map((sign) => [sign, 0]));
  const own = options.filter((option) => option.values === values);
  return Math.max(...own.map(({ signs }) => logOddsOf({ ...signs, ...alone }, role)));
}

/**
 * Whether two columns of words would fit as well the other way round. A new layout keeps the order of two dates or
 * prices, which has a meaning, but may put the job title before the employer.
 */
export function restsOnOrder(contest: Contest, contests: readonly Contest[]): boolean {
  const likeliest = ({ options }: Contest): Option | undefined => maxBy(options, ({ chance }) => chance);
  const own = likeliest(contest);
  if (!own || contest.role !== 'field' || isTyped(own)) return false;
  return contests.some((other) => {
    const theirs = likeliest(other);
    if (!theirs || theirs.values === own.values || other.values === contest.values) return false;
    const exchanged = fitOf(contest, theirs.values) + fitOf(other, own.values);
    return (
      Number.isFinite(exchanged) &&
      fitOf(other, theirs.values) > 0 &&
      fitOf(contest, own.values) + fitOf(other, theirs.values) - exchanged < LEAST_LEAD
    );
  });
}

/** Sets each option's chance, and the signs that depend on the other columns. */
export function assign(contests: readonly Contest[]): void {
  const alone = contests.map(({ options, role }) => options.map(({ signs }) => logOddsOf(signs, role)));
  for (let round = 0; round < ROUNDS; round++) {
    if (round) addJointSigns(contests);
    for (const [place, { options, role }] of contests.entries()) {
      const joint = ({ signs }: Option): number =>
        sum(JOINT_SIGNS.map((sign) => effectOf(sign, signs[sign] ?? 0, role)));
      const chances = chancesOf(options.map((option, index) => at(at(alone, place), index) + joint(option)));
      for (const [index, option] of options.entries()) option.chance = at(chances, index);
    }
  }
}
