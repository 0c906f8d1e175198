import { at, distinct, getOrAdd, mean, minBy, sum } from '../base/collections.js';
import { chainTo, compileCoreXPath, stepOf } from '../filter/core-xpath.js';
import { compileTree, MISSING } from '../filter/decision-tree.js';
import { splitFeature } from '../filter/features.js';
import type { Rule } from '../filter/filter.js';
import type { Span } from '../filter/instance.js';
import { tagSet } from '../page/tags.js';
import { isHidden } from '../page/visibility.js';
import { costOf, isPlainTag } from './costs.js';
import { type Test, testsFor } from './evidence.js';
import { accepts, type Grown, Id3, testsIn, toDecisionTree } from './id3.js';
import type { Lesson } from './lesson.js';
import type { Candidate, Reading } from './readings.js';
import { spread } from './signature.js';
import { type Admission, candidatesIn, type Sample, trainingSet } from './training-set.js';

const MOST_SEEDS = 28;
const MOST_SEEDS_OF_A_FEATURE = 3;
const MOST_UNMARKED_SCOPES = 24;
/** No rule that costs more is worth growing, unless there is no other. */
const BUDGET = 22;
const FULL_PATH_COST = 3.2;
/** What a rule costs that finds several instances in every unmarked parent instance, where one is wanted. */
const AMBIGUITY_COST = 8;
/** What it costs to explain one rejected lookalike in a way that rejects all the unmarked ones too. */
const OVERREACH_COST = 8;
/** What a rule costs that would take any plain element in the right place. */
const VAGUENESS_COST = 2;
const OWN_NAMES = /^(class|id|@itemprop|@data-.*)$/;
const ANCHORS = /^(class|id|word|@.*|label|column|starts|link|text|is-.*|colour|struck|parent\.(class|id|@itemprop))$/;

/** The paper knows no context: its features are those of the blocks on the path, and of the text. */
const PAPER_PROPERTIES = tagSet('class id style protocol text colour weight size struck');

/** A rule that fits the examples, before the voters are chosen. */
export interface Proposal {
  rule: Omit<Rule, 'weight'>;
  /** The first is the evidence that the rule rests on. */
  tests: Pick<Test, 'feature' | 'value'>[];
  cost: number;
  /** How many instances it is known or presumed to find. */
  reach: number;
  seat?: 'paper' | 'name';
}

/** The paper's CoreXPath: the steps that all the examples share, with `*` or `//` where they differ. */
export function generalisePath(positives: readonly Candidate[], line: boolean): string {
  const paths = positives.map(({ node, scope }) =>
    chainTo(node, scope).map((link) => (line && link === node ? 'node()' : stepOf(link))),
  );
  const shortest = minBy(paths, (path) => path.length) ?? [];
  const stepAt = (index: number): string =>
    paths.every((path) => path.at(index) === shortest.at(index)) ? (shortest.at(index) as string) : '*';
  if (paths.every((path) => path.length === shortest.length))
    return ['.', ...shortest.map((_, index) => stepAt(index))].join('/');
  const tail = [stepAt(-1)];
  while (tail.length < shortest.length && stepAt(-tail.length - 1) !== '*') tail.unshift(stepAt(-tail.length - 1));
  const head: string[] = [];
  while (head.length + tail.length < shortest.length && stepAt(head.length) !== '*') head.push(stepAt(head.length));
  return `${['.', ...head].join('/')}//${tail.join('/')}`;
}

/** A rejected lookalike needs a reason. The cheapest is found once, and every rule that would admit one gives it. */
function reasonForRejections(samples: readonly Sample[], tests: readonly Test[]): Grown | undefined {
  if (!samples.some(({ isRejectedLookalike }) => isRejectedLookalike)) return undefined;
  const where = (test: (sample: Sample) => unknown): number[] =>
    [...samples.keys()].filter((index) => test(at(samples, index)));
  const presumed = where(({ isPositive, isCertain }) => isPositive && !isCertain);
  const examples = where(({ isPositive, isCertain }) => isPositive && isCertain);
  const rejections = where(({ isRejectedLookalike }) => isRejectedLookalike);
  const priced = tests.map((test) => {
    const rejected = mean(presumed.map((index) => Number(test.passes[index] !== test.passes[at(examples, 0)])));
    return { ...test, cost: test.cost + (OVERREACH_COST * rejected ** 4) / rejections.length };
  });
  const reason = new Id3(samples, priced).grow([...examples, ...rejections], BUDGET);
  return Number.isFinite(reason.cost) ? reason : undefined;
}

