import { at, getOrAdd, groupBy, jaccard, maxBy, mean, memoised, minBy, spread } from '../../base/collections.js';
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
import { keyTraits, meritInJson } from './json-places.js';
import type { Example, Mark, Place, Placed } from './marks.js';

const MOST_SEEDS = 24;
const MOST_EXAMPLES_COMPARED = 20;
const MOST_EXAMPLES_SEEDING = 3;
const MOST_NEIGHBOURS_COMPARED = 12;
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
  /** For a link whose text is a number, such as that of the page it leads to. */
  numberedLink: -1,
  part: -1,
  /** For each doubling of the text around a part. */
  surplus: -0.3,
  /** For standing at the very end of the page. */
  lateness: -0.3,
};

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
  const anchors = neighbours
    .filter(({ page, places }) => page === node.page && places.length === 1)
    .slice(0, MOST_NEIGHBOURS_COMPARED);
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
  return (
    MERITS.namesake * Number(names.some((name) => echoesName(name, pattern))) +
    MERITS.mainHeading * Number(near.some(({ tag }) => tag === 'h1')) +
    MERITS.itemprop * Number(near.some((element) => attribute(element, 'itemprop'))) +
    MERITS.label * Number(hasSetLabel(node, scope)) +
    MERITS.nearness * nearness(node, neighbours) +
    MERITS.inMargin * Number(isInMargin(blocks.slice(0, BLOCKS_COMPARED))) +
    MERITS.isLabel * Number(place.isWhole && (near[0]?.tag === 'th' || near[0]?.tag === 'dt')) +
    MERITS.numberedLink * Number(pattern.attribute !== undefined && /^\d+$/.test(textOf(node))) +
    MERITS.part * Number(!place.isWhole) +
    MERITS.surplus * surplus +
    (node.page.isJson ? meritInJson(node, scope, pattern) : 0) +
    (MERITS.lateness * node.order) / mark.page.nodes.length
  );
}

/** One place for each example. */
interface Placing {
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
    const compared = spread(placed, MOST_EXAMPLES_COMPARED);
    const likenesses = compared.map(({ place }) => likeness(place));
    const total = MERITS.agreement * mean(likenesses) + mean(compared.map((example) => merit(example, example.place)));
    return { examples: placed, merit: total, agreement: minBy(likenesses, (value) => value) ?? 0 };
  };

  const seeds = examples
    .toSorted((a, b) => a.places.length - b.places.length)
    .slice(0, MOST_EXAMPLES_SEEDING)
    .flatMap((example) =>
      example.places.toSorted((a, b) => Number(b.isWhole) - Number(a.isWhole)).slice(0, MOST_SEEDS),
    );
  return seeds.map(placeLike).sort((a, b) => b.merit - a.merit);
}
