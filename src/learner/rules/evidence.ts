import { at, countBy, distinct, getOrAdd, memoised } from '../../base/collections.js';
import { MISSING } from '../../filter/decision-tree.js';
import { categoryOf } from '../../filter/features/attributes.js';
import {
  compileFeature,
  type PropertyName,
  type RelationName,
  related,
  splitFeature,
} from '../../filter/features/features.js';
import { LOOK_PROPERTIES } from '../../page/frozen.js';
import { asLabel, headingsAbove } from '../../page/meaning/labels.js';
import { pagesAhead } from '../../page/meaning/pagers.js';
import type { Span } from '../../page/span.js';
import { textOf } from '../../page/text.js';
import { elementOf, type PageNode } from '../../page/tree.js';
import { splitCamelCase, wordsOf } from '../../text/words.js';
import type { Lesson } from '../lesson.js';
import type { Candidate } from '../marks/readings.js';
import { MOST_EXAMPLES_READ, someExamples } from '../samples.js';
import { COSTS, costOf, echoesName, hasSetLabel, isTextual, SURCHARGES } from './costs.js';
import type { Sample } from './training-set.js';

/** A text that fewer of the unmarked parent instances have is data. */
const LEAST_TEMPLATE_SHARE = 0.3;

/** A feature with one of its values, and which samples have it. */
export interface Test {
  feature: string;
  value: string;
  cost: number;
  passes: Uint8Array;
}

const NAMES: PropertyName[] = ['class', 'id', 'word'];
const OWN_PROPERTIES: PropertyName[] = [
  ...NAMES,
  'tag',
  'style',
  'protocol',
  'link',
  'label',
  'lead',
  'after',
  'heading',
  'topic',
  'column',
  'row',
  'position',
  'position-from-end',
  'address',
];
const TEXT_PROPERTIES = ['text', 'starts', 'ends', 'outline', 'is-date', 'is-year', 'is-number', 'is-currency'];
/** What the link to the next page has on this page only, in a pager of numbers. */
const MOVES_WITH_THE_PAGE = /(position.*|address|text|starts|ends|after|holds|^link|^next\..*|^previous\..*|@.*)$/;
const PLACE_PROPERTIES = ['is-city', 'is-country', 'is-continent'];

const RELATED_PROPERTIES: Record<RelationName, PropertyName[]> = {
  // Between equal tests the first is taken, and an ancestor is still one when the value is wrapped in a new box.
  ancestor: [...NAMES, 'tag'],
  parent: [...NAMES, 'tag', 'style', 'protocol', 'link', 'label', 'holds', 'row', 'position', 'position-from-end'],
  grandparent: [...NAMES, 'tag', 'style', 'label', 'holds', 'position'],
  'great-grandparent': ['class', 'tag', 'label', 'position'],
  previous: ['class', 'id', 'tag'],
  next: ['class', 'tag'],
  inner: ['class', 'word', 'tag', 'link', 'protocol'],
};

/** In JSON the order of keys means nothing, and a tag or a word only repeats the key that the class names. */
const SILENT_IN_JSON = /^(previous|next)\.|\b(tag|word)$/;

function featuresOf({ node, scope }: Candidate, own: readonly string[]): string[] {
  const relations = [undefined, ...(Object.keys(RELATED_PROPERTIES) as RelationName[])];
  return relations.flatMap((relation) => {
    const attributes = related(relation, node, scope)
      .flatMap((relative) => elementOf(relative).attrs)
      .filter(({ name }) => categoryOf(name) !== 'none' && relation !== 'next' && relation !== 'great-grandparent')
      .map(({ name }) => `@${name}`);
    const properties = [...(relation ? RELATED_PROPERTIES[relation] : own), ...distinct(attributes)];
    const features = properties.map((property) => (relation ? `${relation}.${property}` : property));
    return node.page.isJson ? features.filter((feature) => !SILENT_IN_JSON.test(feature)) : features;
  });
}

function valuesToTest({ node, scope, isPositive }: Sample, feature: string): string[] {
  // A tree keeps its values as keys, beside its own `!missing` and `!other`.
  const canBeKey = (value: string): boolean => !/^(!|__proto__$)/.test(value);
  const values = compileFeature(feature)(node, scope).filter(
    (value) => canBeKey(value) && !(feature.startsWith('is-') && value === 'no'),
  );
  return feature.includes('@') && !isPositive ? [...values, MISSING] : values;
}

