import { rmSync } from 'node:fs';
import { join } from 'node:path';
import { sum } from '../base/collections.js';
import { type Problem, WrapwrightError } from '../base/problem.js';
import type { Capture } from '../browser/snapshot/capture.js';
import { writeAtomically, writePiecesAtomically } from '../disk/files.js';
import { refuseAfterFailures, replaceOwnFile, sizeOf } from '../disk/replace.js';
import { formatUrlRow } from '../dust/urls/table.js';
import type { FailedInput } from '../inputs/page-task.js';
import { type CrawlRun, crawlFiles, earlierOutputs, writeCrawlRun } from '../store/crawl-files.js';
import { snapshotHtml } from '../store/snapshots.js';
import { saveUrlRules, URL_TABLE } from '../store/url-rules.js';
import type { CrawlCounts } from './counts.js';
import type { Ledger } from './ledger.js';
import type { Settings } from './options.js';
import type { PlannedWrapper, Planning } from './plan.js';
import { isFailure, reasonsOf } from './reasons.js';
import { deadBefore, recordOf, shrinkage } from './record.js';
import { addressLines } from './state/addresses.js';
import type { State } from './state/state.js';

const FAILURES_SHOWN = 3;

export interface CrawlSummary extends CrawlCounts {
  /** Why the run ended. With `stopped`, see `paused` and `unreachable`. */
  end: 'complete' | 'limit' | 'stopped' | 'interrupted';
  /** Why the output does not hold the whole site. None, if it does. */
  reasons: Problem[];
  /** Whether the crawl did all that it was told to. The command exits with 1 if not. */
  ok: boolean;
  /** Where the last complete output before this one is kept, if there is one. */
  previous?: string;
  /** The state folder. */
  state: string;
  /** The JSON Lines file that lists the failed pages, if there are any. */
  failures?: string;
  /** The first few lines of that file. */
  firstFailures: FailedInput[];
  /** The wrappers that seem broken, each with a page that shows it, saved as `sample` if it was reached. */
  paused: { wrapper: string; verdict: string; reasons: string[]; url: string; sample?: string }[];
  /** The hosts that were left for a later run. */
  unreachable: { host: string; reason: string }[];
  /** How many URL rules are in force. */
  rules: number;
}

export function countsOf({ frontier, suspect, records }: Ledger): CrawlCounts {
  const { written, duplicate, failed, waiting, active, held, sitemap: _, ...skipped } = frontier.counts;
  return {
    written,
    records: sum(Object.values(records)),
    suspect,
    duplicates: duplicate,
    failed,
    waiting: waiting + active + held,
    skipped,
  };
}

/** Writes the files that a run leaves besides its output, and sums it up. */
export function wrapUp(ledger: Ledger, state: State, planning: Planning, settings: Settings): CrawlSummary {
  const counts = countsOf(ledger);
  const failures = failuresOf(ledger, planning);
  if (counts.failed) writePiecesAtomically(state.failuresFile, asJsonLines(failures));
  else rmSync(state.failuresFile, { force: true });
  const reasons = recordRun(ledger, state, planning, settings);
  saveFindings(ledger, counts, reasons, settings);
  const previous = earlierOutputs(settings.output).complete;
  const paused = [...ledger.breakage.paused].map(([key, { url, alarm }]) => {
    const { verdict, reasons, page } = alarm;
    const sample = page && saveSample(page, planning.plan.wrappers[key] as PlannedWrapper, state);
    return { wrapper: planning.folders[key] ?? key, verdict, reasons, url, sample };
  });
  const unreachable = counts.waiting ? ledger.hosts.abandoned : [];
  const unfinished = paused.length || unreachable.length ? 'stopped' : 'limit';
  return {
    ...counts,
    end: counts.waiting === 0 ? 'complete' : settings.signal?.aborted ? 'interrupted' : unfinished,
    reasons,
    ok: !isFailure(reasons),
    ...(sizeOf(previous) > 0 && { previous }),
    state: state.database.folder,
    ...(counts.failed > 0 && { failures: state.failuresFile }),
    firstFailures: failures.slice(0, FAILURES_SHOWN),
    paused,
    unreachable,
    rules: ledger.dust?.rules.length ?? 0,
  };
}

/** Gives the reasons why the run is not complete. */
function recordRun(ledger: Ledger, state: State, planning: Planning, settings: Settings): Problem[] {
  const { output, allowFewer } = settings;
  const reasons = reasonsOf(ledger, planning, settings, deadBefore(output));
  const record = (): CrawlRun => recordOf(ledger, state, planning, settings, reasons);
  if (!allowFewer && !countsOf(ledger).waiting) reasons.push(...shrinkage(record(), state, output));
  writePiecesAtomically(
    crawlFiles(output).addresses,
    asJsonLines(addressLines(state.database, ledger.frontier, planning)),
  );
  writeCrawlRun(output, record());
  return reasons;
}

function* asJsonLines(lines: Iterable<object>): Generator<string> {
  for (const line of lines) yield `${JSON.stringify(line)}\n`;
}

/** Writes the URL rules and clusters that were asked for. A poor run leaves earlier ones standing, and says so. */
function saveFindings({ dust, frontier }: Ledger, counts: CrawlCounts, reasons: Problem[], settings: Settings): void {
  const { saveRules, saveClusters, onNotice } = settings;
  const missed = counts.failed + counts.waiting;
  const save = (file: string, write: () => void): void => {
    try {
      const total = missed + counts.written + counts.duplicates;
      const isPoor = reasons.some(({ code }) => code === 'far-fewer' || code === 'no-pages');
      refuseAfterFailures(file, isPoor ? total || 1 : missed, total, 'page');
      write();
    } catch (error) {
      if (!(error instanceof WrapwrightError) || error.code !== 'earlier-file-kept') throw error;
      for (const problem of error.problems) onNotice?.(problem);
    }
  };
  if (saveRules) save(saveRules, () => saveUrlRules(saveRules, dust?.rulesToSave() ?? []));
  const table = (): string =>
    Array.from(frontier.where<{ cluster: number }>('cluster IS NOT NULL'), formatUrlRow).join('');
  if (saveClusters) save(saveClusters, () => replaceOwnFile(saveClusters, URL_TABLE, table()));
}

function saveSample(page: Capture, { name }: PlannedWrapper, state: State): string {
  const file = join(state.samplesFolder, `${name}.html`);
  writeAtomically(file, snapshotHtml(page));
  return file;
}

function failuresOf({ frontier }: Ledger, { plan }: Planning): FailedInput[] {
  return Array.from(frontier.where<{ error: string }>("status = 'failed'"), (page) => {
    const { url: source, params, wrapper, referrer } = page;
    const { isGone: _, ...error } = JSON.parse(page.error);
    return { source, params, error, wrapper: plan.wrappers[wrapper]?.name ?? null, referrer };
  });
}
