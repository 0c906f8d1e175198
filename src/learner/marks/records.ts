import { at, distinct, groupBy, minBy, spread, sum } from '../../base/collections.js';
import type { KeyPath } from '../../base/schema-problems.js';
import { type Span, spanOf } from '../../page/span.js';
import { ancestors, type ElementNode, elementOf, type Page, type PageNode } from '../../page/tree.js';
import { columnNumber, kindClasses, kindOf, onSameTagPath } from '../../structure/kinds.js';
import { signatureOf } from '../rules/signature.js';
import { assignMarks, scopeFinder } from './assign.js';
import type { Example, Mark, Marks } from './marks.js';
import { linesIn, rowsAround, runsAround } from './sibling-runs.js';

const MOST_ANCHOR_PLACES = 6;
const MOST_MEMBERS_COMPARED = 200;
const MOST_EXAMPLES_COMPARED = 12;

/** A hypothesis costs one for each record that it needs to hold the examples, and these besides. */
const COSTS = { markLeftOut: 3, part: 0.05, noOtherRecord: 0.6, run: 0.01 };

/** The marks of one child pattern. */
export interface Field {
  marks: readonly Mark[];
  many: boolean;
  isRecord: boolean;
}

/** A guess at what a record is, and how the examples fall into it. */
interface Hypothesis {
  /** The records that hold examples. */
  shown: Span[];
  /** All the records, marked or not, that hold something like the fields. */
  alike: Span[];
  cost: number;
  /** Whether some record would hold two values of a field without `many`. */
  isTooLarge: boolean;
  /** Whether some record, marked or not, has a place of its own for each field. */
  holdsEveryField: boolean;
}

/** Where a node stands in a record. A field that is its own record is like only its own kind, in its own column. */
function placeInRecord(node: PageNode, record: Span): string {
  return signatureOf(node, record) || `${kindOf(node)} ${columnNumber(node)}`;
}

/** Which of the members hold something like each field's examples. */
function likenessTo(
  fields: readonly Example[][],
  members: readonly Span[],
): Pick<Hypothesis, 'alike' | 'holdsEveryField'> {
  const marked = fields.map((examples) => spread(examples, MOST_EXAMPLES_COMPARED));
  const tags = new Set(marked.flat().flatMap(({ places }) => places.map(({ first }) => first.tag)));
  const wanted = marked.map((examples) =>
    examples.flatMap(({ places, scope }) => places.map(({ first }) => placeInRecord(first, scope))),
  );
  const held = members.map((member) => {
    const nodes = member.first.page.nodes.slice(member.first.order, member.last.last + 1);
    const own = new Set(nodes.filter(({ tag }) => tags.has(tag)).map((node) => placeInRecord(node, member)));
    return new Set(
      wanted.map((places) => places.find((place) => own.has(place))).filter((place) => place !== undefined),
    );
  });
  return {
    alike: members.filter((_, index) => at(held, index).size),
    holdsEveryField: held.some(({ size }) => size === fields.length),
  };
}

function judge(members: readonly Span[], fields: readonly Field[]): Hypothesis {
  const find = scopeFinder(members);
  const shown = new Set<Span>();
  const all: Example[][] = [];
  let isTooLarge = false;
  let cost = members[0]?.isRun ? COSTS.run : 0;
  for (const { marks, many } of fields) {
    const examples = assignMarks(marks, { scopes: members, find, preferred: shown, many });
    const lists = groupBy(examples, ({ mark }) => mark.entry).values();
    const slots = many
      ? examples.length
      : sum([...lists].map((list) => distinct(list.map(({ scope }) => scope)).length));
    const hasRivals = [...groupBy(examples, ({ scope }) => scope).values()].some(
      (together) => !many && distinct(together.map(({ mark }) => mark.value)).length > 1,
    );
    isTooLarge ||= slots < examples.length || hasRivals;
    cost += (marks.length - slots + Number(hasRivals)) * COSTS.markLeftOut;
    cost += examples.filter(({ places }) => !places.some(({ isWhole }) => isWhole)).length * COSTS.part;
    for (const example of examples) shown.add(example.scope);
    all.push(examples);
  }
  const { alike, holdsEveryField } = likenessTo(all, distinct([...shown, ...spread(members, MOST_MEMBERS_COMPARED)]));
  return {
    shown: [...shown],
    alike,
    isTooLarge,
    holdsEveryField,
    cost: cost + shown.size + (alike.length < 2 ? COSTS.noOtherRecord : 0),
  };
}

function elementsLike(element: ElementNode): Span[] {
  const isNamed = kindClasses(element).length > 0;
  const namesakes = isNamed
    ? element.page.elements.filter((other) => other.tag === element.tag && kindOf(other) === kindOf(element))
    : [];
  return distinct([...onSameTagPath(element), ...namesakes])
    .sort((a, b) => a.order - b.order)
    .map(spanOf);
}

