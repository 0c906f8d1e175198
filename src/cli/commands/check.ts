import { existsSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { type Command, InvalidArgumentError } from 'commander';
import type { SubjectState } from '../../alerts/alerts.js';
import { countBy, groupBy } from '../../base/collections.js';
import { withoutCredentials } from '../../base/credentials.js';
import { count, oneLine } from '../../base/wording.js';
import { refuseSameFile } from '../../disk/replace.js';
import { isFailed } from '../../inputs/page-task.js';
import { isUrl } from '../../inputs/sources.js';
import { type Check, Checker } from '../../jobs/check/check.js';
import { FAILING, Outcomes } from '../../jobs/check/outcomes.js';
import { describeProblem, NOT_JUDGED, STATES, VERDICTS, type Verdict, worstOf } from '../../monitor/verdict.js';
import { type CheckedPage, describeSnooze, remedyFor } from '../../report/check/checked-page.js';
import { WRAPPER_FILE } from '../../store/wrapper-folder.js';
import { alertsOption, prepareAlerts } from '../alert-options.js';
import { withInputs } from '../inputs.js';
import { formatOption, wholeNumber, withExamples } from '../options.js';
import { type ReachFlags, reachWords, settingsOf, withReachOptions } from '../reach-options.js';
import { print, say, sayProblem, showProgress } from '../terminal.js';

const REPORT_FOLDER = join('reports', 'check');
const LINKS_SAMPLED = 3;

interface Flags extends ReachFlags {
  format: 'text' | 'jsonl';
  failOn?: Verdict[];
  sample: number;
  robots: boolean;
  report?: string;
  history?: string;
  alerts?: string;
  jobs?: number;
}

function verdictList(typed: string, earlier: Verdict[] = []): Verdict[] {
  const names = typed.split(',').map((name) => name.trim());
  if (names.every((name): name is Verdict => (VERDICTS as readonly string[]).includes(name)))
    return [...earlier, ...names];
  throw new InvalidArgumentError(`Give some of ${VERDICTS.join(', ')}, with commas between them.`);
}

export function define(command: Command): void {
  withExamples(
    command,
    'check wrappers',
    'check wrappers/shop pages/ --format jsonl',
    'check wrappers --history history.jsonl --alerts alerts.json',
  );
  withInputs(command.argument('<wrapper>', 'a wrapper, or without inputs also several, or a folder of them'), {
    optional: true,
  })
    .addOption(formatOption('text', 'jsonl'))
    .option(
      '--fail-on <verdicts>',
      `the verdicts that exit with 1 (default: ${FAILING}, and lasting failures such as a url that is gone)`,
      verdictList,
    )
    .option('--sample <n>', 'how many links of each pattern in crawl.follow to check', wholeNumber(0), LINKS_SAMPLED)
    .option('--no-robots', 'sample links that robots.txt disallows too, on a site of your own')
    .option(
      '--report <dir>',
      `where to write the report and the failing pages (default for addresses: ${REPORT_FOLDER})`,
    )
    .option('--history <file>', 'append this run to a jsonl file, and compare it with the runs before')
    .addOption(alertsOption());
  withReachOptions(command).action(check);
}

/** `check wrappers/*` names several wrappers, and not pages for the first of them. */
const areOtherWrappers = (inputs: readonly string[], path: string): boolean =>
  inputs.every((input) => resolve(input) !== resolve(path) && existsSync(join(input, WRAPPER_FILE)));

async function check(path: string, others: string[], flags: Flags): Promise<void> {
  const inputs = areOtherWrappers(others, path) ? [] : others;
  const sendAlerts = await prepareAlerts(flags.alerts);
  if (flags.history) refuseSameFile(flags.history, [flags.alerts]);
  const outcomes = new Outcomes(flags);
  const folder = flags.report ?? (!inputs.length || inputs.some(isUrl) ? REPORT_FOLDER : undefined);
  const report =
    folder === undefined ? undefined : new (await import('../../jobs/check/report.js')).CheckReport(folder, sayProblem);
  const run = await settingsOf(flags);
  const checker = new Checker({ ...flags, run, keepsFiles: report !== undefined, notify: sayProblem });
  const pages: CheckedPage[] = [];
  let hasBadWrapper = false;
  showProgress('Checking');
  for await (const checked of inputs.length ? checker.inputs(path, inputs) : checker.sites([path, ...others])) {
    const page = outcomes.add(checked);
    page.saved = await report?.add(checked, page);
    pages.push(page);
    const { wrapper, result } = checked;
    if (!wrapper) hasBadWrapper = true;
    else if (isFailed(result)) sayProblem({ ...result.error, place: { file: withoutCredentials(result.source) } });
    await print(flags.format === 'text' ? describePage(page, !inputs.length, flags) : jsonLine(page, checked));
    showProgress(`Checked ${count(pages.length, 'page')}`);
  }
  if (pages.length) conclude(pages, flags);
  outcomes.save();
  await sendAlerts?.({ states: worstStates(pages) });
  const reportFile = report?.write((wrapper) => outcomes.runsOf(wrapper));
  if (reportFile) say(`Report: ${reportFile}`);
  if (hasBadWrapper) process.exitCode = 2;
}

function jsonLine(page: CheckedPage, { result }: Check): string {
  const { source, verdict, problems, warnings, wrapper, saved, since, snoozed } = page;
  const said = isFailed(result) ? result : { source, verdict, problems, ...(warnings.length > 0 && { warnings }) };
  return `${JSON.stringify({ ...said, wrapper, saved, since, snoozed })}\n`;
}

function describePage(page: CheckedPage, namesWrapper: boolean, flags: Flags): string {
  const { source, verdict, problems, warnings, wrapper, since, snoozed } = page;
  const remedy = remedyFor(page, reachWords(flags));
  const details = [
    // An error has been said in full on stderr.
    ...(verdict === 'error' ? [] : problems.map(describeProblem)),
    ...warnings.map((warning) => `warning: ${describeProblem(warning)}`),
    since && `Since ${since}`,
    snoozed && oneLine(describeSnooze(snoozed)),
    remedy && `${remedy.purpose}: ${remedy.command}`,
  ];
  const heading = [verdict.padEnd(11), ...(namesWrapper ? [wrapper] : []), withoutCredentials(source)].join('  ');
  return `${[heading, ...details.filter(Boolean)].join('\n  ')}\n`;
}

function conclude(pages: readonly CheckedPage[], { failOn }: Flags): void {
  const counts = countBy(pages, ({ verdict }) => verdict);
  const tally = STATES.filter((state) => counts.has(state)).map((state) => `${counts.get(state)} ${state}`);
  const awake = pages.filter(({ snoozed }) => !snoozed);
  const snoozed = awake.length < pages.length ? ` (${pages.length - awake.length} snoozed)` : '';
  say(`${count(pages.length, 'page')}: ${tally.join(', ')}${snoozed}.`);
  const isBlind = !failOn && awake.length > 0 && pages.every(({ verdict }) => NOT_JUDGED.includes(verdict));
  if (isBlind) say('No page could be judged.');
  if (isBlind || pages.some(({ fails }) => fails)) process.exitCode = 1;
}

/** A wrapper's state is the worst among its pages. One that is snoozed keeps the state that it had. */
function worstStates(pages: readonly CheckedPage[]): SubjectState[] {
  return [...groupBy(pages, ({ wrapper }) => wrapper)].flatMap(([subject, own]) => {
    const state = worstOf(own.map(({ verdict }) => verdict));
    const details = own.flatMap(({ verdict, problems, source }) =>
      verdict === state ? problems.map((problem) => `${describeProblem(problem)} (${source})`) : [],
    );
    return own.some(({ snoozed }) => snoozed) ? [] : { subject, state, details };
  });
}