/** Place names are worth loading only where a person has told short texts apart by hand. */
function ownProperties(samples: readonly Sample[], { pattern, marks }: Lesson): string[] {
  const asksForPlaces = samples.some(
    ({ node, isRejectedLookalike }) => isRejectedLookalike && /^\D{2,40}$/.test(textOf(node)),
  );
  const isRendered = samples.some(({ node }) => node.page.rendered);
  return [
    ...OWN_PROPERTIES,
    // The text of a truth changes with it.
    ...(pattern.isRecord ? ['holds', 'children', 'starts', 'text'] : pattern.isBoolean ? [] : TEXT_PROPERTIES),
    ...(pattern.many ? [] : ['row-label']),
    ...(pattern.attribute && !pattern.many ? ['host', 'step'] : []),
    ...(pattern.isRecord && marks.positives.some(({ places }) => places[0]?.isRun) ? ['turn'] : []),
    ...(asksForPlaces && !pattern.isRecord ? PLACE_PROPERTIES : []),
    ...(isRendered ? LOOK_PROPERTIES : []),
  ];
}

/** A text as its words, so that a phrase is found only whole: `is-inStock` holds `In stock`. */
const phraseOf = (text: string): string => ` ${wordsOf(splitCamelCase(text)).join(' ')} `;

/** Candidates share their ancestors, and patterns their candidates, so each property of a node is read once. */
const knownValues = memoised((_: Span) => new Map<string, Map<PageNode, readonly string[]>>());

/** Builds the paper's feature list from the examples, and tries each value on every sample. */
class Evidence {
  readonly tests: Test[] = [];
  private readonly known = new Map<string, Set<string>>();
  private readonly relatives = new Map<RelationName | undefined, (readonly PageNode[])[]>();
  private readonly own: string[];
  /** The values of this pattern as phrases. Then those of its neighbours too, and what the page is about. */
  private readonly ownValues: Set<string>;
  private readonly allValues: Set<string>;
  /** How a name may spell the examples: word by word, or as one. */
  private readonly inNames: string[];
  private readonly isListOfOne: boolean;
  private readonly isNumberedLink: boolean;

  constructor(
    private readonly samples: readonly Sample[],
    private readonly unmarked: readonly (readonly Candidate[])[],
    private readonly lesson: Lesson,
  ) {
    this.own = ownProperties(samples, lesson);
    const listed = countBy(
      samples.filter(({ isPositive }) => isPositive),
      ({ scope }) => scope,
    );
    this.isListOfOne = lesson.pattern.many && [...listed.values()].every((length) => length === 1);
    this.isNumberedLink =
      this.own.includes('step') && samples.every(({ node, isPositive }) => !isPositive || pagesAhead(node) === 1);
    const { marks, neighbours, pattern } = lesson;
    const valuesOf = (own: readonly { value: string }[]): Set<string> =>
      new Set(own.map(({ value }) => phraseOf(value)));
    this.ownValues = valuesOf(pattern.attribute ? [] : marks.positives);
    this.inNames = someExamples([...this.ownValues]).flatMap((phrase) => [
      phrase,
      phrase.replace(/(?<=\S) (?=\S)/g, ''),
    ]);
    const titles = distinct(marks.positives.map(({ page }) => page)).flatMap(({ elements }) =>
      elements.filter(({ tag }) => tag === 'h1').map((title) => ({ value: textOf(title) })),
    );
    this.allValues = valuesOf([...neighbours, ...marks.positives, ...marks.negatives, ...titles]);
  }

  addFrom(sources: readonly Sample[]): void {
    const fresh = new Map<string, Map<string, Test>>();
    for (const source of sources) {
      for (const feature of featuresOf(source, this.own)) {
        if (this.isNumberedLink && MOVES_WITH_THE_PAGE.test(feature)) continue;
        for (const value of valuesToTest(source, feature)) {
          const known = getOrAdd(this.known, feature, () => new Set());
          if (known.has(value)) continue;
          known.add(value);
          if (this.goesWithValue(source, feature, value)) continue;
          const test = {
            feature,
            value,
            cost: this.costAt(source, feature, value),
            passes: new Uint8Array(this.samples.length),
          };
          getOrAdd(fresh, feature, () => new Map()).set(value, test);
        }
      }
    }
    for (const [feature, tests] of fresh) this.tryOut(feature, tests);
  }

  /** Whether a feature only repeats a value, as `in-stock` does. The class `stock` is there when it is out too. */
  private repeatsValue({ node, scope }: Candidate, feature: string, value: string): boolean {
    if (feature === 'text' || !/\p{L}/u.test(value)) return false;
    if (feature === 'starts' || feature === 'ends')
      return !value.endsWith(':') && this.ownValues.has(phraseOf(textOf(node)));
    if (!isTextual(feature)) {
      const name = phraseOf(value);
      return this.inNames.some((phrase) => name.includes(phrase));
    }
    const texts = feature === 'topic' ? headingsAbove(node, scope).filter((text) => text.includes(value)) : [value];
    return texts.some((text) => this.allValues.has(phraseOf(text)));
  }

