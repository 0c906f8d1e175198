import { existsSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { at } from '../../base/collections.js';
import { withoutCredentials } from '../../base/credentials.js';
import { type Problem, UsageError } from '../../base/problem.js';
import { commandLine } from '../../base/shell.js';
import type { Capture } from '../../browser/snapshot/capture.js';
import { writeAtomically } from '../../disk/files.js';
import { storedPath } from '../../disk/paths.js';
import { isUrl } from '../../inputs/sources.js';
import { parsePage } from '../../page/parse/parse.js';
import type { Page } from '../../page/tree.js';
import { freeSnapshotName, nameFromAddress, saveSnapshot, snapshotHtml } from '../../store/snapshots.js';
import { FILTERS_FILE, openWrapperFolder, SNAPSHOTS_FOLDER, type WrapperFolder } from '../../store/wrapper-folder.js';
import { type Data, dataOf } from '../../wrapper/data.js';
import { advise } from '../advise.js';
import { approve } from '../approve.js';
import { describeSources } from '../json-sources.js';
import { type FolderLearning, learnFolder, writeFilters } from '../learn.js';
import { foldersUpFrom } from './playwright.js';
import { type Contents, firstWrapperText } from './wrapper-text.js';

const INSTALLED_SCHEMA = 'node_modules/wrapwright/schema/wrapper.schema.json';

/** A page as it would be stored. */
export interface Reading {
  input: string;
  capture: Capture;
  name: string;
  /** How examples name it. */
  snapshot: string;
  page: Page;
}

export type Readings = readonly [Reading, ...Reading[]];

/** A wrapper that has been learned, and not written. */
export interface Attempt {
  readings: Readings;
  text: string;
  wrapper: WrapperFolder;
  learning: FolderLearning;
}

export interface NewWrapper {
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

function schemaPath(folder: string): string {
  const installed = foldersUpFrom(folder)
    .map((above) => join(above, INSTALLED_SCHEMA))
    .find((file) => existsSync(file));
  return storedPath(folder, installed ?? INSTALLED_SCHEMA);
}

export function refuseExisting(file: string, input: string): void {
  const taken = [file, join(dirname(file), FILTERS_FILE)].find((path) => existsSync(path));
  if (!taken) return;
  throw new UsageError({
    code: 'wrapper-exists',
    place: { file: taken },
    message: 'There is a wrapper here already.',
    next: `Choose another folder, or add a page to this one with: ${commandLine('snapshot', dirname(file), withoutCredentials(input))}`,
  });
}

export function readingOf(file: string, input: string, capture: Capture, others: readonly Reading[] = []): Reading {
  const page = parsePage(snapshotHtml(capture));
  const name = freeSnapshotName(
    dirname(file),
    nameFromAddress(page.url ?? input),
    others.map((other) => other.name),
  );
  return { input, capture, name, snapshot: `${SNAPSHOTS_FOLDER}/${name}.html`, page };
}

export async function attempt(file: string, readings: Readings, contents: Contents): Promise<Attempt> {
  const [{ input, page, snapshot }] = readings;
  const address = isUrl(input) ? input : page.url;
  const url = address && isUrl(address) ? withoutCredentials(address) : undefined;
  const text = firstWrapperText({ ...contents, page, snapshot, url, schema: schemaPath(dirname(file)) });
  const wrapper = openWrapperFolder(file, text);
  const pages = new Map(readings.map((reading) => [reading.snapshot, reading.page]));
  return { readings, text, wrapper, learning: await learnFolder(wrapper, pages) };
}

/** No wrapper.yaml and no snapshot has been written, so the problems speak of the input. */
export function exampleProblems({ learning, readings: [{ input, snapshot }] }: Attempt): Problem[] {
  return learning.problems.map(({ code, message, next }, index, { length }) => ({
    code,
    place: { file: withoutCredentials(input) },
    message: message.replaceAll(snapshot, 'this page'),
    next: [next, index === length - 1 && 'Nothing was written.'].filter(Boolean).join(' '),
  }));
}

export function writeAttempt({ readings, text, wrapper, learning }: Attempt): NewWrapper {
  const { findings: summary, hints } = advise(wrapper, learning);
  const stored = readings.map(({ capture, name, snapshot }) => {
    const matches = learning.matches.get(snapshot) ?? [];
    const { data } = dataOf(matches, { definition: wrapper.definition, learned: learning.learned });
    const { file, warnings: secrets } = saveSnapshot(wrapper.folder, capture, { name });
    return { matches, data, secrets, file };
  });
  const [[first], own] = [readings, at(stored, 0)];
  const filters = writeFilters(wrapper, learning.learned);
  writeAtomically(wrapper.file, text);
  const { files: approved, warnings } = approve(
    wrapper,
    learning,
    new Map(stored.map(({ file, data }) => [file, data])),
  );
  if (isUrl(first.input) && wrapper.definition.url !== first.input) {
    const message = 'The address holds what looks like a password or a token, which was left out of "url".';
    const next = 'Send it in "headers" from the environment, or put it back if it is no secret.';
    warnings.push({ code: 'secret-in-url', place: wrapper.placeOf(['url']), message, next });
  }
  return {
    files: [wrapper.file, ...stored.map(({ file }) => file), ...approved, filters],
    data: own.data,
    summary,
    render: first.page.rendered,
    sources: describeSources(own.matches, first.page),
    warnings: [...warnings, ...hints, ...stored.flatMap(({ secrets }) => secrets)],
  };
}
