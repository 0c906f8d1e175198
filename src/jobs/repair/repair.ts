import { existsSync } from 'node:fs';
import { basename, join } from 'node:path';
import { createTwoFilesPatch, FILE_HEADERS_ONLY } from 'diff';
import { withoutCredentials } from '../../base/credentials.js';
import { normaliseLineEnds } from '../../base/line-ends.js';
import { type Problem, UsageError, WrapwrightError } from '../../base/problem.js';
import { commandLine } from '../../base/shell.js';
import type { Capture } from '../../browser/snapshot/capture.js';
import { readText } from '../../disk/files.js';
import { rewriteText } from '../../disk/rewrite-text.js';
import { shortSelector } from '../../learner/explain/selectors.js';
import { judgePage } from '../../monitor/judge.js';
import { USUAL_FILL } from '../../monitor/signals.js';
import { describeProblem, type Judgement } from '../../monitor/verdict.js';
import { parsePage } from '../../page/parse/parse.js';
import type { Confidence } from '../../repair/choose.js';
import { selectorOf } from '../../repair/rules.js';
import { isSure, type Proposal, propose } from '../../repair/search.js';
import { expectedFileOf, writeExpected } from '../../store/expected-data.js';
import { readSnapshotPages } from '../../store/marked-snapshots.js';
import { pathOf } from '../../store/page-files.js';
import { freeSnapshotName, nameFromAddress, saveSnapshot, snapshotHtml } from '../../store/snapshots.js';
import { SNAPSHOTS_FOLDER } from '../../store/wrapper-folder.js';
import { type Data, dataOf } from '../../wrapper/data.js';
import type { PatternDefinition } from '../../wrapper/format.js';
import { compileWrapper, instancesOf, type Match } from '../../wrapper/match.js';
import { captureRead } from '../check/capture.js';
import { writeFilters } from '../learn.js';
import { type LoadedWrapper, readerFor } from '../load-wrapper.js';
import { harmedBy, olderMatches, type Patient, type Trial, teach, withKeys } from './trials.js';

/** What became of a pattern that was broken or weak. */
export interface PatternRepair {
  pattern: string;
  /** `confirmed`: its values were right, and are added as examples so that its voters agree again. */
  outcome: 'repaired' | 'confirmed' | 'left';
  confidence: Confidence;
  reason: string;
  /** For a pattern that was left: how to mend it by hand. */
  next?: string;
}

/** A repair that has been worked out, and not written. */
export interface Repair {
  before: Judgement & { data: Data };
  after: Judgement & { data: Data };
  patterns: PatternRepair[];
  /** Of wrapper.yaml, in unified form. Empty if there is nothing to write. */
  diff: string;
  /** The page's name as a snapshot. */
  snapshot: string;
  /** Writes the snapshot, wrapper.yaml and filters.yaml. The warnings are of text that looks like a key. */
  write(): { files: string[]; warnings: Problem[] };
}

async function admit(wrapper: LoadedWrapper, input: string): Promise<Patient & { capture: Capture }> {
  const snapshots = readSnapshotPages(wrapper.folder);
  if (!snapshots.size) {
    throw new UsageError({
      code: 'no-snapshots',
      place: { file: wrapper.file },
      message: 'A repair compares the page with the snapshots, and there are none here.',
      next: 'Run it where the snapshots are.',
    });
  }
  const reader = readerFor(wrapper);
  const visit = await reader.visit(input).finally(() => reader.close());
  const { verdict, problems } = judgePage(wrapper, visit.page, compileWrapper(wrapper)(visit.page), visit);
  if (verdict !== 'changed' && verdict !== 'ok') {
    throw new WrapwrightError({
      code: verdict,
      place: { file: withoutCredentials(input) },
      message: `Nothing can be learned from this page. ${problems.map(describeProblem).join(' ')}`,
      next: 'Give a page that shows the data.',
    });
  }
  const capture = await captureRead(input, visit.page, wrapper);
  const page = parsePage(snapshotHtml(capture));
  const [known] = [...snapshots].find(([, { html }]) => html === page.html || html === visit.page.html) ?? [];
  const name =
    known ?? `${SNAPSHOTS_FOLDER}/${freeSnapshotName(wrapper.folder, nameFromAddress(page.url ?? pathOf(input)))}.html`;
  return { wrapper, snapshots, page: snapshots.get(name) ?? page, name, capture };
}

function adviceFor(proposal: Proposal, { wrapper, name }: Patient, isSaved: boolean): string {
  const { pattern, column } = proposal;
  const [guess] = column;
  const css = pattern.definition.rule && selectorOf(proposal);
  const place = guess && `The likeliest place is: ${css || shortSelector(guess.first)}`;
  const { folder } = wrapper;
  const snapshot = isSaved ? '' : `add the page with \`${commandLine('snapshot', folder, 'PAGE')}\`, then `;
  const step = pattern.definition.rule
    ? `Change its rule in ${wrapper.file}`
    : `To mark it, ${snapshot}put { page: ${name}, value: … } among the examples of ${pattern.isRecord ? 'its fields' : pattern.path}`;
  return [`${step} and run \`${commandLine('learn', folder)}\`.`, place].filter(Boolean).join(' ');
}

