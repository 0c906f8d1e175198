import { dirname } from 'node:path';
import { withoutCredentials } from '../../base/credentials.js';
import { WrapwrightError } from '../../base/problem.js';
import { commandLine } from '../../base/shell.js';
import { type Correction, correctionsOf } from '../../learner/propose/corrections.js';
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

/**
 * Learns proposed patterns, and once more with further examples if the filters miss part of what was proposed. A
 * pattern whose examples cannot be learned is left out, since nobody asked for it. A wrapper that loses much of the list
 * is refused.
 */
export async function settle(
  file: string,
  readings: Readings,
  contents: Contents,
  proposals: readonly Proposal[] = [],
): Promise<Attempt> {
  const [{ page, snapshot }] = readings;
  let { patterns = {} } = contents;
  const learn = (own: Patterns): Promise<Attempt> => attempt(file, readings, { ...contents, patterns: own });
  let best = await learn(patterns);
  const matches = best.learning.matches.get(snapshot) ?? [];
  const corrections = proposals.flatMap((proposal) => correctionsOf(proposal, matches, page, snapshot));
  if (corrections.length) {
    const more = corrected(patterns, corrections);
    const second = await learn(more);
    const losses = (one: Attempt): number => proposals.filter((proposal) => isShort(one, proposal)).length;
    if ((losses(second) - losses(best) || second.learning.faults.length - best.learning.faults.length) <= 0)
      [best, patterns] = [second, more];
  }
  while (best.learning.faults.length) {
    const faulty = new Set(best.learning.faults.map(({ pattern }) => pattern));
    const fewer = edited(patterns, (pattern, path) =>
      faulty.has(path) ? pattern.patterns && { ...pattern, negatives: undefined } : pattern,
    );
    if (JSON.stringify(fewer) === JSON.stringify(patterns)) break;
    [best, patterns] = [await learn(fewer), fewer];
  }
  // Faults that remain are in the given examples, and say more.
  const short = best.learning.faults.length ? undefined : proposals.find((proposal) => isShort(best, proposal));
  if (short) throw listNotLearned(best, short);
  return best;
}
