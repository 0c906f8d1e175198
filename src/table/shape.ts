import { getOrAdd } from '../base/collections.js';
import type { PatternShape } from './run.js';

export type ColumnType = 'text' | 'integer' | 'number' | 'boolean' | 'date' | 'timestamp';

const DAY = /^\d{4}-\d\d-\d\d$/;
const MOMENT = /^\d{4}-\d\d-\d\dT[\d:.]+(Z|[+-]\d\d:\d\d)$/;
const MONEY: Record<string, PatternShape> = { amount: { type: 'number' }, currency: {} };

const newShape = (): Shape => new Shape();

/** What has been seen at one place in the data, over all lines. */
export class Shape {
  isList = false;
  readonly fields = new Map<string, Shape>();
  readonly #seen = new Set<ColumnType>();
  /** The type that the wrapper gives it. Text that only looks like a date stays text. */
  #declared: ColumnType | undefined;

  /** Nothing says what stands here: it has always been `null` or an empty list. */
  get isBlank(): boolean {
    return !this.fields.size && !this.holdsValues;
  }

  get holdsValues(): boolean {
    return this.#seen.size > 0 || this.#declared !== undefined;
  }

  get type(): ColumnType {
    const types = this.#seen.has('number') ? [...this.#seen].filter((type) => type !== 'integer') : [...this.#seen];
    return types.length > 1 ? 'text' : (types[0] ?? this.#declared ?? 'text');
  }

  field(name: string): Shape {
    return getOrAdd(this.fields, name, newShape);
  }

  at([name, ...rest]: readonly string[]): Shape | undefined {
    return name === undefined ? this : this.fields.get(name)?.at(rest);
  }

  declare({ many = false, type, patterns }: PatternShape): void {
    this.isList ||= many;
    const fields = type === 'money' ? MONEY : patterns;
    if (fields) for (const [name, pattern] of Object.entries(fields)) this.field(name).declare(pattern);
    else this.#declared = type === 'number' || type === 'boolean' || type === 'date' ? type : 'text';
  }

  note(value: unknown): void {
    if (value === null || value === undefined) return;
    if (Array.isArray(value)) {
      this.isList = true;
      for (const item of value) this.note(item);
    } else if (typeof value === 'object') {
      for (const name in value) this.field(name).note((value as Record<string, unknown>)[name]);
    } else {
      this.#seen.add(this.#typeOf(value));
    }
  }

  absorb(other: Shape): void {
    this.isList ||= other.isList;
    this.#declared ??= other.#declared;
    for (const type of other.#seen) this.#seen.add(type);
    for (const [name, field] of other.fields) this.field(name).absorb(field);
  }

  /** The path of everything below, each before what is below it. */
  paths(): string[][] {
    return [...this.fields].flatMap(([name, field]) => [[name], ...field.paths().map((path) => [name, ...path])]);
  }

  #typeOf(value: unknown): ColumnType {
    if (typeof value === 'boolean') return 'boolean';
    if (typeof value === 'number') return Number.isSafeInteger(value) ? 'integer' : 'number';
    if (this.#declared !== 'date') return 'text';
    if (DAY.test(String(value))) return 'date';
    return MOMENT.test(String(value)) ? 'timestamp' : 'text';
  }
}
