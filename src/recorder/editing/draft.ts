import { existsSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { isDeepStrictEqual } from 'node:util';
import type { Document } from 'yaml';
import { getOrAdd } from '../../base/collections.js';
import { normaliseLineEnds } from '../../base/decode-text.js';
import type { Problem } from '../../base/problem.js';
import type { Capture } from '../../browser/snapshot/capture.js';
import { readText } from '../../disk/files.js';
import { rewriteText } from '../../disk/rewrite-text.js';
import { type Learning, learnWrapper } from '../../learner/learn.js';
import type { Snapshots } from '../../learner/marks/locate.js';
import { selectAll } from '../../page/css.js';
import type { Page, PageNode } from '../../page/tree.js';
import { readSnapshotPages, resolveSnapshots } from '../../store/marked-snapshots.js';
import { freeSnapshotName, nameFromAddress, saveSnapshot, stylesFileOf } from '../../store/snapshots.js';
import {
  checkRules,
  openWrapperFolder,
  SNAPSHOTS_FOLDER,
  type WrapperFolder,
  wrapperFileAt,
} from '../../store/wrapper-folder.js';
import { nameOnlySnapshot, stringifyWrapper } from '../../wrapper/edit.js';
import { selectorKind } from '../../wrapper/locator.js';
import type { LearnedWrapper } from '../../wrapper/match.js';
import { FilterCache } from './filter-cache.js';

const NEW_WRAPPER = 'version: 1\npatterns: {}\n';

/** One state of the wrapper, with what it learns. */
export interface Revision extends WrapperFolder, LearnedWrapper, Learning {
  text: string;
  /** The snapshots, by the names that examples use. */
  pages: ReadonlyMap<string, Page>;
}

/** Edits a wrapper.yaml. `nameOf` gives the name that a page has as a snapshot, and makes it one if need be. */
type Edit<T> = (document: Document, nameOf: (page: Page) => string) => T;

/** A wrapper as it is being recorded: it can be edited, learned again, saved and undone. */
export class Draft {
  /** Of text in the new snapshots that looks like a key. */
  readonly warnings: Problem[] = [];
  /** Whether this recording has written anything. */
  isTouched = false;
  readonly #file: string;
  readonly #filters = new FilterCache();
  readonly #selected = new WeakMap<Page, Map<string, PageNode[]>>();
  #select: Snapshots['select'] = () => [];
  #history: Revision[] = [];
  #current!: Revision;
  #stored!: Pick<Revision, 'text' | 'pages'>;

  private constructor(file: string) {
    this.#file = file;
  }

  /** A wrapper that is new is not written before its first edit. */
  static async open(path: string): Promise<Draft> {
    const draft = new Draft(wrapperFileAt(path));
    await draft.refresh();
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
    const text = existsSync(this.#file) ? normaliseLineEnds(readText(this.#file)) : NEW_WRAPPER;
    if (text === this.#stored?.text) return;
    const wrapper = openWrapperFolder(this.#file, text);
    checkRules(wrapper);
    const pages = readSnapshotPages(wrapper.folder);
    // The open page knows its snapshots by their trees.
    for (const [name, page] of this.#stored?.pages ?? [])
      if (pages.get(name)?.html === page.html) pages.set(name, page);
    this.#select = (await resolveSnapshots(wrapper, pages)).select;
    this.#history = [];
    this.#current = this.#learn(text, pages, 'exact');
    this.#stored = this.#current;
  }

  nameOf(page: Page): string | undefined {
    return [...this.#current.pages].find(([, known]) => known === page)?.[0];
  }

  /** An edit that fails, or leaves the file invalid, changes nothing. */
  edit<T>(edit: Edit<T>): T {
    const { folder, text } = this.#current;
    const { document } = openWrapperFolder(this.#file, text);
    const pages = new Map(this.#current.pages);
    const add = (page: Page): string => {
      const [only, second] = pages.keys();
      if (only && !second) nameOnlySnapshot(document, only);
      const name = `${SNAPSHOTS_FOLDER}/${freeSnapshotName(folder, nameFromAddress(page.url))}.html`;
      pages.set(name, page);
      return name;
    };
    const result = edit(document, (page) => this.nameOf(page) ?? add(page));
    const edited = this.#learn(stringifyWrapper(document, text), pages, 'quick');
    if (edited.text !== text) this.#history.push(this.#current);
    this.#current = edited;
    return result;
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

  /** Brings the folder up to date. A snapshot is there before an example names it, and goes only after. Tells if it wrote. */
  async save(extrasOf: () => Promise<Pick<Capture, 'styles' | 'secrets'> | undefined>): Promise<boolean> {
    const { folder, text, pages } = this.#current;
    const stored = this.#stored;
    if (text === stored.text) return false;
    for (const [name, { html }] of pages) {
      if (stored.pages.has(name)) continue;
      const options = { name: name.slice(SNAPSHOTS_FOLDER.length + 1), overwrite: true };
      this.warnings.push(...saveSnapshot(folder, { ...(await extrasOf()), html }, options).warnings);
    }
    rewriteText(this.#file, text);
    this.#stored = { text, pages };
    this.isTouched = true;
    const undone = [...stored.pages.keys()].filter((name) => !pages.has(name)).map((name) => join(folder, name));
    for (const file of undone.flatMap((file) => [file, stylesFileOf(file)])) rmSync(file, { force: true });
    return true;
  }

  #learn(text: string, pages: ReadonlyMap<string, Page>, pass: 'quick' | 'exact'): Revision {
    const wrapper = openWrapperFolder(this.#file, text);
    const learning = learnWrapper(
      wrapper.definition,
      { pages, select: (name, selector) => this.#matches(pages.get(name) as Page, name, selector) },
      this.#filters.source(pass),
    );
    return { ...wrapper, ...learning, text, pages };
  }

  /** The file's own selectors, which may need a browser, were resolved when it was read. The recorder writes CSS. */
  #matches(page: Page, name: string, selector: string): PageNode[] {
    const known = getOrAdd(this.#selected, page, () => new Map());
    return getOrAdd(known, selector, () => {
      const resolved = this.#select(name, selector);
      return resolved.length || selectorKind(selector) !== 'css' ? resolved : selectAll(page.root, selector);
    });
  }
}