/** Whether a rule says what the instance is, and not only where it stands. */
function isAnchored(tests: readonly Test[], tag: string): boolean {
  return !isPlainTag(tag) || tests.some(({ feature }) => ANCHORS.test(feature));
}

/** Of tests that split the samples alike, growing needs only the cheapest. */
function cheapestOfEachSplit(tests: readonly Test[]): Test[] {
  const bySplit = new Map<string, Test>();
  for (const test of tests.toSorted((a, b) => a.cost - b.cost))
    getOrAdd(bySplit, Buffer.from(test.passes).toString('latin1'), () => test);
  return [...bySplit.values()];
}

/** The tests that every example passes, by how little they cost and how much they rule out. */
function seedsAmong(tests: readonly Test[], samples: readonly Sample[], indexes: readonly number[]): Test[] {
  const promise = ({ passes, cost }: Test): number => {
    let [negatives, positives, lost] = [0, 0, 0];
    for (const index of indexes) {
      const { isPositive, isCertain } = at(samples, index);
      if (isPositive && isCertain && !passes[index]) return Number.POSITIVE_INFINITY;
      if (isPositive) [positives, lost] = [positives + 1, lost + 1 - at(passes, index)];
      else negatives += at(passes, index);
    }
    return cost + Math.log1p(negatives / positives) * 1.5 + (lost / positives) * 12;
  };
  const taken = new Map<string, number>();
  return tests
    .filter(({ feature, value }) => value !== MISSING && feature !== 'tag')
    .map((test) => ({ test, promise: promise(test) }))
    .filter(({ promise }) => Number.isFinite(promise))
    .sort((a, b) => a.promise - b.promise)
    .filter(
      ({ test }) =>
        (taken.set(test.feature, (taken.get(test.feature) ?? 0) + 1).get(test.feature) ?? 0) <= MOST_SEEDS_OF_A_FEATURE,
    )
    .slice(0, MOST_SEEDS)
    .map(({ test }) => test);
}

/** A seed is idle if the rest of its tree does as well without it, unless it names the candidate or its label. */
function isIdle({ split }: Grown, samples: readonly Sample[]): boolean {
  if (!split || OWN_NAMES.test(split.test.feature) || /^(label|column)$/.test(split.test.feature)) return false;
  const isNeeded = samples.some(
    ({ isPositive }, index) => !isPositive && !split.test.passes[index] && accepts(split.yes, index),
  );
  return !isNeeded && (split.yes.split !== undefined || /^(ancestor|great)|position|address/.test(split.test.feature));
}

/** A rule that goes by the instance's own name needs no tag, if it then finds the same nodes. It outlives `h1` becoming `h2`. */
function withAnyTag(proposal: Proposal, samples: readonly Sample[]): Proposal {
  const { rule } = proposal;
  if (!/^\.\/\/[a-z\d-]+$/.test(rule.path)) return proposal;
  const classify = compileTree(rule.tree);
  const step = rule.path.slice('.//'.length);
  const findsOthers = (scope: Span): boolean =>
    compileCoreXPath('.//*')(scope).some((node) => node.tag !== step && classify(node, scope) && !isHidden(node));
  return distinct(samples.map(({ scope }) => scope)).some(findsOthers)
    ? proposal
    : { ...proposal, rule: { ...rule, path: './/*' } };
}