/** The new snapshot would teach `check` that a pattern which is still missing there is optional. */
function expectationsFor(
  left: readonly Proposal[],
  { wrapper }: Patient,
  trial: Trial,
  before: Judgement,
): Map<string, PatternDefinition> {
  const keys = new Map<string, PatternDefinition>();
  for (const { pattern } of left) {
    const [was = 0, is = 0] = [wrapper, trial].map(({ learned }) => learned.baseline?.patterns[pattern.path]?.fill);
    const wasMissed = before.problems.some((problem) => `${pattern.path}.`.startsWith(`${problem.pattern}.`));
    const isStated = pattern.definition.required !== undefined || pattern.definition.min !== undefined;
    if (wasMissed && !isStated && was >= USUAL_FILL && is < was)
      keys.set(pattern.path, was === 1 ? { required: true } : { min: 1 });
  }
  return keys;
}

function write(
  { wrapper, snapshots, name, capture }: Patient & { capture: Capture },
  trial: Trial,
  data: Data,
): ReturnType<Repair['write']> {
  const file = join(wrapper.folder, name);
  const { warnings } = snapshots.has(name)
    ? { warnings: [] }
    : saveSnapshot(wrapper.folder, capture, { name: basename(name) });
  rewriteText(wrapper.file, trial.text);
  const hasSpecs = [...snapshots.keys()].some((other) => existsSync(expectedFileOf(join(wrapper.folder, other))));
  const approved = hasSpecs && !existsSync(expectedFileOf(file)) ? [writeExpected(file, data)] : [];
  return {
    files: [...(snapshots.has(name) ? [] : [file]), ...approved, wrapper.file, writeFilters(wrapper, trial.learned)],
    warnings,
  };
}

function outcomeOf({ pattern, column }: Proposal, matches: readonly Match[]): 'confirmed' | 'repaired' {
  const found = instancesOf(matches, pattern.path);
  const isSame = found.length === column.length && found.every(({ text }, index) => text === column[index]?.text);
  return isSame ? 'confirmed' : 'repaired';
}

/** Works out how a wrapper can learn a changed page. It refuses a page that stands in place of the data. */
export async function planRepair(wrapper: LoadedWrapper, input: string): Promise<Repair> {
  const patient = await admit(wrapper, input);
  const { page, name } = patient;
  const matches = compileWrapper(wrapper)(page);
  const before = { ...judgePage(wrapper, page, matches), data: dataOf(matches, wrapper).data };
  const older = olderMatches(patient);
  const proposals = propose(wrapper, page, before, [...older.values()].flat());
  const { trial: taught, failures } = await teach(patient, proposals.filter(isSure), older);
  const left = proposals.filter((proposal) => !isSure(proposal) || failures.has(proposal));
  const patterns = proposals.map((proposal): PatternRepair => {
    const { pattern, confidence, reason } = proposal;
    if (!left.includes(proposal))
      return { pattern: pattern.path, outcome: outcomeOf(proposal, matches), confidence, reason };
    const next = adviceFor(proposal, patient, Boolean(taught) || patient.snapshots.has(name));
    return {
      pattern: pattern.path,
      outcome: 'left',
      confidence: 'low',
      reason: failures.get(proposal) ?? reason,
      next,
    };
  });
  if (!taught)
    return { before, after: before, patterns, diff: '', snapshot: name, write: () => ({ files: [], warnings: [] }) };

  const trial = withKeys(taught, wrapper.file, expectationsFor(left, patient, taught, before));
  const harmed = harmedBy(trial, patient, older);
  if (harmed.length) {
    throw new WrapwrightError({
      code: 'repair-breaks-snapshot',
      place: { file: wrapper.file },
      message: `The repair would change the data of ${harmed.join(', ')}, so it is refused.`,
      next: 'Mark the new page by hand, or retire the snapshots of a layout that is gone.',
    });
  }
  const repaired = compileWrapper(trial)(page);
  const after = { ...judgePage(trial, page, repaired), data: dataOf(repaired, trial).data };
  const diff = createTwoFilesPatch(
    wrapper.file,
    wrapper.file,
    normaliseLineEnds(readText(wrapper.file)),
    trial.text,
    undefined,
    undefined,
    { context: 2, headerOptions: FILE_HEADERS_ONLY },
  );
  return { before, after, patterns, diff, snapshot: name, write: () => write(patient, trial, after.data) };
}
