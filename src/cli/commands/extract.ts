import type { Command } from 'commander';
import { withoutCredentials } from '../../base/credentials.js';
import { type InputResult, isFailed } from '../../inputs/page-task.js';
import { type Extraction, task } from '../../jobs/extract.js';
import { loadWrapper, readerFor } from '../../jobs/load-wrapper.js';
import { describeProblem } from '../../monitor/verdict.js';
import { EXPORT_FORMATS, type ExportFormat, exportLines } from '../../report/export/export.js';
import { formatOption, withExamples } from '../options.js';
import { runOnInputs, withInputs } from '../output.js';
import { print, sayProblem } from '../terminal.js';

interface Flags {
  format: ExportFormat;
  rows?: string;
  strict?: boolean;
  jobs?: number;
}

type Lines = AsyncIterable<InputResult<Extraction>>;

/** Says the warnings on stderr where they fail the run, or where the format has no room for them. */
async function* withWarningsSaid(lines: Lines, { format, strict }: Flags): Lines {
  for await (const line of lines) {
    const warnings = (strict || format === 'csv') && !isFailed(line) ? line.warnings : undefined;
    for (const warning of warnings ?? []) {
      sayProblem({
        code: warning.code,
        place: { file: withoutCredentials(line.source) },
        message: describeProblem(warning),
      });
      if (strict) process.exitCode = 1;
    }
    yield line;
  }
}

export function define(command: Command): void {
  withExamples(
    command,
    'extract wrappers/shop https://shop.example/catalogue',
    'extract wrappers/shop pages/ --format csv --rows product',
  );
  withInputs(command.argument('<wrapper>', 'a wrapper folder or its wrapper.yaml'))
    .addOption(formatOption(...EXPORT_FORMATS))
    .option('--rows <pattern>', 'in CSV, give a row to each record of this pattern')
    .option('--strict', 'exit with 1 if any page has a warning')
    .action(async (path: string, inputs: string[], flags: Flags) => {
      const { format, rows, jobs } = flags;
      if (rows !== undefined && format !== 'csv') command.error('error: --rows goes with --format csv');
      const wrapper = await loadWrapper(path);
      const { definition, learned, notices } = wrapper;
      notices.forEach(sayProblem);
      const columns =
        format === 'csv' ? (await import('../../report/export/csv.js')).csvColumns(definition.patterns) : [];
      const reader = readerFor(wrapper);
      try {
        const lines = withWarningsSaid(runOnInputs(task, { definition, learned }, inputs, { jobs, reader }), flags);
        for await (const text of exportLines(format, lines, { columns, rows })) await print(text);
      } finally {
        await reader.close();
      }
    });
}
