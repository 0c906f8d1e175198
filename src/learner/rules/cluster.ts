import { at, getOrAdd, groupBy, minBy } from '../../base/collections.js';
import { blocksOf } from '../../filter/features/blocks.js';
import type { Span } from '../../page/span.js';
import { childElements, type ElementNode, type PageNode } from '../../page/tree.js';
import { isBlock } from '../../page/visibility.js';
import { editDistance, type LabelledTree } from './edit-distance.js';

/** An example further than this from every pivot, for its size, becomes a pivot itself. */
const PIVOT_DISTANCE = 0.34;
/** These three bound the cost of the distance, whatever the size of the subtree. */
const BLOCKS_ABOVE = 4;
const LEVELS_BELOW = 2;
const CHILDREN_PER_NODE = 4;

function shapeBelow(element: ElementNode, levels: number): LabelledTree[] {
  if (!levels) return [];
  // Inline markup and the length of a list differ between instances of one kind.
  const kinds = groupBy(childElements(element).filter(isBlock), ({ tag }) => tag);
  return [...kinds]
    .slice(0, CHILDREN_PER_NODE)
    .map(([label, children]) => ({ label, children: shapeBelow(at(children, 0), levels - 1) }));
}

/** An instance's tree: the blocks that lead to it, and the top of what it holds. */
export function shapeOfInstance(node: PageNode, scope: Span): LabelledTree {
  const [, ...above] = blocksOf(node, scope, BLOCKS_ABOVE + 1);
  const own = { label: node.tag, children: node.isText ? [] : shapeBelow(node, LEVELS_BELOW) };
  // The instance's own tag stands twice, as it says more than any other block.
  const labels = [`${node.tag}!`, ...above.map((block) => at(block, block.length - 1).tag)];
  return labels.reduce<LabelledTree>((below, label) => ({ label, children: [below] }), own);
}

const sizeOf = (tree: LabelledTree): number => tree.children.reduce((size, child) => size + sizeOf(child), 1);

/** The paper's nearest-neighbour grouping: a far example becomes a pivot, and every example joins its nearest pivot. */
export function clusterByShape<T>(examples: readonly T[], shapeOf: (example: T) => LabelledTree): T[][] {
  const known = new Map<string, LabelledTree>();
  const shapes = examples.map(shapeOf).map((shape) => getOrAdd(known, JSON.stringify(shape), () => shape));
  const distance = (a: LabelledTree, b: LabelledTree): number => editDistance(a, b) / Math.max(sizeOf(a), sizeOf(b));
  const pivots: LabelledTree[] = [];
  const nearestPivot = new Map<LabelledTree, LabelledTree | undefined>();
  for (const shape of known.values()) {
    const isPivot = pivots.every((pivot) => distance(shape, pivot) > PIVOT_DISTANCE);
    if (isPivot) pivots.push(shape);
    for (const member of isPivot ? [...nearestPivot.keys(), shape] : [shape]) {
      nearestPivot.set(
        member,
        minBy(pivots, (pivot) => distance(member, pivot)),
      );
    }
  }
  const clusters = groupBy(examples.keys(), (index) => nearestPivot.get(at(shapes, index)));
  return [...clusters.values()].map((indexes) => indexes.map((index) => at(examples, index)));
}
