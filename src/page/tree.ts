import { at } from '../base/collections.js';

export interface Attribute {
  name: string;
  value: string;
  prefix?: string;
}

export interface Page {
  /** The document: its tag is `#document`, and `<html>` is its child. */
  readonly root: ElementNode;
  /** Every node in page order, so `nodes[node.order]` is `node`. */
  readonly nodes: readonly PageNode[];
  /** Every element in page order, without the root. */
  readonly elements: readonly ElementNode[];
  /** The markup that was parsed, which `start` and `end` point into. */
  readonly html: string;
  readonly url: string | undefined;
  /** Whether a browser froze the page, recording what it computed. */
  readonly rendered: boolean;
  /** Whether the tree stands for JSON: an answer or a file, or what another page holds in its scripts. */
  readonly isJson: boolean;
  /** The host of each element that came out of a declarative shadow root. */
  readonly shadowHosts: ReadonlyMap<ElementNode, ElementNode>;
  /** What derived.ts remembers, by the function that worked it out. */
  readonly derived: Map<unknown, unknown>;
}

export const HTML_NAMESPACE = 'http://www.w3.org/1999/xhtml';

export class ElementNode {
  readonly isText = false;
  parent: ElementNode | undefined = undefined;
  children: PageNode[] = [];
  page: Page = undefined as never;
  /** The place among the parent's children. */
  index = 0;
  /** The place in `page.nodes`. The subtree is the run from `order` to `last`. */
  order = 0;
  last = 0;
  /** Offsets in `page.html`. An element that the parser implied starts where it was needed. */
  start = 0;
  end = 0;
  /** What visibility.ts has worked out; 0 until it is asked. */
  layout = 0;

  constructor(
    readonly tag: string,
    readonly attrs: Attribute[],
    readonly namespace: string = HTML_NAMESPACE,
  ) {}
}

export class TextNode {
  readonly isText = true;
  readonly tag = '#text';
  parent: ElementNode = undefined as never;
  index = 0;
  order = 0;
  /** What text-kinds.ts has worked out; 0 until it is asked. */
  kind = 0;

  constructor(public data: string) {}

  get last(): number {
    return this.order;
  }

  get page(): Page {
    return this.parent.page;
  }
}

export type PageNode = ElementNode | TextNode;

export function attribute({ attrs }: ElementNode, name: string): string | undefined {
  // Nothing is called more often, and an iterator costs more than the search.
  for (let i = 0; i < attrs.length; i++) {
    const attr = attrs[i] as Attribute;
    if (attr.name === name) return attr.value;
  }
  return undefined;
}

export function classesOf(element: ElementNode): string[] {
  return attribute(element, 'class')?.match(/\S+/g) ?? [];
}

export function isElement(node: PageNode): node is ElementNode {
  return !node.isText;
}

/** The node itself, or a text's parent. */
export function elementOf(node: PageNode): ElementNode {
  return node.isText ? node.parent : node;
}

export function childElements(element: ElementNode): ElementNode[] {
  return element.children.filter(isElement);
}

/** The nodes below `node`, in page order. */
export function descendants(node: PageNode): PageNode[] {
  return node.page.nodes.slice(node.order + 1, node.last + 1);
}

/** Nearest first, without the document. */
export function ancestors(node: PageNode): ElementNode[] {
  const found: ElementNode[] = [];
  for (let above = node.parent; above?.parent; above = above.parent) found.push(above);
  return found;
}

/** The element itself or its nearest ancestor that passes the test. */
export function closest(node: PageNode, test: (element: ElementNode) => boolean): ElementNode | undefined {
  let element: ElementNode | undefined = elementOf(node);
  while (element && !test(element)) element = element.parent;
  return element;
}

/** A node contains itself. Both must be of one page. */
export function contains(outer: PageNode, inner: PageNode): boolean {
  return outer.order <= inner.order && inner.order <= outer.last;
}

export function commonAncestor(a: PageNode, b: PageNode): ElementNode {
  return closest(a, (element) => contains(element, b)) ?? a.page.root;
}

export function siblingElement(node: PageNode, direction: 1 | -1): ElementNode | undefined {
  const siblings = node.parent?.children ?? [];
  for (let i = node.index + direction; i >= 0 && i < siblings.length; i += direction) {
    const sibling = at(siblings, i);
    if (!sibling.isText) return sibling;
  }
  return undefined;
}

export function inPageOrder(a: PageNode, b: PageNode): number {
  return a.order - b.order;
}

/** All the characters inside a node, as the DOM's `textContent` gives them. */
export function rawText(node: PageNode): string {
  if (node.isText) return node.data;
  return descendants(node)
    .map((inner) => (inner.isText ? inner.data : ''))
    .join('');
}