/** Grows many rules for one reading, each from different evidence. With `isThorough`, one that fits at any cost. */
export function proposeRules(reading: Reading, admits: Admission, lesson: Lesson, isThorough: boolean): Proposal[] {
  const { pattern, scopes, examples } = lesson;
  const samples = trainingSet(reading, admits, lesson);
  const marked = new Set(examples.map(({ scope }) => scope));
  const unmarked = spread(
    scopes.filter((scope) => !marked.has(scope)),
    MOST_UNMARKED_SCOPES,
  )
    .map((scope) => candidatesIn(scope, reading, admits, pattern).map((node) => ({ node, scope })))
    .filter((candidates) => candidates.length);
  const tests = testsFor(samples, unmarked, lesson, isThorough);
  const reason = isThorough ? undefined : reasonForRejections(samples, tests);
  const isExplained = (index: number): boolean =>
    reason !== undefined &&
    !accepts(reason, index) &&
    (at(samples, index).isPositive || at(samples, index).isRejectedLookalike === true);
  const all = [...samples.keys()].filter((index) => !isExplained(index));
  const explained = [...samples.keys()].filter(isExplained);
  const { tag } = at(reading.positives, 0).node;
  const id3 = new Id3(samples, cheapestOfEachSplit(tests));

  const propose = (grown: Grown, path: string, extraCost: number): Proposal[] => {
    if (!Number.isFinite(grown.cost)) return [];
    const needsReason = reason && explained.some((index) => accepts(grown, index));
    const tree = toDecisionTree(grown, needsReason ? toDecisionTree(reason) : true);
    const vagueness = pattern.isRecord || isAnchored(testsIn(grown), tag) ? 0 : VAGUENESS_COST;
    const classify = compileTree(tree);
    const isAmbiguous = (candidates: Candidate[]): boolean => {
      const onPath = new Set(compileCoreXPath(path)(at(candidates, 0).scope));
      return candidates.filter(({ node, scope }) => onPath.has(node) && classify(node, scope)).length > 1;
    };
    const ambiguity = pattern.many
      ? 0
      : AMBIGUITY_COST * mean(unmarked.map((candidates) => Number(isAmbiguous(candidates))));
    const rule = { path, tree, line: reading.line || undefined, cut: reading.cut, split: reading.split };
    const reach = samples.filter(({ isPositive }) => isPositive).length;
    return [
      {
        rule,
        tests: testsIn(grown),
        cost: grown.cost + extraCost + (needsReason ? reason.cost : 0) + vagueness + ambiguity + reading.cost,
        reach,
      },
    ];
  };

  const plain = id3.grow(all, isThorough ? Number.POSITIVE_INFINITY : BUDGET);
  const tagCost = plain.split ? 0 : costOf('tag', tag, pattern);
  if (isThorough) return propose(plain, reading.path, tagCost);

  const fullPath = generalisePath(reading.positives, reading.line);
  const onFullPath = new Set(
    distinct(samples.map(({ scope }) => scope)).flatMap((scope) => compileCoreXPath(fullPath)(scope)),
  );
  const paperTests = tests.filter(({ feature }) => {
    const { relation, property } = splitFeature(feature);
    return (
      !/^(previous|next|inner)$/.test(relation ?? '') && (PAPER_PROPERTIES.has(property) || /^(@|is-)/.test(property))
    );
  });
  const papers = new Id3(samples, cheapestOfEachSplit(paperTests)).grow(
    all.filter((index) => onFullPath.has(at(samples, index).node)),
    BUDGET,
  );
  const offPath = mean(samples.filter(({ isPositive }) => isPositive).map(({ node }) => Number(!onFullPath.has(node))));

  const seeded = seedsAmong(tests, samples, all)
    .map((seed) => id3.splitOn(seed, all, BUDGET))
    .filter((grown) => !isIdle(grown, samples))
    .flatMap((grown) => propose(grown, reading.path, 0));

  return [
    ...seeded.map((proposal) =>
      OWN_NAMES.test(proposal.tests[0]?.feature ?? '')
        ? { ...withAnyTag(proposal, samples), seat: 'name' as const }
        : proposal,
    ),
    ...propose(plain, reading.path, tagCost),
    ...propose(papers, fullPath, sum([FULL_PATH_COST, offPath * BUDGET])).map((proposal) => ({
      ...proposal,
      seat: 'paper' as const,
    })),
  ];
}
