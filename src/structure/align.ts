import { at, getOrAdd, groupBy, memoised } from '../base/collections.js';
import { columnHeadersOf, columnOf, headerCellOf, isCell } from '../page/meaning/tables.js';
import { nodesOf, partsOf, type Span } from '../page/span.js';
import { tagSet } from '../page/tags.js';
import { type ElementNode, isElement, type PageNode } from '../page/tree.js';
import { type Item, itemsOf, keyOf } from './items.js';
import { kindClasses, kindOf } from './kinds.js';
import { type AreRivals, rivalsIn } from './rivals.js';
import { isShown, shownChildren } from './similarity.js';

// Partial tree alignment, after Zhai and Liu's DEPTA: the records' trees are laid over each other, level by level.

/** Past this many pairs of a slot and an item, they are matched by kind alone. */
const MOST_PAIRS = 40_000;

const PLAIN_TAGS = tagSet('div p span');

/** What one record has in a slot. */
export interface Filling extends Span {
  /** The record's index. */
  record: number;
}

/** One place in the tree that the records have in common. */
export interface Slot {
  parent: Slot | undefined;
  children: Slot[];
  /** In the order of the records. */
  fillings: Filling[];
  /** Whether it holds a text with its inline markup, rather than an element. */
  isText: boolean;
  /** Whether an element may hold any number of it. */
  isList: boolean;
  label: string | undefined;
}

/** How well an item fits the slot that another was first in; 0 if it does not. */
function fit(model: Item, item: Item, areRivals: AreRivals): number {
  if (model.label !== undefined && item.label !== undefined && model.label !== item.label) return 0;
  const evidence = 2 * Number(model.label === item.label) + Number(model.hasDigits === item.hasDigits);
  const [a, b] = [model.element, item.element];
  if (!a || !b) return a === b ? 1 + evidence : 0;
  if (kindOf(a) === kindOf(b)) return 6 + evidence;
  const [own, other] = [kindClasses(a), kindClasses(b)];
  const shared = own.filter((name) => other.includes(name)).length;
  if (shared) return areRivals(a, b) ? 0 : 1 + (4 * shared) / Math.max(own.length, other.length) + evidence;
  // Only its class says what a plain box is, while the one link or heading in a place is the same field by any name.
  const isOneField =
    !PLAIN_TAGS.has(a.tag) && [a, b].every(({ parent }) => parent && shownChildren(parent).length === 1);
  return a.tag === b.tag && (!own.length || !other.length || isOneField) ? 1 + evidence : 0;
}

/** The best match of items to models that keeps the order of both (Needleman and Wunsch). */
function matchInOrder(models: readonly Item[], items: readonly Item[], areRivals: AreRivals): (Item | undefined)[] {
  if (models.length * items.length > MOST_PAIRS) return items.map(() => undefined);
  const width = items.length + 1;
  const best = new Float32Array((models.length + 1) * width);
  const score = (m: number, i: number): number => at(best, m * width + i);
  const paired = (m: number, i: number): number => {
    const gain = fit(at(models, m), at(items, i), areRivals);
    return gain && Math.fround(gain + score(m + 1, i + 1));
  };
  for (let m = models.length - 1; m >= 0; m--) {
    for (let i = items.length - 1; i >= 0; i--)
      best[m * width + i] = Math.max(paired(m, i), score(m + 1, i), score(m, i + 1));
  }
  const matches: (Item | undefined)[] = items.map(() => undefined);
  for (let m = 0, i = 0; score(m, i) > 0; ) {
    if (paired(m, i) === score(m, i)) matches[i++] = models[m++];
    else if (score(m + 1, i) === score(m, i)) m++;
    else i++;
  }
  return matches;
}

/** Gives each item its model, and adds to the models those items that have none. */
function place(items: readonly Item[], models: Item[], areRivals: AreRivals): Item[] {
  if (items.length === models.length && items.every((item, i) => keyOf(item) === keyOf(at(models, i))))
    return [...models];
  const matches = matchInOrder(models, items, areRivals);
  const used = new Set(matches);
  // A layout may put the picture left and right in turn.
  const free = groupBy(
    models.filter((model) => !used.has(model) && model.element),
    keyOf,
  );
  let previous: Item | undefined;
  return items.map((item, index) => {
    const model = matches[index] ?? free.get(keyOf(item))?.shift();
    if (!model) models.splice(previous ? models.lastIndexOf(previous) + 1 : 0, 0, item);
    previous = model ?? item;
    return previous;
  });
}

/** The children of one filling of the parent slot. */
interface Family {
  record: number;
  nodes: PageNode[];
}

