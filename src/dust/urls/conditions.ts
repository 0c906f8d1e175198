import { countBy, distinct, getOrAdd, maxBy } from '../../base/collections.js';
import { type Address, type Part, partOf } from './address.js';
import { ANY, holdsId, kindOf } from './pattern.js';
import { OTHER_PARAMETERS, type Parts } from './rule.js';
import { type Tally, type Trial, tally } from './trials.js';

/** A condition that few addresses meet is a memory of those addresses, and says nothing of others. */
const RAREST_CONDITION = 0.03;
/** Pages of one directory share their coincidences, so a directory must be more common still. */
const RAREST_DIRECTORY = 0.2;
/** How likely it may be that some condition picks out only right skips by luck. */
const MOST_LUCK = 0.02;
/** How many of the best conditions are tried with a second one. */
const BEAM = 4;
const MOST_ABSENCES = 8;
/** A few values, each seen again and again, are a closed set such as a site's actions. */
const MOST_CHOICES = 4;
const EVIDENCE_FOR_A_CHOICE = 2;
/** A lost page weighs as much as this many needless fetches. */
const WRONG_SKIP_COST = 100;

export interface Narrowed {
  conditions: Parts;
  tally: Tally;
}

interface Subset extends Narrowed {
  trials: Trial[];
}

type Condition = [part: Part, pattern: string | null];

/** The conditions that an address meets and the context leaves open, the most general first. */
function conditionsOf(address: Address, context: Parts, absences: readonly Part[]): Condition[] {
  const conditions: Condition[] = [];
  const names = distinct(address.parameters.map(({ part }) => part)).filter((part) => !holdsId(part));
  for (const part of names) {
    const value = partOf(address, part) ?? '';
    const kind = kindOf(value);
    if (!(part in context)) conditions.push([part, ANY]);
    else if (context[part] !== ANY) continue;
    if (kind) conditions.push([part, kind]);
    if (!holdsId(value)) conditions.push([part, value]);
  }
  if (!('path' in context)) {
    const directory = /^\/[^/]+\//.exec(address.path)?.[0];
    if (!holdsId(address.path)) conditions.push(['path', address.path]);
    if (directory && !holdsId(directory)) conditions.push(['path', directory + ANY]);
  }
  for (const part of absences) if (!names.includes(part)) conditions.push([part, null]);
  return conditions;
}

function subsetsOf(parent: Subset, context: Parts, total: number): Subset[] {
  const narrowed = { ...context, ...parent.conditions };
  const names = countBy(
    parent.trials.flatMap(({ address }) => address.parameters),
    ({ part }) => part,
  );
  const absences = [...names.keys()]
    .filter((part) => !(part in narrowed) && !holdsId(part))
    .sort((a, b) => (names.get(b) ?? 0) - (names.get(a) ?? 0))
    .slice(0, MOST_ABSENCES);
  const subsets = new Map<string, { conditions: Parts; trials: Trial[] }>();
  for (const trial of parent.trials) {
    const conditions = conditionsOf(trial.address, narrowed, absences);
    if (trial.address.parameters.every(({ part }) => part in narrowed)) conditions.push([OTHER_PARAMETERS, null]);
    for (const [part, pattern] of conditions) {
      const start = (): Omit<Subset, 'tally'> => ({
        conditions: { ...parent.conditions, [part]: pattern },
        trials: [],
      });
      getOrAdd(subsets, `${part} ${pattern}`, start).trials.push(trial);
    }
  }
  const fewest = ({ path }: Parts): number => total * (path?.endsWith(ANY) ? RAREST_DIRECTORY : RAREST_CONDITION);
  return [...subsets.values()]
    .filter(({ conditions, trials }) => trials.length >= fewest(conditions) && trials.length < parent.trials.length)
    .map((subset) => ({ ...subset, tally: tally(subset.trials) }))
    .filter((subset) => subset.tally.saved > 0);
}

/** For a rule that is wrong in places: the one or two conditions under which it holds and saves the most. */
export function bestConditions(
  trials: Trial[],
  context: Parts,
  holds: (tally: Tally) => boolean,
): Narrowed | undefined {
  const whole: Subset = { conditions: {}, trials, tally: tally(trials) };
  const singles = subsetsOf(whole, context, trials.length);
  const promise = ({ tally: { saved, wrong } }: Subset): number => (saved * saved) / (saved + wrong);
  const pairs = singles
    .filter((subset) => subset.tally.wrong > 0 && !(OTHER_PARAMETERS in subset.conditions))
    .sort((a, b) => promise(b) - promise(a))
    .slice(0, BEAM)
    .flatMap((parent) => {
      const children = subsetsOf(parent, context, trials.length);
      return children.filter((child) => isNoLuck(child, parent, children.length));
    });
  const sound = [...singles, ...pairs].filter(
    (subset) => holds(subset.tally) && isNoLuck(subset, whole, singles.length),
  );
  return maxBy(sound, ({ tally: { saved, wrong } }) => saved - WRONG_SKIP_COST * wrong);
}

/** Where a rule is mostly right, some subset is all right by chance. It takes more evidence, the more were tried. */
function isNoLuck(subset: Subset, parent: Subset, tried: number): boolean {
  const { evidence, wrong } = parent.tally;
  const chanceOfRight = (evidence + 1) / (evidence + wrong + 2);
  return tried * chanceOfRight ** subset.tally.evidence <= MOST_LUCK;
}

/**
 * A rule that was only seen to hold on one path, or for a few values of a parameter such as `action`, may not hold
 * for the others, where it met no known address. It is confined to those that it was seen with.
 */
export function confinement(trials: readonly Trial[], { right, evidence }: Tally, context: Parts): Parts {
  const conditions: Parts = {};
  if (Object.keys(context).every((part) => part === 'scheme' || part === 'host')) return conditions;
  for (const part of ['path', ...(right[0]?.address.parameters.map(({ part }) => part) ?? [])]) {
    if (part in context || holdsId(part)) continue;
    const seen = new Set(right.map(({ address }) => partOf(address, part)));
    const values = [...seen].filter((value) => value !== undefined && !holdsId(value)).sort();
    if (
      values.length < seen.size ||
      seen.size > (part === 'path' ? 1 : MOST_CHOICES) ||
      seen.size * EVIDENCE_FOR_A_CHOICE > evidence
    )
      continue;
    if (trials.every(({ address }) => seen.has(partOf(address, part)))) continue;
    conditions[part] = values.length > 1 ? `{${values.join('|')}}` : values.join();
  }
  return conditions;
}
