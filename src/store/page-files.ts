import { closeSync, type Dirent, openSync, readdirSync, readSync } from 'node:fs';
import { sep } from 'node:path';
import { fileURLToPath } from 'node:url';
import type * as Zlib from 'node:zlib';
import { decode, isGzip } from '../base/bytes.js';
import { compareText, naturalKey } from '../base/collections.js';
import { MEGABYTE, MOST_PAGE_BYTES } from '../base/limits.js';
import { onDemand } from '../base/on-demand.js';
import { WrapwrightError } from '../base/problem.js';
import { errorCodeOf, fileProblem, isFolder, readAtMost, readStdinAtMost } from '../disk/files.js';
import { parsePage } from '../page/parse/parse.js';
import type { Page } from '../page/tree.js';
import { requireHtml } from './not-html.js';

export const STDIN = '-';
const JSON_FILE = /(?<!\.expected)\.(json|jsonl|ndjson)(\.gz)?$/i;
const PAGE_FILE = /\.(x|s)?html?(\.gz)?$|\.html?[?@]/i;
const XHTML_FILE = /\.xht(ml?)?(\.gz)?$/i;
/** Assets, notes, templates and the copies that editors leave are no pages, whatever they hold. */
const OTHER_FILE =
  /^[^?]*(\.(css|[cm]?js|jsonl?|ya?ml|md|txt|png|jpe?g|gif|webp|svg|woff2?|pdf|bak|orig|partial|tmp|tpl|hbs|ejs)|~)$/i;
const PAGE_START =
  /^\s*(?:(?:<!--(?:(?!-->).)*-->|<\?xml[^>]*>)\s*)*<(!doctype\s+html|html|head|body|meta|title)[\s>]/is;
const PAGE_START_BYTES = 2048;
const GUNZIP_CHUNK_BYTES = 65_536;
const zlib = onDemand<typeof Zlib>('node:zlib');

/** The path of a file input, which may be a `file:` URL. */
export function pathOf(file: string): string {
  return /^file:\/\//i.test(file) ? fileURLToPath(file) : file;
}

/** A folder of HTML pages may hold JSON files of its own, such as a manifest, which are no pages. */
export function pagesIn(folder: string): string[] {
  const pages = filesIn(folder, isPage);
  return pages.length ? pages : filesIn(folder, ({ name }) => JSON_FILE.test(name));
}

function filesIn(folder: string, isWanted: (entry: Dirent, file: string) => boolean): string[] {
  const prefix = folder.endsWith('/') || folder.endsWith(sep) ? folder : folder + sep;
  let entries: Dirent[];
  try {
    entries = readdirSync(folder, { withFileTypes: true });
  } catch {
    return [folder];
  }
  return entries
    .filter(({ name }) => !name.startsWith('.') && name !== 'node_modules')
    .map((entry) => ({ entry, key: naturalKey(entry.name) }))
    .sort((a, b) => compareText(a.key, b.key) || compareText(a.entry.name, b.entry.name))
    .flatMap(({ entry }) => {
      const file = prefix + entry.name;
      if (entry.isDirectory()) return filesIn(file, isWanted);
      return isWanted(entry, file) ? file : [];
    });
}

/** A mirror names each page after its address, as `item.php?id=2` or `about`. */
function isPage(entry: Dirent, file: string): boolean {
  return PAGE_FILE.test(entry.name) || (entry.isFile() && !OTHER_FILE.test(entry.name) && startsAsPage(file));
}

function startsAsPage(file: string): boolean {
  const start = Buffer.alloc(PAGE_START_BYTES);
  try {
    const descriptor = openSync(file, 'r');
    const read = start.subarray(0, readSync(descriptor, start));
    closeSync(descriptor);
    const bytes = isGzip(read) ? zlib().gunzipSync(read, { finishFlush: zlib().constants.Z_SYNC_FLUSH }) : read;
    return PAGE_START.test(decode(bytes.subarray(0, PAGE_START_BYTES)).text);
  } catch {
    // It may be a page, so it fails in its turn, with the reason.
    return true;
  }
}

export function readPageFile(file: string): Page {
  const contentType = XHTML_FILE.test(file) ? 'application/xhtml+xml' : undefined;
  return parsePage(readPageBytes(file), { file, contentType });
}

/** The HTML in a file, unzipped but not decoded. */
export function readPageBytes(file: string): Uint8Array {
  let stored: Uint8Array | undefined;
  try {
    stored = readAtMost(pathOf(file), MOST_PAGE_BYTES);
  } catch (error) {
    throw unreadable(file, error);
  }
  return htmlIn(stored, file);
}

export async function readStdinPageBytes(): Promise<Uint8Array> {
  return htmlIn(await readStdinAtMost(MOST_PAGE_BYTES), STDIN);
}

function htmlIn(stored: Uint8Array | undefined, file: string): Uint8Array {
  if (!stored) throw tooLarge(file);
  const bytes = isGzip(stored) ? gunzip(stored, file) : stored;
  requireHtml(bytes, file);
  return bytes;
}

function gunzip(bytes: Uint8Array, file: string): Uint8Array {
  try {
    return zlib().gunzipSync(bytes, { maxOutputLength: MOST_PAGE_BYTES, chunkSize: GUNZIP_CHUNK_BYTES });
  } catch (error) {
    if (errorCodeOf(error) === 'ERR_BUFFER_TOO_LARGE') throw tooLarge(file);
    const message = 'This gzip file is damaged or cut short.';
    throw new WrapwrightError({ code: 'bad-compression', place: { file }, message, next: 'Save the page again.' });
  }
}

function unreadable(file: string, error: unknown): WrapwrightError {
  if (errorCodeOf(error) === 'EISDIR') {
    const [message, next] =
      isFolder(file) && pagesIn(file).length
        ? ['This is a folder, and one page is needed here.', 'Name one of its files.']
        : [
            'This folder holds no pages.',
            'A page ends in .html or .json, or starts like one; name other files one by one.',
          ];
    return new WrapwrightError({ code: 'cannot-read', place: { file }, message, next });
  }
  const problem = fileProblem('cannot-read', file, error);
  const looksLikeHost =
    /^(www\.|localhost[:/]|\d+(\.\d+){3}([:/]|$)|[\w.-]+\.[a-z]{2,}[:/]|[\w.-]+\.(com|org|net)$)/i.test(file);
  if (errorCodeOf(error) === 'ENOENT' && looksLikeHost)
    problem.next = 'If it is an address, start it with https:// or http://.';
  return new WrapwrightError(problem, { cause: error });
}

function tooLarge(file: string): WrapwrightError {
  const message = `This is larger than the limit of ${MOST_PAGE_BYTES / MEGABYTE} MB for a page.`;
  return new WrapwrightError({ code: 'too-large', place: { file }, message, next: 'Split it into smaller pages.' });
}
