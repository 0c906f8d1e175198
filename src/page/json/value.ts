import { WrapwrightError } from '../../base/problem.js';

export const MOST_JSON_DEPTH = 500;
export const MOST_JSON_VALUES = 1_000_000;

/** A scalar keeps its text as written, so a number loses no digit. `at` is an offset in the text that was read. */
export interface JsonScalar {
  kind: 'string' | 'number' | 'boolean' | 'null';
  text: string;
  at: number;
}

export interface JsonArray {
  kind: 'array';
  items: Json[];
  at: number;
}

export interface JsonObject {
  kind: 'object';
  members: Map<string, Json>;
  at: number;
}

/** Once references are followed, a value may stand in several places, or inside itself. */
export type Json = JsonScalar | JsonArray | JsonObject;

export const nullAt = (at: number): Json => ({ kind: 'null', text: '', at });

export function memberOf(value: Json | undefined, key: string): Json | undefined {
  return value?.kind === 'object' ? value.members.get(key) : undefined;
}

export function stringOf(value: Json | undefined): string | undefined {
  return value?.kind === 'string' ? value.text : undefined;
}

export function childrenOf(value: Json): Json[] {
  if (value.kind === 'object') return [...value.members.values()];
  return value.kind === 'array' ? value.items : [];
}

/** Puts `replace(child)` in the place of each child. */
export function replaceChildren(value: Json, replace: (child: Json) => Json): void {
  if (value.kind === 'array') value.items = value.items.map(replace);
  if (value.kind === 'object') for (const [key, member] of value.members) value.members.set(key, replace(member));
}

/** As `JSON.parse` would give it, except that a number stays text. */
export function plainOf(value: Json): unknown {
  if (value.kind === 'array') return value.items.map(plainOf);
  if (value.kind === 'object') return Object.fromEntries([...value.members].map(([key, one]) => [key, plainOf(one)]));
  return value.kind === 'null' ? null : value.text;
}

export function refusePastLimits(values: number, depth: number): void {
  if (depth > MOST_JSON_DEPTH) {
    throw new WrapwrightError({
      code: 'json-too-deep',
      message: `The JSON is nested more than ${MOST_JSON_DEPTH} deep.`,
      next: 'Look for a bracket that is opened many times and never closed.',
    });
  }
  if (values > MOST_JSON_VALUES) {
    throw new WrapwrightError({
      code: 'json-too-large',
      message: `The JSON holds more than ${MOST_JSON_VALUES} values.`,
      next: 'Ask for it in smaller pages, or split the file.',
    });
  }
}
