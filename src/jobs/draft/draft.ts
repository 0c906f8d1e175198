import { cpSync, existsSync, rmSync } from 'node:fs';
import { dirname, join, resolve } from 'node:path';
import { isDeepStrictEqual } from 'node:util';
import type { Document } from 'yaml';
import { getOrAdd } from '../../base/collections.js';
import { normaliseLineEnds } from '../../base/line-ends.js';
import type { Problem } from '../../base/problem.js';
import type { Capture } from '../../browser/snapshot/capture.js';
import { readText } from '../../disk/files.js';
import { joinStoredPath, storedPath } from '../../disk/paths.js';
import { rewriteText } from '../../disk/rewrite-text.js';
import { type FilterSource, type Learning, learnWrapper } from '../../learner/learn.js';
import type { Snapshots } from '../../learner/marks/locate.js';
import { selectAll } from '../../page/css.js';
import { elementOf, type Page, type PageNode } from '../../page/tree.js';
import { readSnapshotPages, resolveSnapshots } from '../../store/marked-snapshots.js';
import { freeSnapshotName, nameFromAddress, saveSnapshot, stylesFileOf } from '../../store/snapshots.js';
import {
  checkRules,
  openWrapperFolder,
  SNAPSHOTS_FOLDER,
  shortSnapshotName,
  type WrapperFolder,
  wrapperFileAt,
} from '../../store/wrapper-folder.js';
import { selectorKind } from '../../wrapper/access/locator.js';
import { type RunSettings, withSettings } from '../../wrapper/access/settings.js';
import { nameOnlySnapshot, stringifyWrapper } from '../../wrapper/edit.js';
import type { LearnedWrapper } from '../../wrapper/match.js';
import type { Excerpt } from './excerpt.js';
import { FilterCache } from './filter-cache.js';

const NEW_WRAPPER = 'version: 1\npatterns: {}\n';

/** One state of the wrapper, with what it learns. */
export interface Revision extends WrapperFolder, LearnedWrapper, Learning {
  text: string;
  /** The snapshots, by the names that examples use. */
  pages: ReadonlyMap<string, Page>;
}

/** Edits a wrapper.yaml. `nameOf` gives the name that a page has as a snapshot, and makes it one if need be. */
export type Edit<T> = (document: Document, nameOf: (page: Page) => string) => T;

/** An edit that has been written into the text, and not yet learned. */
export type Change = Pick<Revision, 'text' | 'pages'>;

/** Gives what a new snapshot has besides its markup. */
export type ExtrasOf = (page: Page) => Promise<Pick<Capture, 'styles'> | undefined>;

const textOf = (file: string): string | undefined => (existsSync(file) ? normaliseLineEnds(readText(file)) : undefined);

/** A wrapper being edited, by the recorder or a spec. Its new examples and snapshots stay in memory until it is saved. */
export class Draft {
  /** Of text in the new snapshots that looks like a key. */
  readonly warnings: Problem[] = [];
  /** Whether anything has been written. */
  isTouched = false;
  readonly #file: string;
  readonly #settings: RunSettings | undefined;
  readonly #filters = new FilterCache();
  readonly #sketchFilters = new FilterCache();
  readonly #selected = new WeakMap<Page, Map<string, PageNode[]>>();
  /** The text of each wrapper.yaml as this draft has read or written it. */
  readonly #ownTexts = new Map<string, string>();
  #firstText = NEW_WRAPPER;
  #select: Snapshots['select'] = () => [];
  #history: Revision[] = [];
  #current!: Revision;
  /** What the draft's own folder holds. */
  #stored!: Change;

  private constructor(file: string, settings?: RunSettings) {
    this.#settings = settings;
    this.#file = file;
  }

  /** A wrapper that is new starts as `firstText`, and is not written before its first edit. */
  static async open(path: string, settings?: RunSettings, firstText = NEW_WRAPPER): Promise<Draft> {
    const draft = new Draft(wrapperFileAt(path), settings);
    draft.#firstText = firstText;
    await draft.refresh();
    return draft;
  }

  /** A wrapper that is in no folder yet, and so has no snapshots. */
  static of({ file, document }: WrapperFolder): Draft {
    const draft = new Draft(file);
    draft.#startFrom(stringifyWrapper(document), new Map());
    return draft;
  }

  get current(): Revision {
    return this.#current;
  }

  get canUndo(): boolean {
    return this.#history.length > 0;
  }

