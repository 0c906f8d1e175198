import { at, groupBy, jaccard, maxBy, mean, memoised, minBy } from '../base/collections.js';
import { blocksOf } from '../filter/blocks.js';
import { readSpan } from '../filter/candidates.js';
import { compileFeature } from '../filter/features.js';
import type { Span } from '../filter/instance.js';
import { nameWords } from '../filter/names.js';
import { positionOf } from '../filter/positions.js';
import { sameTextChain } from '../filter/text-index.js';
import { tagSet } from '../page/tags.js';
import { textOf } from '../page/text.js';
import { ancestors, attribute, commonAncestor, type PageNode } from '../page/tree.js';
import type { Pattern } from '../wrapper/patterns.js';
import { echoesName, hasSetLabel } from './costs.js';
import type { Example, Mark, Place, Placed } from './marks.js';
import { columnNumber, kindClasses, spread } from './signature.js';

const MOST_SEEDS = 24;
const MOST_EXAMPLES_COMPARED = 20;
const BLOCKS_COMPARED = 6;

/** What speaks for a place, among several that hold the same value. */
const MERITS = {
  /** For places that are alike in all the examples. */
  agreement: 5,
  namesake: 1.5,
  mainHeading: 1.2,
  itemprop: 0.5,
  label: 0.6,
  /** For standing right beside the other patterns' examples. */
  nearness: 1,
  inMargin: -1,
  /** For being a label itself, which stays when the value changes. */
  isLabel: -2.5,
  part: -1,
  /** For each doubling of the text around a part. */
  surplus: -0.3,
  /** For standing at the very end of the page. */
  lateness: -0.3,
};

const MARGIN_TAGS = tagSet('aside button footer nav select');
const MARGIN_WORDS = tagSet('breadcrumb crumb comment footer menu nav navigation related share sidebar toc');

/** The nodes that can stand for a place, innermost first. */
export function levelsOf({ mark, place }: Placed, pattern: Pattern): PageNode[] {
  return mark.isExact || pattern.attribute || place.isRun ? [place.first] : sameTextChain(place.first);
}

function outermost(place: Place, scope: Span): PageNode {
  const chain = place.isRun ? [] : sameTextChain(place.first).filter(({ order }) => order >= scope.first.order);
  return chain.at(-1) ?? place.first;
}

function traitsOf(place: Place, scope: Span): Set<string> {
  const node = outermost(place, scope);
  const traits = blocksOf(node, scope, BLOCKS_COMPARED).flatMap(([element], level) =>
    element
      ? [element.tag, `col${columnNumber(element)}`, ...kindClasses(element).slice(0, 3)].map(
          (trait) => `${level} ${trait}`,
        )
      : [],
  );
  const context = ['label', 'column', 'id'].map((feature) => `${feature} ${compileFeature(feature)(node, scope)}`);
  return new Set([
    ...traits,
    ...context,
    node.tag,
    `${place.isWhole}`,
    `at ${positionOf(node, scope)}`,
    `depth ${ancestors(node).length}`,
  ]);
}

function meritOf({ mark, scope }: Example, place: Place, pattern: Pattern, neighbours: readonly Mark[]): number {
  const node = place.first;
  const blocks = blocksOf(node, scope).flat();
  const near = blocks.slice(0, sameTextChain(node).length + 2);
  const context = ['label', 'column', 'heading'].flatMap((feature) => compileFeature(feature)(node, scope).slice(0, 1));
  const names = [...near.flatMap(nameWords), ...context, ...(pattern.attribute ? [textOf(node)] : [])];
  const anchors = neighbours.filter((other) => other.page === mark.page && other.places.length === 1).slice(0, 12);
  const depths = anchors.map(
    ({ places }) => ancestors(commonAncestor(node, at(places, 0).first)).length / (ancestors(node).length + 1),
  );
  const surplus = place.isWhole ? 0 : Math.log2(1 + readSpan(place, pattern).length / (mark.value.length + 10));
  return (
    MERITS.namesake * Number(names.some((name) => echoesName(name, pattern))) +
    MERITS.mainHeading * Number(near.some(({ tag }) => tag === 'h1')) +
    MERITS.itemprop * Number(near.some((element) => attribute(element, 'itemprop'))) +
    MERITS.label * Number(hasSetLabel(node, scope)) +
    MERITS.nearness * mean(depths) +
    MERITS.inMargin *
      Number(
        blocks
          .slice(0, 6)
          .some((element) => MARGIN_TAGS.has(element.tag) || nameWords(element).some((word) => MARGIN_WORDS.has(word))),
      ) +
    MERITS.isLabel * Number(place.isWhole && near.slice(0, 1).some(({ tag }) => tag === 'th' || tag === 'dt')) +
    MERITS.part * Number(!place.isWhole) +
    MERITS.surplus * surplus +
    (MERITS.lateness * node.order) / mark.page.nodes.length
  );
}

/** One place for each example. */
export interface Placing {
  examples: Placed[];
  merit: number;
  /** How alike the least alike example is to the seed, from 0 to 1. */
  agreement: number;
}

/** The ways to give each example a place that looks like the others' places, best first. */
export function placings(examples: readonly Example[], pattern: Pattern, neighbours: readonly Mark[]): Placing[] {
  const scopeOf = new Map(examples.flatMap(({ places, scope }) => places.map((place) => [place, scope])));
  const traits = memoised((place: Place) => traitsOf(place, scopeOf.get(place) ?? place));
  const merits = new Map<Place, number>();
  const merit = (example: Example, place: Place): number =>
    merits.get(place) ?? merits.set(place, meritOf(example, place, pattern, neighbours)).get(place) ?? 0;

  const placeLike = (seed: Place): Placing => {
    const likeness = memoised((place: Place) => jaccard(traits(seed), traits(place)));
    const placed = [...groupBy(examples, ({ mark }) => mark.entry).values()].flatMap((list) => {
      let previous: Place | undefined;
      return list.map((example) => {
        // A list's values are in page order, so the next place beats a slightly likelier one further on.
        const follows = (place: Place): boolean =>
          !previous || place.first.order > previous.first.order || (!place.isWhole && place.first === previous.first);
        const fit = (place: Place): number =>
          likeness(place) + (follows(place) ? 0.3 : 0) + (seed.isWhole && place.isWhole ? 0.5 : 0);
        const best = fit(maxBy(example.places, fit) ?? seed);
        const slack = pattern.many && list.length > 2 ? 0.12 : 0;
        previous =
          example.places.find((place) => place === seed && !previous) ??
          example.places.find((place) => fit(place) >= best - slack) ??
          seed;
        return { ...example, place: previous };
      });
    });
    const compared = spread(placed, MOST_EXAMPLES_COMPARED);
    const likenesses = compared.map(({ place }) => likeness(place));
    const total = MERITS.agreement * mean(likenesses) + mean(compared.map((example) => merit(example, example.place)));
    return { examples: placed, merit: total, agreement: minBy(likenesses, (value) => value) ?? 0 };
  };

  const seeds = examples
    .toSorted((a, b) => a.places.length - b.places.length)
    .slice(0, 3)
    .flatMap((example) =>
      example.places.toSorted((a, b) => Number(b.isWhole) - Number(a.isWhole)).slice(0, MOST_SEEDS),
    );
  return seeds.map(placeLike).sort((a, b) => b.merit - a.merit);
}