function slotsByOrder(families: readonly Family[], parent: Slot): Slot[] {
  const siblings = families.map(({ nodes }) => nodes);
  const [rows, areRivals] = [itemsOf(siblings), rivalsIn(siblings)];
  const models: Item[] = [];
  const placed = new Map<string, Item[]>();
  const signatures = new Map(rows.map((row) => [row, row.map((item) => `${keyOf(item)} ${item.hasDigits}`).join()]));
  for (const row of rows.toSorted((a, b) => b.length - a.length))
    getOrAdd(placed, signatures.get(row) ?? '', () => place(row, models, areRivals));
  const slots = new Map<Item | undefined, Slot>(
    models.map((model) => [model, { ...emptySlot(parent), isText: !model.element, label: model.label }]),
  );
  for (const [index, row] of rows.entries()) {
    const own = placed.get(signatures.get(row) ?? '') ?? [];
    const { record } = at(families, index);
    for (const [place, { spans, isList }] of row.entries()) {
      const slot = slots.get(own[place]) as Slot;
      slot.isList ||= isList;
      for (const span of spans) slot.fillings.push({ ...span, record });
    }
  }
  return [...slots.values()];
}

function slotsByColumn(families: readonly Family[], parent: Slot): Slot[] {
  const cells = families.flatMap(({ record, nodes }) =>
    nodes.filter(isElement).map((cell) => ({ first: cell, last: cell, isRun: false, record })),
  );
  // A second table may have the same headers in another order.
  const headers = new Map<string, ElementNode>();
  const columnFor = (cell: ElementNode): number => {
    const own = headerCellOf(cell);
    const model =
      own?.tag === 'th' ? getOrAdd(headers, columnHeadersOf(cell).join() || `${own.order}`, () => own) : own;
    return columnOf(model && model.parent !== own?.parent ? model : cell) ?? cell.index;
  };
  return [...groupBy(cells, ({ first }) => columnFor(first))]
    .sort(([a], [b]) => a - b)
    .map(([, fillings]) => ({ ...emptySlot(parent), fillings }));
}

function emptySlot(parent: Slot | undefined): Slot {
  return { parent, children: [], fillings: [], isText: false, isList: false, label: undefined };
}

function childrenOf(filling: Filling): PageNode[] {
  const { first } = filling;
  if (filling.isRun) return nodesOf(filling).filter(isShown);
  if (first.isText || first.tag === 'svg') return [];
  const fromAbove = partsOf(filling).slice(0, -1);
  return [...fromAbove.map((part) => part.first), ...shownChildren(first)];
}

export interface Alignment {
  /** The slot of the records themselves, and then all the others in the order of a record. */
  slots: readonly Slot[];
  /** The slot of a node, or of the text whose markup it is. */
  slotOf(node: PageNode): Slot | undefined;
}

/** Aligns any records, also some of a list's or those of several pages. It is done once for each array. */
export const align = memoised((records: readonly Span[]): Alignment => {
  const starts = new Set(records.flatMap(({ first, isRun }) => (isRun ? [] : [first])));
  const fillings = records.map(({ first, last, isRun }, record) => ({ first, last, isRun, record }));
  const waiting: Slot[] = [{ ...emptySlot(undefined), fillings }];
  const slots: Slot[] = [];
  const slotOf = new Map<PageNode, Slot>();
  for (let slot = waiting.pop(); slot; slot = waiting.pop()) {
    slots.push(slot);
    for (const filling of slot.fillings) for (const node of nodesOf(filling)) slotOf.set(node, slot);
    const families = (slot.isText ? [] : slot.fillings)
      .map((filling) => ({ record: filling.record, nodes: childrenOf(filling).filter((node) => !starts.has(node)) }))
      .filter(({ nodes }) => nodes.length);
    const areRows = families.every(({ nodes }) => nodes.every((node) => !node.isText && isCell(node)));
    slot.children = (areRows ? slotsByColumn : slotsByOrder)(families, slot);
    for (const child of slot.children.toReversed()) waiting.push(child);
  }
  return {
    slots,
    slotOf(node: PageNode): Slot | undefined {
      let above: PageNode | undefined = node;
      while (above && !slotOf.has(above)) above = above.parent;
      const slot = above && slotOf.get(above);
      return above === node || slot?.isText ? slot : undefined;
    },
  };
});

/** The slot of the list inside the record that a slot is, or lies in. */
export function innerListOf(slot: Slot | undefined): Slot | undefined {
  let around = slot;
  while (around && !around.isList) around = around.parent;
  return around;
}
