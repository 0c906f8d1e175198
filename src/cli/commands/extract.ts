import type { Command } from 'commander';
import { task } from '../../jobs/extract-task.js';
import { loadWrapper, readerFor } from '../../jobs/load-wrapper.js';
import { EXPORT_FORMATS, type ExportFormat, exportLines } from '../../report/export.js';
import { formatOption, withExamples } from '../options.js';
import { runOnInputs, withInputs } from '../output.js';
import { print, sayProblem } from '../terminal.js';

interface Flags {
  format: ExportFormat;
  rows?: string;
  jobs?: number;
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
    .action(async (path: string, inputs: string[], { format, rows, jobs }: Flags) => {
      if (rows !== undefined && format !== 'csv') command.error('error: --rows goes with --format csv');
      const wrapper = await loadWrapper(path);
      const { definition, learned, notices } = wrapper;
      notices.forEach(sayProblem);
      const columns =
        format === 'csv' ? (await import('../../report/export-csv.js')).csvColumns(definition.patterns) : [];
      const reader = readerFor(wrapper);
      try {
        const lines = runOnInputs(task, { definition, learned }, inputs, { jobs, reader });
        for await (const text of exportLines(format, lines, { columns, rows })) await print(text);
      } finally {
        await reader.close();
      }
    });
}
