import { existsSync, readdirSync } from 'node:fs';
import { basename, dirname, join, resolve } from 'node:path';
import { compareText } from '../base/collections.js';
import { withoutCredentials } from '../base/credentials.js';
import { UsageError, WrapwrightError } from '../base/problem.js';
import type { KeyPath } from '../base/schema-problems.js';
import { commandLine } from '../base/shell.js';
import { closestWord } from '../base/wording.js';
import type { YamlFile } from '../base/yaml-file.js';
import { isFolder, readText } from '../disk/files.js';
import { joinStoredPath } from '../disk/paths.js';
import { keepSecretsOf } from '../wrapper/access/secrets.js';
import { parseSharedSettings, parseWrapper, type SharedSettings, type WrapperDefinition } from '../wrapper/format.js';
import { allPatterns } from '../wrapper/patterns.js';
import { compilePinned } from '../wrapper/pinned.js';

export const WRAPPER_FILE = 'wrapper.yaml';
export const FILTERS_FILE = 'filters.yaml';
export const SNAPSHOTS_FOLDER = 'snapshots';
const SNAPSHOT_EXTENSION = /(?<!\.expected)\.json$|\.x?html?$/i;

/** A wrapper's folder, with its wrapper.yaml read. */
export interface WrapperFolder extends Omit<YamlFile<WrapperDefinition>, 'value'> {
  /** The folder's own name. */
  name: string;
  folder: string;
  file: string;
  /** The file's text when it was opened, if there was such a file. */
  savedText: string | undefined;
  /** With the settings of `extends` merged in. */
  definition: WrapperDefinition;
}

/** The wrapper.yaml that a path means: the file itself, or the one in the folder. */
export function wrapperFileAt(path: string): string {
  if (/^https?:\/\//i.test(path)) {
    throw new UsageError({
      code: 'no-wrapper',
      place: { file: withoutCredentials(path) },
      message: "This is an address, and a wrapper's folder is needed here.",
      next: 'The folder comes first, as in: wrappers/shop https://shop.example/catalogue',
    });
  }
  const meansFolder = existsSync(path) ? isFolder(path) : !/\.ya?ml$/i.test(path);
  return meansFolder ? join(path, WRAPPER_FILE) : path;
}

/** The folder beside a wrapper's for one that reads the pages behind its links. */
export function detailsFolderOf(folder: string): string {
  return join(folder, '..', `${basename(resolve(folder))}-details`);
}

function withShared<T extends SharedSettings>({ value, placeOf }: YamlFile<T>, file: string, chain: string[]): T {
  if (value.extends === undefined) return value;
  const sharedFile = joinStoredPath(dirname(file), value.extends);
  const isLoop = chain.includes(resolve(sharedFile));
  if (isLoop || !existsSync(sharedFile)) {
    throw new UsageError({
      code: 'bad-extends',
      place: placeOf(['extends']),
      message: isLoop ? `${sharedFile} extends itself.` : `There is no ${sharedFile}.`,
      next: 'Give the path of a file with shared settings, relative to this one.',
    });
  }
  const shared = withShared(parseSharedSettings(readText(sharedFile), sharedFile), sharedFile, [
    ...chain,
    resolve(sharedFile),
  ]);
  const headers = (shared.headers || value.headers) && { headers: { ...shared.headers, ...value.headers } };
  return { ...shared, ...value, ...headers };
}

/** What a person may have meant by a folder without a wrapper: one inside it, or one beside it with a like name. */
function adviceForMissing(folder: string): string {
  const wrappersIn = (home: string): string[] =>
    isFolder(home) ? readdirSync(home).filter((name) => existsSync(join(home, name, WRAPPER_FILE))) : [];
  if (existsSync(join(folder, 'wrapper.yml'))) return `Rename wrapper.yml to ${WRAPPER_FILE}.`;
  const [inside] = wrappersIn(folder);
  if (inside) return `Name one of the wrappers in it, such as ${join(folder, inside)}.`;
  const beside = closestWord(basename(folder), wrappersIn(dirname(folder)));
  if (beside) return `Did you mean ${join(dirname(folder), beside)}?`;
  return `Check the path, or start one with: ${commandLine('init', folder, 'URL')}`;
}

/** Reads a wrapper.yaml. With `text`, that stands in for the file's content, so that an edit can be tried first. */
export function openWrapperFolder(path: string, text?: string): WrapperFolder {
  const file = wrapperFileAt(path);
  if (text === undefined && !existsSync(file)) {
    throw new UsageError({
      code: 'no-wrapper',
      place: { file },
      message: 'There is no wrapper here.',
      next: adviceForMissing(dirname(file)),
    });
  }
  const savedText = existsSync(file) ? readText(file) : undefined;
  const parsed = parseWrapper(text ?? savedText ?? '', file);
  const folder = dirname(file);
  const definition = withShared(parsed, file, [resolve(file)]);
  keepSecretsOf(definition, process.env);
  return {
    name: basename(resolve(folder)),
    folder,
    file,
    savedText,
    definition,
    document: parsed.document,
    placeOf: parsed.placeOf,
  };
}

/** The wrapper at a path, or else every wrapper in the folders below it. */
export function findWrappers(path: string): string[] {
  if (existsSync(wrapperFileAt(path)) || !existsSync(path)) return [path];
  return readdirSync(path, { withFileTypes: true })
    .filter((entry) => entry.isDirectory() && !/^(\.|node_modules$)/.test(entry.name))
    .map(({ name }) => join(path, name))
    .sort(compareText)
    .flatMap(findWrappers);
}

/** The snapshots by the names that examples use, such as `snapshots/page-1.html`. */
export function snapshotNames(folder: string): string[] {
  const home = join(folder, SNAPSHOTS_FOLDER);
  const files = existsSync(home) ? readdirSync(home, { recursive: true, encoding: 'utf8' }) : [];
  return files
    .filter((file) => SNAPSHOT_EXTENSION.test(file))
    .map((file) => `${SNAPSHOTS_FOLDER}/${file.replaceAll('\\', '/')}`)
    .sort(compareText);
}

/** `snapshots/page-1.html` is `page-1`. */
export function shortSnapshotName(name: string): string {
  return name.replace(`${SNAPSHOTS_FOLDER}/`, '').replace(SNAPSHOT_EXTENSION, '');
}

/** Runs `work`, and gives a problem in it the place of a key in wrapper.yaml. */
export function atKey<T>(wrapper: WrapperFolder, keyPath: KeyPath, work: () => T): T {
  try {
    return work();
  } catch (error) {
    if (!(error instanceof WrapwrightError)) throw error;
    throw new UsageError(error.problems.map((problem) => ({ ...problem, place: wrapper.placeOf(keyPath) })));
  }
}

export function checkRules(wrapper: WrapperFolder): void {
  for (const pattern of allPatterns(wrapper.definition)) {
    if (pattern.definition.rule) atKey(wrapper, [...pattern.keyPath, 'rule'], () => compilePinned(pattern));
  }
}
