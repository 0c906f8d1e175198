import { at, distinct, minBy, sum } from '../../base/collections.js';
import type { KeyPath } from '../../base/schema-problems.js';
import { covers, runsFrom, type Span, spanOf } from '../../page/span.js';
import {
  ancestors,
  childElements,
  closest,
  contains,
  type ElementNode,
  elementOf,
  inPageOrder,
  type Page,
} from '../../page/tree.js';
import { kindOf, onSameTagPath } from '../../structure/kinds.js';
import { listsAround, recordAround } from '../../structure/lists.js';
import { WIDEST_FLAT_ROW } from '../../structure/runs.js';
import { MOST_EXAMPLES_READ } from '../samples.js';
import { COSTS, type Field, gapsIn, type Hypothesis, judge } from './hypothesis.js';
import type { Mark, Marks, Place } from './marks.js';
import { presumeRecords } from './unmarked-records.js';

const isSound = ({ cost }: Hypothesis): boolean => cost < COSTS.fault;
const repeats = ({ columns }: Hypothesis): boolean => columns.some(({ cells }) => cells.size > 1);
const sizeOf = ({ first, last }: Span): number => last.last - first.order;

/** The places of the least ambiguous mark. One of them is in a record. */
function anchorsOf({ marks }: Field): Place[] {
  return (minBy(marks, ({ places }) => places.length)?.places ?? [])
    .toSorted((a, b) => Number(b.isWhole) - Number(a.isWhole))
    .slice(0, MOST_EXAMPLES_READ);
}

/** A grid may have no element for a row, and nothing that repeats. Two marks of a field show how wide a row is. */
function rowsAround(cell: ElementNode, { marks, many }: Field): Span[][] {
  const cells = cell.parent ? childElements(cell.parent).filter(({ tag }) => tag === cell.tag) : [];
  const [first = -1, second = -1] = marks
    .slice(0, 2)
    .map(({ places }) => cells.findIndex((one) => places.some((place) => contains(one, place.first))));
  const width = second - first;
  if (many || first < 0 || width < 2 || width > WIDEST_FLAT_ROW) return [];
  return Array.from({ length: Math.min(width, first + 1) }, (_, before) =>
    runsFrom(cells.filter((_, index) => (index - first + before) % width === 0)),
  );
}

/** Judges the ways to see records around a place, from the inside out, for as long as larger ones could win. */
function judgeAround(anchor: Place, ways: readonly (readonly Span[])[], fields: readonly Field[]): Hypothesis[] {
  const sized = ways.flatMap((records) => {
    const own = records.findLast((record) => covers(record, anchor));
    return own ? [{ records, size: sizeOf(own) }] : [];
  });
  const judged: { hypothesis: Hypothesis; size: number }[] = [];
  for (const { records, size } of sized.sort((a, b) => a.size - b.size)) {
    const inside = judged.filter((other) => other.size < size && isSound(other.hypothesis) && !other.hypothesis.isBare);
    const inner = fields.every(({ many }) => many) ? undefined : inside[0]?.hypothesis;
    // A row of three cards lacks a field less often than a card does, which is no merit.
    const gaps = inner?.columns.map((column) => gapsIn(column, inner.aligned)) ?? [];
    const surplus = inner ? COSTS.tooLarge + (gaps.some((gap) => gap < 1 / 4) ? sum(gaps) : 0) : 0;
    if (inside.length > 2 || inside.some(({ hypothesis }) => hypothesis.cost <= surplus)) break;
    const hypothesis = judge(records, fields);
    judged.push({ hypothesis: { ...hypothesis, cost: hypothesis.cost + surplus }, size });
  }
  return judged.map(({ hypothesis }) => hypothesis);
}

/** Between equals: elements before runs, replies only if they are marked, and then the longer list. */
function rank({ cost, records }: Hypothesis): number {
  const nest = records.some((record, index) => index > 0 && covers(at(records, index - 1), record));
  return cost + (Number(nest) + Number(at(records, 0).isRun)) / 100 - Math.log(records.length) / 1000;
}

