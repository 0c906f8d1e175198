import { rmSync } from 'node:fs';
import { join } from 'node:path';
import { secretsOf } from '../browser/secrets.js';
import type { Capture } from '../browser/snapshot/capture.js';
import { writeAtomically } from '../disk/files.js';
import { formatUrlRules } from '../dust/urls/rule-file.js';
import { formatUrlRow } from '../dust/urls/table.js';
import type { FailedInput } from '../inputs/page-task.js';
import { snapshotHtml } from '../store/snapshots.js';
import type { CrawlCounts } from './counts.js';
import type { Ledger } from './ledger.js';
import type { Settings } from './options.js';
import type { PlannedWrapper, Planning } from './plan.js';
import type { State } from './state/state.js';

const FAILURES_SHOWN = 3;

export interface CrawlSummary extends CrawlCounts {
  /** Why the run ended. With `stopped`, see `paused` and `unreachable`. */
  end: 'complete' | 'limit' | 'stopped' | 'interrupted';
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

export function countsOf({ frontier, suspect }: Ledger): CrawlCounts {
  const { written, duplicate, failed, waiting, active, held, sitemap: _, ...skipped } = frontier.counts;
  return { written, suspect, duplicates: duplicate, failed, waiting: waiting + active + held, skipped };
}

/** Writes the files that a run leaves besides its output, and sums it up. */
export function wrapUp(ledger: Ledger, state: State, planning: Planning, settings: Settings): CrawlSummary {
  const counts = countsOf(ledger);
  const rules = ledger.dust?.rules ?? [];
  const failures = failuresOf(ledger, planning);
  if (counts.failed) writeAtomically(state.failuresFile, failures.map((line) => `${JSON.stringify(line)}\n`).join(''));
  else rmSync(state.failuresFile, { force: true });
  if (settings.saveRules) writeAtomically(settings.saveRules, formatUrlRules(rules));
  if (settings.saveClusters) {
    const rows = ledger.frontier.where<{ cluster: number }>('cluster IS NOT NULL');
    writeAtomically(settings.saveClusters, Array.from(rows, formatUrlRow).join(''));
  }
  const paused = [...ledger.breakage.paused].map(([key, { url, alarm }]) => {
    const { verdict, reasons, page } = alarm;
    const sample = page && saveSample(page, planning.plan.wrappers[key] as PlannedWrapper, state);
    return { wrapper: planning.folders[key] ?? key, verdict, reasons, url, sample };
  });
  const unreachable = counts.waiting ? ledger.hosts.left : [];
  const unfinished = paused.length || unreachable.length ? 'stopped' : 'limit';
  return {
    ...counts,
    end: counts.waiting === 0 ? 'complete' : settings.signal?.aborted ? 'interrupted' : unfinished,
    state: state.database.folder,
    ...(counts.failed > 0 && { failures: state.failuresFile }),
    firstFailures: failures.slice(0, FAILURES_SHOWN),
    paused,
    unreachable,
    rules: rules.length,
  };
}

function saveSample(page: Capture, { name, definition }: PlannedWrapper, state: State): string {
  const file = join(state.samplesFolder, `${name}.html`);
  writeAtomically(file, snapshotHtml({ ...page, secrets: secretsOf(definition, process.env) }));
  return file;
}

function failuresOf({ frontier }: Ledger, { plan }: Planning): FailedInput[] {
  return Array.from(frontier.where<{ error: string }>("status = 'failed'"), ({ url, error, wrapper, referrer }) => ({
    source: url,
    error: JSON.parse(error),
    wrapper: plan.wrappers[wrapper]?.name ?? null,
    referrer,
  }));
}
