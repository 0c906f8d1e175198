import type { Command } from 'commander';
import { count } from '../../base/wording.js';
import { type ExportOptions, exportTable } from '../../jobs/table/export.js';
import { PAGE_ROWS } from '../../table/table.js';
import { describeJoin } from '../../table/wording.js';
import { withExamples } from '../options.js';
import { withTableOptions } from '../table-options.js';
import { say, sayProblem } from '../terminal.js';

export function define(command: Command): void {
  withExamples(command, 'export shop.jsonl --rows product --join product.link --output shop.csv');
  withTableOptions(command.argument('<file...>', 'the JSON Lines that extract or crawl wrote'))
    .requiredOption('-o, --output <file>', 'the table to write: .csv, .jsonl, .sqlite or .parquet')
    .option('--force', 'replace an earlier table even with fewer rows from an incomplete run')
    .action(async (files: string[], options: ExportOptions) => {
      const { rows, pattern, columns, joins, incomplete } = await exportTable(files, options);
      if (incomplete.length) {
        const message = `The input is incomplete, so the table may lack records. ${incomplete.join(' ')}`;
        sayProblem({ code: 'incomplete-run', message });
      }
      for (const join of joins) say(describeJoin(join));
      const each = pattern === PAGE_ROWS ? 'page' : pattern;
      say(
        `Wrote ${options.output}: ${count(rows, 'row')}, one for each ${each}, in ${count(columns.length, 'column')}.`,
      );
    });
}
