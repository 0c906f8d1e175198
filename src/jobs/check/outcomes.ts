import { getOrAdd } from '../../base/collections.js';
import { withoutCredentials } from '../../base/credentials.js';
import { withoutSecrets } from '../../base/secrets.js';
import { storedPath } from '../../disk/paths.js';
import { isFailed } from '../../inputs/page-task.js';
import { type Entry, problemsOverTime, type Run, runsOf, sinceOf, snoozeAt } from '../../monitor/history.js';
import type { State } from '../../monitor/verdict.js';
import { isGoneStatus } from '../../net/retry.js';
import type { CheckedPage } from '../../report/check/checked-page.js';
import { appendRun, readHistory } from '../../store/history.js';
import { addressesOf } from '../../wrapper/access/access.js';
import type { Warning } from '../../wrapper/data.js';
import { allPatterns } from '../../wrapper/patterns.js';
import type { Check } from './check.js';

export const FAILING: readonly State[] = ['changed', 'logged-out'];
/** These will not pass by themselves, whatever the page's verdict. */
const LASTING_PROBLEMS = ['url-gone', 'still-failing', 'fewer-records'];

const URL_GONE: Warning = {
  code: 'url-gone',
  pattern: '',
  message: `The wrapper's own address is gone. Change "url" in wrapper.yaml.`,
};

function judged({ wrapper, result }: Check): Pick<CheckedPage, 'verdict' | 'problems' | 'warnings' | 'records'> {
  if (isFailed(result)) return { verdict: 'error', problems: [{ ...result.error, pattern: '' }], warnings: [] };
  const { source, verdict, problems, warnings, status = 0, records } = result;
  const isGone =
    verdict === 'unreachable' &&
    isGoneStatus(status) &&
    wrapper !== undefined &&
    addressesOf(wrapper.definition).includes(source);
  return { verdict, problems: isGone ? [...problems, URL_GONE] : problems, warnings, records };
}

/** A list with `min` has been told how short it may get. */
const hasMin = ({ wrapper }: Check, { pattern }: Warning): boolean =>
  wrapper !== undefined &&
  allPatterns(wrapper.definition).some(({ path, definition }) => path === pattern && definition.min !== undefined);

/** Decides what the checks of one run mean, in the light of earlier runs, `snooze` and `--fail-on`. */
export class Outcomes {
  readonly #file: string | undefined;
  readonly #failOn: readonly State[] | undefined;
  readonly #history: Run[];
  readonly #runsByWrapper = new Map<string, Run[]>();
  readonly #run: Run;

  constructor({ history, failOn }: { history?: string; failOn?: readonly State[] }, now = new Date()) {
    this.#file = history;
    this.#failOn = failOn;
    this.#history = history === undefined ? [] : readHistory(history);
    this.#run = { time: now.toISOString(), pages: [] };
  }

  add(check: Check): CheckedPage {
    const { folder, result } = check;
    const page = { source: result.source, wrapper: folder, ...judged(check) };
    const since = this.#file === undefined ? undefined : this.#recall(page, check);
    page.warnings = page.warnings.filter(
      (warning) => warning.code !== 'fewer-records' || !(hasMin(check, warning) || page.problems.some(isFall)),
    );
    const isFailure =
      page.verdict === 'error' ||
      (this.#failOn ?? FAILING).includes(page.verdict) ||
      (!this.#failOn && page.problems.some(({ code }) => LASTING_PROBLEMS.includes(code)));
    const isAmiss = isFailure || page.verdict !== 'ok';
    const snoozed = isAmiss ? snoozeAt(this.#run.time, check.wrapper?.definition) : undefined;
    return { ...page, since, snoozed, fails: isFailure && !snoozed };
  }

  /** A wrapper's latest runs, with this one. None without a history. */
  runsOf(folder: string): Run[] {
    return runsOf(nameInHistory(folder), [...this.#history, this.#run]);
  }

  save(): void {
    if (this.#file !== undefined && this.#run.pages.length) appendRun(this.#file, this.#run);
  }

  /** Adds to the page what its history holds against it, and gives its `since`. */
  #recall(page: Omit<CheckedPage, 'fails'>, check: Check): string | undefined {
    const [wrapper, source] = [nameInHistory(page.wrapper), withoutSecrets(withoutCredentials(page.source))];
    const runs = getOrAdd(this.#runsByWrapper, wrapper, () => runsOf(wrapper, this.#history));
    const entry: Entry = { wrapper, source, verdict: page.verdict, records: page.records };
    const problems = problemsOverTime(entry, runs).filter((problem) => !hasMin(check, problem));
    page.problems = [...page.problems, ...problems];
    if (problems.length && page.verdict === 'ok') page.verdict = entry.verdict = 'changed';
    entry.since = sinceOf(entry, runs, this.#run.time);
    this.#run.pages.push(entry);
    return entry.since;
  }
}

const isFall = ({ code }: Warning): boolean => code === 'fewer-records';

/** The same however the folder was typed, and wherever the project is checked out. */
const nameInHistory = (folder: string): string => storedPath('.', folder) || '.';
