import { at, distinct, groupBy, mean, sum } from '../../base/collections.js';
import { type Admission, isStruck } from '../../filter/candidates.js';
import { compileCoreXPath } from '../../filter/core-xpath.js';
import { compileTree, MISSING } from '../../filter/decision-tree.js';
import type { Rule } from '../../filter/filter.js';
import { isNumeric, outlineOf, shapeOf } from '../../filter/shape.js';
import type { Span } from '../../page/span.js';
import { textOf } from '../../page/text.js';
import type { PageNode } from '../../page/tree.js';
import { isBlock, isHidden } from '../../page/visibility.js';
import type { Lesson } from '../lesson.js';
import type { Candidate, Reading } from '../marks/readings.js';
import { someExamples, someUnmarked } from '../samples.js';
import { COSTS, costOf, ERROR_COST, isPlainTag, SURCHARGES } from './costs.js';
import { type Test, testsFor } from './evidence.js';
import { accepts, BUDGET, type Grown, Id3, testsIn, toDecisionTree } from './id3.js';
import { growPaperRule } from './paper-rule.js';
import { reasonForRejections } from './rejections.js';
import { signatureOf } from './signature.js';
import { candidatesIn, type Sample, trainingSet } from './training-set.js';

const MOST_SEEDS = 28;
const MOST_SEEDS_OF_A_FEATURE = 3;
/** In JSON the keys say what a value is. What it holds may set one apart, but is no reason to take it. */
const ABOUT_CONTENT = /^inner\.|\b(holds|starts|ends|outline|children|is-\w+)$/;
const OWN_NAMES = /^(class|id|@itemprop|@data-.*)$/;
const ANCHORS = /^(class|id|word|@.*|label|column|starts|link|text|is-.*|colour|struck|parent\.(class|id|@itemprop))$/;

/** A rule that fits the examples, before the voters are chosen. */
export interface Proposal {
  rule: Rule;
  /** The first is the evidence that the rule rests on. */
  tests: Pick<Test, 'feature' | 'value'>[];
  cost: number;
  /** How many instances it is known or presumed to find. */
  reach: number;
  seat?: 'paper' | 'name';
}

/** Whether a rule says what the instance is, and not only where it stands. */
function isAnchored(tests: readonly Test[], tag: string): boolean {
  return !isPlainTag(tag) || tests.some(({ feature }) => ANCHORS.test(feature));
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
    return cost + Math.log1p(negatives / positives) * SURCHARGES.weak + (lost / positives) * ERROR_COST;
  };
  const ranked = tests
    .map((test) => ({ test, promise: promise(test) }))
    .filter(({ promise }) => Number.isFinite(promise))
    .sort((a, b) => a.promise - b.promise)
    .map(({ test }) => test);
  const ofFeature = groupBy(ranked, ({ feature }) => feature);
  const best = new Set([...ofFeature.values()].flatMap((own) => own.slice(0, MOST_SEEDS_OF_A_FEATURE)));
  return ranked.filter((test) => best.has(test)).slice(0, MOST_SEEDS);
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

/** The blocks past the first that other parents hold in the example's place: the paragraphs of longer posts. */
function furtherItems({ positives }: Reading, unmarked: readonly Candidate[][]): number {
  const signatures = new Set(someExamples(positives).map(({ node, scope }) => signatureOf(node, scope)));
  const isItem = ({ node, scope }: Candidate): boolean =>
    !node.isText && isBlock(node) && signatures.has(signatureOf(node, scope));
  return sum(unmarked.map((candidates) => Math.max(candidates.filter(isItem).length - 1, 0)));
}

/** Grows the rules of one reading, and prices them. */
class RuleGrower {
  private readonly samples: Sample[];
  private readonly tests: Test[];
  private readonly id3: Id3;
  /** The candidates of parent instances that nobody has marked. */
  private readonly unmarked: Candidate[][];
  private readonly reason: Grown | undefined;
  /** The samples that the reason rejects, and all the others, which each rule must sort out by itself. */
  private readonly explained: number[] = [];
  private readonly open: number[] = [];
  private readonly reach: number;
  /** Those of the examples, if they are numbers that fill their nodes. */
  private readonly outlines: ReadonlySet<string | undefined>;

