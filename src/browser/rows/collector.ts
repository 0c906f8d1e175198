import type { Frame } from '@playwright/test';
import { withoutCredentials } from '../../base/credentials.js';
import { escapeMarkup, formState, writeAttributes } from '../in-page/attributes.js';
import { bundle } from '../in-page/bundle.js';
import { type Copy, copyDocument, newCopier, restoreRows } from '../in-page/copy.js';
import { lookReader, shownAs } from '../in-page/look.js';
import { drawnChildren, registry } from '../in-page/registry.js';
import { secretAttribute } from '../in-page/secrets.js';
import { inTime, wasInterrupted } from '../patience.js';
import { TAGS } from '../snapshot/freeze.js';
import type { Move } from './align.js';
import { Collection } from './collection.js';
import { keyOf } from './copies.js';

const copyInPage = bundle(copyDocument, [
  drawnChildren,
  escapeMarkup,
  formState,
  lookReader,
  newCopier,
  registry,
  secretAttribute,
  shownAs,
  writeAttributes,
]);
const restoreInPage = bundle(restoreRows, [drawnChildren, registry]);

/** Looks at a frame again and again, and keeps the rows that leave it. They are kept here, so they outlast its document. */
export class Collector {
  readonly rows = new Collection();
  /** What the latest look showed. */
  text = '';
  readonly #copies = new Map<number, Copy>();
  #token: number | undefined;
  #base = '';
  /** Each document counts its elements from 0. This is added, so that no two share an id. */
  #firstId = 0;
  #nextId = 0;

  constructor(
    readonly frame: Frame,
    readonly timeout: number,
  ) {}

  /** Tells whether there are new rows. `isWanted` may turn a look down, by its text. */
  async look(move: Move, isWanted?: (text: string) => boolean): Promise<boolean> {
    const root = await this.#copy();
    this.text = keyOf(root);
    return (isWanted?.(this.text) ?? true) && this.rows.add(root, move);
  }

  /** From now on, freezing the page gives all the rows. */
  async restore(): Promise<void> {
    if (!this.rows.hasLists) return;
    const json = JSON.stringify(this.rows.restorings(this.#base), (key, value) => {
      if (key === 'id' || key === 'holder') return Math.max(value - this.#firstId, -1);
      return key === 'boxes' || key === 'base' ? undefined : value;
    });
    await inTime(this.frame.evaluate(restoreInPage, { json, token: this.#token }), this.timeout);
  }

  async #copy(isRetry = false): Promise<Copy> {
    try {
      const json = await inTime(this.frame.evaluate(copyInPage, { tags: TAGS, token: this.#token }), this.timeout);
      const { token, base, root } = JSON.parse(json) as { token: number; base: string; root: Copy<number> | number };
      this.#base = withoutCredentials(base.replace(/#.*/, ''));
      if (token !== this.#token) {
        [this.#token, this.#firstId] = [token, this.#nextId];
        this.#copies.clear();
      }
      return this.#revive(root);
    } catch (error) {
      if (isRetry || !wasInterrupted(error)) throw error;
      await this.frame.waitForLoadState('domcontentloaded', { timeout: this.timeout });
      return this.#copy(true);
    }
  }

  #revive(sent: Copy<number> | number): Copy {
    if (typeof sent === 'number') return this.#copies.get(sent) as Copy;
    const children = sent.children.map((child) => (typeof child === 'string' ? child : this.#revive(child)));
    const copy = { ...sent, id: this.#firstId + sent.id, base: this.#base, children };
    this.#nextId = Math.max(this.#nextId, copy.id + 1);
    this.#copies.set(sent.id, copy);
    return copy;
  }
}
