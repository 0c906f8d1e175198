import { dirname } from 'node:path';
import { withoutCredentials } from '../../base/credentials.js';
import { WrapwrightError } from '../../base/problem.js';
import { commandLine } from '../../base/shell.js';
import { type Correction, correctionsOf } from '../../learner/propose/corrections.js';
import { exactPatternOf } from '../../learner/propose/examples.js';
import type { Proposal } from '../../learner/propose/proposal.js';
import type { ExampleList } from '../../wrapper/edit.js';
import type { ExampleDefinition, PatternDefinition } from '../../wrapper/format.js';
import { instancesOf } from '../../wrapper/match.js';
import { type Attempt, attempt, type Readings } from './attempt.js';
import type { Contents } from './wrapper-text.js';

/** A wrapper that gives less of the proposed list has learned something else. */
const LEAST_SHARE_OF_RECORDS = 0.6;

type Patterns = Record<string, PatternDefinition>;

/** The patterns with each one passed through `edit`. One that it drops, and a record without fields, is left out. */
function edited(
  patterns: Patterns,
  edit: (pattern: PatternDefinition, path: string) => PatternDefinition | undefined,
  above = '',
): Patterns {
  const entries = Object.entries(patterns).flatMap(([name, written]) => {
    const pattern = edit(written, above + name);
    if (!pattern?.patterns) return pattern ? [[name, pattern]] : [];
    const { patterns: own, ...keys } = pattern;
    const fields = edited(own, edit, `${above}${name}.`);
    return Object.keys(fields).length ? [[name, { ...keys, patterns: fields }]] : [];
  });
  return Object.fromEntries(entries);
}

function corrected(patterns: Patterns, corrections: readonly Correction[]): Patterns {
  const added = (path: string, list: ExampleList): ExampleDefinition[] =>
    corrections.filter((one) => one.path === path && one.list === list).map(({ example }) => example);
  return edited(patterns, ({ examples = [], negatives = [], ...keys }, path) => ({
    ...keys,
    examples: [...examples, ...added(path, 'examples')],
    negatives: [...negatives, ...added(path, 'negatives')],
  }));
}

/** The records that an attempt gives of a proposed list. */
const recordsOf = ({ learning, readings: [{ snapshot }] }: Attempt, { name }: Proposal): number =>
  instancesOf(learning.matches.get(snapshot) ?? [], name).length;

const isShort = (made: Attempt, proposal: Proposal): boolean =>
  Boolean(proposal.many && proposal.fields) &&
  recordsOf(made, proposal) < proposal.cells.flat().length * LEAST_SHARE_OF_RECORDS;

function listNotLearned(made: Attempt, list: Proposal): WrapwrightError {
  const address = withoutCredentials(made.readings[0].input);
  const pasting = commandLine('init', dirname(made.wrapper.file), address, '--example', `${list.name}.name=VALUE`);
  return new WrapwrightError({
    code: 'cannot-fit',
    place: { file: address },
    message: `The list has ${list.cells.flat().length} records, and the wrapper learned for it finds ${recordsOf(made, list)}. Nothing was written.`,
    next: `Take another list with --list N, or paste a value with: ${pasting}`,
  });
}

type Learn = (patterns: Patterns) => Promise<Trial>;

/** Patterns, what was learned from them, and where that differs from the proposals. */
interface Trial {
  patterns: Patterns;
  made: Attempt;
  corrections: Correction[];
}

const faultyIn = ({ made }: Trial): Set<string | undefined> =>
  new Set(made.learning.faults.map(({ pattern }) => pattern));
const wrongsIn = (trial: Trial): number =>
  faultyIn(trial).size + trial.corrections.filter(({ isWrong }) => isWrong).length;

/** Learns again with the examples that the first trial lacks. `exact` are its patterns with every example pointed at. */
async function withCorrections({ patterns, corrections }: Trial, exact: Patterns, learn: Learn): Promise<Trial> {
  let [base, trial] = [patterns, await learn(corrected(patterns, corrections))];
  // A value that stands twice on the page may have been taken in the wrong place.
  if (wrongsIn(trial)) {
    const pointed = await learn(corrected(exact, corrections));
    const gain = wrongsIn(trial) - wrongsIn(pointed);
    if (gain > 0 || (gain === 0 && faultyIn(trial).size)) [base, trial] = [exact, pointed];
  }
  // A field that cannot learn its further examples does without them, unless it then gives wrong values.
  const unlearned = faultyIn(trial);
  for (const { path, isWrong } of corrections) if (isWrong) unlearned.delete(path);
  const learnable = corrections.filter(({ path }) => !unlearned.has(path));
  return learnable.length < corrections.length ? learn(corrected(base, learnable)) : trial;
}

async function withoutFaulty(trial: Trial, learn: Learn): Promise<Trial> {
  const faulty = faultyIn(trial);
  if (!faulty.size) return trial;
  const fewer = edited(trial.patterns, (pattern, path) =>
    faulty.has(path) ? pattern.patterns && { ...pattern, negatives: undefined } : pattern,
  );
  return JSON.stringify(fewer) === JSON.stringify(trial.patterns) ? trial : withoutFaulty(await learn(fewer), learn);
}

/**
 * Learns proposed patterns, and again with further examples if the filters miss part of what was proposed. A pattern
 * whose examples cannot be learned is left out, since nobody asked for it. A wrapper that loses much of the list is
 * refused.
 */
export async function settle(
  file: string,
  readings: Readings,
  contents: Contents,
  proposals: readonly Proposal[] = [],
): Promise<Attempt> {
  const [{ page, snapshot }] = readings;
  const learn: Learn = async (patterns) => {
    const made = await attempt(file, readings, { ...contents, patterns });
    const matches = made.learning.matches.get(snapshot) ?? [];
    return { patterns, made, corrections: proposals.flatMap((one) => correctionsOf(one, matches, page, snapshot)) };
  };
  const lostBy = ({ made }: Trial): Proposal[] => proposals.filter((proposal) => isShort(made, proposal));
  let best = await learn(contents.patterns ?? {});
  if (best.corrections.length) {
    const exact = Object.fromEntries(proposals.map((one) => [one.name, exactPatternOf(one, snapshot)]));
    const second = await withCorrections(best, { ...best.patterns, ...exact }, learn);
    if (lostBy(second).length <= lostBy(best).length) best = second;
  }
  best = await withoutFaulty(best, learn);
  // Faults that remain are in the given examples, and say more.
  const [short] = faultyIn(best).size ? [] : lostBy(best);
  if (short) throw listNotLearned(best.made, short);
  return best.made;
}
