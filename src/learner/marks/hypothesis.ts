import { at, distinct, groupBy, maxBy, mean, minBy, sum } from '../../base/collections.js';
import { sameTextChain } from '../../filter/search/text-index.js';
import { isNumeric, shapeOf } from '../../filter/shape.js';
import { isKey } from '../../page/meaning/labels.js';
import { isInMargin } from '../../page/meaning/margins.js';
import { MOST_NODES_HELD, nodesHeldBy } from '../../page/meaning/neighbours.js';
import { isCell } from '../../page/meaning/tables.js';
import type { Span } from '../../page/span.js';
import { textOfRun } from '../../page/text.js';
import { isBlank } from '../../page/text-kinds.js';
import { ancestors } from '../../page/tree.js';
import { type Alignment, align, innerListOf, type Slot } from '../../structure/align.js';
import { kindClasses } from '../../structure/kinds.js';
import { someRecords } from '../samples.js';
import { assignMarks, scopeFinder } from './assign.js';
import type { Example, Mark, Place } from './marks.js';

/** What speaks against a list, beside one for each field's share of records that lack it. Those never add up to a fault. */
export const COSTS = {
  /** A mark outside the records, two values for one, two fields in one column, or no column that all marks are beside. */
  fault: 1000,
  /** The records hold another list that would do, or a single value lies in a list inside them. */
  tooLarge: 0.5,
  /** For each record more than the examples need, where lists of them show which values belong together. */
  unpaired: 0.6,
  /** A field's examples are only parts of texts, lie in several columns, or stand in a menu or a sidebar. */
  oddPlace: 0.3,
};

/** The marks of one child pattern. */
export interface Field {
  marks: readonly Mark[];
  many: boolean;
  isRecord: boolean;
  attribute: string | undefined;
}

/** A field's examples in some records, and the column that most of them stand in. */
export interface Column {
  field: Field;
  examples: Example[];
  slot: Slot | undefined;
  places: Place[];
  /** What each of the aligned records has there. */
  cells: Map<Span, Span>;
}

/** A guess at what the records are, and how the examples fall into them. */
export interface Hypothesis {
  records: readonly Span[];
  /** The records that hold examples. */
  shown: Span[];
  /** Those, and some of the others. */
  aligned: readonly Span[];
  columns: Column[];
  /** Whether the records may be the columns of larger ones: cells, labelled facts, or plain boxes around one value. */
  isBare: boolean;
  cost: number;
}

/** A text's column is that of its words, whatever elements are wrapped around them. */
function slotAt({ first }: Place, field: Field, { slotOf }: Alignment): Slot | undefined {
  const isRead = field.attribute === undefined && !field.isRecord;
  const text = isRead ? nodesHeldBy(first).find((node) => node.isText && !isBlank(node) && slotOf(node)) : undefined;
  return slotOf(text ?? first);
}

function columnOf(field: Field, examples: Example[], aligned: readonly Span[], taken: readonly Column[]): Column {
  const alignment = align(aligned);
  const bySlot = groupBy(
    examples.flatMap((example) => example.places.map((place) => ({ example, place }))),
    ({ place }) => slotAt(place, field, alignment),
  );
  const wantsDigits = !field.attribute && !field.isRecord && isNumeric(shapeOf(field.marks.map(({ value }) => value)));
  const isLikely = ({ first, last }: Span): boolean => !wantsDigits || /\d/.test(textOfRun(first, last, true));
  const options = [...bySlot].map(([slot, own]): Column => {
    const cells = new Map(
      slot?.fillings
        .filter(isLikely)
        .toReversed()
        .map((cell) => [at(aligned, cell.record), cell]),
    );
    const places = [...groupBy(own, ({ example }) => example).values()].map(
      (same) => (same.find(({ place }) => place.isWhole) ?? at(same, 0)).place,
    );
    return { field, examples, slot, places, cells };
  });
  const cost = (column: Column): number => costOfColumn(column, aligned, taken) - column.places.length;
  return minBy(options, cost) ?? { field, examples, slot: undefined, places: [], cells: new Map() };
}

export const gapsIn = ({ cells }: Column, aligned: readonly Span[]): number => 1 - cells.size / aligned.length;

