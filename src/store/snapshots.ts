import { existsSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { unescape as percentDecode } from 'node:querystring';
import { withoutCredentials } from '../base/credentials.js';
import { type Problem, UsageError } from '../base/problem.js';
import { quote } from '../base/wording.js';
import { keyWarnings, markupWithoutSecrets } from '../browser/secrets.js';
import type { Capture } from '../browser/snapshot/capture.js';
import { editAttributes } from '../browser/snapshot/markup-edits.js';
import { readText, refuseLinkedFolder, writeAtomically } from '../disk/files.js';
import { parsePage } from '../page/parse/parse.js';
import { readSnapshotHeader, withSnapshotHeader } from '../page/parse/snapshot-header.js';
import { withRulesInUse } from '../page/style/linked-sheets.js';
import { readPageFile } from './page-files.js';
import { SNAPSHOTS_FOLDER, shortSnapshotName, snapshotNames } from './wrapper-folder.js';

const EXTENSION = /\.x?html?$/i;
const LONGEST_NAME = 60;
/** A shorter value may be a word, or the start of another link's value. */
const PARAMETER_WITH_LONG_VALUE = /(?<=[?&;])[\w-]+=[^&;#]{8,}/g;
const RESERVED_ON_WINDOWS = /^(con|prn|aux|nul|com\d|lpt\d)$/i;

interface Snapshot {
  name: string;
  /** As an example's `page` names it: `snapshots/NAME.html`. */
  page: string;
  file: string;
}

interface SaveOptions {
  /** By default it is made from the address, with a number if that name is taken. */
  name?: string;
  overwrite?: boolean;
}

function snapshotAt(folder: string, page: string): Snapshot {
  return { name: shortSnapshotName(page), page, file: join(folder, page) };
}

/** The file beside a snapshot that holds its styles, for display only. */
export function stylesFileOf(file: string): string {
  return `${file.replace(EXTENSION, '')}.styles.css`;
}

/** The styles that are kept beside a page's file, if there are any. */
export function readStyles(file: string): string | undefined {
  const stylesFile = stylesFileOf(file);
  return existsSync(stylesFile) ? readText(stylesFile) : undefined;
}

/** What `replaySnapshot` takes. */
export function readSnapshot(file: string): { html: string; styles: string | undefined } {
  return { html: readPageFile(file).html, styles: readStyles(file) };
}

/** A name from an address or a file's path: `https://shop.example/products/7?tab=care` gives `products-7-tab-care`. */
export function nameFromAddress(source: string | undefined): string {
  const url = /^https?:/i.test(source ?? '') ? URL.parse(source ?? '') : null;
  // Long values are ids and tokens, which say nothing and may be secret.
  const query = [...(url?.searchParams ?? [])].filter(
    ([key, value]) => value.length < 16 && !/^utm_|token|key|s(ess|id|ig|ecret)|pass|pwd|auth$/i.test(key),
  );
  const path = url ? percentDecode(url.pathname) : (source?.split(/[\\/]/).at(-1) ?? '');
  const words = [path.replace(/(\bindex)?\.(html?|php|aspx?|jsp)(\.gz)?$/i, ''), ...query.flat()].join(' ');
  const name = (words.toLowerCase().match(/[\p{L}\p{N}]+/gu) ?? []).join('-').slice(0, LONGEST_NAME).replace(/-$/, '');
  if (RESERVED_ON_WINDOWS.test(name)) return `${name}-page`;
  return name || (url ? 'home' : 'page');
}

/** `stem`, or the first of `stem-2`, `stem-3` and so on that no snapshot has, stored or `unsaved`. */
export function freeSnapshotName(folder: string, stem: string, unsaved: Iterable<string> = []): string {
  const taken = new Set([...snapshotNames(folder), ...unsaved].map((page) => shortSnapshotName(page).toLowerCase()));
  let name = stem;
  for (let copy = 2; taken.has(name.toLowerCase()); copy++) name = `${stem}-${copy}`;
  return name;
}

/** Exactly what `saveSnapshot` writes: UTF-8 under a header with the address, and without secrets. */
export function snapshotHtml({ html, url }: Capture): string {
  const header = readSnapshotHeader(html);
  const given = url ?? header.url;
  const address = given && withoutCredentials(given);
  const relabelled = editAttributes(withRulesInUse(html, parsePage), (tag, read) => {
    if (tag !== 'meta') return undefined;
    if (read('charset') !== undefined) return { charset: () => 'charset="utf-8"' };
    return /^content-type$/i.test(read('http-equiv') ?? '')
      ? { content: () => 'content="text/html; charset=utf-8"' }
      : undefined;
  });
  const markup = withoutTokensOf(given ?? '', relabelled);
  return markupWithoutSecrets(withSnapshotHeader(markup, { url: address, rendered: header.rendered }));
}

/** A page hands the parameters of its address on to its links. The value alone may be data, so it stays elsewhere. */
function withoutTokensOf(address: string, html: string): string {
  const parameters: string[] = address.match(PARAMETER_WITH_LONG_VALUE) ?? [];
  return parameters.reduce((rest, one) => rest.replaceAll(one, () => withoutCredentials(`?${one}`).slice(1)), html);
}

/** Stores a captured page in the wrapper's folder. The warnings are of text that looks like a key. */
export function saveSnapshot(
  folder: string,
  capture: Capture,
  options: SaveOptions = {},
): Snapshot & { warnings: Problem[] } {
  const html = snapshotHtml(capture);
  const stem = (): string => nameFromAddress(readSnapshotHeader(html).url);
  const name = checkedName(options.name ?? (options.overwrite ? stem() : freeSnapshotName(folder, stem())));
  const snapshot = snapshotAt(folder, `${SNAPSHOTS_FOLDER}/${name}.html`);
  // Names that differ in case alone are one file on Windows and macOS.
  if (!options.overwrite && freeSnapshotName(folder, name) !== name) {
    throw new UsageError({
      code: 'snapshot-exists',
      place: { file: snapshot.file },
      message: `There is a snapshot named ${quote(name)} already.`,
      next: 'Choose another name, or replace it with --overwrite (in code, `overwrite: true`).',
    });
  }
  refuseLinkedFolder(join(folder, SNAPSHOTS_FOLDER));
  if (capture.styles) writeAtomically(stylesFileOf(snapshot.file), capture.styles);
  else if (existsSync(stylesFileOf(snapshot.file))) rmSync(stylesFileOf(snapshot.file));
  writeAtomically(snapshot.file, html);
  return { ...snapshot, warnings: keyWarnings(html, snapshot.file) };
}

function checkedName(typed: string): string {
  const name = typed.replace(EXTENSION, '');
  if (/^[\p{L}\p{N}_][\p{L}\p{M}\p{N}_ .-]*$/u.test(name) && !RESERVED_ON_WINDOWS.test(name)) return name;
  throw new UsageError({
    code: 'bad-name',
    message: `${quote(typed)} cannot be the name of a snapshot.`,
    next: 'Use letters, digits and hyphens, without a folder.',
  });
}
