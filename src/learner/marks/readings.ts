import { at, distinct, groupBy } from '../../base/collections.js';
import { readSpan } from '../../filter/candidates.js';
import { compileCoreXPath, stepOf } from '../../filter/core-xpath.js';
import type { Cut } from '../../filter/cut.js';
import { type Extent, extentOf } from '../../filter/extent.js';
import { positionOf } from '../../filter/features/positions.js';
import { isInside, type Span } from '../../page/span.js';
import { elementOf, type PageNode } from '../../page/tree.js';
import { kindClasses } from '../../structure/kinds.js';
import type { Pattern } from '../../wrapper/patterns.js';
import { learnCut } from '../cuts/learn-cut.js';
import type { Lesson } from '../lesson.js';
import { signatureOf } from '../rules/signature.js';
import { someExamples, someRecords, someUnmarked } from '../samples.js';
import { isOptionalMarkup, takesInMore } from './field-columns.js';
import type { Placed } from './marks.js';
import { MERITS } from './merit.js';
import { levelsOf, placings } from './places.js';
import { extentOfExamples } from './text-places.js';

const MOST_OTHER_PLACES = 2;

/** A node in the parent instance that it is judged in. */
export interface Candidate {
  node: PageNode;
  scope: Span;
}

/** One way to take a cluster's examples: which node stands for each, and how its value is read off that node. */
export interface Reading extends Cut, Extent {
  positives: Candidate[];
  /** The shortest path that selects them all. */
  path: string;
  line: boolean;
  /** What it adds to the cost of its rules. */
  cost: number;
}

export const isLine = ({ place }: Placed, pattern: Pattern): boolean => place.isRun && !pattern.isRecord;

/** The nodes that can stand for an example inside its parent instance, outermost first. */
export function nodesFor(example: Placed, pattern: Pattern): PageNode[] {
  const { scope, place } = example;
  const isBelowScope = (node: PageNode): boolean =>
    isInside(scope, elementOf(node)) && (node !== scope.first || scope.isRun);
  const levels = levelsOf(example, pattern).filter(isBelowScope).reverse();
  return levels.length ? levels : [place.first];
}

function shortPath(positives: readonly Candidate[], line: boolean, { pattern, marks, table }: Lesson): string {
  const { node, scope } = at(positives, 0);
  if (node === scope.first && !scope.isRun) return '.';
  const listed = marks.listed?.has(node) ? [...marks.listed.keys()] : [];
  const column = node.isText
    ? []
    : (table?.slotOf(node)?.fillings ?? []).filter(({ first, isRun }) => !isRun && !first.isText);
  const steps = distinct(
    [...positives.map((positive) => positive.node), ...listed, ...column.map(({ first }) => first)].map(stepOf),
  );
  if (steps.includes('text()') && steps.length > 1) return './/node()';
  // A card that is a link is a plain box where it has nothing to link to.
  if (pattern.isRecord && node.tag === 'a' && kindClasses(node).length) return './/*';
  return `.//${line ? 'node()' : steps.length > 1 ? '*' : steps[0]}`;
}

/** The text of a candidate as a reading takes it, before the cut. */
export function textFor(node: PageNode, extent: Extent, pattern: Pattern): string {
  const span = extentOf(node, extent);
  return span ? readSpan(span, pattern) : '';
}

function lookalikeTexts(
  positives: readonly Candidate[],
  path: string,
  line: boolean,
  { pattern, scopes }: Lesson,
): string[] {
  const traitsOf = ({ node, scope }: Candidate): string =>
    `${signatureOf(node, scope)} ${pattern.many || positionOf(node, scope)}`;
  const marked = new Set(someExamples(positives).map(traitsOf));
  const alike = someRecords(scopes)
    .filter((scope) => pattern.many || !positives.some((positive) => positive.scope === scope))
    .flatMap((scope) => compileCoreXPath(path)(scope).filter((node) => marked.has(traitsOf({ node, scope }))));
  return someUnmarked(alike)
    .map((node) => textFor(node, { line }, pattern))
    .filter(Boolean);
}

