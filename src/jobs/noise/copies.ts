import { existsSync, realpathSync } from 'node:fs';
import { dirname, join, relative, resolve, sep } from 'node:path';
import { distinct } from '../../base/collections.js';
import { UsageError } from '../../base/problem.js';
import { readText, writeAtomically } from '../../disk/files.js';
import { cutInjections } from '../../dust/injected/cut.js';
import type { Scanner } from '../../dust/injected/scan.js';
import { PageReader } from '../../inputs/page-reader.js';
import { STORED } from '../../inputs/page-task.js';
import { isFile, isUrl } from '../../inputs/sources.js';
import type { Visit } from '../../inputs/visit.js';
import { clientFor } from '../../net/access-client.js';
import { HostLimiter } from '../../net/host-limiter.js';
import type { HttpClient } from '../../net/http.js';
import { shownUrl } from '../../net/http-problems.js';
import { parsePage } from '../../page/parse/parse.js';
import type { Page } from '../../page/tree.js';
import { requireHtml } from '../../store/not-html.js';
import { pathOf, readPageBytes, readStdinPageBytes, STDIN } from '../../store/page-files.js';
import type { Access } from '../../wrapper/access/access.js';

const LONGEST_NAME = 100;
const LIST_OF_COPIES = '.wrapwright-copies';

interface Original {
  bytes: Uint8Array;
  contentType?: string;
}

const originals = new WeakMap<Page, Original>();

/** Reads plain pages and remembers their bytes, because an address or a pipe cannot be read twice. */
export class ByteKeepingReader extends PageReader {
  readonly #http: HttpClient;

  constructor(access: Access = {}) {
    super(access);
    this.#http = clientFor(access, { limiter: new HostLimiter() });
  }

  override async visit(input: string): Promise<Visit> {
    if (isFile(input)) return super.visit(input);
    const { url, status, headers, body } =
      input === STDIN ? { ...STORED, url: undefined, body: await readStdinPageBytes() } : await this.#http.get(input);
    const original = { bytes: body, contentType: headers['content-type'] };
    if (url && status < 300) requireHtml(body, shownUrl(url));
    const page = parsePage(body, { url, contentType: original.contentType });
    originals.set(page, original);
    return { page, url, status, headers };
  }

  override async close(): Promise<void> {
    await Promise.all([this.#http.close(), super.close()]);
  }
}

const fullPathOf = (file: string): string => resolve(pathOf(file));
/** A link, or another letter case, gives one file several paths. */
const realPathOf = (file: string): string => (existsSync(file) ? realpathSync.native(file) : resolve(file));

export function writeWithoutInjections(page: Page, source: string, scan: Scanner, file: string): void {
  // The places of a rendered page's findings are in its frozen HTML, not in the file that was rendered.
  const { bytes, contentType }: Original = originals.get(page) ?? {
    bytes: isFile(source) && !page.rendered ? readPageBytes(source) : Buffer.from(page.html),
  };
  writeAtomically(file, cutInjections(page, bytes, scan, contentType));
}

function commonFolder(files: readonly string[]): string {
  let folder = dirname(files[0] ?? '');
  const holdsAll = (): boolean => files.every((file) => file.startsWith(folder + sep));
  while (!holdsAll() && dirname(folder) !== folder) folder = dirname(folder);
  return folder;
}

/** The query is left out, as it may hold a token. No name is `..`, so the file stays inside the folder. */
function nameOfAddress(address: string): string {
  const { host = 'page', pathname = '/' } = URL.parse(address) ?? {};
  const names = `${host}${pathname.replace(/\/$/, '/index')}`.split('/').filter(Boolean);
  const name = join(...names.map((part) => part.replace(/^\.|[^\w.%-]/g, '_').slice(0, LONGEST_NAME)));
  return /\.x?html?$/i.test(name) ? name : `${name}.html`;
}

/** A file of its own in `folder` for each source. Files keep their paths below the folder that they share. */
export function planCopies(sources: readonly string[], folder: string): Map<string, string> {
  const files = sources.filter(isFile).map(fullPathOf);
  const inputs = new Set(files.map(realPathOf));
  const shared = commonFolder(files);
  const taken = new Set<string>();
  const copyOf = (source: string): string => {
    const stored = (): string => (source === STDIN ? 'stdin.html' : relative(shared, fullPathOf(source)));
    const name = isUrl(source) ? nameOfAddress(source) : stored().replace(/\.gz$/i, '');
    let file = join(folder, name);
    for (let n = 2; taken.has(file.toLowerCase()); n++) file = join(folder, name.replace(/(\.\w+)?$/, `-${n}$1`));
    taken.add(file.toLowerCase());
    if (!inputs.has(realPathOf(file))) return file;
    const message = '--block would replace this input, which is the evidence of what was added.';
    throw new UsageError({ code: 'block-in-place', place: { file }, message, next: 'Name another folder.' });
  };
  const copies = new Map(distinct(sources).map((source) => [source, copyOf(source)]));
  claim([...copies.values()], folder);
  return copies;
}

/** A copy cannot say who wrote it, so a list in the folder does. Any other file there is left alone. */
function claim(files: readonly string[], folder: string): void {
  const list = join(folder, LIST_OF_COPIES);
  const ours = new Set(existsSync(list) ? readText(list).match(/.+/g) : []);
  const file = files.find((one) => existsSync(one) && !ours.has(relative(folder, one)));
  if (file !== undefined) {
    const message = '--block did not write this file, and would replace it.';
    throw new UsageError({ code: 'not-our-file', place: { file }, message, next: 'Name another folder.' });
  }
  for (const one of files) ours.add(relative(folder, one));
  writeAtomically(list, `${[...ours].join('\n')}\n`);
}
