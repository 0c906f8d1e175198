import type { Command } from 'commander';
import { type InputResult, isFailed } from '../../inputs/page-task.js';
import { readInputs, readRows, startsOf } from '../../inputs/starts.js';
import { type Extraction, task } from '../../jobs/extract.js';
import { loadWrapper, readerFor } from '../../jobs/load-wrapper.js';
import { describeProblem } from '../../monitor/verdict.js';
import { EXPORT_FORMATS, type ExportFormat, exportLines } from '../../report/export/export.js';
import { placeOfLine, runOnSources, withInputs } from '../inputs.js';
import { formatOption, withExamples } from '../options.js';
import { paramsOption, type ReachFlags, settingsOf, withReachOptions } from '../reach-options.js';
import { print, sayProblem } from '../terminal.js';
import { withoutOptimiser } from '../v8-tuning.js';

interface Flags extends ReachFlags {
  inputs?: string;
  params?: string;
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
        place: placeOfLine(line),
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
    'extract wrappers/search --params searches.csv',
  );
  withInputs(command.argument('<wrapper>', 'a wrapper folder or its wrapper.yaml'), { optional: true })
    .option('--inputs <file>', "read the inputs from this file, one on each line (default: the wrapper's url)")
    .addOption(paramsOption())
    .addOption(formatOption(...EXPORT_FORMATS))
    .option('--rows <pattern>', 'in CSV, give a row to each record of this pattern')
    .option('--strict', 'exit with 1 if any page has a warning');
  withReachOptions(command).action(async (path: string, typed: string[], flags: Flags) => {
    const { format, rows, jobs } = flags;
    if (rows !== undefined && format !== 'csv') command.error('error: --rows goes with --format csv');
    const settings = await settingsOf(flags);
    const wrapper = await withoutOptimiser(() => loadWrapper(path, settings));
    const { definition, learned, notices } = wrapper;
    notices.forEach(sayProblem);
    const inputs = flags.inputs === undefined ? typed : [...typed, ...(await readInputs(flags.inputs))];
    const starts = startsOf(definition, inputs, await readRows(definition, flags.params, inputs));
    if (!starts.length) command.error(`error: name a page to read, or give ${wrapper.file} a "url"`);
    const layout = { patterns: definition.patterns, rows, params: Object.keys(starts[0]?.params ?? {}) };
    const reader = readerFor(wrapper);
    try {
      const lines = withWarningsSaid(runOnSources(task, { definition, learned }, starts, { jobs, reader }), flags);
      for await (const text of exportLines(format, lines, layout)) await print(text);
    } finally {
      await reader.close();
    }
  });
}
