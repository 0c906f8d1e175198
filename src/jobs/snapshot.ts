import { join } from 'node:path';
import { type Problem, UsageError } from '../base/problem.js';
import { shellWord } from '../base/shell.js';
import { quote } from '../base/words.js';
import { writeAtomically } from '../disk/files.js';
import { shownUrl } from '../net/http-problems.js';
import { readSnapshotHeader } from '../page/snapshot-header.js';
import { nameOnlySnapshot, stringifyWrapper } from '../wrapper/edit.js';
import { isUrl, readPageFile } from './inputs.js';
import { captureInput } from './snapshot-capture.js';
import { findSnapshot, refuseMarked } from './snapshot-lookup.js';
import { freeSnapshotName, nameFromAddress, saveSnapshot } from './snapshot-store.js';
import { openWrapperFolder, shortSnapshotName, snapshotNames } from './wrapper-folder.js';

const DATE_IN_NAME = /-\d{4}-\d\d-\d\d(-\d+)?$/;

export interface SnapshotOptions {
  /** By default it is made from the address, with a number if that name is taken. */
  name?: string;
  /** Replaces the snapshot of that name, unless it holds examples. */
  overwrite?: boolean;
}

export interface AddedSnapshot {
  file: string;
  /** Of a redirect to another page, and of text that looks like a key. */
  warnings: Problem[];
}

/** A login wall or a product that is gone would otherwise be stored, and approved, as the page that was asked for. */
function redirectWarnings(input: string, reached: string | undefined, file: string): Problem[] {
  if (!isUrl(input) || !reached) return [];
  const [asked, got] = [input, reached].map((address) => URL.parse(address)?.pathname.replace(/\/$/, ''));
  if (asked === got) return [];
  const message = `${shownUrl(input)} led to ${shownUrl(reached)}, and that is the page stored here.`;
  const next = 'If it is the wrong page, remove it with --retire. A sign-in page calls for "login" in wrapper.yaml.';
  return [{ code: 'redirected', place: { file }, message, next }];
}

/** Stores a page in a wrapper's folder, read the way that the wrapper says. */
export async function addSnapshot(path: string, input: string, options: SnapshotOptions = {}): Promise<AddedSnapshot> {
  const wrapper = openWrapperFolder(path);
  const { folder, definition, document } = wrapper;
  const capture = await captureInput(input, definition, { folder });
  const stem = nameFromAddress(capture.url ?? readSnapshotHeader(capture.html).url ?? input);
  const name = options.name ?? (options.overwrite ? stem : freeSnapshotName(folder, stem));
  if (options.overwrite) refuseMarked(wrapper, name);
  const [only, second] = snapshotNames(folder);
  const { file, warnings } = saveSnapshot(folder, capture, { name, overwrite: options.overwrite });
  if (only && !second) {
    const before = stringifyWrapper(document);
    nameOnlySnapshot(document, only);
    const text = stringifyWrapper(document);
    if (text !== before) writeAtomically(wrapper.file, text);
  }
  return { file, warnings: [...redirectWarnings(input, capture.url, file), ...warnings] };
}

/** Adds today's copy of a stored page, or of each address that is stored. */
export async function* refreshSnapshots(path: string, typed?: string): AsyncGenerator<AddedSnapshot> {
  const wrapper = openWrapperFolder(path);
  const { folder } = wrapper;
  const stems = new Map<string, string>();
  for (const name of typed === undefined ? snapshotNames(folder) : [findSnapshot(wrapper, typed)]) {
    const { url } = readPageFile(join(folder, name));
    const stem = shortSnapshotName(name).replace(DATE_IN_NAME, '').replaceAll('/', '-');
    if (url && isUrl(url) && !stems.has(url)) stems.set(url, stem);
  }
  if (!stems.size) {
    throw new UsageError({
      code: 'no-address',
      place: { file: folder },
      message: `${typed === undefined ? 'No snapshot here has an' : `${quote(typed)} has no`} address to fetch again.`,
      next: `Add the page with: wrapwright snapshot ${shellWord(folder)} URL`,
    });
  }
  const today = new Date().toISOString().slice(0, 10);
  for (const [url, stem] of stems) yield addSnapshot(path, url, { name: freeSnapshotName(folder, `${stem}-${today}`) });
}
