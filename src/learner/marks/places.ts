import { at, getOrAdd, groupBy, jaccard, maxBy, mean, memoised } from '../../base/collections.js';
import { bareNumberIn, isStruck, readSpan } from '../../filter/candidates.js';
import { blocksOf } from '../../filter/features/blocks.js';
import { compileFeature } from '../../filter/features/features.js';
import { positionOf } from '../../filter/features/positions.js';
import { sameTextChain } from '../../filter/search/text-index.js';
import { isNumeric, shapeOf } from '../../filter/shape.js';
import { isInMargin } from '../../page/meaning/margins.js';
import { nameWords } from '../../page/meaning/names.js';
import { type Span, spanOf } from '../../page/span.js';
import { textOf } from '../../page/text.js';
import { ancestors, attribute, commonAncestor, type PageNode } from '../../page/tree.js';
import { columnNumber, kindClasses } from '../../structure/kinds.js';
import { textKey } from '../../text/spaces.js';
import type { Pattern } from '../../wrapper/patterns.js';
import { echoesName, hasSetLabel } from '../rules/costs.js';
import { someExamples } from '../samples.js';
import { keyTraits, meritInJson } from './json-places.js';
import type { Example, Mark, Place, Placed } from './marks.js';
import { weigh } from './merit.js';

const MOST_SEEDS = 24;
const MOST_EXAMPLES_SEEDING = 3;
const BLOCKS_COMPARED = 6;

/** The merit of places that are alike in all the examples. */
const AGREEMENT = 5;

/** What is added to a place's likeness to the seed, when an example's place is chosen. */
const FIT = { inListOrder: 0.3, bothWhole: 0.5 };
/** A list's values are in page order, so the next place beats one further on that fits better by no more than this. */
const LIST_SLACK = 0.12;

/** The elements that hold a reduced price and the old one, struck through. They hold the price when the sale is over. */
function aroundOldPrice(node: PageNode, value: string): PageNode[] {
  const holder = sameTextChain(node).at(-1)?.parent;
  const isPrice = holder && isNumeric(shapeOf([value])) && !isStruck(node);
  return isPrice && textKey(bareNumberIn(spanOf(holder))) === textKey(value) ? sameTextChain(holder) : [];
}

/** The nodes that can stand for a place, innermost first. */
export function levelsOf({ mark, place }: Placed, pattern: Pattern): PageNode[] {
  if (pattern.attribute || place.isRun || place.until || place.first.tag === 'select') return [place.first];
  const levels = mark.isExact ? [place.first] : sameTextChain(place.first);
  return pattern.many || !place.isWhole ? levels : [...levels, ...aroundOldPrice(place.first, mark.value)];
}

function outermost(place: Place, scope: Span): PageNode {
  const chain = place.isRun ? [] : sameTextChain(place.first).filter(({ order }) => order >= scope.first.order);
  return chain.at(-1) ?? place.first;
}

function traitsOf(place: Place, scope: Span): Set<string> {
  const node = outermost(place, scope);
  if (node.page.isJson) return new Set([...keyTraits(node), `${place.isWhole}`]);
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

/** How deep the node's common ancestors with the other patterns' examples lie, as a share of its own depth. */
function nearness(node: PageNode, neighbours: readonly Mark[]): number {
  const anchors = someExamples(neighbours.filter(({ page, places }) => page === node.page && places.length === 1));
  const depthWith = ({ places }: Mark): number => ancestors(commonAncestor(node, at(places, 0).first)).length;
  return mean(anchors.map((anchor) => depthWith(anchor) / (ancestors(node).length + 1)));
}

function meritOf({ mark, scope }: Example, place: Place, pattern: Pattern, neighbours: readonly Mark[]): number {
  const node = place.first;
  const blocks = blocksOf(node, scope).flat();
  const near = blocks.slice(0, sameTextChain(node).length + 2);
  const context = ['label', 'column', 'heading'].flatMap((feature) => compileFeature(feature)(node, scope).slice(0, 1));
  const names = [...near.flatMap(nameWords), ...context, ...(pattern.attribute ? [textOf(node)] : [])];
  const surplus = place.isWhole ? 0 : Math.log2(1 + readSpan(place, pattern).length / (mark.value.length + 10));
  const pro = weigh({
    strong: [names.some((name) => echoesName(name, pattern))],
    fair: [near.some(({ tag }) => tag === 'h1'), nearness(node, neighbours)],
    slight: [near.some((element) => attribute(element, 'itemprop')), hasSetLabel(node, scope)],
  });
  // A label stays when the value changes, and a link's number is that of one page.
  const isLabel = place.isWhole && (near[0]?.tag === 'th' || near[0]?.tag === 'dt');
  const isNumberedLink = pattern.attribute !== undefined && /^\d+$/.test(textOf(node));
  const contra = weigh({
    strong: [isLabel],
    fair: [isLabel || !place.isWhole, isNumberedLink, isInMargin(blocks.slice(0, BLOCKS_COMPARED))],
    slight: [surplus, node.order / mark.page.nodes.length],
  });
  return pro - contra + (node.page.isJson ? meritInJson(node, scope, pattern) : 0);
}

/** One place for each example. */
interface Placing {
  examples: Placed[];
  merit: number;
}

/** The ways to give each example a place that looks like the others' places, best first. */
export function placings(examples: readonly Example[], pattern: Pattern, neighbours: readonly Mark[]): Placing[] {
  const scopeOf = new Map(examples.flatMap(({ places, scope }) => places.map((place) => [place, scope])));
  const traits = memoised((place: Place) => traitsOf(place, scopeOf.get(place) ?? place));
  const merits = new Map<Place, number>();
  const merit = (example: Example, place: Place): number =>
    getOrAdd(merits, place, () => meritOf(example, place, pattern, neighbours));

  const placeLike = (seed: Place): Placing => {
    const likeness = memoised((place: Place) => jaccard(traits(seed), traits(place)));
    const placed = [...groupBy(examples, ({ mark }) => mark.entry).values()].flatMap((list) => {
      let previous: Place | undefined;
      return list.map((example) => {
        const follows = (place: Place): boolean =>
          !previous || place.first.order > previous.first.order || (!place.isWhole && place.first === previous.first);
        const fit = (place: Place): number =>
          likeness(place) +
          (follows(place) ? FIT.inListOrder : 0) +
          (seed.isWhole && place.isWhole ? FIT.bothWhole : 0);
        const best = fit(maxBy(example.places, fit) ?? seed);
        const slack = pattern.many && list.length > 2 ? LIST_SLACK : 0;
        previous =
          example.places.find((place) => place === seed && !previous) ??
          example.places.find((place) => fit(place) >= best - slack) ??
          seed;
        return { ...example, place: previous };
      });
    });
    const meritOfOne = (example: Placed): number => AGREEMENT * likeness(example.place) + merit(example, example.place);
    return { examples: placed, merit: mean(someExamples(placed).map(meritOfOne)) };
  };

  const seeds = examples
    .toSorted((a, b) => a.places.length - b.places.length)
    .slice(0, MOST_EXAMPLES_SEEDING)
    .flatMap((example) =>
      example.places.toSorted((a, b) => Number(b.isWhole) - Number(a.isWhole)).slice(0, MOST_SEEDS),
    );
  return seeds.map(placeLike).sort((a, b) => b.merit - a.merit);
}
