import { at } from '../../base/collections.js';
import { perNode } from '../derived.js';
import { ownAttributes } from '../markup.js';
import { contains, type ElementNode, HTML_NAMESPACE, type PageNode, rawText } from '../tree.js';

interface AttributeNode {
  element: ElementNode;
  name: string;
  value: string;
}

export type XPathNode = PageNode | AttributeNode;

export function isAttributeNode(node: XPathNode): node is AttributeNode {
  return 'element' in node;
}

/** The node itself, or an attribute's element. */
export function pageNodeOf(node: XPathNode): PageNode {
  return isAttributeNode(node) ? node.element : node;
}

/** Neither an attribute, a text nor the document. */
export function isElementNode(node: XPathNode): node is ElementNode {
  return !isAttributeNode(node) && !node.isText && node.parent !== undefined;
}

export function stringValue(node: XPathNode): string {
  return isAttributeNode(node) ? node.value : rawText(node);
}

/** Made once, so that a set of nodes holds each attribute once. */
const attributesOf = perNode((element: ElementNode): AttributeNode[] =>
  ownAttributes(element)
    .map(({ prefix, name, value }) => ({ element, name: prefix ? `${prefix}:${name}` : name, value }))
    .filter(({ name }) => element.namespace === HTML_NAMESPACE || !/^xmlns(:xlink)?$/.test(name)),
);

const placeInElement = (node: XPathNode): number =>
  isAttributeNode(node) ? attributesOf(node.element).indexOf(node) : -1;

export function inDocumentOrder(nodes: Iterable<XPathNode>): XPathNode[] {
  return [...new Set(nodes)].sort(
    (a, b) => pageNodeOf(a).order - pageNodeOf(b).order || placeInElement(a) - placeInElement(b),
  );
}

function* run(nodes: readonly PageNode[], from: number, to: number): Iterable<XPathNode> {
  for (let i = from; i <= to; i++) yield at(nodes, i);
}

function parentOf(node: XPathNode): ElementNode | undefined {
  return isAttributeNode(node) ? node.element : node.parent;
}

function* upFrom(start: XPathNode | undefined): Iterable<XPathNode> {
  for (let node = start; node; node = parentOf(node)) yield node;
}

function* siblings(node: XPathNode, direction: 1 | -1): Iterable<XPathNode> {
  if (isAttributeNode(node) || !node.parent) return;
  const { children } = node.parent;
  for (let i = node.index + direction; i >= 0 && i < children.length; i += direction) yield at(children, i);
}

function following(node: XPathNode): Iterable<XPathNode> {
  const { nodes } = pageNodeOf(node).page;
  return run(nodes, (isAttributeNode(node) ? node.element.order : node.last) + 1, nodes.length - 1);
}

function* preceding(node: XPathNode): Iterable<XPathNode> {
  const start = pageNodeOf(node);
  for (let order = start.order - 1; order > 0; order--) {
    const earlier = at(start.page.nodes, order);
    if (!contains(earlier, start)) yield earlier;
  }
}

/** Each axis gives its nodes nearest first, and lazily, so that `following::td[1]` stops at the first. */
export const AXES = {
  ancestor: (node) => upFrom(parentOf(node)),
  'ancestor-or-self': upFrom,
  attribute: (node) => (isElementNode(node) ? attributesOf(node) : []),
  child: (node) => (isAttributeNode(node) || node.isText ? [] : node.children),
  descendant: (node) => (isAttributeNode(node) ? [] : run(node.page.nodes, node.order + 1, node.last)),
  'descendant-or-self': (node) => (isAttributeNode(node) ? [node] : run(node.page.nodes, node.order, node.last)),
  following,
  'following-sibling': (node) => siblings(node, 1),
  namespace: () => [],
  parent: (node) => [parentOf(node) ?? []].flat(),
  preceding,
  'preceding-sibling': (node) => siblings(node, -1),
  self: (node) => [node],
} satisfies Record<string, (node: XPathNode) => Iterable<XPathNode>>;

export type Axis = keyof typeof AXES;
