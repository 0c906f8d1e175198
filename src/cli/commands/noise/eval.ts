import type { Command } from 'commander';
import { count } from '../../../base/wording.js';
import { refuseAfterFailures, replaceOwnFile } from '../../../disk/replace.js';
import { isFailed } from '../../../inputs/page-task.js';
import type { BothTexts } from '../../../jobs/noise/eval-task.js';
import { REPORT } from '../../../report/design.js';
import { runOnInputs } from '../../inputs.js';
import { formatOption, jobsOption, wholeNumber, withExamples } from '../../options.js';
import { print, say } from '../../terminal.js';

interface Flags {
  format: 'text' | 'json';
  report: string;
  seed: number;
  jobs?: number;
}

export function defineEval(command: Command): void {
  command
    .argument('<dir>', 'one subfolder of pages for each class')
    .addOption(formatOption('text', 'json'))
    .option('--report <file>', 'where to write the HTML report', 'reports/noise-eval.html')
    .option('--seed <n>', 'decides the folds and where k-means starts', wholeNumber(0), 1)
    .addOption(jobsOption())
    .action(evaluate);
  withExamples(command, 'noise eval classes/ --report reports/classes.html');
}

async function evaluate(folder: string, { format, report, seed, jobs }: Flags): Promise<void> {
  const [{ evaluateClasses, pagesInClasses }, { task }, { evaluationReport, measuresOf }] = await Promise.all([
    import('../../../jobs/noise/eval.js'),
    import('../../../jobs/noise/eval-task.js'),
    import('../../../report/noise-eval.js'),
  ]);
  const texts: (BothTexts & { source: string })[] = [];
  const pages = pagesInClasses(folder);
  for await (const line of runOnInputs(task, undefined, pages, { jobs })) {
    if (!isFailed(line)) texts.push(line);
  }
  refuseAfterFailures(report, pages.length - texts.length, pages.length);
  const evaluation = evaluateClasses(folder, texts, seed);
  replaceOwnFile(report, REPORT, evaluationReport(evaluation));
  const rows = measuresOf(evaluation).map(
    ({ name, raw, cleaned, change }) => `${name.padEnd(24)}${raw.toFixed(3)}    ${cleaned.toFixed(3)}   ${change}\n`,
  );
  const table = `${''.padEnd(24)}  raw  cleaned   change\n${rows.join('')}`;
  await print(format === 'json' ? `${JSON.stringify({ version: 1, ...evaluation })}\n` : table);
  say(`${count(texts.length, 'page')} in ${evaluation.classes.length} classes. Report: ${report}`);
}
