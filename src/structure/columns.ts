import { at, countBy, maxBy, memoised, spread } from '../base/collections.js';
import { classStems, isGenerated, isState } from '../page/meaning/names.js';
import type { Span } from '../page/span.js';
import { textOfRun } from '../page/text.js';
import { attribute, type ElementNode, elementOf } from '../page/tree.js';
import { absoluteUrl } from '../page/urls.js';
import { isHidden } from '../page/visibility.js';
import { HAS_WORD } from '../text/words.js';
import { align, type Filling, innerListOf, type Slot } from './align.js';
import { headerOf } from './headers.js';
import { isPhrase, leadToOnePlace } from './items.js';
import { kindClasses } from './kinds.js';
import { shownChildren } from './similarity.js';

const MOST_CELLS_ASKED = 9;
/** A lazy picture has its address in one of the first, and a placeholder in `src`. */
const PICTURE_ATTRIBUTES = ['data-src', 'data-lazy-src', 'data-original', 'src'];

/** An element, a text node, or a run of inline siblings, with its text or its absolute address. */
export interface Cell extends Span {
  text: string;
}

export interface ColumnName {
  /** As the page writes it; a label is in lower case. */
  text: string;
  source: 'header' | 'label' | 'itemprop' | 'class';
}

export interface Column {
  /** The cells of a `list` are its items, and its own columns follow it. */
  kind: 'text' | 'link' | 'image' | 'list';
  /** What is read, for a link or an image. */
  attribute: string | undefined;
  name: ColumnName | undefined;
  /** For each record: nothing, its cell, or in a list inside the record any number of cells. */
  cells: readonly (readonly Cell[])[];
  /** The `list` column that this one lies in. */
  list: Column | undefined;
  /** Its place in the records' common tree, for the wrappers around it and its neighbours. */
  slot: Slot;
}

/** The answer that most of a slot's elements give. */
function commonest(slot: Slot, read: (element: ElementNode) => readonly string[]): string | undefined {
  const asked = spread(slot.fillings, MOST_CELLS_ASKED);
  const answers = asked.flatMap(({ first }) => read(elementOf(first))).filter(Boolean);
  const [answer, count = 0] = maxBy(countBy(answers, String), ([, count]) => count) ?? [];
  return count * 2 > asked.length ? answer : undefined;
}

