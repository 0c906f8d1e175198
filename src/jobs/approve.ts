import { at, groupBy } from '../base/collections.js';
import type { Problem } from '../base/problem.js';
import { commandLine } from '../base/shell.js';
import { describeProblem } from '../monitor/verdict.js';
import { writeExpected } from '../store/expected-data.js';
import type { WrapperFolder } from '../store/wrapper-folder.js';
import { type Data, dataOf } from '../wrapper/data.js';
import { allPatterns } from '../wrapper/patterns.js';
import type { FolderLearning } from './learn.js';

type Findings = Pick<FolderLearning, 'learned' | 'matches'>;

const TO_SETTLE = {
  'record-too-large': 'Move the fields that repeat into a pattern of their own with "many: true", inside this one.',
  'same-place': 'Add an example where the two differ, or point at each with "select".',
  value: 'Add it to "examples" if it is right, or else to "negatives".',
};

/** Those of whole patterns, and the first of each kind among a pattern's values. Unfit examples are faults already. */
export function doubtsOf(wrapper: WrapperFolder, { learned, matches }: Findings): Problem[] {
  const { definition } = wrapper;
  const warnings = [...matches].flatMap(([name, own]) =>
    dataOf(own, { definition, learned }).warnings.map((warning) => ({ ...warning, name })),
  );
  return allPatterns(definition).flatMap(({ path, keyPath }) => {
    const ofPattern = (learned.patterns[path]?.doubts ?? []).flatMap(({ code, message }) =>
      code === 'example-unfit' ? [] : { code, message: `${path}: ${message}`, next: TO_SETTLE[code] },
    );
    const kinds = groupBy(
      warnings.filter(({ pattern }) => pattern === path),
      ({ code }) => code,
    );
    const ofValues = [...kinds].map(([code, own]) => {
      const first = at(own, 0);
      const message = matches.size > 1 ? `On ${first.name}, ${describeProblem(first)}` : describeProblem(first);
      return { code, message, next: first.candidate === undefined ? undefined : TO_SETTLE.value };
    });
    return [...ofPattern, ...ofValues].map((problem) => ({ ...problem, place: wrapper.placeOf(keyPath) }));
  });
}

export function notApproved(folder: string): Problem {
  return {
    code: 'not-approved',
    message: 'The data may be wrong, so it was not stored as the expected data.',
    next: `Fix the examples and run: ${commandLine('learn', folder)}\nThen approve the data with: npx playwright test --update-snapshots`,
  };
}

/** Stores each snapshot file's data as its expected data. In doubt it stores none, and the warnings say why. */
export function approve(
  wrapper: WrapperFolder,
  findings: Findings,
  data: ReadonlyMap<string, Data>,
): { files: string[]; warnings: Problem[] } {
  const doubts = doubtsOf(wrapper, findings);
  if (doubts.length) return { files: [], warnings: data.size ? [...doubts, notApproved(wrapper.folder)] : doubts };
  return { files: [...data].map(([snapshot, own]) => writeExpected(snapshot, own)), warnings: [] };
}
