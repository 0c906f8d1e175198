import { existsSync, readFileSync } from 'node:fs';
import { stripVTControlCharacters } from 'node:util';
import type { FullResult, TestCase, TestError, TestResult } from '@playwright/test/reporter';
import { compareText, distinct, groupBy } from '../../base/collections.js';
import { count } from '../../base/wording.js';
import { ANNOTATIONS, ATTACHMENTS, type Change, type ChangeList } from './results.js';

const SPEC_RUN_VERSION = 1;
export const OTHER_TESTS = 'Other tests';

/** Worst first. */
const STATUSES = ['failed', 'flaky', 'passed', 'skipped'] as const;
export type Status = (typeof STATUSES)[number];

export interface SpecOutcome {
  title: string;
  /** The Playwright project, if it has a name. */
  project: string | null;
  /** `filters`, `examples`, a snapshot's name or a live address. `null` for a spec that a person wrote. */
  guards: string | null;
  status: Status;
  changes: Change[];
  errors: string[];
  warnings: string[];
  /** Whether it passed on a page whose list is empty. */
  empty: boolean;
  /** What to do about its failure. */
  next: string[];
}

export interface WrapperOutcome {
  /** `null` gathers the tests that failed and use no stored wrapper. */
  wrapper: string | null;
  status: Status;
  specs: SpecOutcome[];
}

/** The content of specs.json. Failures come first. */
export interface SpecRun {
  version: typeof SPEC_RUN_VERSION;
  status: FullResult['status'];
  startedAt: string;
  durationMs: number;
  totals: Record<Status, number>;
  wrappers: WrapperOutcome[];
  /** What went wrong outside any test, such as a spec file that does not load. */
  errors: string[];
}

/** An outlined page. It is read only if the report shows it. */
export interface Picture {
  outlined: string[];
  read(): Buffer | undefined;
}

const STATUS_OF = { expected: 'passed', unexpected: 'failed', flaky: 'flaky', skipped: 'skipped' } as const;

const worstFirst = (a: { status: Status }, b: { status: Status }): number =>
  STATUSES.indexOf(a.status) - STATUSES.indexOf(b.status);

/** Without Playwright's call log, which can hold what was typed. */
function textOf({ message, value }: TestError): string {
  return stripVTControlCharacters(message ?? value ?? '')
    .replace(/^(Wrapwright)?Error: /, '')
    .replace(/\s*\nCall log:.*/is, '');
}

function contentOf({ body, path }: TestResult['attachments'][number]): Buffer | undefined {
  return body ?? (path && existsSync(path) ? readFileSync(path) : undefined);
}

function annotated({ annotations }: TestCase, type: string): string[] {
  return distinct(annotations.flatMap((note) => (note.type === type && note.description) || []));
}

/** Each failed assertion attaches its changes, and after them its screenshot. */
function evidenceOf({ attachments }: TestResult): { changes: Change[]; pictures: Picture[] } {
  const lists: ChangeList[] = [];
  const pictures: Picture[] = [];
  for (const attachment of attachments) {
    const content = attachment.name === ATTACHMENTS.changes && contentOf(attachment);
    if (content) lists.push(JSON.parse(content.toString()));
    if (attachment.name === ATTACHMENTS.screenshot)
      pictures.push({ outlined: lists.at(-1)?.outlined ?? [], read: () => contentOf(attachment) });
  }
  return { changes: lists.flatMap(({ changes }) => changes), pictures };
}

function outcomeOf(test: TestCase, pictures: Map<SpecOutcome, Picture[]>): SpecOutcome {
  const status = STATUS_OF[test.outcome()];
  const failure = test.results.findLast((result) => status !== 'passed' && result.errors.length);
  const evidence = failure && evidenceOf(failure);
  const [guards = null] = annotated(test, ANNOTATIONS.guards);
  const outcome = {
    // The path starts with the root, the project and the file.
    title: guards ? test.title : test.titlePath().slice(3).join(' › '),
    project: test.parent.project()?.name || null,
    guards,
    status,
    changes: evidence?.changes ?? [],
    errors: failure?.errors.map(textOf) ?? [],
    warnings: annotated(test, ANNOTATIONS.warning),
    empty: annotated(test, ANNOTATIONS.empty).length > 0,
    next: failure ? annotated(test, ANNOTATIONS.next) : [],
  };
  pictures.set(outcome, evidence?.pictures ?? []);
  return outcome;
}

