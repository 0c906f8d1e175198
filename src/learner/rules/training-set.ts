import { at, distinct, groupBy, spread } from '../../base/collections.js';
import { type Admission, isAdmitted } from '../../filter/candidates.js';
import { compileCoreXPath } from '../../filter/core-xpath.js';
import { compileCut } from '../../filter/cut.js';
import { extentOf } from '../../filter/extent.js';
import type { Instance } from '../../filter/instance.js';
import { sameTextChain } from '../../filter/search/text-index.js';
import { isHeaderRow } from '../../page/meaning/header-rows.js';
import { covers, lineFrom, overlaps, type Span, spanOf } from '../../page/span.js';
import { isBlank } from '../../page/text-kinds.js';
import { ancestors, contains, descendants, inPageOrder, type PageNode } from '../../page/tree.js';
import { innerListOf } from '../../structure/align.js';
import { textKey } from '../../text/spaces.js';
import type { Pattern } from '../../wrapper/patterns.js';
import type { Lesson } from '../lesson.js';
import type { Mark, Presumption } from '../marks/marks.js';
import { type Candidate, nodesFor, type Reading, textFor } from '../marks/readings.js';
import { isPassedOver, presume, presumeAmongRecords } from './lookalikes.js';

/** More presumed instances than this teach nothing new. */
const MOST_PRESUMED = 300;
const MOST_NODES_READ = 400;

export interface Sample extends Candidate {
  isPositive: boolean;
  /** A certain sample must be fitted. The others are presumed, and may be given up at a price. */
  isCertain: boolean;
  /** A marked negative that looks like the examples, so that looks alone cannot decide. */
  isRejectedLookalike?: boolean;
}

const SAMPLE_KINDS = {
  example: { isPositive: true, isCertain: true },
  negative: { isPositive: false, isCertain: true },
  rejectedLookalike: { isPositive: false, isCertain: true, isRejectedLookalike: true },
  presumedInstance: { isPositive: true, isCertain: false },
  presumedNegative: { isPositive: false, isCertain: false },
};
type SampleKind = keyof typeof SAMPLE_KINDS;

export function rulesOut(negative: Mark, found: Instance, pattern: Pattern): boolean {
  if (negative.page !== found.first.page) return false;
  if (pattern.isRecord) return negative.places.some((place) => overlaps(place, found));
  if (!negative.isExact) return textKey(negative.value) === textKey(found.text);
  return negative.places.some((place) => covers(spanOf(sameTextChain(place.first).at(-1) ?? place.first), found));
}

/** The nodes of a parent instance that a reading's rules are asked about. */
export function candidatesIn(scope: Span, reading: Reading, admits: Admission, pattern: Pattern): PageNode[] {
  return compileCoreXPath(reading.path)(scope).filter((node) => {
    if (isBlank(node) || (reading.line && !lineFrom(node))) return false;
    if (!isAdmitted(node, admits, pattern)) return false;
    // A large element surely has text, and reading it all would make the cost quadratic.
    return (
      pattern.isRecord ||
      (!pattern.attribute && node.last - node.order > MOST_NODES_READ) ||
      textFor(node, reading, pattern) !== ''
    );
  });
}

function presumptions(candidates: PageNode[], marked: PageNode[], scope: Span, lesson: Lesson): Presumption[] {
  const { pattern, marks, examples, table } = lesson;
  const { page } = scope.first;
  if (pattern.many && pattern.isRecord && marked.length) return presumeAmongRecords(candidates, marked, marks);
  if (pattern.many && marked.length) {
    const labels = new Set(marked.map((node) => innerListOf(table?.slotOf(node))?.label));
    const isUnderOtherLabel = (node: PageNode): boolean => {
      const label = table?.slotOf(node)?.label;
      return label !== undefined && !labels.has(undefined) && !labels.has(label);
    };
    const presumed = presume(candidates, marked, scope, lesson);
    return candidates.map((node, index) => (isUnderOtherLabel(node) ? 'other' : at(presumed, index)));
  }
  const isMarked = marks.complete.has(page) || (!pattern.many && examples.some((example) => example.scope === scope));
  return candidates.map(() => (isMarked ? 'other' : 'unknown'));
}

