import { join } from 'node:path';
import { type Command, InvalidArgumentError } from 'commander';
import type { SubjectState } from '../../alerts/alerts.js';
import { countBy, distinct, groupBy } from '../../base/collections.js';
import { withoutCredentials } from '../../base/credentials.js';
import { commandLine } from '../../base/shell.js';
import { count } from '../../base/wording.js';
import { isFailed } from '../../inputs/page-task.js';
import { isUrl } from '../../inputs/sources.js';
import { Checker } from '../../jobs/check/check.js';
import { describeProblem, type Judgement, VERDICTS, type Verdict } from '../../monitor/verdict.js';
import { alertsOption, prepareAlerts } from '../alert-options.js';
import { formatOption, wholeNumber, withExamples } from '../options.js';
import { withInputs } from '../output.js';
import { type ReachFlags, settingsOf, withReachOptions } from '../reach-options.js';
import { print, say, sayProblem, showProgress } from '../terminal.js';

const REPORT_FOLDER = join('reports', 'check');
const FAILING: readonly Verdict[] = ['changed', 'logged-out'];
const NOT_JUDGED: readonly Verdict[] = ['blocked', 'unreachable'];
const LINKS_SAMPLED = 3;
/** The state of a page that could not be read. Without it, a check that has stopped working would alert nobody. */
const ERROR = 'error';
const STATES = distinct<string>([...FAILING, ERROR, ...VERDICTS]);

interface Flags extends ReachFlags {
  format: 'text' | 'jsonl';
  failOn?: Verdict[];
  sample: number;
  robots: boolean;
  report?: string;
  alerts?: string;
  jobs?: number;
}

interface Line extends Judgement {
  source: string;
  wrapper: string;
  saved: string | undefined;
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
    'check wrappers --fail-on changed,empty --alerts .wrapwright/alerts.json',
  );
  withInputs(command.argument('<wrapper>', 'a wrapper, or without inputs also a folder of wrappers'), {
    optional: true,
  })
    .addOption(formatOption('text', 'jsonl'))
    .option(
      '--fail-on <verdicts>',
      `the verdicts that exit with 1 (default: ${FAILING}, or no page could be judged)`,
      verdictList,
    )
    .option('--sample <n>', 'how many links of each pattern in crawl.follow to check', wholeNumber(0), LINKS_SAMPLED)
    .option('--no-robots', 'sample links that robots.txt disallows too, on a site of your own')
    .option(
      '--report <dir>',
      `where to write the report and the failing pages (default for addresses: ${REPORT_FOLDER})`,
    )
    .addOption(alertsOption());
  withReachOptions(command).action(check);
}

async function check(path: string, inputs: string[], flags: Flags): Promise<void> {
  const sendAlerts = await prepareAlerts(flags.alerts);
  const folder = flags.report ?? (!inputs.length || inputs.some(isUrl) ? REPORT_FOLDER : undefined);
  const report =
    folder === undefined ? undefined : new (await import('../../jobs/check/report.js')).CheckReport(folder, sayProblem);
  const run = await settingsOf(flags);
  const checker = new Checker({ ...flags, run, keepsFiles: report !== undefined, notify: sayProblem });
  const lines: Line[] = [];
  const failures: SubjectState[] = [];
  showProgress('Checking');
  for await (const checked of inputs.length ? checker.inputs(path, inputs) : checker.sites(path)) {
    const { result } = checked;
    const [wrapper, saved] = [checked.wrapper.folder, await report?.add(checked)];
    if (isFailed(result)) {
      process.exitCode = 1;
      failures.push({ subject: wrapper, state: ERROR, details: [`${result.error.message} (${result.source})`] });
      sayProblem({ ...result.error, place: { file: withoutCredentials(result.source) } });
      if (flags.format === 'jsonl') await print(`${JSON.stringify({ ...result, wrapper })}\n`);
      continue;
    }
    const { source, verdict, problems, warnings } = result;
    const line = { source, verdict, problems, warnings, wrapper, saved };
    lines.push(line);
    await print(
      flags.format === 'text'
        ? describeLine(line, !inputs.length)
        : `${JSON.stringify({ ...line, warnings: warnings.length ? warnings : undefined })}\n`,
    );
    showProgress(`Checked ${count(lines.length, 'page')}`);
  }
  if (lines.length) conclude(lines, flags);
  const reportFile = report?.write();
  if (reportFile) say(`Report: ${reportFile}`);
  await sendAlerts?.({ states: worstStates([...lines.map(stateOf), ...failures]) });
  if (checker.hasBadWrapper) process.exitCode = 2;
}

function describeLine(
  { source, verdict, problems, warnings, wrapper, saved = withoutCredentials(source) }: Line,
  namesWrapper: boolean,
): string {
  const details = [
    ...problems.map(describeProblem),
    ...warnings.map((warning) => `warning: ${describeProblem(warning)}`),
    ...(verdict === 'changed' ? [`To see a repair: ${commandLine('repair', wrapper, saved)}`] : []),
  ];
  const heading = [verdict.padEnd(11), ...(namesWrapper ? [wrapper] : []), withoutCredentials(source)].join('  ');
  return `${[heading, ...details].join('\n  ')}\n`;
}

function conclude(lines: readonly Line[], { failOn }: Flags): void {
  const counts = countBy(lines, ({ verdict }) => verdict);
  const tally = VERDICTS.filter((verdict) => counts.has(verdict)).map((verdict) => `${counts.get(verdict)} ${verdict}`);
  say(`${count(lines.length, 'page')}: ${tally.join(', ')}.`);
  const isBlind = !failOn && lines.every(({ verdict }) => NOT_JUDGED.includes(verdict));
  if (isBlind) say('No page could be judged.');
  if (isBlind || (failOn ?? FAILING).some((verdict) => counts.has(verdict))) process.exitCode = 1;
}

function stateOf({ wrapper, verdict, problems, source }: Line): SubjectState {
  return {
    subject: wrapper,
    state: verdict,
    details: problems.map((problem) => `${describeProblem(problem)} (${source})`),
  };
}

/** A wrapper's state is the worst among its pages. */
function worstStates(pages: readonly SubjectState[]): SubjectState[] {
  return [...groupBy(pages, ({ subject }) => subject)].map(([subject, own]) => {
    const state = STATES.find((worst) => own.some((page) => page.state === worst)) ?? 'ok';
    return { subject, state, details: own.flatMap((page) => (page.state === state && page.details) || []) };
  });
}
