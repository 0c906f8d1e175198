import { existsSync } from 'node:fs';
import { basename, join } from 'node:path';
import { createTwoFilesPatch, FILE_HEADERS_ONLY } from 'diff';
import { withoutCredentials } from '../../base/credentials.js';
import { normaliseLineEnds } from '../../base/line-ends.js';
import { type Problem, UsageError, WrapwrightError } from '../../base/problem.js';
import type { Capture } from '../../browser/snapshot/capture.js';
import { refuseIfEdited, rewriteText } from '../../disk/rewrite-text.js';
import { judgePage } from '../../monitor/judge.js';
import { USUAL_FILL } from '../../monitor/signals.js';
import { describeProblem, type Judgement } from '../../monitor/verdict.js';
import { parsePage } from '../../page/parse/parse.js';
import { areSameValues } from '../../repair/cells.js';
import { type Confidence, confidenceOf, isSure, LEAST_CHANCE, type Proposal } from '../../repair/proposal.js';
import { propose } from '../../repair/search.js';
import { disturbedFields } from '../../repair/sound-fields.js';
import { expectedFileOf, refuseLinkedSnapshot } from '../../store/expected-data.js';
import { readSnapshotPages } from '../../store/marked-snapshots.js';
import { pathOf } from '../../store/page-files.js';
import { findSnapshot } from '../../store/snapshot-lookup.js';
import { freeSnapshotName, nameFromAddress, saveSnapshot, snapshotHtml } from '../../store/snapshots.js';
import { openWrapperFolder, SNAPSHOTS_FOLDER } from '../../store/wrapper-folder.js';
import { type Data, dataOf } from '../../wrapper/data.js';
import type { PatternDefinition } from '../../wrapper/format.js';
import { compileWrapper, instancesOf, type Match } from '../../wrapper/match.js';
import { approve, notApproved } from '../approve.js';
import { captureRead } from '../check/capture.js';
import { writeFilters } from '../learn.js';
import { type LoadedWrapper, readerFor } from '../load-wrapper.js';
import { describeChanges, patternsOrphaned, removeSnapshotFiles } from '../snapshot/retire.js';
import { adviceFor, retiringCommand } from './advice.js';
import { harmedBy, olderMatches, type RepairCase, type Teaching, type Trial, teach, withKeys } from './trials.js';

/** What became of a pattern that was broken or weak. */
export interface PatternRepair {
  pattern: string;
  /** `confirmed`: its values were right, and are added as examples so that its voters agree again. */
  outcome: 'repaired' | 'confirmed' | 'left';
  confidence: Confidence;
  /** That the place which was found is right, from 0 to 1. */
  chance: number;
  reason: string;
  /** For a pattern that stays unrepaired: how to fix it by hand. */
  next?: string;
}

/** A repair that has been worked out, and not written. */
export interface Repair {
  before: Judgement & { data: Data };
  after: Judgement & { data: Data };
  patterns: PatternRepair[];
  /** The page is then `ok`, and no pattern that it should have was left. */
  isWhole: boolean;
  /** Of wrapper.yaml, in unified form. Empty if there is nothing to write. */
  diff: string;
  /** The page's name as a snapshot. */
  snapshot: string;
  /** Writes the snapshot, wrapper.yaml and filters.yaml. It warns of text like a key, and of data in doubt. */
  write(): { files: string[]; removed: string[]; warnings: Problem[] };
}

export interface RepairOptions {
  /** Snapshots of a layout that is gone. The page takes their place, and they go with their examples. */
  retire?: readonly string[] | undefined;
}

async function openCase(
  wrapper: LoadedWrapper,
  input: string,
  { retire = [] }: RepairOptions,
): Promise<RepairCase & { capture: Capture }> {
  const snapshots = readSnapshotPages(wrapper.folder);
  if (!snapshots.size) {
    throw new UsageError({
      code: 'no-snapshots',
      place: { file: wrapper.file },
      message: 'A repair compares the page with the snapshots, and there are none here.',
      next: 'Run it where the snapshots are.',
    });
  }
  const retiredNames = retire.map((typed) => findSnapshot(wrapper, typed));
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
  const retired = new Map([...snapshots].filter(([other]) => other !== name && retiredNames.includes(other)));
  for (const other of retired.keys()) snapshots.delete(other);
  return { wrapper, snapshots, retired, page: snapshots.get(name) ?? page, name, capture };
}

