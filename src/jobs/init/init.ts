import { existsSync } from 'node:fs';
import { dirname, join, relative, sep } from 'node:path';
import { withoutCredentials } from '../../base/credentials.js';
import { type Problem, UsageError, WrapwrightError } from '../../base/problem.js';
import { commandLine } from '../../base/shell.js';
import type { Capture } from '../../browser/snapshot/capture.js';
import { writeAtomically } from '../../disk/files.js';
import { isUrl } from '../../inputs/sources.js';
import { ALL_ANSWERS, keepAnswers } from '../../page/json/fetched.js';
import { parsePage } from '../../page/parse/parse.js';
import type { Page } from '../../page/tree.js';
import { writeExpected } from '../../store/expected-data.js';
import { STDIN } from '../../store/page-files.js';
import { freeSnapshotName, nameFromAddress, saveSnapshot, snapshotHtml } from '../../store/snapshots.js';
import {
  FILTERS_FILE,
  openWrapperFolder,
  SNAPSHOTS_FOLDER,
  type WrapperFolder,
  wrapperFileAt,
} from '../../store/wrapper-folder.js';
import type { Access } from '../../wrapper/access.js';
import { type Data, dataOf } from '../../wrapper/data.js';
import type { RunSettings } from '../../wrapper/settings.js';
import { advise } from '../advise.js';
import { describeSources } from '../json-sources.js';
import { type FolderLearning, learnFolder, writeFilters } from '../learn.js';
import { captureInput } from '../snapshot/capture.js';
import { redirectWarnings, refuseLoginWall } from '../snapshot/redirect.js';
import { foldersUpFrom } from './playwright.js';
import { type Field, fieldsOf, firstWrapperText } from './wrapper-text.js';

const INSTALLED_SCHEMA = 'node_modules/wrapwright/schema/wrapper.schema.json';

interface InitOptions {
  /** Values copied from the page, under names such as `title`, `product.name` or `product.price:money`. */
  examples?: Record<string, string | string[]>;
  /** By default the page is rendered only if an example needs it. */
  render?: boolean;
  settings?: RunSettings;
}

interface NewWrapper {
  files: string[];
  /** What the wrapper finds on its first snapshot. */
  data: Data;
  /** The same in words, with a line for each pattern. */
  summary: string[];
  render: boolean;
  /** For values that the page does not show: which they are, and where they were found. */
  sources: string[];
  /** Weak filters, values that are not of their type, and text that looks like a key. */
  warnings: Problem[];
}

/** A wrapper that has been learned from one reading of the page, and not written. */
interface Attempt {
  capture: Capture;
  name: string;
  page: Page;
  text: string;
  wrapper: WrapperFolder;
  learning: FolderLearning;
}

function schemaPath(folder: string): string {
  const installed = foldersUpFrom(folder)
    .map((above) => join(above, INSTALLED_SCHEMA))
    .find((file) => existsSync(file));
  return relative(folder, installed ?? INSTALLED_SCHEMA).replaceAll(sep, '/');
}

async function attempt(file: string, input: string, fields: readonly Field[], access: Access): Promise<Attempt> {
  const answers = fields.length ? ALL_ANSWERS : undefined;
  const capture = await captureInput(input, { ...access, answers });
  const first = await learnFrom(capture, file, input, fields);
  const html = keepAnswers(capture.html, first.learning.learned.answers);
  // The filters must come from the page as it is stored.
  return html === capture.html || first.learning.faults.length
    ? first
    : learnFrom({ ...capture, html }, file, input, fields);
}

async function learnFrom(capture: Capture, file: string, input: string, fields: readonly Field[]): Promise<Attempt> {
  const folder = dirname(file);
  const page = parsePage(snapshotHtml(capture));
  const name = freeSnapshotName(folder, nameFromAddress(page.url ?? input));
  const snapshot = `${SNAPSHOTS_FOLDER}/${name}.html`;
  const address = isUrl(input) ? input : page.url;
  const url = address && isUrl(address) ? withoutCredentials(address) : undefined;
  const text = firstWrapperText({ fields, page, snapshot, url, schema: schemaPath(folder) });
  const wrapper = openWrapperFolder(file, text);
  return { capture, name, page, text, wrapper, learning: await learnFolder(wrapper, new Map([[snapshot, page]])) };
}

