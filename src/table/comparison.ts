import { at, compareText, countBy } from '../base/collections.js';
import { type Cell, isWithin, type Row, rowOf } from './columns.js';
import { type ColumnChoice, type ComparedColumns, comparedColumns } from './compared-columns.js';
import { differingPairs } from './pairing.js';
import type { Cells } from './rows.js';
import type { Shelf } from './run.js';
import type { RunTable } from './table.js';
import { TextIndex } from './text-index.js';

const MOST_NAMED_KEYS = 5;

/** `key` is a list if several columns make it. `row` is the new row, or the old one if it was removed. */
export type RowChange<R = Row> =
  | { change: 'added' | 'removed'; key: Cell; row: R }
  | { change: 'changed'; key: Cell; row: R; fields: { [Name in keyof R]?: { old: R[Name]; new: R[Name] } } };

export interface Tally {
  added: number;
  removed: number;
  changed: number;
  unchanged: number;
  /** Old records that the new run lacks, though it is not complete. They are not called removed. */
  unseen: number;
  /** Rows of either run without a key. They are compared by all that they hold. */
  keyless: number;
  /** How many keys stand in several rows of one run, and the first few of them. */
  repeated: { count: number; keys: Cell[] };
}

/** Rows as JSON. In it, `{}` stands for a cell that is not known. */
export type RowShelf = Shelf<string> & { push(row: string): number };

const isKnown = (cell: unknown): cell is Cell => cell === null || Array.isArray(cell) || typeof cell !== 'object';
const cellsOf = (row: string): Cells =>
  (JSON.parse(row) as unknown[]).map((cell) => (isKnown(cell) ? cell : undefined));

/** The differences between two tables, by a key. The order of their rows is no change. */
export class Comparison {
  readonly tally: Tally = {
    added: 0,
    removed: 0,
    changed: 0,
    unchanged: 0,
    unseen: 0,
    keyless: 0,
    repeated: { count: 0, keys: [] },
  };
  /** Why each run is not complete. */
  readonly gaps: { before: string[]; after: string[] };
  readonly #chosen: ComparedColumns;

  constructor(
    readonly before: RunTable,
    readonly after: RunTable,
    choice: ColumnChoice = {},
  ) {
    this.#chosen = comparedColumns(before, after, choice);
    this.gaps = { before: before.gaps(), after: after.gaps() };
  }

  get keyNames(): string[] {
    return this.#namesAt(this.#chosen.key);
  }

  get countedNames(): string[] {
    return this.#namesAt(this.#chosen.counted);
  }

  /** The counted columns that only one run has, and that so cannot be compared. */
  get oneSidedNames(): string[] {
    const has = ({ columns, hasPages }: RunTable, name: string): boolean =>
      !hasPages ||
      columns.some((column) => column.name === name || (column.isBlank && isWithin({ name }, column.name)));
    return this.countedNames.filter((name) => !has(this.before, name) || !has(this.after, name));
  }

  /** In the new run's order, and then the removed records. `tally` is whole when they have all been taken. */
  *changes(shelf: RowShelf = []): Generator<RowChange> {
    const byKey = new TextIndex();
    const shelve = (table: RunTable): void => {
      for (const cells of table.rows(this.#chosen.columns)) {
        if (this.#keyOf(cells) === null) this.tally.keyless++;
        byKey.add(
          this.#identityOf(cells),
          shelf.push(JSON.stringify(cells.map((cell) => (cell === undefined ? {} : cell)))) - 1,
        );
      }
    };
    shelve(this.after);
    const firstOld = shelf.length;
    shelve(this.before);

    const isDone = new Uint8Array(shelf.length);
    for (let place = 0; place < shelf.length; place++) {
      if (isDone[place]) continue;
      const row = shelf.at(place) as string;
      const cells = cellsOf(row);
      const sides: [string[], string[]] = [[], []];
      for (const other of byKey.get(this.#identityOf(cells))) {
        isDone[other] = 1;
        sides[other < firstOld ? 1 : 0].push(other === place ? row : (shelf.at(other) as string));
      }
      if (sides.some(({ length }) => length > 1)) this.#noteRepeat(this.#keyOf(cells));
      yield* this.#changesAmong(...sides);
    }
  }

  /** The rows of one key. Where there are several, equal ones pair off first. */
  *#changesAmong(oldRows: string[], newRows: string[]): Generator<RowChange> {
    const { tally } = this;
    if (oldRows.length === 1 && newRows.length === 1 && oldRows[0] === newRows[0]) {
      tally.unchanged++;
      return;
    }
    const [old, now] = [oldRows.map(cellsOf), newRows.map(cellsOf)];
    const [before, after] = [this.#unmatched(old, now), this.#unmatched(now, old)];
    const pairs = differingPairs(before, after, (a, b) => !this.#differing(a, b).length);
    tally.unchanged += now.length - pairs.filter(([, index]) => index !== undefined).length;
    for (const [from, to] of pairs) {
      const change = this.#changeOf(before[from ?? -1], after[to ?? -1]);
      const isUnseen = change.change === 'removed' && this.gaps.after.length > 0;
      tally[isUnseen ? 'unseen' : change.change]++;
      if (!isUnseen) yield change;
    }
  }

  #unmatched(rows: readonly Cells[], others: readonly Cells[]): Cells[] {
    const spare = countBy(others, (cells) => this.#contentOf(cells));
    const isLeft = ({ content }: { content: string }): boolean => {
      const twins = spare.get(content) ?? 0;
      spare.set(content, twins - 1);
      return twins <= 0;
    };
    const left = rows.map((cells) => ({ cells, content: this.#contentOf(cells) })).filter(isLeft);
    return left.sort((a, b) => compareText(a.content, b.content)).map(({ cells }) => cells);
  }

  #changeOf(old: Cells | undefined, now: Cells | undefined): RowChange {
    const cells = now ?? (old as Cells);
    const { columns } = this.#chosen;
    const [key, row] = [this.#keyOf(cells), rowOf(columns, cells)];
    if (!old || !now) return { change: now ? 'added' : 'removed', key, row };
    const fields = this.#differing(old, now).map((i) => [at(columns, i).name, { old: old[i], new: now[i] }]);
    return { change: 'changed', key, row, fields: Object.fromEntries(fields) };
  }

  /** A cell that one run does not know, as when its joined page failed, has not changed. */
  #differing(old: Cells, now: Cells): number[] {
    return this.#chosen.counted.filter(
      (i) => old[i] !== undefined && now[i] !== undefined && JSON.stringify(old[i]) !== JSON.stringify(now[i]),
    );
  }

  #keyOf(cells: Cells): Cell {
    const parts = this.#chosen.key.map((index) => cells[index] ?? null);
    const own = parts.filter((_, i) => at(this.#chosen.columns, at(this.#chosen.key, i)).from !== 'params');
    if (own.length && own.every((part) => part === null || part === '')) return null;
    return parts.length === 1 ? at(parts, 0) : parts;
  }

  #identityOf(cells: Cells): string {
    const key = this.#keyOf(cells);
    return key === null ? `content ${this.#contentOf(cells)}` : JSON.stringify(key);
  }

  #contentOf(cells: Cells): string {
    return JSON.stringify(this.#chosen.counted.map((index) => cells[index]));
  }

  #noteRepeat(key: Cell): void {
    if (key !== null && ++this.tally.repeated.count <= MOST_NAMED_KEYS) this.tally.repeated.keys.push(key);
  }

  #namesAt(indexes: readonly number[]): string[] {
    return indexes.map((index) => at(this.#chosen.columns, index).name);
  }
}