  /** A name that is made from the value changes with it, and then finds a neighbour that has the example's value. */
  private goesWithValue(candidate: Candidate, feature: string, value: string): boolean {
    const { pattern } = this.lesson;
    const mayGo = pattern.isBoolean || (/\b(class|id|word)$|@/.test(feature) && !echoesName(value, pattern));
    return mayGo && this.repeatsValue(candidate, feature, value);
  }

  private costAt(candidate: Candidate, feature: string, value: string): number {
    const { node, scope } = candidate;
    const { pattern } = this.lesson;
    const { relation, property } = splitFeature(feature);
    const [labelled = node] = related(relation, node, scope).slice(-1);
    const isUnset = property === 'label' && !hasSetLabel(labelled, scope) && !echoesName(value, pattern);
    // What stands before, after or around a record is, as a rule, the text of another record.
    const isOfNextRecord = pattern.isRecord && pattern.many && /^(label|lead|after|\w+\.holds)$/.test(feature);
    const isData = (this.repeatsValue(candidate, feature, value) || isOfNextRecord) && !echoesName(value, pattern);
    // A text that a person has rejected is the very reason to reject what holds it.
    if (
      property === 'holds' &&
      pattern.isRecord &&
      this.lesson.marks.negatives.some((mark) => asLabel(mark.value) === value)
    )
      return COSTS.meaning;
    // Where the examples show lists of one, such evidence fits only one item of a longer list.
    const isNarrow = this.isListOfOne && /^(label|after|position|address|previous\.|next\.)/.test(feature);
    return (
      costOf(feature, value, pattern) +
      (isNarrow ? SURCHARGES.passing : 0) +
      (isUnset ? SURCHARGES.weak : 0) +
      (isData ? SURCHARGES.passing : 0)
    );
  }

  private tryOut(feature: string, tests: ReadonlyMap<string, Test>): void {
    const { relation, property } = splitFeature(feature);
    const readProperty = compileFeature(property);
    const missing = tests.get(MISSING);
    const relatives = getOrAdd(this.relatives, relation, () =>
      this.samples.map(({ node, scope }) => related(relation, node, scope)),
    );
    for (const [index, { scope }] of this.samples.entries()) {
      const known = getOrAdd(knownValues(scope), property, () => new Map());
      let hasValue = false;
      for (const relative of at(relatives, index)) {
        for (const value of getOrAdd(known, relative, () => readProperty(relative, scope))) {
          const test = tests.get(value);
          if (test) test.passes[index] = 1;
          hasValue = true;
        }
      }
      if (missing && !hasValue) missing.passes[index] = 1;
    }
    this.surchargeData(feature, tests);
    this.tests.push(...tests.values());
  }

  /** A text, an id or an address that few other parent instances have is data, not template. */
  private surchargeData(feature: string, tests: ReadonlyMap<string, Test>): void {
    if (this.unmarked.length < 2 || !(isTextual(feature) || /(@|\b(id|link)$)/.test(feature))) return;
    const read = compileFeature(feature);
    const seen = this.unmarked.map((candidates) => new Set(candidates.flatMap(({ node, scope }) => read(node, scope))));
    for (const test of tests.values()) {
      // A text that is set as a label is no data, however few parent instances have it.
      if (test.value === MISSING || (feature === 'label' && test.cost <= COSTS.meaning)) continue;
      const share = seen.filter((values) => values.has(test.value)).length / seen.length;
      if (share < LEAST_TEMPLATE_SHARE) test.cost += SURCHARGES.passing * (1 - share);
    }
  }

  /** The negatives that share the most with the examples show what else could tell them apart. */
  nearestNegatives(): Sample[] {
    const shared = new Uint16Array(this.samples.length);
    for (const { passes } of this.tests)
      for (let i = 0; i < passes.length; i++) shared[i] = at(shared, i) + at(passes, i);
    const rejected = (index: number): number => (at(this.samples, index).isRejectedLookalike ? 1 : 0);
    return [...this.samples.keys()]
      .filter((index) => !at(this.samples, index).isPositive)
      .sort((a, b) => rejected(b) - rejected(a) || at(shared, b) - at(shared, a))
      .slice(0, MOST_EXAMPLES_READ)
      .map((index) => at(this.samples, index));
  }
}

/**
 * The tests that a tree may use. `unmarked` holds the candidates of other parent instances, which show whether a text is
 * template or data. With `isThorough` every example is read, so that any consistent marks can be fitted.
 */
export function testsFor(
  samples: readonly Sample[],
  unmarked: readonly (readonly Candidate[])[],
  lesson: Lesson,
  isThorough = false,
): Test[] {
  const evidence = new Evidence(samples, unmarked, lesson);
  const positives = samples.filter(({ isPositive, isCertain }) => isPositive && isCertain);
  evidence.addFrom(isThorough ? positives : someExamples(positives));
  evidence.addFrom(evidence.nearestNegatives());
  return evidence.tests;
}
