import { at } from '../../base/collections.js';
import type { Copy } from '../in-page/copy.js';
import { alignClicked, alignScrolled, type Move } from './align.js';
import { areAlike, areBuiltTheSame, type Row, rowsIn } from './copies.js';

/** These are rows even where they stand alone. */
export const ROW_TAGS = /^(article|dd|dt|li|tr)$/;

/** A grid reuses its elements in any order, so where they stand decides. */
function inOrder(holder: Copy, move: Move): Row[] {
  const rows = rowsIn(holder);
  const isColumn = rows.every(({ left }) => left === at(rows, 0).left);
  return move === 'scroll' || isColumn ? rows.toSorted((a, b) => a.top - b.top || a.left - b.left) : rows;
}

/** How many of `rows`, from the first on, pass the test. */
function leading(rows: readonly Row[], test: (row: Row, index: number) => boolean): number {
  const end = rows.findIndex((row, index) => !test(row, index));
  return end < 0 ? rows.length : end;
}

/** Of the latest turn of a pager, the page that it left or the one that it led to. */
export type Side = 'left' | 'reached';

/** The rows that one element has shown, once each and in order. */
export class KeptList {
  /** Those that have left the page. */
  readonly left: Row[] = [];
  readonly #rows: { row: Row }[];
  /** The latest look, as entries of `#rows`. */
  #shown: { row: Row }[];
  /** Set while the latest change is a click that replaced every row. */
  #turn: ({ head: number } & Record<Side, { row: Row }[]>) | undefined;

  constructor(holder: Copy, move: Move) {
    this.#shown = inOrder(holder, move).map((row) => ({ row }));
    this.#rows = [...this.#shown];
  }

  get rows(): Row[] {
    return this.#rows.map(({ row }) => row);
  }

  /** Takes in a later look at the element, and tells whether it had a new row. */
  add(holder: Copy, move: Move): boolean {
    const [before, after] = [this.#shown.map(({ row }) => row), inOrder(holder, move)];
    if (!after.length) return false;
    const { head, tail, nextTail } = furnitureOf(before, after);
    const [old, fresh] = [before.slice(head, before.length - tail), after.slice(head, after.length - nextTail)];
    const matches = move === 'scroll' ? alignScrolled(old, fresh) : alignClicked(old, fresh, this.left.length > 0);
    const matched = new Set(matches);
    // Scrolling leads down, so what has vanished below the rows that stay was taken back by the page.
    const end = (matches.findLast((match) => match !== undefined) ?? old.length - 1) + 1;
    for (const entry of this.#shown.slice(head + end)) this.#rows.splice(this.#rows.lastIndexOf(entry), 1);
    for (const [index, row] of old.slice(0, end).entries()) if (!matched.has(index)) this.left.push(row);

    const earlier = this.#shown;
    this.#shown = earlier.slice(0, head);
    const waiting: { row: Row }[] = [];
    for (const [index, row] of after.slice(head).entries()) {
      const entry = earlier[head + (matches[index] ?? Number.NaN)];
      if (entry && waiting.length) this.#rows.splice(this.#rows.lastIndexOf(entry), 0, ...waiting.splice(0));
      const shown = Object.assign(entry ?? {}, { row });
      if (!entry) waiting.push(shown);
      this.#shown.push(shown);
    }
    for (const entry of waiting) this.#rows.push(entry);
    if (!matches.includes(undefined)) return false;
    const isTurn = move === 'click' && matched.size === 1;
    const [left, reached] = [earlier.slice(head, head + old.length), this.#shown.slice(head, head + fresh.length)];
    this.#turn = isTurn ? { head, left, reached } : undefined;
    return true;
  }

  /** Puts the rows of an earlier look before their equals. Rows that the page never drew again are the same rows. */
  addEqualPage(holder: Copy, to: Side): void {
    const { head = 0, [to]: page = [] } = this.#turn ?? {};
    const rows = inOrder(holder, 'click').slice(head, head + page.length);
    const isTwin = ({ row }: { row: Row }, index: number): boolean =>
      row.key === rows[index]?.key && row.copy !== rows[index].copy;
    if (!page.length || !page.every(isTwin)) return;
    this.#rows.splice(this.#rows.lastIndexOf(at(page, 0)), 0, ...rows.map((row) => ({ row })));
  }
}

/** How many children at the start and at the end are no rows, such as a header and a pager. They are kept once. */
function furnitureOf(before: Row[], after: Row[]): { head: number; tail: number; nextTail: number } {
  const isAlone = (row: Row, rows: Row[], like: typeof areAlike): boolean =>
    rows.length > 1 && !rows.some((other) => other !== row && like(other.copy, row.copy));
  const staysOn = (row: Row, rows: Row[], other: Row | undefined): boolean =>
    row.key === other?.key && isAlone(row, rows, areBuiltTheSame);
  const head = leading(before, (row, index) => staysOn(row, before, after[index]));
  const tailOf = (rows: Row[], others: Row[]): number =>
    leading(
      rows.slice(head).reverse(),
      (row, index) =>
        staysOn(row, before, others.at(-1 - index)) ||
        (!ROW_TAGS.test(row.copy.tag) && isAlone(row, rows, areAlike) && !hasTwin(row, others)),
    );
  const hasTwin = (row: Row, others: Row[]): boolean =>
    others.filter(({ copy }) => areAlike(copy, row.copy)).length > 1;
  return { head, tail: tailOf(before, after), nextTail: tailOf(after, before) };
}