/** Sorts a run's tests under their wrappers. */
export function gatherRun(
  tests: readonly TestCase[],
  errors: readonly TestError[],
  { status, startTime, duration }: FullResult,
): { run: SpecRun; pictures: Map<SpecOutcome, Picture[]> } {
  const pictures = new Map<SpecOutcome, Picture[]>();
  const entries = tests.flatMap((test): { wrapper: string | null; spec: SpecOutcome }[] => {
    const names = annotated(test, ANNOTATIONS.wrapper);
    if (!names.length && test.ok()) return [];
    const spec = outcomeOf(test, pictures);
    return (names.length ? names : [null]).map((wrapper) => ({ wrapper, spec }));
  });
  const wrappers = [...groupBy(entries, ({ wrapper }) => wrapper)]
    .map(([wrapper, own]): WrapperOutcome => {
      const specs = own.map(({ spec }) => spec).sort(worstFirst);
      return { wrapper, status: specs[0]?.status ?? 'skipped', specs };
    })
    .sort((a, b) => worstFirst(a, b) || compareText(a.wrapper ?? '\uffff', b.wrapper ?? '\uffff'));
  const totals = { failed: 0, flaky: 0, passed: 0, skipped: 0 };
  for (const spec of pictures.keys()) totals[spec.status]++;
  const times = { startedAt: startTime.toISOString(), durationMs: Math.round(duration) };
  return {
    run: { version: SPEC_RUN_VERSION, status, ...times, totals, wrappers, errors: errors.map(textOf) },
    pictures,
  };
}

export function emptySpecs({ wrappers }: SpecRun): SpecOutcome[] {
  return distinct(wrappers.flatMap(({ specs }) => specs.filter(({ empty, status }) => empty && status === 'passed')));
}

/** The run in one sentence. */
export function headlineOf(run: SpecRun): string {
  const { status, totals, errors } = run;
  const all = totals.failed + totals.flaky + totals.passed;
  if (totals.failed) return `${totals.failed} of ${count(all, 'spec')} failed`;
  if (status === 'interrupted' || status === 'timedout') return `The run stopped after ${count(all, 'spec')}`;
  if (errors.length || status === 'failed') return 'The run failed';
  const empty = emptySpecs(run).length;
  return all
    ? `${count(all, 'spec')} passed${empty ? `, ${empty} of them on an empty page` : ''}`
    : 'No wrapper spec ran';
}

/** The specs that failed at least once, each under the first wrapper that it uses. */
export function troubledSpecs({ wrappers }: SpecRun): Map<SpecOutcome, string> {
  const troubled = new Map<SpecOutcome, string>();
  for (const { wrapper, specs } of wrappers) {
    for (const spec of specs) {
      const isTroubled = spec.status === 'failed' || spec.status === 'flaky';
      if (isTroubled && !troubled.has(spec)) troubled.set(spec, wrapper ?? OTHER_TESTS);
    }
  }
  return troubled;
}

export interface NextStep {
  wrapper: string;
  advice: string;
  command: string | undefined;
}

/** Text from a page stands in quotes, so it is never taken for the command. */
const ADVICE_AND_COMMAND = /^([^"`]*?): ((?:npx )?(?:wrapwright|playwright) .*)$/;

/** What to do about the failures, each thing once. */
export function nextSteps(run: SpecRun): NextStep[] {
  const steps = [...troubledSpecs(run)].flatMap(([{ status, next }, wrapper]) =>
    (status === 'failed' ? next : []).map((text) => {
      const [, advice = text, command] = ADVICE_AND_COMMAND.exec(text) ?? [];
      return [`${wrapper} ${command ?? text}`, { wrapper, advice, command }] as const;
    }),
  );
  return [...new Map(steps).values()];
}

/** Each warning with the wrapper and the spec that it is about. */
export function warningsOf({ wrappers }: SpecRun): { wrapper: string; title: string; text: string }[] {
  return wrappers.flatMap(({ wrapper, specs }) =>
    specs.flatMap(({ title, warnings }) => warnings.map((text) => ({ wrapper: wrapper ?? OTHER_TESTS, title, text }))),
  );
}