/** `knownKind` is the record of a page with more fields marked, which settles it if it fits here too. */
function bestHypothesis(fields: readonly Field[], knownKind: string | undefined): Hypothesis | undefined {
  const anchors = anchorsOf(at(fields, 0));
  const judgeAll = (waysAround: (anchor: Place) => (readonly Span[])[]): Hypothesis[] =>
    anchors.flatMap((anchor) => judgeAround(anchor, waysAround(anchor), fields));
  const climb = ({ first }: Place): ElementNode[] => distinct([elementOf(first), ...ancestors(first)]);
  const lists = (anchor: Place): (readonly Span[])[] => listsAround(anchor.first).map(({ records }) => records);
  // A page may show one record alone, or records that are too unlike to be a list.
  const others = (anchor: Place): Span[][] =>
    climb(anchor).flatMap((element) => [onSameTagPath(element).map(spanOf), ...rowsAround(element, at(fields, 0))]);
  const familiar = (anchor: Place): (readonly Span[])[] => {
    const element = climb(anchor).find((one) => kindOf(one) === knownKind);
    const own = lists(anchor).filter((records) => records.some(({ first, isRun }) => first === element && !isRun));
    return element && !own.length ? [[spanOf(element)]] : own;
  };
  const known = knownKind === undefined ? [] : judgeAll(familiar).filter(isSound);
  if (known.length) return minBy(known, rank);
  const listed = judgeAll(lists).filter(repeats);
  return minBy(listed.some(isSound) ? listed : [...listed, ...judgeAll(others)], rank);
}

/** The least ambiguous field comes first, since it anchors the others. */
function fieldsOn(page: Page, fields: readonly Field[]): Field[] {
  const ambiguity = ({ marks, many, isRecord }: Field): number =>
    sum(marks.map(({ places }) => places.length)) / marks.length ** 2 + (many ? 2 : 0) + (isRecord ? 100 : 0);
  return fields
    .map((field) => ({ ...field, marks: field.marks.filter((mark) => mark.page === page && mark.places.length) }))
    .filter(({ marks }) => marks.length)
    .sort((a, b) => ambiguity(a) - ambiguity(b));
}

/** Records of the list's kind that stand outside it, and hold an example that can mean nothing else. */
function recordsApart({ records }: Hypothesis, fields: readonly Field[]): Span[] {
  const { first: model, isRun } = at(records, 0);
  const startOf = ({ first }: Place): ElementNode | undefined => closest(first, (one) => kindOf(one) === kindOf(model));
  const starts = fields
    .flatMap(({ marks }) => marks)
    .filter(({ places }) => places.every(({ first }) => recordAround(records, first) < 0))
    .map(({ places }) => distinct(places.map(startOf)))
    .flatMap((own) => (own.length === 1 && own[0]) || []);
  return isRun ? runsFrom(distinct(starts).sort(inPageOrder)) : distinct(starts).map(spanOf);
}

/** Chooses, among the lists of each page, the one whose records hold the fields' examples best. */
export function inferRecords(
  fields: readonly Field[],
  keyPath: KeyPath,
): Required<Pick<Marks, 'positives' | 'listed'>> {
  const pages = distinct(fields.flatMap(({ marks }) => marks.map(({ page }) => page)))
    .map((page) => fieldsOn(page, fields))
    .filter((marked) => marked.length)
    .sort((a, b) => b.length - a.length);
  const positives: Mark[] = [];
  const listed: NonNullable<Marks['listed']> = new Map();
  for (const marked of pages) {
    const model = marked.length < at(pages, 0).length ? positives[0]?.places[0] : undefined;
    const hypothesis = bestHypothesis(marked, model && !model.isRun ? kindOf(model.first) : undefined);
    if (!hypothesis?.shown.length) continue;
    for (const [start, presumption] of presumeRecords(hypothesis)) listed.set(start, presumption);
    const entry = [...keyPath];
    const shown = [...hypothesis.shown, ...recordsApart(hypothesis, marked)];
    for (const record of shown.sort((a, b) => a.first.order - b.first.order)) {
      const places = [{ ...record, isWhole: true }];
      positives.push({ page: record.first.page, value: '', places, isExact: true, entry, keyPath });
    }
  }
  return { positives, listed };
}