  constructor(
    private readonly reading: Reading,
    admits: Admission,
    private readonly lesson: Lesson,
    isThorough: boolean,
  ) {
    const marked = new Set(lesson.examples.map(({ scope }) => scope));
    const values = lesson.examples.map(({ mark }) => mark.value);
    const areNumbers = reading.cut === undefined && !lesson.pattern.attribute && isNumeric(shapeOf(values));
    this.outlines = new Set(areNumbers ? values.flatMap((value) => outlineOf(value) ?? []) : []);
    this.samples = trainingSet(reading, admits, lesson);
    this.unmarked = someUnmarked(lesson.scopes.filter((scope) => !marked.has(scope)))
      .map((scope) => candidatesIn(scope, reading, admits, lesson.pattern).map((node) => ({ node, scope })))
      .filter((candidates) => candidates.length);
    this.tests = testsFor(this.samples, this.unmarked, lesson, isThorough);
    this.id3 = new Id3(this.samples, this.tests);
    this.reach =
      this.samples.filter(({ isPositive }) => isPositive).length +
      (lesson.pattern.many ? furtherItems(reading, this.unmarked) : 0);
    this.reason = isThorough ? undefined : reasonForRejections(this.samples, this.tests);
    for (const [index, { isPositive, isRejectedLookalike }] of this.samples.entries()) {
      const isExplained = this.reason && (isPositive || isRejectedLookalike) && !accepts(this.reason, index);
      (isExplained ? this.explained : this.open).push(index);
    }
  }

  /** The rule that ID3 grows when left to itself. With nothing to rule out, it rests on the tag. */
  plain(budget: number): Proposal[] {
    const grown = this.id3.grow(this.open, budget);
    return this.priced(grown, this.reading.path, grown.split ? 0 : costOf('tag', this.tag, this.lesson.pattern));
  }

  papers(): Proposal[] {
    const { path, grown, shareMissed } = growPaperRule(this.reading, this.samples, this.open, this.tests);
    return this.priced(grown, path, COSTS.looks + shareMissed * ERROR_COST).map((proposal) => ({
      ...proposal,
      seat: 'paper',
    }));
  }

  /** A rule for each promising piece of evidence. */
  seeded(): Proposal[] {
    // A rule that starts from the example's own text could only ever find that text again.
    const mayLead = ({ feature, value }: Test): boolean =>
      value !== MISSING && feature !== 'tag' && (feature !== 'text' || this.lesson.pattern.attribute !== undefined);
    const { isJson } = at(this.reading.positives, 0).node.page;
    const leading = this.tests.filter((test) => mayLead(test) && !(isJson && ABOUT_CONTENT.test(test.feature)));
    return seedsAmong(leading, this.samples, this.open).flatMap((seed) => {
      const grown = this.id3.splitOn(seed, this.open, BUDGET);
      const proposals = isIdle(grown, this.samples) ? [] : this.priced(grown, this.reading.path, 0);
      return OWN_NAMES.test(seed.feature)
        ? proposals.map((proposal) => ({ ...withAnyTag(proposal, this.samples), seat: 'name' }))
        : proposals;
    });
  }

  private get tag(): string {
    return at(this.reading.positives, 0).node.tag;
  }

  private priced(grown: Grown, path: string, pathCost: number): Proposal[] {
    if (!Number.isFinite(grown.cost)) return [];
    const { line, cut, split } = this.reading;
    const reason = this.explained.some((index) => accepts(grown, index)) ? this.reason : undefined;
    const rule = {
      path,
      tree: toDecisionTree(grown, reason ? toDecisionTree(reason) : true),
      line: line || undefined,
      cut,
      split,
    };
    const tests = testsIn(grown);
    const vagueness =
      (this.lesson.pattern.isRecord && this.lesson.pattern.many) || isAnchored(tests, this.tag) ? 0 : SURCHARGES.weak;
    const cost = grown.cost + pathCost + (reason?.cost ?? 0) + vagueness + this.ambiguityOf(rule) + this.reading.cost;
    return [{ rule, tests, cost, reach: this.reach }];
  }

  /** Whether a node holds several numbers in elements of their own, where the examples are one: a price and an old one. */
  private holdsSeveral(node: PageNode): boolean {
    const isLikeExample = (inner: PageNode): boolean =>
      !inner.isText && !isHidden(inner) && !isStruck(inner) && this.outlines.has(outlineOf(textOf(inner)));
    return (
      this.outlines.size > 0 && !node.isText && !isLikeExample(node) && node.children.filter(isLikeExample).length > 1
    );
  }

  private ambiguityOf({ path, tree }: Rule): number {
    if (this.lesson.pattern.many) return 0;
    const [select, classify] = [compileCoreXPath(path), compileTree(tree)];
    const findsSeveral = (candidates: Candidate[]): boolean => {
      const onPath = new Set(select(at(candidates, 0).scope));
      const found = candidates.filter(({ node, scope }) => onPath.has(node) && classify(node, scope));
      return found.length > 1 || found.some(({ node }) => this.holdsSeveral(node));
    };
    return ERROR_COST * mean(this.unmarked.map(findsSeveral).map(Number));
  }
}

/** Grows many rules for one reading, each from different evidence. With `isThorough`, one that fits at any cost. */
export function proposeRules(reading: Reading, admits: Admission, lesson: Lesson, isThorough: boolean): Proposal[] {
  const grower = new RuleGrower(reading, admits, lesson, isThorough);
  return isThorough
    ? grower.plain(Number.POSITIVE_INFINITY)
    : [...grower.seeded(), ...grower.plain(BUDGET), ...grower.papers()];
}
