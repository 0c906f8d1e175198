import { describeError } from '../base/problem.js';
import type { Page } from '../page/tree.js';
import type { Params } from '../wrapper/access/params.js';

/** How a page was answered. A file has status 200 and no headers. */
export interface Answer {
  status: number;
  headers: Record<string, string>;
}

export type PageWork<Result> = (page: Page, source: string, answer: Answer) => Result | Promise<Result>;

/** Work to do on each of many pages. */
export interface PageTask<Options, Result extends object> {
  /**
   * `import.meta.url` of the module that exports this as `task`, where worker threads load it. Its options and results
   * must then survive `structuredClone`. Without it, all the work is done in the main thread.
   */
  module?: string;
  /** Called once in each thread. */
  start(options: Options): PageWork<Result> | Promise<PageWork<Result>>;
  /** Also takes the pages that come with an HTTP error status, which otherwise fail as `http-status`. */
  anyStatus?: boolean;
}

/** An input, with the row that it is read for. */
export interface Start {
  source: string;
  params?: Params;
}

export interface FailedInput extends Start {
  error: { code: string; message: string };
}

export type InputResult<Result> = (Start & Result) | FailedInput;

export const STORED: Answer = { status: 200, headers: {} };

export function isFailed<Result>(line: InputResult<Result>): line is FailedInput {
  return 'error' in line;
}

export function failedInput(source: string, error: unknown): FailedInput {
  return { source, error: describeError(error) };
}