  /** Takes up what a person has changed in wrapper.yaml meanwhile, so that no save overwrites it. */
  async refresh(): Promise<void> {
    const text = textOf(this.#file) ?? this.#firstText;
    if (text === this.#stored?.text) return;
    const wrapper = openWrapperFolder(this.#file, text);
    checkRules(wrapper);
    const pages = readSnapshotPages(wrapper.folder);
    // The open page knows its snapshots by their trees.
    for (const [name, page] of this.#stored?.pages ?? [])
      if (pages.get(name)?.html === page.html) pages.set(name, page);
    this.#select = (await resolveSnapshots(wrapper, pages)).select;
    this.#ownTexts.set(resolve(this.#file), text);
    this.#startFrom(text, pages);
  }

  nameOf(page: Page): string | undefined {
    return [...this.#current.pages].find(([, known]) => known === page)?.[0];
  }

  /** An edit that fails, or leaves the file invalid, changes nothing. */
  edit<T>(edit: Edit<T>): T {
    const { result, ...change } = this.prepare(edit);
    this.commit(change);
    return result;
  }

  prepare<T>(edit: Edit<T>): Change & { result: T } {
    const { folder, text } = this.#current;
    const { document } = openWrapperFolder(this.#file, text);
    const pages = new Map(this.#current.pages);
    const add = (page: Page): string => {
      const [only, second] = pages.keys();
      if (only && !second) nameOnlySnapshot(document, only);
      const [undone] = [...this.#stored.pages].find(([, stored]) => stored === page) ?? [];
      const name =
        undone ?? `${SNAPSHOTS_FOLDER}/${freeSnapshotName(folder, nameFromAddress(page.url), pages.keys())}.html`;
      pages.set(name, page);
      return name;
    };
    const result = edit(document, (page) => this.nameOf(page) ?? add(page));
    return { text: stringifyWrapper(document, text), pages, result };
  }

  commit({ text, pages }: Change): void {
    const edited = this.#learn(text, pages, 'quick');
    if (text !== this.#current.text) this.#history.push(this.#current);
    this.#current = edited;
  }

  /** What a change would learn from excerpts of its snapshots. The draft stays as it is. */
  sketch({ text, pages }: Change, excerpts: ReadonlyMap<Page, Excerpt>): Revision {
    const select: Snapshots['select'] = (name, selector) => {
      const whole = pages.get(name) as Page;
      const [nodes, part] = [this.#matches(whole, name, selector), excerpts.get(whole)];
      return part ? nodes.flatMap((node) => part.page.elements[part.originals.indexOf(elementOf(node))] ?? []) : nodes;
    };
    const parts = new Map([...pages].map(([name, page]) => [name, excerpts.get(page)?.page ?? page]));
    return this.#revisionOf(text, { pages: parts, select }, this.#sketchFilters.source('quick'));
  }

  /** An edit that is undone together with the one before it. */
  amend(edit: Edit<void>): void {
    const steps = this.#history.length;
    this.edit(edit);
    this.#history.length = steps;
  }

  undo(): void {
    this.#current = this.#history.pop() ?? this.#current;
  }

  /** Makes the filters exactly those that `learn` would write. */
  settle(): void {
    const { text, pages, learned, faults } = this.#current;
    const exact = this.#learn(text, pages, 'exact');
    if (!isDeepStrictEqual([exact.learned, exact.faults], [learned, faults])) this.#current = exact;
  }

  /** Whether a wrapper.yaml is as this draft read or wrote it, so that saving there only adds to it. */
  owns(file: string): boolean {
    const own = this.#ownTexts.get(resolve(file));
    return own !== undefined && own === textOf(file);
  }

  /** Brings the draft's own folder up to date, and tells if it wrote. An undone snapshot goes once no example names it. */
  async save(extrasOf: ExtrasOf): Promise<boolean> {
    const { folder, text, pages } = this.#current;
    const stored = this.#stored;
    if (text === stored.text) return false;
    await this.saveAs(this.#file, extrasOf);
    this.#stored = { text, pages };
    const undone = [...stored.pages.keys()].filter((name) => !pages.has(name)).map((name) => join(folder, name));
    for (const file of undone.flatMap((file) => [file, stylesFileOf(file)])) rmSync(file, { force: true });
    return true;
  }

  /** Writes the snapshots, and then the wrapper.yaml that names them. Gives the new snapshots by their files. */
  async saveAs(file: string, extrasOf: ExtrasOf): Promise<Map<string, Page>> {
    const [revision, folder] = [this.#current, dirname(file)];
    const isCopy = resolve(folder) !== resolve(revision.folder);
    if (isCopy && this.#stored.pages.size)
      cpSync(join(revision.folder, SNAPSHOTS_FOLDER), join(folder, SNAPSHOTS_FOLDER), { recursive: true });
    const added = new Map<string, Page>();
    for (const [name, page] of revision.pages) {
      if (this.#stored.pages.has(name)) continue;
      const capture = { ...(await extrasOf(page)), html: page.html };
      const saved = saveSnapshot(folder, capture, { name: shortSnapshotName(name), overwrite: true });
      this.warnings.push(...saved.warnings);
      added.set(saved.file, page);
    }
    const text = isCopy ? textFor(folder, revision) : revision.text;
    rewriteText(file, text);
    this.#ownTexts.set(resolve(file), text);
    this.isTouched = true;
    return added;
  }

  #startFrom(text: string, pages: ReadonlyMap<string, Page>): void {
    this.#history = [];
    this.#current = this.#learn(text, pages, 'exact');
    this.#stored = this.#current;
  }

  #learn(text: string, pages: ReadonlyMap<string, Page>, pass: 'quick' | 'exact'): Revision {
    const select: Snapshots['select'] = (name, selector) => this.#matches(pages.get(name) as Page, name, selector);
    return this.#revisionOf(text, { pages, select }, this.#filters.source(pass));
  }

  #revisionOf(text: string, snapshots: Snapshots, filters: FilterSource): Revision {
    const wrapper = withSettings(openWrapperFolder(this.#file, text), this.#settings);
    return { ...wrapper, ...learnWrapper(wrapper.definition, snapshots, filters), text, pages: snapshots.pages };
  }

  /** The file's own selectors, which may need a browser, were resolved when it was read. Edits write CSS. */
  #matches(page: Page, name: string, selector: string): PageNode[] {
    const known = getOrAdd(this.#selected, page, () => new Map());
    return getOrAdd(known, selector, () => {
      const resolved = this.#select(name, selector);
      return resolved.length || selectorKind(selector) !== 'css' ? resolved : selectAll(page.root, selector);
    });
  }
}

/** A revision's text for another folder, from which its shared settings lie another way. */
function textFor(target: string, { document, folder, text }: Revision): string {
  const shared = document.get('extends');
  if (typeof shared !== 'string') return text;
  const moved = document.clone();
  moved.set('extends', storedPath(target, joinStoredPath(folder, shared)));
  return stringifyWrapper(moved, text);
}
