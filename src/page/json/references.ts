import { childrenOf, type Json, type JsonArray, memberOf, nullAt, replaceChildren, stringOf } from './value.js';

/** A value may be a `Ref` to a `Reactive` and so on, but not without end. */
const MOST_WRAPPERS = 8;
const TYPES_WITH_TEXT = /^(Date|BigInt|URL)$/;

/** An array that starts with a text is a value of that type. A wrapper, as `["Reactive", 3]`, gives nothing here. */
function untyped(entry: Json, table: readonly Json[]): Json | undefined {
  const type = entry.kind === 'array' && stringOf(entry.items[0]);
  if (!type) return entry;
  const parts = childrenOf(entry).slice(1);
  if (TYPES_WITH_TEXT.test(type)) return parts[0];
  if (type === 'Set') return { kind: 'array', items: parts, at: entry.at };
  if (type !== 'Map' && type !== 'null') return undefined;
  const keyOf = (key: Json | undefined): string =>
    key?.kind === 'number' ? (stringOf(table[Number(key.text)]) ?? key.text) : (stringOf(key) ?? '');
  const pairs = parts.flatMap((part, place): [string, Json][] => (place % 2 ? [[keyOf(parts[place - 1]), part]] : []));
  return { kind: 'object', members: new Map(pairs), at: entry.at };
}

/** Nuxt's payload, in the format of devalue: one flat array, whose objects and arrays hold indexes into it. */
export function nuxtPayload({ items: table, at }: JsonArray): Json {
  const values = table.map((entry) => untyped(entry, table));
  const valueAt = (index: Json | undefined, wrappers = 0): Json => {
    const place = index?.kind === 'number' && wrappers < MOST_WRAPPERS ? Number(index.text) : -1;
    const entry = table[place];
    return entry ? (values[place] ?? valueAt(childrenOf(entry)[1], wrappers + 1)) : nullAt(at);
  };
  for (const value of values) if (value) replaceChildren(value, (index) => valueAt(index));
  return valueAt({ kind: 'number', text: '0', at });
}

/** How Apollo 3, Relay and Apollo 2 point at another entry of their cache. */
function keyReferredTo(value: Json): string | undefined {
  const isOldForm = stringOf(memberOf(value, 'type')) === 'id' && memberOf(value, 'generated');
  return stringOf(memberOf(value, isOldForm ? 'id' : '__ref'));
}

/**
 * A GraphQL client keeps every thing under its id, the page's subject among its neighbours. Put back where the query
 * asked for them, they are told apart by their keys.
 */
export function resolveCaches(root: Json): void {
  const seen = new Set([root]);
  for (const value of seen) {
    if (value.kind !== 'object' || !(value.members.has('ROOT_QUERY') || value.members.has('client:root'))) {
      for (const child of childrenOf(value)) seen.add(child);
      continue;
    }
    const entries = new Map(value.members);
    const reached = new Set(
      [...entries].flatMap(([key, entry]) => (/^(ROOT_QUERY|client:root)$/.test(key) ? entry : [])),
    );
    for (const inner of reached) {
      replaceChildren(inner, (child) => {
        const key = keyReferredTo(child) ?? '';
        const target = entries.get(key) ?? child;
        if (target !== child && !reached.has(target)) value.members.delete(key);
        reached.add(target);
        return target;
      });
    }
  }
}
