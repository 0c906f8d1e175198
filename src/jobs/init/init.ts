import { at } from '../../base/collections.js';
import { UsageError, WrapwrightError } from '../../base/problem.js';
import { ALL_ANSWERS, keepAnswers } from '../../page/json/fetched.js';
import { STDIN } from '../../store/page-files.js';
import { wrapperFileAt } from '../../store/wrapper-folder.js';
import type { Access } from '../../wrapper/access/access.js';
import type { RunSettings } from '../../wrapper/access/settings.js';
import { captureInput } from '../snapshot/capture.js';
import { redirectWarnings, refuseLoginWall } from '../snapshot/redirect.js';
import {
  type Attempt,
  attempt,
  exampleProblems,
  type NewWrapper,
  readingOf,
  refuseExisting,
  writeAttempt,
} from './attempt.js';
import type { Proposed } from './auto.js';
import { type Field, fieldsOf } from './wrapper-text.js';

export interface InitOptions {
  /** Values copied from the page, under names such as `title`, `product.name` or `product.price:money`. */
  examples?: Record<string, string | string[]>;
  /** Proposes the patterns: the page's main list and its next page, or the one thing that it is about. */
  auto?: boolean;
  /** With `auto`: takes the list that has this number in `lists`. */
  list?: number;
  /** With `auto`: also makes a wrapper for the pages that the records link to, in a folder beside this one. */
  follow?: boolean;
  /** With `follow`: `false` also opens links that robots.txt disallows. */
  robots?: boolean;
  /** By default the page is rendered only if it lacks what is wanted. */
  render?: boolean;
  settings?: RunSettings;
}

async function attemptWith(file: string, input: string, fields: readonly Field[], access: Access): Promise<Attempt> {
  const answers = fields.length ? ALL_ANSWERS : undefined;
  const capture = await captureInput(input, { ...access, answers });
  const first = await attempt(file, [readingOf(file, input, capture)], { fields });
  const html = keepAnswers(capture.html, first.learning.learned.answers);
  // The filters must come from the page as it is stored.
  return html === capture.html || first.learning.faults.length
    ? first
    : attempt(file, [readingOf(file, input, { ...capture, html })], { fields });
}

/** Plain HTTP is faster, so a browser has to earn its place by fitting more of the examples. */
async function bestAttempt(
  file: string,
  input: string,
  fields: readonly Field[],
  { render, settings }: InitOptions,
): Promise<Attempt> {
  const first = await attemptWith(file, input, fields, { render, settings });
  const [{ page }] = first.readings;
  const misses = ({ learning }: Attempt): number => learning.faults.length;
  // Standard input can be read only once.
  if (!misses(first) || render !== undefined || page.rendered || page.isJson || input === STDIN) return first;
  try {
    const rendered = await attemptWith(file, input, fields, { render: true, settings });
    return misses(rendered) <= misses(first) ? rendered : first;
  } catch (error) {
    if (!(error instanceof WrapwrightError)) throw error;
    throw new WrapwrightError([...exampleProblems(first), ...error.problems], { cause: error });
  }
}

async function fromExamples(
  file: string,
  input: string,
  fields: readonly Field[],
  options: InitOptions,
): Promise<Attempt> {
  const best = await bestAttempt(file, input, fields, options);
  const { readings, wrapper, learning } = best;
  // Examples that fit show that this page is the one that was meant.
  if (!fields.length || learning.faults.length) refuseLoginWall(input, readings[0].page, wrapper.folder);
  if (learning.faults.length) throw new WrapwrightError(exampleProblems(best));
  return best;
}

/** Makes a wrapper from a URL or a file, and learns it. If an example does not fit, nothing is written. */
export async function initWrapper(
  path: string,
  input: string,
  options: InitOptions = {},
): Promise<NewWrapper & Partial<Proposed>> {
  const file = wrapperFileAt(path);
  refuseExisting(file, input);
  const fields = fieldsOf(options.examples ?? {});
  if (options.auto) {
    const { proposeWrapper } = await import('./auto.js');
    const given = fields.length ? await fromExamples(file, input, fields, options) : undefined;
    return proposeWrapper({ ...options, file, input, fields }, given?.readings[0]);
  }
  if (options.follow || options.list !== undefined) {
    const message = `--${options.follow ? 'follow' : 'list'} is for a wrapper that is proposed.`;
    throw new UsageError({ code: 'bad-option', message, next: 'Add --auto.' });
  }
  const best = await fromExamples(file, input, fields, options);
  const made = writeAttempt(best);
  if (!fields.length) made.warnings.push(...redirectWarnings(input, best.readings[0].page, at(made.files, 1)));
  return made;
}