/** Names come from the slot and from those around it, as long as they hold no other text. */
function nameOf(
  slot: Slot,
  records: readonly Span[],
  textsIn: (slot: Slot) => number,
  classUses: Map<string, number>,
): ColumnName | undefined {
  const own = slot.isText ? [] : [slot];
  const around: Slot[] = [];
  for (let above = slot.parent; above?.parent; above = above.parent) around.push(above);
  const near = [...own, ...around.filter((above) => textsIn(above) <= 1)];
  const classes = (element: ElementNode): string[] =>
    classStems(element)
      .filter((name) => !isState(name) && !isGenerated(name))
      .sort((a, b) => (classUses.get(a) ?? 0) - (classUses.get(b) ?? 0) || Number(/\d/.test(a)) - Number(/\d/.test(b)));
  const sources: [ColumnName['source'], Slot[], (slot: Slot) => string | undefined][] = [
    ['header', [...own, ...around], (one) => commonest(one, (cell) => [headerOf(cell, records)])],
    ['itemprop', near, (one) => commonest(one, (element) => [attribute(element, 'itemprop') ?? ''])],
    ['label', [slot, ...around.slice(0, near.length + 1)], ({ label }) => label?.replace(/\s*#\s*/g, ' ').trim()],
    ['class', near, (one) => commonest(one, classes)],
  ];
  for (const [source, slots, read] of sources) {
    const text = slots.map(read).find(Boolean);
    if (text) return { text, source };
  }
  return undefined;
}

/** The most texts that any one element of the slot holds, counting a list as two. */
function textCounter(slots: readonly Slot[], readText: (filling: Filling) => string): (slot: Slot) => number {
  const counts = new Map<Slot, Map<number, number>>();
  for (const slot of slots.toReversed()) {
    const own = new Map<number, number>();
    for (const filling of slot.isText ? slot.fillings : [])
      if (HAS_WORD.test(readText(filling))) own.set(filling.record, 1);
    for (const child of slot.children) {
      for (const [record, count] of counts.get(child) ?? [])
        own.set(record, (own.get(record) ?? 0) + count * (child.isList ? 2 : 1));
    }
    counts.set(slot, own);
  }
  return memoised((slot: Slot) => maxBy(counts.get(slot)?.values() ?? [], Number) ?? 0);
}

/** A linked title may leave its code and emoji outside the link, and go on in a second link to the same place. */
function isBrokenLink({ isText, fillings }: Slot): boolean {
  const rows =
    isText || fillings.some(({ isRun }) => isRun) ? [] : fillings.map(({ first }) => shownChildren(elementOf(first)));
  const broken = rows.filter((row) => row.length > 1).length;
  return (
    broken > 0 &&
    broken * 2 < rows.length &&
    rows.every(
      (row) => leadToOnePlace(row.filter((node) => !isPhrase(node))) && (row.length === 1 || row.some(isPhrase)),
    )
  );
}

/** The columns of a list's records, or of any other records, in the order of a record. Labels are columns too. */
export const columnsOf = memoised((records: readonly Span[]): Column[] => {
  const { slots } = align(records);
  const readText = ({ first, last, record }: Filling): string =>
    textOfRun(first, last, isHidden(at(records, record).first));
  const textsIn = textCounter(slots, readText);
  const classUses = countBy(
    slots.flatMap(({ isText, fillings }) => (isText ? [] : kindClasses(at(fillings, 0).first))),
    String,
  );
  const columns: Column[] = [];
  const lists = new Map<Slot | undefined, Column>();
  const add = (slot: Slot, kind: Column['kind'], read: (filling: Filling) => string, name?: string): void => {
    const cells = records.map((): Cell[] => []);
    for (const filling of slot.fillings) {
      const { first, last, isRun, record } = filling;
      const text = read(filling);
      if (text || kind === 'list') at(cells, record).push({ first, last, isRun, text });
    }
    if (!cells.some(({ length }) => length)) return;
    const list = lists.get(innerListOf(kind === 'list' ? slot.parent : slot));
    const column = { kind, attribute: name, name: nameOf(slot, records, textsIn, classUses), cells, list, slot };
    columns.push(column);
    if (kind === 'list') lists.set(slot, column);
  };
  const addAddresses = (slot: Slot, kind: Column['kind'], name: string): void => {
    const read = ({ first }: Filling): string => {
      const address = attribute(elementOf(first), name)?.trim();
      return address ? absoluteUrl(first, address) : '';
    };
    add(slot, kind, read, name);
  };
  // One text that has a link in some records and none in others is still one column.
  const isOneText = (slot: Slot): boolean => {
    const worded = slot.children.filter(textsIn);
    const areUnnamed =
      worded.filter((child) => !child.isText && kindClasses(at(child.fillings, 0).first).length).length < 2;
    return slot.isText || (textsIn(slot) === 1 && areUnnamed && (worded.length > 1 || at(worded, 0).isText));
  };
  const read = new Set<Slot | undefined>();
  for (const slot of slots) {
    if (slot.isList) add(slot, 'list', readText);
    if (read.has(slot.parent)) read.add(slot);
    else if (textsIn(slot) && (isOneText(slot) || isBrokenLink(slot))) {
      add(slot, 'text', readText);
      read.add(slot);
    }
    const elements = slot.isText
      ? []
      : slot.fillings.filter(({ isRun }) => !isRun).map(({ first }) => elementOf(first));
    if (elements.some(({ tag }) => tag === 'a')) addAddresses(slot, 'link', 'href');
    const pictures = elements.filter(({ tag }) => tag === 'img');
    const source = PICTURE_ATTRIBUTES.find((name) => pictures.some((picture) => attribute(picture, name)));
    if (source) addAddresses(slot, 'image', source);
  }
  return columns;
});
