import type { Command } from 'commander';
import { withoutCredentials } from '../base/credentials.js';
import type { Place } from '../base/problem.js';
import { count } from '../base/wording.js';
import { type MapOptions, mapInputs } from '../inputs/map-inputs.js';
import { type InputResult, isFailed, type PageTask, type Start } from '../inputs/page-task.js';
import { expandInputs } from '../inputs/sources.js';
import { jobsOption } from './options.js';
import { clearProgress, print, say, sayProblem, showProgress } from './terminal.js';
import { tuneForPages } from './v8-tuning.js';

/** Adds `INPUT...` and `--jobs`. */
export function withInputs(command: Command, { optional = false } = {}): Command {
  return command
    .argument(optional ? '[input...]' : '<input...>', 'a URL, a file (also .gz), a folder, or - for standard input')
    .addOption(jobsOption());
}

/** Runs a task on the inputs as typed, and gives every line. */
export function runOnInputs<Options, Result extends object>(
  task: PageTask<Options, Result>,
  options: Options,
  inputs: readonly string[],
  mapOptions?: MapOptions,
): AsyncGenerator<InputResult<Result>> {
  return runOnSources(task, options, expandInputs(inputs), mapOptions);
}

/** The same for inputs whose folders have been expanded. */
export function runOnSources<Options, Result extends object>(
  task: PageTask<Options, Result>,
  options: Options,
  sources: readonly (string | Start)[],
  mapOptions?: MapOptions,
): AsyncGenerator<InputResult<Result>> {
  tuneForPages(sources.length);
  return reported(mapInputs(task, options, sources, mapOptions), sources.length);
}

/** Many rows may share one address, so a message names the row too. */
export function placeOfLine({ source, params }: Start): Place {
  return { file: withoutCredentials(params ? `${source} ${JSON.stringify(params)}` : source) };
}

/** Passes lines on, showing progress. Each failure is said on stderr, and makes the exit code 1. */
async function* reported<Result>(
  lines: AsyncIterable<InputResult<Result>>,
  total: number,
): AsyncGenerator<InputResult<Result>> {
  let done = 0;
  let failed = 0;
  showProgress(`Reading ${count(total, 'page')}`);
  for await (const line of lines) {
    if (isFailed(line)) {
      failed++;
      process.exitCode = 1;
      sayProblem({ ...line.error, place: placeOfLine(line) });
    }
    yield line;
    showProgress(`${++done} of ${count(total, 'page')}${failed ? `, ${failed} failed` : ''}`);
  }
  clearProgress();
  if (failed && total > 1) say(`${failed} of ${count(total, 'input')} failed.`);
}

export async function printJsonLines(lines: AsyncIterable<object>): Promise<void> {
  for await (const line of lines) await print(`${JSON.stringify(line)}\n`);
}