/** The new snapshot would teach `check` that a pattern which is still missing there is optional. */
function expectationsFor(
  left: readonly Proposal[],
  { wrapper }: RepairCase,
  trial: Trial,
): Map<string, PatternDefinition> {
  const keys = new Map<string, PatternDefinition>();
  for (const { pattern, mayBeAbsent } of left) {
    const [was = 0, is = 0] = [wrapper, trial].map(({ learned }) => learned.baseline?.patterns[pattern.path]?.fill);
    const isStated = pattern.definition.required !== undefined || pattern.definition.min !== undefined;
    if (!mayBeAbsent && !isStated && was >= USUAL_FILL && is < was)
      keys.set(pattern.path, was === 1 ? { required: true } : { min: 1 });
  }
  return keys;
}

function write(
  { wrapper, snapshots, retired, name, capture }: RepairCase & { capture: Capture },
  trial: Trial,
  { data, verdict }: Repair['after'],
): ReturnType<Repair['write']> {
  const file = join(wrapper.folder, name);
  const going = [...retired.keys()].map((other) => join(wrapper.folder, other));
  refuseIfEdited(wrapper.file, wrapper.savedText);
  for (const other of going) refuseLinkedSnapshot(other);
  const { warnings } = snapshots.has(name)
    ? { warnings: [] }
    : saveSnapshot(wrapper.folder, capture, { name: basename(name) });
  rewriteText(wrapper.file, trial.text);
  const hasSpecs = [...snapshots.keys(), ...retired.keys()].some((other) =>
    existsSync(expectedFileOf(join(wrapper.folder, other))),
  );
  const needsApproval = hasSpecs && !existsSync(expectedFileOf(file));
  const approval = !needsApproval
    ? { files: [], warnings: [] }
    : verdict === 'ok'
      ? approve(openWrapperFolder(wrapper.file, trial.text), trial.learning, new Map([[file, data]]))
      : { files: [], warnings: [notApproved(wrapper.folder)] };
  return {
    files: [
      ...(snapshots.has(name) ? [] : [file]),
      ...approval.files,
      wrapper.file,
      writeFilters(wrapper, trial.learned),
    ],
    removed: going.flatMap(removeSnapshotFiles),
    warnings: [...warnings, ...approval.warnings],
  };
}

/** Once the records are back, the old filters of a field that is gone may take its neighbour. They learn not to. */
async function teachAll(
  repairCase: RepairCase,
  proposals: readonly Proposal[],
  older: ReadonlyMap<string, Match[]>,
): Promise<Teaching> {
  const sure = proposals.filter(isSure);
  const teaching = await teach(repairCase, sure, older);
  const matches = teaching.trial ? compileWrapper(teaching.trial)(repairCase.page) : [];
  const misread = proposals
    .filter(({ pattern, chance, isMisread }) => (isMisread || chance < LEAST_CHANCE.guess) && !pattern.isRecord)
    .filter(({ pattern }) => !pattern.definition.rule && instancesOf(matches, pattern.path).length)
    .map((proposal) => ({ ...proposal, column: [] }));
  const stricter = misread.length ? await teach(repairCase, [...sure, ...misread], older) : teaching;
  return stricter.failures.size > teaching.failures.size ? teaching : stricter;
}

/** Teaches the proposals, and those that keep the other fields as they are in `matches`. */
async function teachKeeping(
  repairCase: RepairCase,
  proposals: readonly Proposal[],
  older: ReadonlyMap<string, Match[]>,
  matches: readonly Match[],
): Promise<Teaching & { proposals: readonly Proposal[] }> {
  const teaching = await teachAll(repairCase, proposals, older);
  const after = teaching.trial ? compileWrapper(teaching.trial)(repairCase.page) : matches;
  const disturbed = disturbedFields(matches, after, proposals);
  return disturbed.length
    ? teachKeeping(repairCase, [...proposals, ...disturbed], older, matches)
    : { ...teaching, proposals };
}

