import type { Data } from './data.js';

/** The values of one pattern in extracted data, by the names of its path, through every list on the way. */
export function valuesAt(value: unknown, names: readonly string[]): unknown[] {
  if (Array.isArray(value)) return value.flatMap((item) => valuesAt(item, names));
  const [name, ...rest] = names;
  if (value === undefined || value === null || value === '') return [];
  return name === undefined ? [value] : valuesAt((value as Data)[name], rest);
}
