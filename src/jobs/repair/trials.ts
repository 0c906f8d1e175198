import { join } from 'node:path';
import { isDeepStrictEqual } from 'node:util';
import type { Tally } from '../../filter/tally.js';
import { judgePage } from '../../monitor/judge.js';
import type { Page } from '../../page/tree.js';
import { areSameValues } from '../../repair/cells.js';
import { corrections, type Edit, negativesFor, type Wording, wordingsOf } from '../../repair/examples.js';
import type { Proposal } from '../../repair/proposal.js';
import { readExpected } from '../../store/expected-data.js';
import { openWrapperFolder } from '../../store/wrapper-folder.js';
import { dataOf } from '../../wrapper/data.js';
import {
  addExample,
  nameOnlySnapshot,
  patternIn,
  removeExamplesOn,
  setPatternKeys,
  stringifyWrapper,
} from '../../wrapper/edit.js';
import type { PatternDefinition } from '../../wrapper/format.js';
import { allMatches, compileWrapper, instancesOf, type LearnedWrapper, type Match } from '../../wrapper/match.js';
import { type FolderLearning, learnFolder } from '../learn.js';
import type { LoadedWrapper } from '../load-wrapper.js';
import { changesBy } from '../snapshot/retire.js';

/** The examples that win back what a trial has lost may openCase something else, and the other way round. */
const MOST_CORRECTIONS = 2;

/** A wrapper, and a page that it may have to learn. */
export interface RepairCase {
  wrapper: LoadedWrapper;
  /** The snapshots that it has, by the names that examples use. */
  snapshots: ReadonlyMap<string, Page>;
  page: Page;
  /** The name that the page has, or would have, as a snapshot. */
  name: string;
  /** The snapshots that go, with their examples. They are not among `snapshots`. */
  retired: ReadonlyMap<string, Page>;
}

/** The wrapper as it would be with some edits. */
export interface Trial extends LearnedWrapper {
  /** Of wrapper.yaml. */
  text: string;
  learning: FolderLearning;
}

/** Examples that the learner has honoured, and the reason for each proposal that it could not. */
export interface Teaching {
  trial: Trial | undefined;
  failures: Map<Proposal, Failure>;
}

export interface Failure {
  reason: string;
  /** The older snapshots that stand in the way. */
  harmed?: string[];
  /** What may keep their data. */
  corrections?: Edit[];
  /** Rejects the records that are taken beside the proposed ones. */
  surplus?: Wording['negatives'];
}

const isFieldOf = (field: Proposal, record: Proposal): boolean =>
  field.pattern.path.startsWith(`${record.pattern.path}.`);

/** What the wrapper matches on each snapshot that it must go on reading as it does: the approved, and the healthy. */
export function olderMatches({ wrapper, snapshots, name: newest }: RepairCase): Map<string, Match[]> {
  const match = compileWrapper(wrapper);
  const older = new Map<string, Match[]>();
  for (const [name, page] of snapshots) {
    const matches = match(page);
    const expected = readExpected(join(wrapper.folder, name));
    const isMarked = name in wrapper.learned.learnedFrom.snapshots;
    const passes = expected
      ? isDeepStrictEqual(dataOf(matches, wrapper).data, expected)
      : judgePage(wrapper, page, matches).verdict !== 'changed';
    if (name !== newest && (isMarked || passes)) older.set(name, matches);
  }
  return older;
}

/** The older snapshots whose data a trial changes, each with the patterns at the top that it changes there. */
export function harmedBy(
  trial: Trial,
  { wrapper, snapshots }: RepairCase,
  older: ReadonlyMap<string, Match[]>,
): Map<string, string[]> {
  const kept = [...older].map(([name, matches]) => ({ name, matches, page: snapshots.get(name) as Page }));
  return changesBy(trial, wrapper, kept);
}

async function tryWordings(
  { wrapper, snapshots, retired, page, name }: RepairCase,
  wordings: readonly Edit[],
): Promise<Trial> {
  const document = wrapper.document.clone();
  const names = [...snapshots.keys(), ...retired.keys()];
  const [only, second] = names;
  if (only && !second && only !== name) nameOnlySnapshot(document, only);
  for (const gone of retired.keys()) removeExamplesOn(document, gone, names);
  for (const [path, { examples: entries = [], negatives = [], rule }] of wordings) {
    if (rule?.css) patternIn(document, path).setIn(['rule', 'css'], rule.css);
    for (const entry of entries) addExample(document, path, entry);
    for (const entry of negatives) addExample(document, path, entry, 'negatives');
  }
  const text = stringifyWrapper(document, wrapper.savedText);
  const edited = openWrapperFolder(wrapper.file, text);
  const learning = await learnFolder(edited, new Map([...snapshots, [name, page]]));
  return { text, definition: edited.definition, learned: learning.learned, learning };
}

/** Sets keys that have no bearing on the filters. */
export function withKeys(trial: Trial, file: string, keys: ReadonlyMap<string, PatternDefinition>): Trial {
  const { document } = openWrapperFolder(file, trial.text);
  for (const [path, own] of keys) setPatternKeys(document, path, own);
  const text = stringifyWrapper(document, trial.text);
  return { ...trial, text, definition: openWrapperFolder(file, text).definition };
}

