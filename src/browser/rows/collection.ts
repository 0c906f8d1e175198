import { escapeAttribute } from 'entities/escape';
import { at } from '../../base/collections.js';
import { ROW_URL_ATTRIBUTE } from '../../page/frozen.js';
import type { Copy, Restoring } from '../in-page/copy.js';
import type { Move } from './align.js';
import { areAlike, elementsIn, isPlaceholder, keyOf, linesIn, type Row, rowsIn, successorOf } from './copies.js';
import { KeptList, ROW_TAGS, type Side } from './kept-list.js';

/** A list has a spacer at each end. Any more blank children are rows that have not been filled. */
const MOST_SPACERS = 2;
/** The parts of a layout may be built alike, but the one that holds the list is far larger than the others. */
const MOST_SIZE_RATIO = 3;

interface Tracked {
  list: KeptList;
  /** From the root to the list's element, as they were when it was last seen. */
  path: Copy[];
}

/** Compares looks at a document, finds the lists that lose rows from one to the next, and keeps those rows. */
export class Collection {
  readonly #lists: Tracked[] = [];
  #latest: Copy | undefined;

  get hasLists(): boolean {
    return this.#lists.length > 0;
  }

  /** Whether a list shows rows that are yet to be filled. */
  get hasPlaceholders(): boolean {
    return this.#lists.some(({ path }) => awaitsRows(at(path, path.length - 1)));
  }

  get latest(): Copy | undefined {
    return this.#latest;
  }

  /** Takes earlier looks at pages that had the same rows as the page after them, and so seemed to be that page. */
  addEqualPages(roots: readonly Copy[], to: Side): void {
    for (const { list, path } of this.#lists) {
      const holders = roots.flatMap((root) => follow(path, root)[path.length - 1] ?? []);
      for (const holder of holders) list.addEqualPage(holder, to);
    }
  }

  /** Makes the next look the first. */
  startAgain(): void {
    this.#latest = undefined;
  }

  /** Takes in the next look, and tells whether it shows new rows. */
  add(root: Copy, move: Move): boolean {
    const before = this.#latest;
    this.#latest = root;
    if (!before || before === root) return false;
    const growth = linesIn(keyOf(root)) - linesIn(keyOf(before));
    const known = this.#lists.length;
    // A pager may lead from its only page to an empty one.
    this.#discover([before], root, move, move === 'click' && !known && growth < 0);
    const news = this.#lists.map((tracked) => {
      const path = follow(tracked.path, root);
      if (path.length < tracked.path.length) return false;
      tracked.path = path;
      return tracked.list.add(at(path, path.length - 1), move);
    });
    return news.includes(true) || (!known && growth > 1);
  }

  /** What the freezer needs to write every row. A list whose element has gone is put back with it. */
  restorings(base: string): Restoring[] {
    return this.#lists.map(({ list, path }) => {
      const standing = follow(path, this.#latest ?? at(path, 0));
      const holder = at(standing, standing.length - 1);
      const current = new Set(standing.length === path.length ? holder.children : []);
      const rows = list.rows.flatMap(({ copy, trail }) => [
        current.has(copy) ? copy : asGone(withOwnBase(copy, base)),
        ...trail,
      ]);
      const children = path
        .slice(standing.length)
        .reduceRight((inner, around) => [{ ...around, id: -1, children: inner }], rows);
      return { holder: holder.id, children, isAdded: standing.length < path.length };
    });
  }

  #discover(path: Copy[], after: Copy | undefined, move: Move, mayVanish: boolean): void {
    const before = at(path, path.length - 1);
    if (before === after || (after && move === 'click' && keyOf(before) === keyOf(after))) return;
    if (this.#lists.some((tracked) => tracked.path.at(-1) === before)) return;
    const left = leftRows(before, after, move);
    const known = this.#lists.length;
    if (!isList(left, move === 'scroll' ? rowsIn(before) : left)) {
      const stayed = new Set(after?.children);
      for (const { copy } of rowsIn(before).filter(({ copy }) => !stayed.has(copy))) {
        const successor = after && successorOf(copy, before, after);
        if (successor || mayVanish) this.#discover([...path, copy], successor, move, mayVanish);
      }
      const isOnlyRow = move === 'click' && rowsIn(before).length === 1 && ROW_TAGS.test(left[0]?.copy.tag ?? '');
      const hasGrown = after && linesIn(keyOf(after)) > linesIn(keyOf(before)) + 1;
      if (!isOnlyRow || hasGrown || this.#lists.length > known) return;
    }
    this.#lists.push({ list: new KeptList(before, move), path });
  }
}

function awaitsRows(holder: Copy): boolean {
  return elementsIn(holder).filter((one) => one.isShown && isPlaceholder(one)).length > MOST_SPACERS;
}

function leftRows(before: Copy, after: Copy | undefined, move: Move): Row[] {
  if (!after || !rowsIn(after).length) return move === 'click' || (after && awaitsRows(after)) ? rowsIn(before) : [];
  const trial = new KeptList(before, move);
  trial.add(after, move);
  return trial.left;
}

/** Whether one of the children that have left is like one of `others`. */
function isList(left: readonly Row[], others: readonly Row[]): boolean {
  const arePeers = (a: Row, b: Row): boolean => {
    const sizes = [a, b].map(({ key }) => linesIn(key));
    return a !== b && areAlike(a.copy, b.copy) && Math.max(...sizes) <= MOST_SIZE_RATIO * Math.min(...sizes);
  };
  return left.some((row) => !/^t[dh]$/.test(row.copy.tag) && others.some((other) => arePeers(row, other)));
}

/** The path in a later look, as far as it still leads. */
function follow(path: readonly Copy[], root: Copy): Copy[] {
  const found = [root];
  for (let depth = 1; depth < path.length && found.length === depth; depth++) {
    const successor = successorOf(at(path, depth), at(path, depth - 1), at(found, depth - 1));
    if (successor) found.push(successor);
  }
  return found;
}

function withOwnBase(row: Copy, base: string): Copy {
  if (row.base === base) return row;
  return { ...row, attributes: `${row.attributes} ${ROW_URL_ATTRIBUTE}="${escapeAttribute(row.base ?? base)}"` };
}

function asGone(copy: Copy): Copy {
  return {
    ...copy,
    id: -1,
    children: copy.children.map((child) => (typeof child === 'string' ? child : asGone(child))),
  };
}
