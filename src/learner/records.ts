import { at, distinct, groupBy, minBy, sum } from '../base/collections.js';
import type { KeyPath } from '../base/schema-problems.js';
import { runsFrom, type Span, spanOf } from '../filter/instance.js';
import {
  ancestors,
  childElements,
  type ElementNode,
  elementOf,
  isElement,
  type Page,
  type PageNode,
} from '../page/tree.js';
import { assignMarks, scopeFinder } from './assign.js';
import type { Example, Mark, Marks } from './marks.js';
import { columnNumber, kindClasses, kindOf, onSameTagPath, signatureOf, spread } from './signature.js';

const MOST_ANCHOR_PLACES = 6;
/** How many siblings before a field a run may start. */
const MOST_SIBLINGS_BEFORE = 8;
const MOST_MEMBERS_COMPARED = 200;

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
}

/** A cell is like only the cells of its own column. */
const placeInRecord = (node: PageNode, record: Span): string =>
  `${columnNumber(record.first)} ${signatureOf(node, record)}`;

function holdersOfFields(members: readonly Span[], examples: readonly Example[]): Span[] {
  const places = spread(examples, 12).flatMap(({ places, scope }) => places.map(({ first }) => ({ first, scope })));
  const tags = new Set(places.map(({ first }) => first.tag));
  const signatures = new Set(places.map(({ first, scope }) => placeInRecord(first, scope)));
  return members.filter((member) =>
    member.first.page.nodes
      .slice(member.first.order, member.last.last + 1)
      .some((node) => tags.has(node.tag) && signatures.has(placeInRecord(node, member))),
  );
}

function judge(members: readonly Span[], fields: readonly Field[]): Hypothesis {
  const find = scopeFinder(members);
  const shown = new Set<Span>();
  const all: Example[] = [];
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
    all.push(...examples);
  }
  const alike = holdersOfFields(distinct([...shown, ...spread(members, MOST_MEMBERS_COMPARED)]), all);
  return {
    shown: [...shown],
    alike,
    isTooLarge,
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

const fineKindOf = (element: ElementNode): string => `${kindOf(element)}(${childElements(element).map(kindOf)})`;

/** The ways to cut the siblings around an element into runs, each starting at one kind of sibling. */
function runsAround(element: ElementNode): Span[][] {
  const { parent } = element;
  if (!parent) return [];
  const openers = parent.children
    .slice(0, element.index + 1)
    .filter(isElement)
    .slice(-MOST_SIBLINGS_BEFORE)
    .reverse();
  const siblings = onSameTagPath(parent)
    .filter((other) => kindOf(other) === kindOf(parent))
    .flatMap(childElements);
  return [kindOf, fineKindOf].flatMap((kind) =>
    distinct(openers.map(kind))
      .map((opening) => siblings.filter((sibling) => kind(sibling) === opening))
      .filter((starts) => starts.length < siblings.length)
      .map(runsFrom),
  );
}

/** A record is the unit that repeats: it grows for as long as it takes in no other record. */
function lift({ shown, alike }: Hypothesis): Span[] {
  let [marked, all] = [shown.map(({ first }) => first), alike.map(({ first }) => first)];
  while (all.length > 1 && new Set(all.map(({ parent }) => parent)).size === all.length) {
    [marked, all] = [marked.map((node) => node.parent ?? node), all.map((node) => node.parent ?? node)];
  }
  return marked.map(spanOf);
}

function bestHypothesis(fields: readonly Field[]): Hypothesis | undefined {
  const [anchorField] = fields;
  const anchor = anchorField && minBy(anchorField.marks, ({ places }) => places.length);
  const fewestRecords = Math.max(1, ...fields.map(({ many, marks }) => (many ? 1 : marks.length)));
  const climbs = (anchor?.places ?? [])
    .toSorted((a, b) => Number(b.isWhole) - Number(a.isWhole))
    .slice(0, MOST_ANCHOR_PLACES)
    .map(({ first }) => distinct([elementOf(first), ...ancestors(first)]).slice(anchorField?.isRecord ? 1 : 0));
  const hypotheses: Hypothesis[] = [];
  const tried: ElementNode[] = [];
  const isIdeal = ({ cost }: Hypothesis): boolean => cost < fewestRecords + COSTS.noOtherRecord;
  for (const climb of climbs) {
    for (const element of climb) {
      const hypothesis = judge(elementsLike(element), fields);
      hypotheses.push(hypothesis);
      tried.push(element);
      if (isIdeal(hypothesis) || (hypothesis.isTooLarge && element !== climb[0])) break;
    }
  }
  if (!hypotheses.some(isIdeal))
    hypotheses.push(
      ...distinct(tried)
        .flatMap(runsAround)
        .map((runs) => judge(runs, fields)),
    );
  return minBy(hypotheses, ({ cost, alike }) => cost - Math.log1p(alike.length) / 1e3);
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
  const pages = distinct(fields.flatMap(({ marks }) => marks.map(({ page }) => page)));
  const found = pages.flatMap((page) => bestHypothesis(fieldsOn(page, fields)) ?? []);
  const isRuns = ({ shown }: Hypothesis): boolean => shown.length > 0 && at(shown, 0).isRun;
  const positives = found.flatMap((hypothesis) => {
    const entry = [...keyPath];
    return (isRuns(hypothesis) ? hypothesis.shown : lift(hypothesis))
      .sort((a, b) => a.first.order - b.first.order)
      .map(
        (span): Mark => ({
          page: span.first.page,
          value: '',
          places: [{ ...span, isWhole: true }],
          isExact: true,
          entry,
          keyPath,
        }),
      );
  });
  return { positives, runs: found.filter(isRuns).flatMap(({ alike }) => alike) };
}
