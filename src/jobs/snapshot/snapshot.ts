import { join } from 'node:path';
import { withoutCredentials, withoutUserAndPassword } from '../../base/credentials.js';
import { type Problem, UsageError, WrapwrightError } from '../../base/problem.js';
import { commandLine } from '../../base/shell.js';
import { quote } from '../../base/wording.js';
import { refuseIfEdited, rewriteText } from '../../disk/rewrite-text.js';
import { isUrl } from '../../inputs/sources.js';
import { parsePage } from '../../page/parse/parse.js';
import { readPageFile } from '../../store/page-files.js';
import { findSnapshot, refuseMarked } from '../../store/snapshot-lookup.js';
import { freeSnapshotName, nameFromAddress, saveSnapshot, snapshotHtml } from '../../store/snapshots.js';
import {
  openWrapperFolder,
  SNAPSHOTS_FOLDER,
  shortSnapshotName,
  snapshotNames,
  type WrapperFolder,
} from '../../store/wrapper-folder.js';
import { addressesOf } from '../../wrapper/access/access.js';
import { type RunSettings, withSettings } from '../../wrapper/access/settings.js';
import { nameOnlySnapshot, stringifyWrapper } from '../../wrapper/edit.js';
import { answersWanted, withUsedAnswers } from './answers.js';
import { captureInput } from './capture.js';
import { redirectWarnings, refuseLoginWall } from './redirect.js';

const DATE_IN_NAME = /-\d{4}-\d\d-\d\d(-\d+)?$/;

export interface SnapshotOptions {
  /** By default it is made from the address, with a number if that name is taken. */
  name?: string;
  /** Replaces the snapshot of that name, unless it holds examples. */
  overwrite?: boolean;
  settings?: RunSettings;
}

export interface AddedSnapshot {
  file: string;
  /** Of a redirect to another page, of a token in the address, and of text that looks like a key. */
  warnings: Problem[];
}

function tokenWarnings(address: string | undefined, file: string): Problem[] {
  if (!address || withoutCredentials(address) === withoutUserAndPassword(address)) return [];
  const message = 'The address holds what looks like a token, which is stored as ***.';
  return [{ code: 'secret-in-url', place: { file }, message, next: 'To refresh this page, give its address again.' }];
}

/** Stores a page in a wrapper's folder, read the way that the wrapper says. */
export async function addSnapshot(path: string, input: string, options: SnapshotOptions = {}): Promise<AddedSnapshot> {
  const wrapper = withSettings(openWrapperFolder(path), options.settings);
  const { folder, definition, document } = wrapper;
  const capture = await captureInput(input, { ...definition, answers: answersWanted(wrapper) }, { folder });
  const page = parsePage(snapshotHtml(capture));
  refuseLoginWall(input, page, folder);
  const stem = nameFromAddress(page.url ?? input);
  const name = options.name ?? (options.overwrite ? stem : freeSnapshotName(folder, stem));
  if (options.overwrite) refuseMarked(wrapper, name);
  const [only, second] = snapshotNames(folder);
  if (only && !second) refuseIfEdited(wrapper.file, wrapper.savedText);
  const html = await withUsedAnswers(wrapper, `${SNAPSHOTS_FOLDER}/${name.replace(/\.html$/, '')}.html`, capture.html);
  const { file, warnings } = saveSnapshot(folder, { ...capture, html }, { name, overwrite: options.overwrite });
  if (only && !second) {
    const before = stringifyWrapper(document);
    nameOnlySnapshot(document, only);
    if (stringifyWrapper(document) !== before) rewriteText(wrapper.file, stringifyWrapper(document, wrapper.savedText));
  }
  return { file, warnings: [...redirectWarnings(input, page, file), ...tokenWarnings(capture.url, file), ...warnings] };
}

/** A stored address has lost its token, which only the wrapper's own `url` can give back. */
function addressToFetch({ definition, folder }: WrapperFolder, stored: string): string {
  const address = addressesOf(definition).find((own) => withoutCredentials(own) === stored) ?? stored;
  if (!address.includes('=***')) return address;
  throw new WrapwrightError({
    code: 'secret-in-url',
    message: `${stored} was stored without its token.`,
    next: `Put the token in place of *** in: ${commandLine('snapshot', folder, stored)}`,
  });
}

/** Gives the error in place of the result, so that one page's failure does not stop the others. */
async function orFailure<T>(work: () => T | Promise<T>): Promise<T | WrapwrightError> {
  try {
    return await work();
  } catch (error) {
    if (error instanceof WrapwrightError && !(error instanceof UsageError)) return error;
    throw error;
  }
}

/** Adds today's copy of a stored page, or of each address that is stored. */
export async function* refreshSnapshots(
  path: string,
  typed?: string,
  settings?: RunSettings,
): AsyncGenerator<AddedSnapshot | WrapwrightError> {
  const wrapper = withSettings(openWrapperFolder(path), settings);
  const { folder } = wrapper;
  const stems = new Map<string, string>();
  for (const name of typed === undefined ? snapshotNames(folder) : [findSnapshot(wrapper, typed)]) {
    const url = await orFailure(() => readPageFile(join(folder, name)).url);
    const stem = shortSnapshotName(name).replace(DATE_IN_NAME, '').replaceAll('/', '-');
    if (url instanceof WrapwrightError) yield url;
    else if (url && isUrl(url) && !stems.has(url)) stems.set(url, stem);
  }
  if (!stems.size) {
    throw new UsageError({
      code: 'no-address',
      place: { file: folder },
      message: `${typed === undefined ? 'No snapshot here has an' : `${quote(typed)} has no`} address to fetch again.`,
      next: `Add the page with: ${commandLine('snapshot', folder, withoutCredentials(addressesOf(wrapper.definition)[0] ?? 'URL'))}`,
    });
  }
  const today = new Date().toISOString().slice(0, 10);
  for (const [url, stem] of stems) {
    const name = freeSnapshotName(folder, `${stem}-${today}`);
    yield orFailure(() => addSnapshot(path, addressToFetch(wrapper, url), { name, settings }));
  }
}
