import type { Attribute } from '../tree.js';
import { childrenOf, type Json, type JsonObject, stringOf } from './value.js';

/** Fewer objects of one make under their own keys are roles, as `home` and `away` are. */
const LEAST_ENTRIES = 5;
const LONGEST_NAME = 60;
const LONGEST_KIND = 40;
/** The keys by which an object says what it is. */
const TYPE_KEYS = ['@type', '__typename', '_type', 'type', 'kind', 'className'];
const LABEL_KEYS = ['label', 'name', 'key', 'property', 'title'];
const VALUE_KEYS = ['value', 'values', 'content'];

/** What a key says that holds on other pages too. */
export interface KeyName {
  name: string;
  tag: string;
  /** Whether something was left out: an id, a query or the arguments of a call. */
  isParticular: boolean;
}

/** The name of a value without a key. */
export const ENTRY: KeyName = { name: 'item', tag: 'json-item', isParticular: false };

const UUID = /[\da-f]{8}(?:-[\da-f]{4}){3}-[\da-f]{12}/gi;
/** A number on its own, or a long run of letters and digits. `gtin13`, `h1` and `iso3166` are names. */
const ID =
  /(?<![\p{L}\d])(?:\d+|(?=[a-z]*\d+[a-z]+\d)[a-z\d]{6,}|(?=[a-z]*\d)[a-z\d]{16,}|[a-z]*\d{5,})(?![\p{L}\d])/giu;
/** A number at the end of a name tells siblings apart, as in `address_1`. */
const NUMBERED_NAME = /^\p{L}[\p{L}_ -]*\d\d?$/u;

function withoutIds(key: string): string {
  if (NUMBERED_NAME.test(key)) return key;
  return key
    .replace(/[({].*[)}]|\?.*/s, '')
    .replace(/(?<=^\$?[A-Z]\w*):[^.]*/, '')
    .replace(/^(?:https?:\/\/[^/]*)?(\/.+\/)[^/]*$/, '$1')
    .replace(UUID, '')
    .replace(ID, '');
}

export function nameOfKey(key: string): KeyName {
  const lasting = withoutIds(key.slice(0, LONGEST_NAME * 10));
  const name =
    lasting
      .match(/[\p{L}\p{M}\p{N}_]+/gu)
      ?.join('-')
      .slice(0, LONGEST_NAME) || ENTRY.name;
  const words = name
    .replace(/(?<=\p{Ll})(?=\p{Lu})/gu, '-')
    .toLowerCase()
    .split(/[-_]+/)
    .filter(Boolean);
  // A path can name only tags of ASCII letters and digits.
  const tag = ['json', ...words]
    .join('-')
    .replace(/[^a-z\d-]/gu, (letter) => (letter.codePointAt(0) ?? 0).toString(36));
  return { name, tag, isParticular: lasting !== key };
}

/** Whether an object is a list in disguise: its keys are the slugs, codes or names of its values. */
export function isKeyedList({ members }: JsonObject): boolean {
  const [first] = members.values();
  if (first?.kind !== 'object') return false;
  const entries = [...members];
  const repeatsKey = ([key, value]: [string, Json]): boolean =>
    value.kind === 'object' &&
    [...value.members].some(([name, held]) => /(id|slug|sku|code|handle)$/i.test(name) && stringOf(held) === key);
  const isLikeFirst = ([, value]: [string, Json]): boolean =>
    value.kind === 'object' && [...first.members.keys()].every((key) => value.members.has(key));
  return (
    entries.every(repeatsKey) ||
    (entries.length >= LEAST_ENTRIES && childrenOf(first).length > 1 && entries.every(isLikeFirst))
  );
}

/** What tells an object from the others of its list: its type, and for `{ label, value }` its label. */
export function kindAttributes({ members }: JsonObject): Attribute[] {
  const attribute = (name: string, keys: readonly string[]): Attribute[] => {
    for (const key of keys) {
      const held = members.get(key);
      const value = stringOf(held?.kind === 'array' ? held.items[0] : held);
      if (value && value.length <= LONGEST_KIND) return [{ name, value }];
    }
    return [];
  };
  const isPair = VALUE_KEYS.some((key) => members.has(key));
  return [...attribute('data-type', TYPE_KEYS), ...(isPair ? attribute('data-label', LABEL_KEYS) : [])];
}
