import { type Command, InvalidArgumentError } from 'commander';
import { withoutCredentials } from '../../base/credentials.js';
import { count, percent, quote, shorten } from '../../base/wording.js';
import { refuseAfterFailures, refuseOtherKind, replaceOwnFile } from '../../disk/replace.js';
import { describeRule } from '../../dust/urls/describe.js';
import type { Outcome } from '../../dust/urls/replay.js';
import type { LearnDustOptions } from '../../jobs/dust/learn.js';
import { runOnInputs, withInputs } from '../inputs.js';
import { wholeNumber, withExamples } from '../options.js';
import { type ReachFlags, settingsOf, storageStateOption } from '../reach-options.js';
import { print, say, sayProblem, showProgress } from '../terminal.js';

const MOST_RULES_LISTED = 20;
const LONGEST_RULE_SHOWN = 100;
const MOST_WARNINGS = 10;

export function define(command: Command): void {
  const clusters = withInputs(command.command('clusters'))
    .description('Group pages with the same main content, as the table that `dust learn` reads')
    .option('-o, --output <file>', 'where to write the table (default: standard output)')
    .addOption(storageStateOption())
    .action(runClusters);
  withExamples(clusters, 'dust clusters snapshots/ --output urls.tsv');

  const learn = command
    .command('learn')
    .description('Learn URL rules from a table of URLs and their clusters')
    .argument('<table>', 'lines of url<TAB>cluster, a CSV file, or - for standard input')
    .requiredOption('-o, --output <file>', 'where to write the rules')
    .option('--report <file>', "also write an HTML report with each rule's alignment")
    .option('-k, --k <n>', 'URLs of a cluster to align (default: 10)', wholeNumber(2))
    .option('--min-support <n>', 'clusters that a rule must hold in (default: 3, or fewer large ones)', wholeNumber(1))
    .option('--max-false-positive-rate <share>', "share of a rule's skips that may be wrong (default: 0.005)", share)
    .option('--no-lifts', 'learn only rules for whole URLs, and none for single parts such as a parameter')
    .action(runLearn);
  withExamples(learn, 'dust learn urls.tsv --output rules.yaml --report reports/rules.html');

  const apply = command
    .command('apply')
    .description('Write the key of each URL on standard input: a form to compare, not an address to fetch')
    .argument('<rules>', 'the file that `dust learn` wrote')
    .action(runApply);
  withExamples(apply, 'dust apply rules.yaml < urls.txt');

  withExamples(
    command,
    'dust clusters snapshots/ --output urls.tsv',
    'dust learn urls.tsv --output rules.yaml',
    'dust apply rules.yaml < urls.txt',
  );
}

function share(typed: string): number {
  if (/^(0|0?\.\d+)$/.test(typed)) return Number(typed);
  throw new InvalidArgumentError('Give a share from 0 to below 1, such as 0.01.');
}

async function runClusters(
  inputs: string[],
  { jobs, output, ...flags }: ReachFlags & { jobs?: number; output?: string },
): Promise<void> {
  const [{ task }, { clusterPages }, { URL_TABLE }] = await Promise.all([
    import('../../jobs/dust/task.js'),
    import('../../jobs/dust/clusters.js'),
    import('../../store/url-rules.js'),
  ]);
  if (output) refuseOtherKind(output, URL_TABLE);
  const settings = await settingsOf(flags);
  const { table, pages, clusters, leftOut, failed } = await clusterPages(
    runOnInputs(task, undefined, inputs, { jobs, settings }),
  );
  if (output) refuseAfterFailures(output, failed + leftOut, failed + leftOut + pages);
  if (!output) await print(table);
  else if (pages) replaceOwnFile(output, URL_TABLE, table);
  say(`${count(pages, 'page')} in ${count(clusters, 'cluster')}.`);
  if (output && !pages) say(`${output} was not written.`);
  if (leftOut > 0) say(`Left out ${count(leftOut, 'empty or error page')}.`);
}

async function runLearn(table: string, options: LearnDustOptions): Promise<void> {
  const { learnDust } = await import('../../jobs/dust/learn.js');
  showProgress(`Learning from ${table}`);
  const { rules, outcome, heldBack, kept, warnings } = await learnDust(table, options);
  warnings.forEach(sayProblem);
  say(`Wrote ${count(rules.length, 'rule')} to ${options.output}.`);
  for (const rule of rules.slice(0, MOST_RULES_LISTED)) {
    say(`  ${shorten(describeRule(rule), LONGEST_RULE_SHOWN)}  (${count(rule.support ?? 0, 'cluster')})`);
  }
  if (rules.length > MOST_RULES_LISTED) say(`  and ${rules.length - MOST_RULES_LISTED} more`);
  if (outcome.duplicates === 0) {
    say('No two URLs in the table share a cluster, so there is nothing to learn.');
  } else {
    say(`On this table, the rules ${describeOutcome(outcome)}.`);
    say(`On a held-back half, rules from the other half ${describeOutcome(heldBack)}.`);
  }
  if (kept) say(`Kept ${count(kept, 'rule')} of your own, which the figures above leave out.`);
  if (options.report) say(`Report: ${options.report}`);
}

function describeOutcome({ saved, duplicates, wrong, urls }: Outcome): string {
  const removed = `remove ${saved} of ${count(duplicates, 'duplicate')} (${percent(saved / (duplicates || 1))})`;
  return `${removed} and skip ${wrong} of ${count(urls, 'URL')} wrongly (${((100 * wrong) / (urls || 1)).toFixed(2)}%)`;
}

async function runApply(file: string): Promise<void> {
  const { applyUrlRules, loadUrlRules } = await import('../../jobs/dust/apply.js');
  let others = 0;
  const warn = (text: string, line: number): void => {
    if (++others > MOST_WARNINGS) return;
    const message = `${quote(withoutCredentials(text))} is no http or https URL, and passes through unchanged.`;
    sayProblem({ code: 'not-a-url', place: { file: 'stdin', line }, message });
  };
  for await (const keys of applyUrlRules(loadUrlRules(file), process.stdin, warn)) await print(keys);
  if (others > MOST_WARNINGS) say(`${count(others, 'line')} in all held no URL.`);
}