function failuresOf(
  trial: Trial,
  repairCase: RepairCase,
  proposals: readonly Proposal[],
  older: ReadonlyMap<string, Match[]>,
): Map<Proposal, Failure> {
  const match = compileWrapper(trial);
  const now = match(repairCase.page);
  const reread = [...older].map(([name, before]) => ({
    name,
    before,
    after: match(repairCase.snapshots.get(name) as Page),
  }));
  const failures = new Map<Proposal, Failure>();
  for (const proposal of proposals) {
    const { pattern, column } = proposal;
    const { path } = pattern;
    const changed = reread
      .map(({ name, before, after }) => ({ name, before: instancesOf(before, path), after: instancesOf(after, path) }))
      .filter(({ before, after }) => !areSameValues(before, after));
    const harmed = changed.map(({ name }) => name);
    if (harmed.length)
      failures.set(proposal, {
        reason: `learning its new place would change its data on ${harmed.join(', ')}`,
        harmed,
        corrections: changed.flatMap(({ name, before, after }) => corrections(pattern, name, before, after)),
      });
    else if (!areSameValues(instancesOf(now, path), column))
      failures.set(proposal, {
        reason: 'its new place cannot be told from the nodes around it',
        surplus: pattern.isRecord ? negativesFor(pattern, repairCase.name, column, instancesOf(now, path)) : [],
      });
  }
  return failures;
}

/** Negatives for the candidates that a trial withholds on the older snapshots, where it would warn of them. */
function newDoubts(
  trial: Trial,
  { snapshots }: RepairCase,
  proposals: readonly Proposal[],
  older: ReadonlyMap<string, Match[]>,
): [Proposal, Edit[]][] {
  const match = compileWrapper(trial);
  const reread = [...older].map(([name, before]) => ({ name, before, after: match(snapshots.get(name) as Page) }));
  return proposals.flatMap((proposal): [Proposal, Edit[]][] => {
    const { pattern } = proposal;
    const withheld = (matches: readonly Match[]): Tally[] =>
      [...allMatches(matches)]
        .flatMap((one) => (one.pattern.path === pattern.path ? one.tallies : []))
        .filter(({ outcome }) => outcome === 'withheld');
    const negatives = reread.flatMap(({ name, before, after }) =>
      negativesFor(pattern, name, withheld(before), withheld(after)),
    );
    return negatives.length ? [[proposal, [[pattern.path, { negatives }]]]] : [];
  });
}

/**
 * Writes each proposal into wrapper.yaml and learns it, with more exact wordings until the page gives what was proposed
 * and the older snapshots give what they gave. A proposal that no wording achieves is given up.
 */
export async function teach(
  repairCase: RepairCase,
  proposals: readonly Proposal[],
  older: ReadonlyMap<string, Match[]>,
): Promise<Teaching> {
  const wordings = new Map(proposals.map((proposal) => [proposal, wordingsOf(proposal, repairCase.name)]));
  const corrected = new Map<Proposal, Edit[][]>();
  const narrowed = new Set<Proposal>();
  const givenUp = new Map<Proposal, Failure>();
  for (const [proposal, own] of wordings) {
    if (own.length) continue;
    givenUp.set(proposal, { reason: 'its rule cannot be widened to its new place' });
    for (const other of wordings.keys()) {
      if (!isFieldOf(other, proposal)) continue;
      givenUp.set(other, { reason: `it waits for the rule of ${proposal.pattern.path}` });
      wordings.delete(other);
    }
    wordings.delete(proposal);
  }
  while ([...wordings.keys()].some(({ pattern }) => !pattern.isRecord)) {
    const trial = await tryWordings(
      repairCase,
      [...wordings].flatMap(([proposal, [first = {}]]): Edit[] => [
        [proposal.pattern.path, first],
        ...(corrected.get(proposal) ?? []).flat(),
      ]),
    );
    const failures = failuresOf(trial, repairCase, [...wordings.keys()], older);
    if (!failures.size) {
      const doubts = newDoubts(trial, repairCase, [...wordings.keys()], older).filter(([one]) => !corrected.has(one));
      if (!doubts.length) return { trial, failures: givenUp };
      for (const [proposal, negatives] of doubts) corrected.set(proposal, [negatives]);
      continue;
    }
    // Fields that were taught to skip a foreign record would learn its values by heart.
    const [wide, { surplus: negatives } = {}] =
      [...failures].find(([one, { surplus }]) => surplus?.length && !narrowed.has(one)) ?? [];
    if (wide) {
      narrowed.add(wide);
      wordings.get(wide)?.unshift({ ...wordings.get(wide)?.[0], negatives });
      continue;
    }
    const hasFieldToRetry = (record: Proposal): boolean =>
      [...failures.keys()].some((other) => isFieldOf(other, record));
    for (const [proposal, failure] of failures) {
      const own = wordings.get(proposal);
      if (!own) continue;
      const earlier = corrected.get(proposal) ?? [];
      const isNew = !earlier.some((edits) => isDeepStrictEqual(edits, failure.corrections));
      if (failure.corrections && isNew && earlier.length < MOST_CORRECTIONS)
        corrected.set(proposal, [...earlier, failure.corrections]);
      else if (own.length > 1) own.shift();
      else if (!hasFieldToRetry(proposal)) {
        // A list is restored with every record, or not at all.
        for (const field of wordings.keys()) {
          if (!isFieldOf(field, proposal)) continue;
          wordings.delete(field);
          givenUp.set(field, { ...failure, reason: `it waits for ${proposal.pattern.path}` });
        }
        wordings.delete(proposal);
        givenUp.set(proposal, failure);
      }
    }
  }
  for (const proposal of wordings.keys()) givenUp.set(proposal, { reason: 'none of its fields could be learned' });
  return { trial: undefined, failures: givenUp };
}