/** Records stand at one depth, unless the marks say otherwise. A reply is then a part of its comment. */
function judgeElement(element: ElementNode, fields: readonly Field[]): Hypothesis {
  const level = judge(onSameTagPath(element).map(spanOf), fields);
  return leavesNoMarkOut(level) && level.alike.length > 1
    ? level
    : (minBy([level, judge(elementsLike(element), fields)], ({ cost }) => cost) ?? level);
}

const leavesNoMarkOut = ({ cost, shown }: Hypothesis): boolean => cost < shown.length + COSTS.markLeftOut;

/** A record is the unit that repeats: it grows for as long as it takes in no other record. */
function lift({ shown, alike }: Hypothesis): Span[] {
  let [marked, all] = [shown.map(({ first }) => first), alike.map(({ first }) => first)];
  while (all.length > 1 && new Set(all.map(({ parent }) => parent)).size === all.length) {
    [marked, all] = [marked.map((node) => node.parent ?? node), all.map((node) => node.parent ?? node)];
  }
  return marked.map(spanOf);
}

/** The elements around each place of one mark, from the inside out. The record is one of them, or starts beside one. */
function climbsFrom(field: Field): ElementNode[][] {
  const anchor = minBy(field.marks, ({ places }) => places.length);
  return (anchor?.places ?? [])
    .toSorted((a, b) => Number(b.isWhole) - Number(a.isWhole))
    .slice(0, MOST_ANCHOR_PLACES)
    .map(({ first }) => distinct([elementOf(first), ...ancestors(first)]).slice(field.isRecord ? 1 : 0));
}

/** `knownKind` is the record of a page with more fields marked, which settles it if it fits here too. */
function bestHypothesis(fields: readonly Field[], knownKind: string | undefined): Hypothesis | undefined {
  const climbs = climbsFrom(at(fields, 0));
  const fewestRecords = Math.max(1, ...fields.map(({ many, marks }) => (many ? 1 : marks.length)));
  const isIdeal = ({ cost }: Hypothesis): boolean => cost < fewestRecords + COSTS.noOtherRecord;
  // The marks may stand in different records, and still a record need be no larger than this.
  const isComplete = (one: Hypothesis): boolean => one.holdsEveryField && one.alike.length > 1 && leavesNoMarkOut(one);

  const known = climbs.flatMap((climb) => climb.find((element) => kindOf(element) === knownKind) ?? []);
  const familiar = known.map((element) => judgeElement(element, fields)).filter(leavesNoMarkOut);
  if (familiar.length) return { ...(minBy(familiar, ({ cost }) => cost) as Hypothesis), alike: [] };

  const hypotheses: Hypothesis[] = [];
  const tried: ElementNode[] = [];
  for (const climb of climbs) {
    for (const element of climb) {
      const hypothesis = judgeElement(element, fields);
      hypotheses.push(hypothesis);
      tried.push(element);
      if (isIdeal(hypothesis) || isComplete(hypothesis) || (hypothesis.isTooLarge && element !== climb[0])) break;
    }
  }
  const hasComplete = hypotheses.some(isComplete);
  const needsRuns = !hypotheses.some(isIdeal) && (fewestRecords > 1 || !hasComplete);
  const cuts = (element: ElementNode): Span[][] => [
    ...runsAround(element),
    ...linesIn(element),
    ...(hasComplete ? [] : rowsAround(element, at(fields, 0))),
  ];
  const runs = (needsRuns ? distinct(tried) : []).flatMap(cuts).map((members) => judge(members, fields));
  return minBy([...hypotheses, ...runs], ({ cost, alike }) => cost - Math.log1p(alike.length) / 1e3);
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

/** Finds the records that the fields' examples stand in: elements, or else runs of siblings. */
export function inferRecords(fields: readonly Field[], keyPath: KeyPath): Pick<Marks, 'positives' | 'runs'> {
  const pages = distinct(fields.flatMap(({ marks }) => marks.map(({ page }) => page)))
    .map((page) => fieldsOn(page, fields))
    .filter((marked) => marked.length)
    .sort((a, b) => b.length - a.length);
  const result = { positives: [] as Mark[], runs: [] as Span[] };
  let model: Span | undefined;
  for (const marked of pages) {
    const hasFewerFields = marked.length < at(pages, 0).length;
    const hypothesis = bestHypothesis(
      marked,
      model && hasFewerFields && !model.isRun ? kindOf(model.first) : undefined,
    );
    if (!hypothesis?.shown.length) continue;
    const { isRun } = at(hypothesis.shown, 0);
    const records = (isRun ? hypothesis.shown : lift(hypothesis)).sort((a, b) => a.first.order - b.first.order);
    const entry = [...keyPath];
    model ??= records[0];
    if (isRun) result.runs.push(...hypothesis.alike);
    for (const record of records) {
      const places = [{ ...record, isWhole: true }];
      result.positives.push({ page: record.first.page, value: '', places, isExact: true, entry, keyPath });
    }
  }
  return result;
}
