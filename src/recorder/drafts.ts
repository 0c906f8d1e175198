import { existsSync } from 'node:fs';
import { dirname, resolve } from 'node:path';
import { stringify } from 'yaml';
import { joinStoredPath, storedPath } from '../disk/paths.js';
import { Draft, type ExtrasOf, type Revision } from '../jobs/draft/draft.js';
import { detailsFolderOf, wrapperFileAt } from '../store/wrapper-folder.js';
import { type Access, addressesOf } from '../wrapper/access/access.js';
import { followLinks } from './editing/edits.js';
import { type Finished, finishWrapper } from './finish.js';

/** The keys that say how a whole site is reached, rather than one kind of its pages. */
const SITE_KEYS = ['locale', 'viewport', 'proxy', 'timeout', 'headers', 'login'] as const;

/** A new wrapper that reaches its pages as another does. One for another site gets no headers and no sign-in. */
function firstTextOf(home: string, address: string, { folder, definition, document, pages }: Revision): string {
  const origins = [...addressesOf(definition), ...[...pages.values()].map(({ url = '' }) => url)];
  const isSameSite = origins.some((url) => URL.parse(url)?.origin === URL.parse(address)?.origin);
  const own = isSameSite
    ? document.toJS()
    : { ...definition, extends: undefined, headers: undefined, login: undefined };
  const keys = Object.fromEntries(SITE_KEYS.map((key) => [key, own[key]]));
  const shared = own.extends && storedPath(home, joinStoredPath(folder, own.extends));
  return stringify({ version: 1, extends: shared, ...keys, patterns: {} });
}

/** The wrappers of one recording: the first, and those that read the pages behind its links. */
export class Drafts {
  readonly all: Draft[];
  /** A link is followed only once its wrapper has a pattern, so that no crawl is sent to a wrapper that is not there. */
  readonly #unconnected = new Map<Draft, { from: Draft; path: string | undefined }>();

  constructor(readonly first: Draft) {
    this.all = [first];
  }

  /** The wrapper for an address that the pattern `path` of `from` gives. It is new unless that pattern is followed. */
  async behind(from: Draft, address: string, path: string | undefined): Promise<Draft> {
    const { folder, definition } = from.current;
    const target = path && definition.crawl?.follow?.[path];
    if (target === '.') return from;
    const home = target ? joinStoredPath(folder, target) : this.#freeFolder(folder);
    const open = this.all.find(({ current }) => resolve(current.file) === resolve(wrapperFileAt(home)));
    if (open) return open;
    const draft = await Draft.open(home, (definition as Access).settings, firstTextOf(home, address, from.current));
    this.all.push(draft);
    if (!target) this.#unconnected.set(draft, { from, path });
    return draft;
  }

  /** Forgets a new wrapper that got no pattern. */
  leave(draft: Draft): void {
    if (!draft.isTouched && this.#unconnected.delete(draft)) this.all.splice(this.all.indexOf(draft), 1);
  }

  /** Tells if anything was written. A followed wrapper is there before the link to it is. */
  async save(extrasOf: ExtrasOf): Promise<boolean> {
    let wasEdited = false;
    for (const draft of this.all.toReversed()) {
      if (!(await draft.save(extrasOf))) continue;
      wasEdited = true;
      const { from, path } = this.#unconnected.get(draft) ?? {};
      this.#unconnected.delete(draft);
      if (!from || !path) continue;
      await from.refresh();
      from.edit((document) =>
        followLinks(document, path, storedPath(from.current.folder, dirname(draft.current.file))),
      );
    }
    return wasEdited;
  }

  /** Learns and approves each wrapper that was changed. With `isApproved`, the first one in any case. */
  async finish(isApproved: boolean): Promise<Finished[]> {
    const finished: Finished[] = [];
    for (const draft of this.all) {
      const { file } = draft.current;
      if (!(draft.isTouched || (isApproved && draft === this.first)) || !existsSync(file)) continue;
      const one = await finishWrapper(file);
      finished.push({ ...one, warnings: [...one.warnings, ...draft.warnings] });
    }
    return finished;
  }

  #freeFolder(beside: string): string {
    const isTaken = (folder: string): boolean =>
      existsSync(folder) || this.all.some(({ current }) => resolve(current.folder) === resolve(folder));
    const wanted = detailsFolderOf(beside);
    let folder = wanted;
    for (let copy = 2; isTaken(folder); copy++) folder = `${wanted}-${copy}`;
    return folder;
  }
}
