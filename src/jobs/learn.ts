import { join } from 'node:path';
import { sum } from '../base/collections.js';
import { type Problem, WrapwrightError } from '../base/problem.js';
import { writeAtomically } from '../disk/files.js';
import { refuseAfterFailures } from '../disk/replace.js';
import { withDoubts } from '../learner/explain/doubts.js';
import { type Learning, learnWrapper } from '../learner/learn.js';
import type { Snapshots } from '../learner/marks/locate.js';
import type { Fault } from '../learner/marks/marks.js';
import { withBaseline } from '../monitor/baseline.js';
import type { Page } from '../page/tree.js';
import { resolveSnapshots } from '../store/marked-snapshots.js';
import { checkRules, FILTERS_FILE, type WrapperFolder } from '../store/wrapper-folder.js';
import { type Learned, stringifyLearned } from '../wrapper/learned.js';
import { compileWrapper, type Match } from '../wrapper/match.js';
import { allPatterns } from '../wrapper/patterns.js';
import { answersUsed } from './json-sources.js';

export interface FolderLearning extends Learning {
  snapshots: Snapshots;
  /** What the filters find on each snapshot, by its name. */
  matches: Map<string, Match[]>;
  /** The faults, each at its place in wrapper.yaml. */
  problems: Problem[];
}

export function problemsOf(wrapper: WrapperFolder, faults: readonly Fault[]): Problem[] {
  return faults.map(({ code, pattern, keyPath, message, next }) => ({
    code,
    place: wrapper.placeOf(keyPath),
    message: `${pattern}: ${message}`,
    next,
  }));
}

/** Learns in memory, from the folder's snapshots or from the given ones. */
export async function learnFolder(wrapper: WrapperFolder, pages?: ReadonlyMap<string, Page>): Promise<FolderLearning> {
  checkRules(wrapper);
  const snapshots = await resolveSnapshots(wrapper, pages);
  const learning = learnWrapper(wrapper.definition, snapshots);
  const { definition } = wrapper;
  const answers = answersUsed({ definition, learned: learning.learned }, snapshots.pages.values());
  const taught = { definition, learned: { ...learning.learned, ...(answers && { answers }) } };
  const match = compileWrapper(taught);
  const matches = new Map([...snapshots.pages].map(([name, page]) => [name, match(page)]));
  const learned = withDoubts(withBaseline(taught, snapshots.pages), [...matches.values()].flat(), learning.faults);
  return { ...learning, learned, matches, snapshots, problems: problemsOf(wrapper, learning.faults) };
}

export function writeFilters({ folder }: WrapperFolder, learned: Learned): string {
  const file = join(folder, FILTERS_FILE);
  writeAtomically(file, stringifyLearned(learned));
  return file;
}

/** Where most examples fail, as when the snapshots are missing, the earlier filters may be the only good ones. */
export function saveLearning(wrapper: WrapperFolder, { learned, problems }: FolderLearning): string {
  const examples = sum(allPatterns(wrapper.definition).map(({ definition }) => definition.examples?.length ?? 0));
  try {
    refuseAfterFailures(join(wrapper.folder, FILTERS_FILE), problems.length, examples, 'example');
  } catch (error) {
    throw error instanceof WrapwrightError ? new WrapwrightError([...problems, ...error.problems]) : error;
  }
  return writeFilters(wrapper, learned);
}
