import { at, distinct, groupBy } from '../../base/collections.js';
import { isJsonContainer, jsonKindOf, KEY_ATTRIBUTE } from '../../page/json/nodes.js';
import { spanOf } from '../../page/span.js';
import { tagSet } from '../../page/tags.js';
import { textOf } from '../../page/text.js';
import { attribute, childElements, type ElementNode, type Page } from '../../page/tree.js';
import { nameFromLabel, takeName } from './naming.js';
import type { Proposal } from './proposal.js';
import { sureType } from './types.js';

// JSON says what its lists and fields are, so nothing has to be aligned or weighed.

const MOST_FIELDS = 40;
/** Keys that only wrap a record's fields, and are no part of their names. */
const WRAPPING_KEYS = tagSet('attributes data fields node properties _source');

/** For each record or page, the values that it has in one place. */
type Values = readonly (readonly ElementNode[])[];

const topOf = ({ elements }: Page): ElementNode => at(elements, 2);
const sizeOf = ({ order, last }: ElementNode): number => last - order;
const keyOf = (value: ElementNode): string => attribute(value, KEY_ATTRIBUTE) ?? `column ${value.index + 1}`;

/** An array, or an object whose keys are ids. An array inside an array is a row of fields. */
function isList(value: ElementNode): boolean {
  if (jsonKindOf(value) === 'array') return jsonKindOf(value.parent ?? value) !== 'array';
  const members = jsonKindOf(value) === 'object' ? childElements(value) : [];
  return members.length > 1 && members.every((member) => isJsonContainer(member) && member.tag === members[0]?.tag);
}

/** `author.name` gives `author_name`. */
function nameAt(keys: readonly string[], taken: Set<string>): string {
  const own = keys.filter((key, index) => index === keys.length - 1 || !WRAPPING_KEYS.has(key));
  return takeName(
    [nameFromLabel(own.join(' ')), nameFromLabel(keys.join(' ')), nameFromLabel(keys.at(-1) ?? 'item')],
    taken,
  );
}

function membersOf(objects: Values, keys: readonly string[], taken: Set<string>): Proposal[] {
  const byKey = objects.map((own) => groupBy(own.filter(isJsonContainer).flatMap(childElements), keyOf));
  const members = distinct(byKey.flatMap((own) => [...own.keys()]));
  const isNested = (key: string): boolean =>
    byKey.some((own) => own.get(key)?.some((value) => isJsonContainer(value) && !isList(value)));
  const fields = new Map<string, Proposal[]>();
  // A record's own values come first, or a large object inside it would leave them no room.
  for (const key of [...members.filter((one) => !isNested(one)), ...members.filter(isNested)]) {
    if (taken.size >= MOST_FIELDS) break;
    const values = byKey.map((own) => own.get(key) ?? []);
    fields.set(key, fieldsAt(values, [...keys, key], taken));
  }
  return members.flatMap((key) => fields.get(key) ?? []);
}

function fieldsAt(values: Values, keys: readonly string[], taken: Set<string>): Proposal[] {
  const filled = values.map((own) => own.filter((value) => jsonKindOf(value) !== 'null' && sizeOf(value) > 0));
  const [first] = filled.flat();
  if (!first) return [];
  if (filled.flat().some(isList)) {
    const items = filled.map((own) => own.flatMap((value) => (isList(value) ? childElements(value) : value)));
    if (!items.flat().some(isJsonContainer)) return fieldsAt(items, keys, taken).map((one) => ({ ...one, many: true }));
    const fields = membersOf(items, [], new Set());
    const cells = items.map((own) => own.map((item) => ({ ...spanOf(item), text: '' })));
    return fields.length ? [{ name: nameAt(keys, taken), many: true, cells, fields }] : [];
  }
  if (isJsonContainer(first)) return membersOf(filled, keys, taken);
  const cells = filled.map((own) =>
    own.flatMap((value) => (!isJsonContainer(value) && textOf(value) ? { ...spanOf(value), text: textOf(value) } : [])),
  );
  const isTelling = cells.length === 1 || distinct(cells.map((own) => own.map(({ text }) => text).join())).length > 1;
  if (!isTelling || !cells.flat().length) return [];
  const name = nameAt(keys, taken);
  return [{ name, cells, type: sureType(cells.flat(), name) }];
}

/** The lists of records that lie in no other, the largest first. A list of one may be a box around another. */
function listsUnder(value: ElementNode): ElementNode[] {
  const members = childElements(value).filter(isJsonContainer);
  if (isList(value) && members.length > 1) return [value];
  const inner = members.flatMap(listsUnder).sort((a, b) => sizeOf(b) - sizeOf(a));
  const isBox = inner[0] !== undefined && sizeOf(inner[0]) * 2 > sizeOf(value);
  return isList(value) && members.length && !isBox ? [value] : inner;
}

/** The lists of an answer that is JSON, as patterns. */
export function listsInJson(page: Page, most: number): Proposal[] {
  return listsUnder(topOf(page))
    .slice(0, most)
    .flatMap((list) => {
      const records = childElements(list).filter(isJsonContainer);
      const fields = membersOf(
        records.map((record) => [record]),
        [],
        new Set(),
      );
      const name = nameFromLabel(attribute(list, KEY_ATTRIBUTE) ?? '') ?? 'item';
      const cells = records.map((record) => [{ ...spanOf(record), text: '' }]);
      return fields.length ? { name, many: true, cells, fields } : [];
    });
}

/** Whether an answer is mostly one list. Otherwise it is about one thing. */
export function isJsonList(page: Page): boolean {
  const [largest] = listsUnder(topOf(page));
  return largest !== undefined && sizeOf(largest) * 2 > sizeOf(topOf(page));
}

/** The fields of answers that are each about one thing. */
export const thingInJson = (pages: readonly Page[]): Proposal[] =>
  fieldsAt(
    pages.map((page) => [topOf(page)]),
    [],
    new Set(),
  );
