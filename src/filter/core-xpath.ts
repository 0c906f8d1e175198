import { at, countBefore, getOrAdd } from '../base/collections.js';
import { perPage } from '../page/derived.js';
import { interned } from '../page/markup-names.js';
import { isInside, partsOf, type Span } from '../page/span.js';
import { type ElementNode, HTML_NAMESPACE, type Page, type PageNode } from '../page/tree.js';

const STEP = String.raw`/(?:[a-z][a-z\d-]*|\*|text\(\)|node\(\))`;

/** The CoreXPath of a filter: child steps from the parent instance, with at most one `//` among them. */
export const CORE_XPATH = new RegExp(`^\\.(?:${STEP})*(?:/(?:${STEP})+)?$`);

/** The step that names this node. A browser's XPath cannot name foreign or prefixed elements, so they get `*`. */
export function stepOf(node: PageNode): string {
  if (node.isText) return 'text()';
  return node.namespace === HTML_NAMESPACE && /^[a-z][a-z\d-]*$/.test(node.tag) ? node.tag : '*';
}

/** The node that a path starts from: the parent instance, or the imagined parent of a run of siblings. */
function isContext(scope: Span, node: PageNode): boolean {
  return (node === scope.first && !scope.isRun) || (!node.isText && !isInside(scope, node));
}

/** The nodes from just below the scope down to `node`. */
export function chainTo(node: PageNode, scope: Span): PageNode[] {
  const chain: PageNode[] = [];
  for (let link: PageNode | undefined = node; link && !isContext(scope, link); link = link.parent) chain.push(link);
  return chain.reverse();
}

function passes(step: string, node: PageNode): boolean {
  if (step === 'node()') return true;
  if (node.isText) return step === 'text()';
  return step === '*' || (step === node.tag && node.namespace === HTML_NAMESPACE);
}

const tagIndex = perPage((_: Page) => new Map<string, ElementNode[]>());

export function elementsByTag(page: Page, name: string): ElementNode[] {
  return getOrAdd(tagIndex(page), name, () => page.elements.filter(({ tag }) => tag === name));
}

/** The nodes of the page that a step might name, in page order. */
export function nodesFor(step: string, page: Page): readonly PageNode[] {
  if (step === 'node()' || step === 'text()') return page.nodes;
  return step === '*' ? page.elements : elementsByTag(page, step);
}

/** A stretch of the page, as the `order` of its first and last node. */
export interface Window {
  from: number;
  to: number;
}

const windowOf = ({ first, last }: Span): Window => ({ from: first.order, to: last.last });

/** With `windows`, which lie inside the scope, nodes outside them are not tried. */
export type Selector = (scope: Span, windows?: readonly Window[]) => PageNode[];

/** Whether a path names every step from the parent instance down. */
export const isFullPath = (path: string): boolean => !path.includes('//');

function descend(root: PageNode, steps: readonly string[]): PageNode[] {
  let level = [root];
  for (const step of steps) {
    const below: PageNode[] = [];
    for (const node of level) {
      if (!node.isText) for (const child of node.children) if (passes(step, child)) below.push(child);
    }
    level = below;
  }
  return level;
}

/** Trying so few nodes is quicker than an index by tag. */
const FEW_NODES = 60;

const compiled = new Map<string, Selector>();

/** But for a full path, it matches from the node upward, since the last step rules out the most. */
export function compileCoreXPath(path: string): Selector {
  return getOrAdd(compiled, path, () => {
    const [start = '.', end] = path.split('//');
    const head = start.split('/').slice(1).map(interned);
    const tail = end?.split('/').map(interned) ?? head;
    if (!tail.length) return (scope) => [scope.first];
    const matches = (node: PageNode, scope: Span): boolean => {
      let link = node;
      for (let i = tail.length - 1; i >= 0; i--) {
        if (!passes(tail[i] as string, link) || isContext(scope, link)) return false;
        link = link.parent as ElementNode;
      }
      if (end === undefined) return isContext(scope, link);
      if (!head.length) return true;
      const above = chainTo(link, scope);
      return head.every((step, i) => i < above.length && passes(step, at(above, i)));
    };
    const lastStep = at(tail, tail.length - 1);
    const namesTag = !/[*(]/.test(lastStep);
    return (scope, windows) => {
      const { page } = scope.first;
      // A row may hold cells of the rows above it.
      if (!windows && end === undefined && !scope.isRun && scope.first.tag !== 'tr') return descend(scope.first, head);
      const selected: PageNode[] = [];
      for (const { from, to } of windows ?? partsOf(scope).map(windowOf)) {
        const nodes = to - from < FEW_NODES ? page.nodes : nodesFor(lastStep, page);
        let index =
          nodes === page.nodes
            ? Math.max(from, 0)
            : countBefore(nodes.length, (i) => (nodes[i] as PageNode).order < from);
        for (let node = nodes[index]; node && node.order <= to; node = nodes[++index])
          if ((!namesTag || node.tag === lastStep) && matches(node, scope)) selected.push(node);
      }
      return selected;
    };
  });
}