function readingAt(examples: readonly Placed[], nodes: readonly PageNode[], cost: number, lesson: Lesson): Reading[] {
  const { pattern } = lesson;
  const positives = examples.map(({ scope }, index) => ({ node: at(nodes, index), scope }));
  const line = examples.some((example) => isLine(example, pattern));
  const path = shortPath(positives, line, lesson);
  const base = { positives, path, line, cost };
  if (pattern.definition.match !== undefined) return [{ ...base, cut: pattern.definition.match }];
  if (pattern.isRecord || examples.every(({ place }) => place.isWhole))
    return [{ ...base, until: extentOfExamples(examples, lesson.examples).until }];
  const wanted = [...groupBy(examples.keys(), (index) => at(nodes, index))].map(([node, indexes]) => ({
    text: textFor(node, { line }, pattern),
    values: distinct(indexes.map((index) => at(examples, index).mark.value)),
  }));
  const isList = pattern.many && (wanted.length === 1 || wanted.some(({ values }) => values.length > 1));
  const cut = learnCut(wanted, lookalikeTexts(positives, path, line, lesson), isList);
  return cut ? [{ ...base, ...cut }] : [];
}

/** The levels of an example that hold the whole value, and no more, in the other records too. */
function levelsInColumn(example: Placed, { pattern, table }: Lesson): PageNode[] {
  const levels = nodesFor(example, pattern);
  if (!table || pattern.isRecord) return levels;
  const inner = at(levels, levels.length - 1);
  const narrow = levels.filter((node) => !takesInMore(node, inner, pattern.many, table));
  return narrow.filter((node, level) => !narrow.slice(0, level).some((outer) => isOptionalMarkup(node, outer, table)));
}

/** A value fills a chain of nested elements. Each tag that all the examples have in their chains gives a reading. */
function readingsByLevel(examples: readonly Placed[], cost: number, lesson: Lesson): Reading[] {
  const chains = examples.map((example) => levelsInColumn(example, lesson));
  const own = at(chains, 0);
  const levels = distinct([own[0], own.at(-1), own[1]]).flatMap((model) => {
    const nodes = chains.map((chain) => {
      const level = own.indexOf(model as PageNode);
      const counterparts = [chain[level], chain[chain.length - own.length + level], ...chain];
      return counterparts.find((node) => node && node.tag === model?.tag);
    });
    return nodes.every((node) => node !== undefined) ? [nodes] : [];
  });
  const choices = levels.length ? levels : [chains.map((chain) => at(chain, 0))];
  return choices.flatMap((nodes) => readingAt(examples, nodes, cost, lesson));
}

/** The readings of a cluster: at its chosen places and, for a single value, at the next best places that show it. */
export function readingsOf(cluster: readonly Placed[], lesson: Lesson): Reading[] {
  const { pattern, neighbours } = lesson;
  const readings = readingsByLevel(cluster, 0, lesson);
  if (pattern.many || pattern.attribute || cluster.every(({ places }) => places.length === 1)) return readings;
  const all = placings(cluster, pattern, neighbours);
  const used = new Set(cluster.map(({ place }) => place));
  let others = 0;
  for (const { examples, merit } of all) {
    const meritLost = at(all, 0).merit - merit;
    const isOfOneKind =
      distinct(examples.map((example) => `${example.place.first.isText} ${isLine(example, pattern)}`)).length === 1;
    // A place that falls further behind the best one is taken for a coincidence.
    if (others === MOST_OTHER_PLACES || meritLost > MERITS.strong) break;
    if (!isOfOneKind || examples.some(({ place }) => used.has(place) || !place.isWhole)) continue;
    for (const { place } of examples) used.add(place);
    readings.push(...readingsByLevel(examples, meritLost, lesson));
    others++;
  }
  return readings;
}
