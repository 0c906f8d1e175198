import type { Command } from 'commander';
import { count, shorten } from '../../base/wording.js';
import { loadWrapper } from '../../jobs/load-wrapper.js';
import { type PatternRepair, planRepair, type Repair } from '../../jobs/repair/repair.js';
import { describeProblem } from '../../monitor/verdict.js';
import { valuesAt } from '../../wrapper/values-at.js';
import { formatOption, withExamples } from '../options.js';
import { inputOrOwnUrl } from '../own-url.js';
import { type ReachFlags, settingsOf, withReachOptions } from '../reach-options.js';
import { print, say, sayProblem } from '../terminal.js';

const LONGEST_DATA_SHOWN = 110;

interface Flags extends ReachFlags {
  write?: boolean;
  retire?: string[];
  format: 'text' | 'jsonl';
}

export function define(command: Command): void {
  withExamples(
    withReachOptions(command),
    'repair wrappers/shop https://shop.example/catalogue',
    'repair wrappers/shop reports/check/shop/catalogue.html --write',
  )
    .argument('<wrapper>', 'a wrapper folder or its wrapper.yaml')
    .argument('[input]', "the changed page: a URL, a file, or - for standard input (default: the wrapper's url)")
    .option('--write', 'add the snapshot and its examples, and learn again')
    .option('--retire <snapshot...>', 'let the page replace these snapshots of a layout that is gone')
    .addOption(formatOption('text', 'jsonl'))
    .action(async (path: string, given: string | undefined, { write, retire, format, ...flags }: Flags) => {
      const wrapper = await loadWrapper(path, await settingsOf(flags));
      wrapper.notices.forEach(sayProblem);
      const input = inputOrOwnUrl(given, wrapper);
      const repair = await planRepair(wrapper, input, { retire });
      const { files, removed, warnings } = write ? repair.write() : { files: [], removed: [], warnings: [] };
      await print(
        format === 'text'
          ? describeRepair(repair)
          : `${JSON.stringify({ source: input, ...repair, written: files, removed })}\n`,
      );
      warnings.forEach(sayProblem);
      for (const file of files) say(`Wrote ${file}`);
      for (const file of removed) say(`Removed ${file}`);
      if (!repair.diff)
        say(repair.after.verdict === 'ok' ? 'The wrapper needs no repair.' : 'No repair is sure enough to offer.');
      else if (!write)
        say(`Nothing was written. Add --write to apply this${retire ? `, and to remove ${retire.join(', ')}` : ''}.`);
      if (!repair.isWhole) process.exitCode = 1;
    });
}

function describeValues(values: readonly unknown[]): string {
  if (!values.length) return 'nothing';
  const listed = values
    .slice(0, 5)
    .map((value) => JSON.stringify(value))
    .join(', ');
  return `${values.length > 1 ? `${count(values.length, 'value')}: ` : ''}${shorten(listed, LONGEST_DATA_SHOWN)}`;
}

function describePattern(
  { pattern, outcome, confidence, reason, next }: PatternRepair,
  { before, after }: Repair,
): string[] {
  const heading = outcome === 'left' ? 'left alone' : `${outcome}, ${confidence} confidence`;
  const data = (label: string, { data }: Repair['before']): string =>
    `  ${label} ${describeValues(valuesAt(data, pattern.split('.')))}`;
  return [
    `${pattern}: ${heading}: ${reason}`,
    ...(next ? next.split('\n').map((line) => `  ${line}`) : [data('before:', before), data('after: ', after)]),
  ];
}

function describeRepair(repair: Repair): string {
  const { diff, patterns, before, after } = repair;
  const verdicts = [
    `Verdict: ${before.verdict}${diff ? ` before the repair, ${after.verdict} after it` : ''}`,
    ...after.problems.map((problem) => `  ${describeProblem(problem)}`),
  ];
  const paragraphs = [
    diff.trimEnd().split('\n'),
    patterns.flatMap((pattern) => describePattern(pattern, repair)),
    verdicts,
  ];
  // Text from a page must not steer the terminal.
  const text = paragraphs
    .map((lines) => lines.map((line) => line.replace(/\p{Cc}/gu, ' ')).join('\n'))
    .filter(Boolean)
    .join('\n\n');
  return `${text}\n`;
}