/** Plain HTTP is faster, so a browser has to earn its place by fitting more of the examples. */
async function bestAttempt(
  file: string,
  input: string,
  fields: readonly Field[],
  { render, settings }: InitOptions,
): Promise<Attempt> {
  const first = await attempt(file, input, fields, { render, settings });
  const misses = ({ learning }: Attempt): number => learning.faults.length;
  // Standard input can be read only once.
  if (!misses(first) || render !== undefined || first.page.rendered || first.page.isJson || input === STDIN)
    return first;
  try {
    const rendered = await attempt(file, input, fields, { render: true, settings });
    return misses(rendered) <= misses(first) ? rendered : first;
  } catch (error) {
    if (!(error instanceof WrapwrightError)) throw error;
    throw new WrapwrightError([...exampleProblems(first, input), ...error.problems], { cause: error });
  }
}

/** No wrapper.yaml and no snapshot has been written, so the problems speak of the input. */
function exampleProblems({ learning, name }: Attempt, input: string): Problem[] {
  return learning.problems.map(({ code, message, next }, index, { length }) => ({
    code,
    place: { file: withoutCredentials(input) },
    message: message.replaceAll(`${SNAPSHOTS_FOLDER}/${name}.html`, 'this page'),
    next: [next, index === length - 1 && 'Nothing was written.'].filter(Boolean).join(' '),
  }));
}

function refuseExisting(file: string, input: string): void {
  const taken = [file, join(dirname(file), FILTERS_FILE)].find((path) => existsSync(path));
  if (!taken) return;
  throw new UsageError({
    code: 'wrapper-exists',
    place: { file: taken },
    message: 'There is a wrapper here already.',
    next: `Choose another folder, or add a page to this one with: ${commandLine('snapshot', dirname(file), withoutCredentials(input))}`,
  });
}

function notApproved(folder: string): Problem {
  return {
    code: 'not-approved',
    message: 'The data may be wrong, so it was not stored as the expected data.',
    next: `Mend the examples and run: ${commandLine('learn', folder)}\nThen approve the data with: npx playwright test --update-snapshots`,
  };
}

/** Makes a wrapper from a URL or a file, and learns it. If an example does not fit, nothing is written. */
export async function initWrapper(path: string, input: string, options: InitOptions = {}): Promise<NewWrapper> {
  const file = wrapperFileAt(path);
  refuseExisting(file, input);
  const fields = fieldsOf(options.examples ?? {});
  const best = await bestAttempt(file, input, fields, options);
  const { capture, name, page, text, wrapper, learning } = best;
  // Examples that fit show that this page is the one that was meant.
  if (!fields.length || learning.faults.length) refuseLoginWall(input, page, wrapper.folder);
  if (learning.faults.length) throw new WrapwrightError(exampleProblems(best, input));

  const matches = [...learning.matches.values()].flat();
  const { data } = dataOf(matches, { definition: wrapper.definition, learned: learning.learned });
  const { findings: summary, hints, doubts } = advise(wrapper, learning);
  const snapshot = saveSnapshot(wrapper.folder, capture, { name });
  const approved = doubts.length ? [] : [writeExpected(snapshot.file, data)];
  const files = [snapshot.file, ...approved, writeFilters(wrapper, learning.learned)];
  writeAtomically(file, text);
  const warnings = doubts.length ? [...doubts, notApproved(wrapper.folder)] : [];
  if (isUrl(input) && wrapper.definition.url !== input) {
    const message = 'The address holds what looks like a password or a token, which was left out of "url".';
    const next = 'Send it in "headers" from the environment, or put it back if it is no secret.';
    warnings.push({ code: 'secret-in-url', place: wrapper.placeOf(['url']), message, next });
  }
  if (!fields.length) warnings.push(...redirectWarnings(input, page, snapshot.file));
  warnings.push(...hints, ...snapshot.warnings);
  return {
    files: [file, ...files],
    data,
    summary,
    render: page.rendered,
    sources: describeSources(matches, page),
    warnings,
  };
}
