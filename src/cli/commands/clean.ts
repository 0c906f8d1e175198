import { type Command, Option } from 'commander';
import { withoutCredentials } from '../../base/credentials.js';
import type { Template } from '../../dust/content/template-format.js';
import { isFailed } from '../../inputs/page-task.js';
import { templateOf } from '../../jobs/clean/clean.js';
import { type CleanedLine, task } from '../../jobs/clean/task.js';
import { printJsonLines, runOnInputs, withInputs } from '../inputs.js';
import { formatOption, withExamples } from '../options.js';
import { type ReachFlags, settingsOf, storageStateOption } from '../reach-options.js';
import { print, sayProblem } from '../terminal.js';

type Format = 'text' | 'markdown' | 'html';

interface Options extends ReachFlags {
  format: Format | 'jsonl';
  with?: 'markdown' | 'html';
  site?: string;
  explain?: boolean;
  jobs?: number;
}

const PAGE_BREAKS: Record<Format, string> = { text: '\n\f\n', markdown: '\n---\n\n', html: '' };

export function define(command: Command): void {
  withInputs(command)
    .addOption(formatOption('text', 'markdown', 'html', 'jsonl'))
    .addOption(
      new Option('--with <form>', 'write jsonl, and add this form of the content to each line')
        .choices(['markdown', 'html'])
        .implies({ format: 'jsonl' }),
    )
    .option('--site <file>', 'a site model from "noise learn", as evidence of what the site repeats')
    .addOption(
      new Option('--explain', 'write an HTML report: the page with each removed block shaded, and why').conflicts([
        'format',
        'with',
      ]),
    )
    .addOption(storageStateOption())
    .action(async (inputs: string[], options: Options) => {
      if (options.with && options.format !== 'jsonl') command.error('error: --with goes with --format jsonl only');
      const template = await templateOf(options.site);
      await (options.explain ? explain : clean)(inputs, template, options);
    });
  withExamples(
    command,
    'clean https://shop.example/journal/waxing --format markdown',
    'clean pages/ --site site.yaml --format jsonl > content.jsonl',
    'clean page.html --explain > why.html',
  );
}

async function clean(inputs: string[], template: Template | undefined, options: Options): Promise<void> {
  const { format, jobs } = options;
  const settings = await settingsOf(options);
  const form = format === 'jsonl' ? options.with : format;
  const lines = runOnInputs(task, { template, form: form === 'text' ? undefined : form }, inputs, { jobs, settings });
  if (format === 'jsonl') return printJsonLines(lines);
  let pageBreak = '';
  for await (const line of lines) {
    if (isFailed(line)) continue;
    for (const warning of line.warnings ?? [])
      sayProblem({ ...warning, place: { file: withoutCredentials(line.source) } });
    // A page's control characters could otherwise give orders to the terminal.
    await print(`${pageBreak}${documentOf(line, format).replace(/[^\P{Cc}\t\n]/gu, '')}\n`);
    pageBreak = PAGE_BREAKS[format];
  }
}

function documentOf(line: CleanedLine, format: Format): string {
  if (format === 'html') return `<article>${line.html}</article>`;
  if (format === 'markdown') return line.markdown ?? '';
  const isTitleLeftOut = line.title !== null && !line.text.split('\n').includes(line.title);
  return isTitleLeftOut ? `${line.title}\n\n${line.text}` : line.text;
}

async function explain(inputs: string[], template: Template | undefined, options: Options): Promise<void> {
  const [explaining, { cleaningReport }] = await Promise.all([
    import('../../jobs/clean/explain-task.js'),
    import('../../report/cleaning.js'),
  ]);
  const pages = [];
  for await (const line of runOnInputs(explaining.task, template, inputs, {
    jobs: options.jobs,
    settings: await settingsOf(options),
  })) {
    if (!isFailed(line)) pages.push({ ...line, source: withoutCredentials(line.source) });
  }
  if (pages.length) await print(cleaningReport(pages));
}
