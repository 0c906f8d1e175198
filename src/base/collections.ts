/** The item at `index`, where that is known to be there. It meets every kind of array, so hot loops index by hand. */
export function at<T>(items: ArrayLike<T>, index: number): T {
  return items[index] as T;
}

export function distinct<T>(items: Iterable<T>): T[] {
  return [...new Set(items)];
}

/** The lists in one. `flat` and `flatMap` take ten times as long. */
export function joined<T>(lists: readonly (readonly T[])[]): T[] {
  const all: T[] = [];
  for (const list of lists) for (const item of list) all.push(item);
  return all;
}

export function groupBy<T, K>(items: Iterable<T>, keyOf: (item: T) => K): Map<K, T[]> {
  const groups = new Map<K, T[]>();
  for (const item of items) getOrAdd(groups, keyOf(item), () => []).push(item);
  return groups;
}

export function countBy<T, K>(items: Iterable<T>, keyOf: (item: T) => K): Map<K, number> {
  const counts = new Map<K, number>();
  for (const item of items) {
    const key = keyOf(item);
    counts.set(key, (counts.get(key) ?? 0) + 1);
  }
  return counts;
}

interface Cache<K, V> {
  get(key: K): V | undefined;
  set(key: K, value: V): unknown;
}

export function getOrAdd<K, V>(cache: Cache<K, V>, key: K, make: () => NoInfer<V>): V {
  let value = cache.get(key);
  if (value === undefined) {
    value = make();
    cache.set(key, value);
  }
  return value;
}

/** Remembers the result for each object for as long as that object lives. */
export function memoised<K extends object, V>(compute: (key: K) => V): (key: K) => V {
  const cache = new WeakMap<K, V>();
  return (key) => getOrAdd(cache, key, () => compute(key));
}

/** The first item with the highest score. */
export function maxBy<T>(items: Iterable<T>, scoreOf: (item: T) => number): T | undefined {
  let best: T | undefined;
  let bestScore = Number.NEGATIVE_INFINITY;
  for (const item of items) {
    const score = scoreOf(item);
    if (best !== undefined && !(score > bestScore)) continue;
    best = item;
    bestScore = score;
  }
  return best;
}

/** The first item with the lowest score. */
export function minBy<T>(items: Iterable<T>, scoreOf: (item: T) => number): T | undefined {
  return maxBy(items, (item) => -scoreOf(item));
}

export function sum(numbers: Iterable<number>): number {
  let total = 0;
  for (const number of numbers) total += number;
  return total;
}

export function mean(numbers: readonly number[]): number {
  return numbers.length ? sum(numbers) / numbers.length : 0;
}

/** Of an even count, the larger of the two in the middle. */
export function median(numbers: readonly number[]): number {
  return numbers.toSorted((a, b) => a - b)[numbers.length >> 1] ?? 0;
}

/** The share of their union that two sets have in common. Two empty sets are alike. */
export function jaccard<T>(a: ReadonlySet<T>, b: ReadonlySet<T>): number {
  let shared = 0;
  for (const item of a) if (b.has(item)) shared++;
  return a.size + b.size ? shared / (a.size + b.size - shared) : 1;
}

/** Orders by code unit, so that stored files do not depend on the machine's locale. */
export function compareText(a: string, b: string): number {
  return a < b ? -1 : Number(a > b);
}

/** How many leading indexes pass a test that holds up to some point and never after it (binary search). */
export function countBefore(length: number, isBefore: (index: number) => boolean): number {
  let low = 0;
  let high = length;
  while (low < high) {
    const middle = (low + high) >> 1;
    if (isBefore(middle)) low = middle + 1;
    else high = middle;
  }
  return low;
}

/** At most `most` of the items, evenly spread. */
export function spread<T>(items: readonly T[], most: number): readonly T[] {
  if (items.length <= most) return items;
  return Array.from({ length: most }, (_, i) => at(items, Math.round((i * (items.length - 1)) / (most - 1))));
}

/** A text that sorts as people count: `page-2` before `page-10`. */
export function naturalKey(text: string): string {
  return text.replace(/\d+/g, (digits) => digits.padStart(20, '0'));
}

/** As our YAML formats write a key that takes one value or several. */
export function oneOrList<T>(items: readonly T[]): T | T[] {
  return items.length === 1 ? at(items, 0) : [...items];
}