function samplesIn(scope: Span, reading: Reading, admits: Admission, lesson: Lesson): Sample[] {
  const { pattern, marks } = lesson;
  const { page } = scope.first;
  const marked = distinct(reading.positives.filter((positive) => positive.scope === scope).map(({ node }) => node));
  const isMarked = new Set(marked);
  const examples = lesson.examples.filter((example) => example.scope === scope);
  const ofAnyCluster = new Set(examples.flatMap((example) => nodesFor(example, pattern)));
  const nested = new Set(
    examples.flatMap(({ place }) =>
      place.isWhole && !pattern.attribute && !pattern.isRecord
        ? [...ancestors(place.first), ...descendants(place.first)]
        : [],
    ),
  );
  const ofOtherFields = new Set(
    (pattern.isRecord || !scope.first.parent ? [] : lesson.neighbours).flatMap(({ places, page: own }) =>
      own === page && !pattern.attribute
        ? places.filter(({ isWhole }) => isWhole).flatMap(({ first }) => sameTextChain(first))
        : [],
    ),
  );
  const values = new Set(examples.map(({ mark }) => textKey(mark.value)));
  const longestValue = examples.reduce((most, { mark }) => Math.max(most, mark.value.length), 0);
  const isClosed = marks.complete.has(page) || (!pattern.many && examples.length > 0);
  const cut = compileCut(reading);
  const candidates = distinct([...candidatesIn(scope, reading, admits, pattern), ...marked]).sort(inPageOrder);
  const presumed = presumptions(candidates, marked, scope, lesson);

  // One among fifty would not be worth a test, and a header or an opening section would be a record on every page.
  const isOnEveryPage = (node: PageNode): boolean => {
    const [first] = marked;
    const isNear = marks.listed?.has(node) || (first?.parent && contains(first.parent, node));
    return (node.tag === 'tr' && isHeaderRow(node)) || Boolean(first && isNear && isPassedOver(node, first));
  };

  const kindOf = (node: PageNode, presumption: Presumption): SampleKind | undefined => {
    if (isMarked.has(node)) return 'example';
    const isLarge = !pattern.attribute && node.last - node.order > MOST_NODES_READ + longestValue;
    const texts = pattern.isRecord || isLarge ? [''] : cut(textFor(node, reading, pattern));
    const ruledOut = presumption === 'instance' ? 'rejectedLookalike' : 'negative';
    const isRejected = (text: string): boolean =>
      marks.negatives.some((negative) => rulesOut(negative, { ...spanOf(node), text }, pattern));
    if (texts.some(isRejected)) return ruledOut;
    // Another cluster's example, or another place of a marked value, is neither right nor wrong.
    const showsValue = !pattern.isRecord && texts.some((text) => values.has(textKey(text)));
    if (ofAnyCluster.has(node) || (showsValue && (!pattern.many || presumption !== 'other'))) return undefined;
    // Its text holds an example's, or lies in one, so taking it would crowd that example out.
    if (pattern.many && texts.length && nested.has(node)) return 'negative';
    if (ofOtherFields.has(node) && !showsValue) return 'presumedNegative';
    if (isClosed) return texts.length && !showsValue ? ruledOut : 'presumedNegative';
    if (presumption === 'other') return pattern.isRecord && isOnEveryPage(node) ? 'negative' : 'presumedNegative';
    return presumption === 'instance' && texts.length ? 'presumedInstance' : undefined;
  };

  return candidates.flatMap((node, index) => {
    const kind = kindOf(node, at(presumed, index));
    return kind ? { node, scope, ...SAMPLE_KINDS[kind] } : [];
  });
}

/** In the records that nobody marked, the cells of the examples' column are instances, and what stands beside them is not. */
function columnSamples(known: readonly Sample[], reading: Reading, admits: Admission, lesson: Lesson): Sample[] {
  const { pattern, table } = lesson;
  if (!table || reading.line) return [];
  const slots = new Set(reading.positives.map(({ node }) => table.slotOf(node)));
  const isInColumn = (node: PageNode): boolean => slots.has(table.slotOf(node));
  // The marked records show whether the column holds this field alone.
  if (slots.has(undefined) || known.some(({ node, isPositive }) => !isPositive && isInColumn(node))) return [];
  const taught = new Set(known.map(({ scope }) => scope));
  const cut = compileCut(reading);
  return table.records
    .filter((scope) => !taught.has(scope))
    .flatMap((scope) => {
      const candidates = candidatesIn(scope, reading, admits, pattern);
      const cells = candidates.filter(isInColumn);
      if (!pattern.many && distinct(cells.map((cell) => extentOf(cell, reading)?.first)).length > 1) return [];
      const isValue = (node: PageNode): boolean => pattern.isRecord || cut(textFor(node, reading, pattern)).length > 0;
      const isApart = (node: PageNode): boolean => !cells.some((cell) => contains(cell, node) || contains(node, cell));
      const others = candidates.filter(isApart);
      return [
        ...cells.filter(isValue).map((node) => ({ node, scope, ...SAMPLE_KINDS.presumedInstance })),
        ...others.map((node) => ({ node, scope, ...SAMPLE_KINDS.presumedNegative })),
      ];
    });
}

/** The paper's training set, with the negatives that nobody spoke and the instances that nobody marked. */
export function trainingSet(reading: Reading, admits: Admission, lesson: Lesson): Sample[] {
  const { marks, examples, scopes } = lesson;
  const marked = new Set(examples.map(({ scope }) => scope));
  const rejected = marks.negatives.flatMap(({ places }) => places);
  const teaches = (scope: Span): boolean =>
    marked.has(scope) ||
    marks.complete.has(scope.first.page) ||
    rejected.some((place) => place.first.page === scope.first.page && overlaps(scope, place));
  const known = scopes.filter(teaches).flatMap((scope) => samplesIn(scope, reading, admits, lesson));
  const samples = groupBy(
    [...known, ...columnSamples(known, reading, admits, lesson)],
    ({ isPositive, isCertain }) => isPositive && !isCertain,
  );
  return [...(samples.get(false) ?? []), ...spread(samples.get(true) ?? [], MOST_PRESUMED)];
}
