import type { Document } from 'yaml';
import { at, distinct } from '../../base/collections.js';
import { signatureOf } from '../../learner/rules/signature.js';
import { keyBefore } from '../../page/meaning/keys.js';
import { isCell } from '../../page/meaning/tables.js';
import { allNodesIn, covers, overlaps, type Span, spanOf } from '../../page/span.js';
import { type ElementNode, elementOf, isElement } from '../../page/tree.js';
import { align, type Filling } from '../../structure/align.js';
import { kindClasses } from '../../structure/kinds.js';
import { listsAround, recordAround } from '../../structure/lists.js';
import { setPatternKeys } from '../../wrapper/edit.js';
import { isGroup, type Pattern } from '../../wrapper/patterns.js';
import { freePath, movePattern, parentOf } from './edits.js';
import { fieldName, recordName } from './naming.js';
import type { Finding, Reading } from './reading.js';

interface Placement {
  parent: string;
  many: boolean;
}

/** A list around an element, and what stands in the element's place in each of its records. */
interface Column {
  records: readonly Span[];
  cells: readonly Filling[];
}

/** The innermost first. Values under different labels, as in a table of facts, are no column. */
function* columnsAround(element: ElementNode): Generator<Column> {
  const label = keyBefore(element);
  for (const { records } of listsAround(element)) {
    const own = at(records, recordAround(records, element)).first;
    const isRowOfValues = isElement(own) && isCell(own) && own.last - own.order <= element.last - element.order + 2;
    if (isRowOfValues) continue;
    const cells = align(records).slotOf(element)?.fillings ?? [];
    yield { records, cells: label === undefined ? cells : cells.filter(({ first }) => keyBefore(first) === label) };
  }
}

function isInList(element: ElementNode): boolean {
  for (const { records, cells } of columnsAround(element)) {
    const { first, isRun } = at(records, recordAround(records, element));
    // Bare paragraphs or boxes side by side are a page's layout more often than a list.
    const isNamed = isRun || /^(li|tr|article)$/.test(first.tag) || [first, element].some((one) => kindClasses(one)[0]);
    if (isNamed && distinct(cells.map(({ record }) => record)).length > 1) return true;
  }
  return false;
}

function repeatsIn(record: Span, element: ElementNode): boolean {
  const kind = (one: ElementNode): string => `${signatureOf(one, record)} ${keyBefore(one)}`;
  const own = kind(element);
  return allNodesIn(record)
    .filter(isElement)
    .some((other) => other.tag === element.tag && other !== element && kind(other) === own);
}

/** The innermost record whose instance holds the element. */
function inRecord(reading: Reading, { element }: Finding, records: readonly Pattern[]): Placement | undefined {
  for (const { path } of records.toReversed()) {
    const instance = reading.found(path).find((one) => covers(one, spanOf(element)));
    if (instance) return { parent: path, many: repeatsIn(instance, element) };
  }
  return undefined;
}

/** A second field of the same items turns a plain list into a list of records. */
function besideList(document: Document, reading: Reading, finding: Finding): Placement | undefined {
  const { element } = finding;
  const lists = reading.patterns.filter(({ path, many, isRecord, definition }) => {
    return many && !isRecord && !definition.rule && !parentOf(path);
  });
  for (const { records, cells } of lists.length ? columnsAround(element) : []) {
    for (const { path, attribute } of lists) {
      const held = reading.found(path).map((one) => ({ one, record: recordAround(records, one.first) }));
      const inside = held.filter(({ record }) => record >= 0);
      const holders = new Set(inside.map(({ record }) => record));
      const isOtherField = (cell: Filling): boolean =>
        holders.has(cell.record) &&
        (attribute !== finding.attribute || !inside.some(({ one }) => one.first.order === cell.first.order));
      const own = at(records, recordAround(records, element));
      const isPartOfIt = finding.value !== undefined && inside.some(({ one }) => overlaps(one, own));
      if (holders.size < 2 || !(isPartOfIt || cells.some(isOtherField))) continue;
      const parent = freePath(document, '', recordName(elementOf(own.first)));
      setPatternKeys(document, parent, { many: true });
      const moved = movePattern(document, path, parent);
      if (holders.size === inside.length) setPatternKeys(document, moved, { many: undefined });
      return { parent, many: repeatsIn(own, element) };
    }
  }
  return undefined;
}

/** Makes a pattern for the finding, named and placed as the page that was read suggests, and gives its path. */
export function addField(document: Document, reading: Reading, finding: Finding, parent = ''): string {
  const records = reading.patterns.filter(
    (pattern) => pattern.isRecord && !isGroup(pattern) && (!parent || pattern.path === parent),
  );
  const placement = inRecord(reading, finding, records) ??
    (parent ? undefined : besideList(document, reading, finding)) ?? {
      parent,
      many: !records.some(({ path }) => path === parent) && isInList(finding.element),
    };
  const path = freePath(document, placement.parent, fieldName(finding));
  setPatternKeys(document, path, { attribute: finding.attribute, many: placement.many || undefined });
  return path;
}
