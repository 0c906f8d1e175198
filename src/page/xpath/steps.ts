import { perPage } from '../derived.js';
import { HTML_NAMESPACE } from '../tree.js';
import {
  AXES,
  type Axis,
  inDocumentOrder,
  isAttributeNode,
  isElementNode,
  pageNodeOf,
  type XPathNode,
} from './nodes.js';
import { asBoolean, type Expression } from './values.js';

export type NodeTest = (node: XPathNode) => boolean;

export interface Predicate {
  expression: Expression;
  /** Whether it depends on a node's place among the others, and on their number. */
  usesPosition: boolean;
  usesSize: boolean;
  /** The 3 of `[3]`: no later node can pass. */
  lastPosition?: number;
}

export interface Step {
  axis: Axis;
  test: NodeTest;
  predicates: readonly Predicate[];
}

export const anyNode: NodeTest = () => true;

/** The page tree keeps no comments, and HTML has no processing instructions. */
export const TYPE_TESTS: ReadonlyMap<string, NodeTest> = new Map<string, NodeTest>([
  ['node', anyNode],
  ['text', (node) => !isAttributeNode(node) && node.isText],
  ['comment', () => false],
  ['processing-instruction', () => false],
]);

/** As in a browser, a name matches HTML elements only, and case does not matter on them. */
export function nameTest(name: string, axis: Axis): NodeTest {
  const lower = name.toLowerCase();
  if (name === '*') return axis === 'attribute' ? anyNode : isElementNode;
  if (axis !== 'attribute')
    return (node) => isElementNode(node) && node.tag === lower && node.namespace === HTML_NAMESPACE;
  return (node) => isAttributeNode(node) && node.name === (node.element.namespace === HTML_NAMESPACE ? lower : name);
}

function* passing(nodes: Iterable<XPathNode>, predicate: Predicate): Iterable<XPathNode> {
  const all = predicate.usesSize ? [...nodes] : undefined;
  let position = 0;
  for (const node of all ?? nodes) {
    const value = predicate.expression.evaluate({ node, position: ++position, size: all?.length ?? 0 });
    if (typeof value === 'number' ? value === position : asBoolean(value)) yield node;
    if (position === predicate.lastPosition) return;
  }
}

export function applyPredicates(nodes: Iterable<XPathNode>, predicates: readonly Predicate[]): XPathNode[] {
  return [...predicates.reduce(passing, nodes)];
}

function* along(start: XPathNode, { axis, test }: Step): Iterable<XPathNode> {
  for (const node of AXES[axis](start)) if (test(node)) yield node;
}

/** The union of an axis over many starts, in linear time: past a node that was met, all the rest were met too. */
function* alongAll(starts: readonly XPathNode[], { axis, test }: Step): Iterable<XPathNode> {
  const met = new Set<XPathNode>();
  // All that precedes an earlier start precedes the last one.
  for (const start of axis === 'preceding' ? starts.slice(-1) : starts) {
    for (const node of AXES[axis](start)) {
      if (met.has(node)) break;
      if (starts.length > 1) met.add(node);
      if (test(node)) yield node;
    }
  }
}

const isPositional = ({ predicates }: Step): boolean => predicates.some(({ usesPosition }) => usesPosition);

function takeStep(starts: readonly XPathNode[], step: Step): XPathNode[] {
  if (!isPositional(step)) return inDocumentOrder(applyPredicates(alongAll(starts, step), step.predicates));
  return inDocumentOrder(starts.flatMap((start) => applyPredicates(along(start, step), step.predicates)));
}

/**
 * A step's result depends only on where it starts. The last one is kept, because `//h1` or `ancestor::table//th` asks the
 * same for each record of a list.
 */
export function compileStep(step: Step): (starts: XPathNode[]) => XPathNode[] {
  const lastOn = perPage((): { starts: XPathNode[]; result: XPathNode[] } => ({ starts: [], result: [] }));
  return (starts) => {
    const [first] = starts;
    if (!first) return [];
    const last = lastOn(pageNodeOf(first).page);
    const isKnown =
      starts === last.starts || (starts.length === 1 && last.starts.length === 1 && last.starts[0] === first);
    if (!isKnown) [last.starts, last.result] = [starts, takeStep(starts, step)];
    return last.result;
  };
}

/** The steps that `//step` stands for. Where places do not count, one walk over the descendants does. */
export function atAnyDepth(step: Step): Step[] {
  if (step.axis === 'child' && !isPositional(step)) return [{ ...step, axis: 'descendant' }];
  return [{ axis: 'descendant-or-self', test: anyNode, predicates: [] }, step];
}
