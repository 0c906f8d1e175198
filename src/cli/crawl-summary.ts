import { withoutCredentials } from '../base/credentials.js';
import { commandLine } from '../base/shell.js';
import { count } from '../base/wording.js';
import type { CrawlCounts } from '../crawl/counts.js';
import type { WrapperResult } from '../crawl/folder.js';
import type { CrawlSummary } from '../crawl/summary.js';
import { say, sayProblem, showProgress } from './terminal.js';

/** Without a terminal, as in CI, progress is a line now and then. */
const LOG_EVERY_MS = 30_000;

const SKIPS: Record<keyof CrawlCounts['skipped'], string> = {
  covered: 'known to be duplicates, and not fetched',
  disallowed: 'disallowed by robots.txt',
  otherHost: 'on other hosts (see --host)',
  excluded: 'excluded',
  tooDeep: 'too deep (see --max-depth)',
  endless: 'beyond a long run of empty pages (see --max-empty-pages)',
  repeating: 'beyond a run of pages that repeat others',
  notHtml: 'not HTML, such as PDFs or pictures',
};

export function progressReporter(name?: string): (counts: CrawlCounts) => void {
  let first: { time: number; fetched: number } | undefined;
  let logged = performance.now();
  return ({ written, duplicates, failed, waiting }) => {
    const [time, fetched] = [performance.now(), written + duplicates + failed];
    first ??= { time, fetched };
    const rate = ((fetched - first.fetched) * 1000) / (time - first.time || 1);
    const line = `${name ? `${name}: ` : ''}${written} written, ${waiting} waiting, ${failed} failed, ${rate.toFixed(1)} pages a second`;
    showProgress(line);
    if (process.stderr.isTTY || time - logged < LOG_EVERY_MS) return;
    logged = time;
    say(line);
  };
}

export function saySummary(summary: CrawlSummary, output: string, seconds: number): void {
  const { written, records, suspect, duplicates, skipped, rules, failed, failures, reasons } = summary;
  say(`${count(written, 'page')} in ${output}. This run took ${seconds.toFixed(1)} s.`);
  if (records !== written) say(`  ${count(records, 'record')} on them`);
  if (suspect) say(`  ${count(suspect, 'page')} unlike what the wrapper knows, with warnings that say how`);
  if (duplicates) say(`  ${duplicates} fetched, and found to be duplicates`);
  for (const [reason, words] of Object.entries(SKIPS)) {
    const total = skipped[reason as keyof typeof SKIPS];
    if (total) say(`  ${total} ${words}`);
  }
  if (failed && !reasons.length) say(`  ${count(failed, 'link')} still dead (see ${failures})`);
  if (rules) say(`  ${count(rules, 'URL rule')} in force`);
  sayWhatIsLeft(summary, output);
}

/** The troubles of each wrapper, and then a line for each. */
export function sayFolderSummary(results: readonly WrapperResult[]): void {
  for (const { summary, problems, output } of results) {
    if (summary) sayWhatIsLeft(summary, output);
    problems?.forEach(sayProblem);
  }
  const width = Math.max(...results.map(({ name }) => name.length));
  for (const result of results) say(`${result.name.padEnd(width)}  ${describeResult(result)}`);
  const complete = results.filter(({ summary }) => summary?.reasons.length === 0);
  say(`${complete.length} of ${count(results.length, 'crawl')} complete.`);
}

function describeResult({ summary, problems, output }: WrapperResult): string {
  if (!summary) return problems ? `failed      ${problems[0]?.code}` : 'not started';
  const { written, records, reasons } = summary;
  const counts = `${count(written, 'page')} and ${count(records, 'record')} in ${output}`;
  return reasons.length
    ? `incomplete  ${counts}: ${reasons.map(({ code }) => code).join(', ')}`
    : `complete    ${counts}`;
}

function sayWhatIsLeft(summary: CrawlSummary, output: string): void {
  const { reasons: whyNot, previous, failures, firstFailures, paused, unreachable } = summary;
  if (!whyNot.length) return;
  say('');
  for (const { source, error } of firstFailures) sayProblem({ ...error, place: { file: withoutCredentials(source) } });
  for (const { wrapper, verdict, reasons, url, sample } of paused) {
    const advice =
      verdict === 'changed'
        ? `Run: ${commandLine('repair', wrapper, sample ?? 'URL', '--write')}`
        : `Look at ${sample ?? 'the page'}. The site may want a login, a longer --delay, or a later visit.`;
    const next = `${advice}\nIf these pages are as they should be, give optional patterns "required: false", or add --no-pause.`;
    const message = [`Paused, as its pages are ${verdict}, such as ${withoutCredentials(url)}`, ...reasons].join(
      '\n  ',
    );
    sayProblem({ code: 'wrapper-paused', place: { file: wrapper }, message, next });
  }
  for (const { host, reason } of unreachable) {
    sayProblem({ code: 'host-left', place: { file: host }, message: `This host was left for a later run. ${reason}` });
  }
  say(`${output} is not complete:`);
  for (const { code, message, next } of whyNot) {
    const advice = code === 'pages-failed' ? `They are listed in ${failures}. To try again, add --retry-failed.` : next;
    say(`  ${[message, advice].filter(Boolean).join(' ')}`);
  }
  if (previous) say(`The last complete output is kept in ${previous}.`);
}
