import { at, compareText, countBy } from '../base/collections.js';
import { count } from '../base/wording.js';
import { isWithin } from '../wrapper/patterns.js';
import { type Cell, type Row, rowOf } from './columns.js';
import { type ColumnChoice, type ComparedColumns, comparedColumns } from './compared-columns.js';
import { differingPairs } from './pairing.js';
import type { Cells } from './rows.js';
import type { LazyList } from './run.js';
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
  /** Records in which a counted cell was not compared, as one run does not know it. */
  partlyKnown: number;
  /** Rows of either run without a key. They are compared by all that they hold. */
  keyless: number;
  /** How many keys stand in several rows of one run, and the first few of them. */
  repeated: { count: number; keys: Cell[] };
}

/** Rows as JSON. In it, `{}` stands for a cell that is not known. */
export type RowStore = LazyList<string> & { push(row: string): number };

const isKnown = (cell: Cell | undefined): boolean => (Array.isArray(cell) ? cell.every(isKnown) : cell !== undefined);
const stored = (cell: Cell | undefined): unknown =>
  Array.isArray(cell) ? cell.map(stored) : cell === undefined ? {} : cell;
const restored = (value: unknown): unknown =>
  Array.isArray(value) ? value.map(restored) : value !== null && typeof value === 'object' ? undefined : value;
const cellsOf = (row: string): Cells => restored(JSON.parse(row)) as Cells;

/** The differences between two tables, by a key. The order of their rows is no change. */
export class Comparison {
  readonly tally: Tally = {
    added: 0,
    removed: 0,
    changed: 0,
    unchanged: 0,
    unseen: 0,
    partlyKnown: 0,
    keyless: 0,
    repeated: { count: 0, keys: [] },
  };
  /** Why each run is not complete. */
  readonly gaps: { before: string[]; after: string[] };
  readonly #chosen: ComparedColumns;
  /** The counted columns that both runs have. */
  readonly #compared: number[];

  constructor(
    readonly before: RunTable,
    readonly after: RunTable,
    choice: ColumnChoice = {},
  ) {
    this.#chosen = comparedColumns(before, after, choice);
    const { counted, columns } = this.#chosen;
    this.#compared = counted.filter((index) => !this.oneSidedNames.includes(at(columns, index).name));
    this.gaps = { before: before.gaps(this.keyNames), after: after.gaps(this.keyNames) };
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
      !hasPages || columns.some((column) => column.name === name || (column.isBlank && isWithin(name, column.name)));
    return this.countedNames.filter((name) => !has(this.before, name) || !has(this.after, name));
  }

  /** In the new run's order, and then the removed records. `tally` is whole when they have all been taken. */
  *changes(rowStore: RowStore = []): Generator<RowChange> {
    const byKey = new TextIndex();
    this.#store('after', rowStore, byKey);
    const firstOld = rowStore.length;
    this.#store('before', rowStore, byKey);
    for (const places of byKey.groups()) {
      const [old, now]: [string[], string[]] = [[], []];
      for (const place of places) (place < firstOld ? now : old).push(rowStore.at(place) as string);
      if (old.length === 1 && now.length === 1 && old[0] === now[0]) this.tally.unchanged++;
      else yield* this.#changesAmong(old.map(cellsOf), now.map(cellsOf));
    }
  }

  /** A row whose key is not known may be any record. It is left out, and its run is not complete. */
  #store(run: 'before' | 'after', rowStore: RowStore, byKey: TextIndex): void {
    const { columns, key: keyIndexes } = this.#chosen;
    const ownKey = keyIndexes.filter((index) => at(columns, index).from !== 'params');
    let unknown = 0;
    for (const cells of this[run].rows(columns, { isStrict: true })) {
      if (!ownKey.every((index) => isKnown(cells[index]))) {
        unknown++;
        continue;
      }
      const key = this.#keyOf(cells);
      if (key === null) this.tally.keyless++;
      const identity = key === null ? `content ${this.#contentOf(cells)}` : JSON.stringify(key);
      byKey.add(identity, rowStore.push(JSON.stringify(cells.map(stored))) - 1);
    }
    if (unknown) this.gaps[run].push(`The key of ${count(unknown, 'record')} is not known.`);
  }

  /** The rows of one key. Where there are several, equal ones pair off first. */
  *#changesAmong(old: Cells[], now: Cells[]): Generator<RowChange> {
    const { tally } = this;
    if (old.length > 1 || now.length > 1) this.#noteRepeat(this.#keyOf(at([...old, ...now], 0)));
    if (old.length && now.length && this.#isPartlyKnown(at(old, 0), at(now, 0))) tally.partlyKnown++;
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

  #isPartlyKnown(old: Cells, now: Cells): boolean {
    return this.#compared.some((index) => isKnown(old[index]) !== isKnown(now[index]));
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

  /** A cell that one run does not know, as when it was withheld or its joined page failed, has not changed. */
  #differing(old: Cells, now: Cells): number[] {
    return this.#chosen.counted.filter(
      (i) => isKnown(old[i]) && isKnown(now[i]) && JSON.stringify(old[i]) !== JSON.stringify(now[i]),
    );
  }

  #keyOf(cells: Cells): Cell {
    const parts = this.#chosen.key.map((index) => cells[index] ?? null);
    const own = parts.filter((_, i) => at(this.#chosen.columns, at(this.#chosen.key, i)).from !== 'params');
    if (own.length && own.every((part) => part === null || part === '')) return null;
    return parts.length === 1 ? at(parts, 0) : parts;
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
