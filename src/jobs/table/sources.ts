import { UsageError } from '../../base/problem.js';
import { isOutputLine, type OpenRun, openRun } from '../../store/run-files.js';
import type { Line } from '../../table/run.js';

/** One or more files that `extract` or `crawl` wrote, or their parsed lines. */
export type TableSource = string | readonly string[] | readonly Line[];

export function filesOf(source: TableSource): string[] {
  return [source].flat().filter((item) => typeof item === 'string');
}

/** Opens runs, and closes them all at the end. */
export class OpenRuns {
  readonly #open: OpenRun[] = [];

  open(source: TableSource): OpenRun[] {
    const first = this.#open.length;
    for (const file of filesOf(source)) this.#open.push(openRun(file));
    if (this.#open.length > first) return this.#open.slice(first);
    const lines = source as readonly Line[];
    if (Array.isArray(lines) && lines.every(isOutputLine)) return [{ lines, close: () => {} }];
    const message =
      'Give the path of a file that extract or crawl wrote, or a list of objects with "source" and "data".';
    throw new UsageError({ code: 'not-an-output', message });
  }

  close(): void {
    for (const run of this.#open.splice(0)) run.close();
  }
}