function costOfColumn(column: Column, aligned: readonly Span[], others: readonly Column[]): number {
  const { field, examples, slot, places, cells } = column;
  const readsAll = (one: Column): boolean => one.places.every(({ isWhole }) => isWhole);
  const isSecondName = (other: Column): boolean =>
    other.slot === slot &&
    other.field.attribute === field.attribute &&
    readsAll(other) &&
    !other.places.some(({ first }) => places.some((place) => place.first === first));
  const isTaken = slot !== undefined && !innerListOf(slot) && readsAll(column) && others.some(isSecondName);
  const isOwnRecord =
    field.isRecord &&
    places.some(({ first, last }) => examples.some(({ scope }) => scope.first === first && scope.last === last));
  const isSeveral = innerListOf(slot) !== undefined && (slot?.fillings.length ?? 0) > cells.size * 1.25;
  const oddities = [
    !readsAll(column),
    places.length < examples.length,
    places.some(({ first }) => isInMargin(ancestors(first))),
  ];
  return (
    COSTS.fault * Number(isTaken || isOwnRecord) +
    COSTS.tooLarge * Number(!field.many && isSeveral) +
    COSTS.oddPlace * sum(oddities.map(Number)) +
    gapsIn(column, aligned)
  );
}

/** The marks that are in no record, or that crowd another out of one. */
function marksLost({ marks, many }: Field, examples: readonly Example[]): number {
  if (many) return marks.length - examples.length;
  const lists = groupBy(examples, ({ mark }) => mark.entry).values();
  const kept = sum([...lists].map((list) => distinct(list.map(({ scope }) => scope)).length));
  const hasRivals = [...groupBy(examples, ({ scope }) => scope).values()].some(
    (together) => distinct(together.map(({ mark }) => mark.value)).length > 1,
  );
  return marks.length - kept + Number(hasRivals);
}

function fillsPlainBox({ scope: { first, isRun }, places }: Example): boolean {
  if (isRun || first.isText || (kindClasses(first).length && !isCell(first))) return false;
  return places.some((place) => place.first === first || sameTextChain(place.first).includes(first));
}

function keyOpening({ first, last }: Span): string | undefined {
  const text = first.page.nodes
    .slice(first.order, Math.min(last.last, first.order + MOST_NODES_HELD) + 1)
    .find((node) => node.isText && !isBlank(node));
  return text?.isText && isKey(text) ? text.data.trim() : undefined;
}

/** "Author: …" opens some of the lines and "Vote: …" others, again and again, so they are the facts of larger records. */
function isFact(record: Span, records: readonly Span[]): boolean {
  const key = keyOpening(record);
  const count = key === undefined ? 0 : records.filter((other) => keyOpening(other) === key).length;
  return count > 1 && count * 3 <= records.length * 2;
}

/** Puts the examples into the records, and prices what does not fit. */
export function judge(records: readonly Span[], fields: readonly Field[]): Hypothesis {
  const find = scopeFinder(records);
  const shown = new Set<Span>();
  const assigned = fields.map(({ marks, many }) => {
    const examples = assignMarks(marks, { scopes: records, find, preferred: shown, many });
    for (const { scope } of examples) shown.add(scope);
    return examples;
  });
  const aligned = distinct([...shown, ...someRecords(records)]);
  const columns: Column[] = [];
  let cost = 0;
  for (const [index, field] of fields.entries()) {
    const column = columnOf(field, at(assigned, index), aligned, columns);
    cost += COSTS.fault * marksLost(field, column.examples) + costOfColumn(column, aligned, columns);
    columns.push(column);
  }
  const holds = ({ cells, examples }: Column, record: Span): boolean =>
    cells.has(record) || examples.some(({ scope }) => scope === record);
  const shareBeside = (column: Column): number => mean([...shown].map((record) => Number(holds(column, record))));
  const haveOneColumn = columns.some((column) => shareBeside(column) === 1);
  const fewest = maxBy([1, ...fields.map(({ many, marks }) => (many ? 1 : marks.length))], Number) ?? 1;
  cost += COSTS.fault * Number(!haveOneColumn);
  cost += Math.max(shown.size - fewest, 0) * (fewest > 1 ? COSTS.unpaired : COSTS.oddPlace / fields.length);
  const all = assigned.flat();
  const areCells = all.length === shown.size && all.length > 1 && all.every(({ scope }) => scope.first.tag === 'td');
  const isBare = areCells || all.every(fillsPlainBox) || [...shown].some((record) => isFact(record, aligned));
  return { records, shown: [...shown], aligned, columns, isBare, cost: cost + COSTS.oddPlace * Number(isBare) };
}
