import { createHash } from 'node:crypto';
import { existsSync, statSync } from 'node:fs';
import type { Command } from 'commander';
import { UsageError } from '../../base/problem.js';
import { refuseOtherKind, replaceOwnFile } from '../../disk/replace.js';
import { type DiffOptions, withComparison } from '../../jobs/table/diff.js';
import { changesReport, MOST_CHANGES_SHOWN } from '../../report/changes.js';
import { REPORT } from '../../report/design.js';
import { earlierOutputs, readCrawlRun } from '../../store/crawl-files.js';
import type { Comparison, RowChange } from '../../table/comparison.js';
import { caveatsOf, describeChange, describeTally } from '../../table/wording.js';
import { alertsOption, prepareAlerts } from '../alert-options.js';
import { formatOption, withExamples } from '../options.js';
import { names, withTableOptions } from '../table-options.js';
import { print, say, sayProblem } from '../terminal.js';

interface Flags extends DiffOptions {
  format: 'text' | 'jsonl';
  report?: string;
  alerts?: string;
}

/** A crawl that is always cut short, as by --max-pages, still shows what is new or changed since its last run. */
function previousOf(output: string): string {
  const { complete, incomplete } = earlierOutputs(output);
  const earlier = [complete, incomplete].find((file) => existsSync(file));
  if (earlier) return earlier;
  throw new UsageError({
    code: 'no-earlier-run',
    place: { file: output },
    message: 'No crawl to this file came before this one.',
    next: 'Crawl to this file again later, or name two files: the old one first.',
  });
}

/** Prints each change, and gives the first of each kind. */
async function printChanges(
  comparison: Comparison,
  changes: Iterable<RowChange>,
  { format }: Flags,
): Promise<RowChange[]> {
  const first: RowChange[] = [];
  const { countedNames, tally } = comparison;
  for (const change of changes) {
    const text = format === 'jsonl' ? JSON.stringify(change) : describeChange(change, countedNames).join('\n    ');
    await print(`${text}\n`);
    if (tally[change.change] <= MOST_CHANGES_SHOWN) first.push(change);
  }
  return first;
}

/** The same two runs alert once, and a price that goes up again next week alerts again. */
function alertKey(files: readonly string[], changes: readonly RowChange[]): string {
  const runs = files.map((file) => readCrawlRun(file)?.startedAt ?? statSync(file).mtimeMs);
  return createHash('sha256')
    .update(JSON.stringify([runs, changes]))
    .digest('hex');
}

export function define(command: Command): void {
  withExamples(
    command,
    'diff shop.jsonl',
    'diff monday.jsonl tuesday.jsonl --rows product --key product.link --join product.link --report changes.html',
  );
  command
    .argument('<old>', 'the JSON Lines of the earlier run; given alone, a crawl to compare with its last complete run')
    .argument('[new]', 'the JSON Lines of the later run');
  withTableOptions(command)
    .option('--key <column>', 'what tells records apart; may be repeated (default: the link or id)', names)
    .option('--fields <columns>', "count changes in these columns only (default: all of the record's own)", names)
    .option('--ignore <columns>', 'count no change in these columns', names)
    .addOption(formatOption('text', 'jsonl'))
    .option('--report <file>', 'also write the changes as an HTML page')
    .addOption(alertsOption())
    .action(async (first: string, second: string | undefined, flags: Flags) => {
      const [old, now] = second === undefined ? [previousOf(first), first] : [first, second];
      if (flags.report) refuseOtherKind(flags.report, REPORT);
      const sendAlerts = await prepareAlerts(flags.alerts);
      await withComparison(old, now, flags, async (comparison, changes) => {
        const shown = await printChanges(comparison, changes, flags);
        const { tally, countedNames, keyNames } = comparison;
        caveatsOf(comparison).forEach(sayProblem);
        say(`By ${keyNames.join(', ')}: ${describeTally(tally)}`);
        if (shown.length || tally.unseen) process.exitCode = 1;
        if (flags.report) replaceOwnFile(flags.report, REPORT, changesReport(comparison, shown, [old, now]));
        const details = [describeTally(tally), ...shown.map((one) => describeChange(one, countedNames).join('; '))];
        const finding = { subject: now, state: 'changes', key: alertKey([old, now], shown), details };
        await sendAlerts?.({ findings: shown.length || tally.unseen ? [finding] : [] });
      });
    });
}