function refuseLosses(trial: Trial, repairCase: RepairCase, input: string, older: ReadonlyMap<string, Match[]>): void {
  const { wrapper } = repairCase;
  const place = { file: wrapper.file };
  const orphans = patternsOrphaned(wrapper.definition, trial.definition).filter(({ isRecord }) => !isRecord);
  if (orphans.length) {
    throw new WrapwrightError({
      code: 'snapshot-needed',
      place,
      message: `This page gives no example of ${orphans.map(({ path }) => path).join(', ')}, and no other would be left.`,
      next: 'Nothing was changed. If the site no longer shows it, delete it from wrapper.yaml and run this again.',
    });
  }
  const harmed = harmedBy(trial, repairCase, older);
  if (!harmed.size) return;
  throw new WrapwrightError({
    code: 'repair-breaks-snapshot',
    place,
    message: `The repair would change ${describeChanges(harmed)}, so it is refused.`,
    next: `If that layout is gone: ${retiringCommand(repairCase, input, [...harmed.keys()])}`,
  });
}

/** Works out how a wrapper can learn a changed page. It refuses a page that stands in place of the data. */
export async function planRepair(wrapper: LoadedWrapper, input: string, options: RepairOptions = {}): Promise<Repair> {
  const repairCase = await openCase(wrapper, input, options);
  const { page, name, retired } = repairCase;
  const match = compileWrapper(wrapper);
  const matches = match(page);
  const before = { ...judgePage(wrapper, page, matches), data: dataOf(matches, wrapper).data };
  const older = olderMatches(repairCase);
  const old = [...older.values(), ...[...retired.values()].map(match)].flat();
  const sought = propose(wrapper, page, before, old, retired.size > 0);
  const { trial: taught, failures, proposals } = await teachKeeping(repairCase, sought, older, matches);
  const left = proposals.filter((proposal) => !isSure(proposal) || failures.has(proposal));
  const isSaved = Boolean(taught) || repairCase.snapshots.has(name);
  const patterns = proposals.map((proposal): PatternRepair => {
    const { pattern, column, reason } = proposal;
    const found = { pattern: pattern.path, chance: Math.floor(proposal.chance * 1000) / 1000 };
    if (!left.includes(proposal)) {
      const outcome = areSameValues(instancesOf(matches, pattern.path), column) ? 'confirmed' : 'repaired';
      return { ...found, outcome, confidence: confidenceOf(proposal), reason };
    }
    const failure = failures.get(proposal);
    const next = adviceFor(proposal, repairCase, { input, isSaved, harmed: failure?.harmed });
    return { ...found, outcome: 'left', confidence: 'low', reason: failure?.reason ?? reason, next };
  });
  const lacksNothing = left.every(
    (proposal) =>
      sought.includes(proposal) && (before.verdict === 'ok' || (proposal.mayBeAbsent && !failures.has(proposal))),
  );
  if (!taught) {
    const nothing = { diff: '', write: () => ({ files: [], removed: [], warnings: [] }) };
    return { before, after: before, patterns, isWhole: before.verdict === 'ok', snapshot: name, ...nothing };
  }

  const trial = withKeys(taught, wrapper.file, expectationsFor(left, repairCase, taught));
  refuseLosses(trial, repairCase, input, older);
  const repaired = compileWrapper(trial)(page);
  const after = { ...judgePage(trial, page, repaired), data: dataOf(repaired, trial).data };
  const diff = createTwoFilesPatch(
    wrapper.file,
    wrapper.file,
    normaliseLineEnds(wrapper.savedText ?? ''),
    trial.text,
    undefined,
    undefined,
    { context: 2, headerOptions: FILE_HEADERS_ONLY },
  );
  const isWhole = after.verdict === 'ok' && lacksNothing;
  return { before, after, patterns, isWhole, diff, snapshot: name, write: () => write(repairCase, trial, after) };
}
