import { at } from '../../base/collections.js';
import { BLOCK_TAGS, CODE_TAGS, tagSet } from '../tags.js';
import { attribute, descendants, type ElementNode, HTML_NAMESPACE, type PageNode, type TextNode } from '../tree.js';
import { isBlock, isHidden, isRemoved } from '../visibility.js';
import { codeAttributes, type SafeAttributes, safeAttributes } from './safe-attributes.js';

const KEPT_TAGS = tagSet(`
  a abbr b blockquote br caption cite code dd del dl dt em figcaption figure h1 h2 h3 h4 h5 h6 hr i img ins kbd li mark
  ol p pre q s samp strong sub sup table tbody td tfoot th thead time tr u ul`);
const KEPT_WHEN_EMPTY = tagSet('br hr img td th');
/** The kept tags that each of these makes sense in. Anywhere else it is a plain block. */
const PARENTS: ReadonlyMap<string, ReadonlySet<string>> = new Map([
  ...['caption', 'thead', 'tbody', 'tfoot'].map((tag) => [tag, tagSet('table')] as const),
  ...['td', 'th'].map((tag) => [tag, tagSet('tr')] as const),
  ['tr', tagSet('table thead tbody tfoot')],
]);
/** A table that holds one of these lays out the page; it is not data. */
const LAYOUT_SIGNS = tagSet('table pre blockquote h1 h2 h3');
/** Writers may recurse: deeper elements give up their tags and keep their text. */
const MOST_SAFE_DEPTH = 100;

/** The nodes are a subset of hast, the tree that the Markdown library reads. */
export type SafeNode = SafeElement | { type: 'text'; value: string; tagName?: undefined };
interface SafeElement {
  type: 'element';
  tagName: string;
  properties: SafeAttributes;
  children: SafeNode[];
}

export interface ContentOptions {
  /** Leaves a node out, with all that it holds. */
  skip?(node: PageNode): boolean;
  /** Gives the part of a text that is written. By default, all of it. */
  textIn?(node: TextNode): string;
  /** Keeps hidden content too, but still no script or style. */
  withHidden?: boolean;
}

interface Walk extends ContentOptions {
  /** The kept tags around the current node. */
  open: string[];
}

/** The visible content of the nodes, in allowed tags and attributes only, with white space as a browser shows it. */
export function safeTree(nodes: readonly PageNode[], options: ContentOptions = {}): SafeNode[] {
  const walk: Walk = { ...options, open: [] };
  const content: SafeNode[] = [];
  for (const [index, node] of nodes.entries()) {
    if (node.tag !== 'li') {
      appendNode(content, node, walk);
      continue;
    }
    // Items that were chosen without their list get one.
    const previous = nodes[index - 1];
    const last = previous?.tag === 'li' && previous.parent === node.parent ? content.at(-1) : undefined;
    const list = last?.type === 'element' ? last : element(node.parent?.tag === 'ol' ? 'ol' : 'ul', []);
    appendNode(list.children, node, walk);
    if (list !== last) content.push(list);
  }
  return trimLines(content);
}

function element(tagName: string, children: SafeNode[], properties: SafeAttributes = {}): SafeElement {
  return { type: 'element', tagName, properties, children };
}

function isSafeBlock(node: SafeNode | undefined): boolean {
  return node?.type === 'element' && BLOCK_TAGS.has(node.tagName);
}

function isLeftOut(node: PageNode, { skip, withHidden }: ContentOptions): boolean {
  if (skip?.(node)) return true;
  if (withHidden) return CODE_TAGS.has(node.tag);
  return node.isText || node.tag === 'img' ? isHidden(node) : isRemoved(node);
}

/** The text of a subtree with its line breaks. */
function linesOf(root: ElementNode, walk: Walk): string {
  const pieces: string[] = [];
  const blockEnds = new Set<number>();
  const endLine = (): void => {
    if (pieces.length && !pieces.at(-1)?.endsWith('\n')) pieces.push('\n');
  };
  for (let order = root.order; order <= root.last; order++) {
    const node = at(root.page.nodes, order);
    if (isLeftOut(node, walk)) order = node.last;
    else if (node.isText || node.tag === 'br') pieces.push(node.isText ? (walk.textIn?.(node) ?? node.data) : '\n');
    else if (isBlock(node)) {
      endLine();
      blockEnds.add(node.last);
    }
    if (blockEnds.has(order)) endLine();
  }
  return pieces.join('');
}

function appendText(siblings: SafeNode[], text: string): void {
  const last = siblings.at(-1);
  if (last?.type !== 'text') siblings.push({ type: 'text', value: text });
  else last.value += text;
}

function append(siblings: SafeNode[], node: SafeNode): void {
  if (node.type === 'text') appendText(siblings, node.value);
  else siblings.push(node);
}

function appendNode(siblings: SafeNode[], node: PageNode, walk: Walk): void {
  if (isLeftOut(node, walk)) return;
  if (node.isText) appendText(siblings, walk.textIn?.(node) ?? node.data);
  else if (walk.open.length >= MOST_SAFE_DEPTH) appendText(siblings, linesOf(node, walk));
  else if (node.tag === 'pre') appendCode(siblings, node, walk);
  else appendElement(siblings, node, walk);
}

function appendCode(siblings: SafeNode[], pre: ElementNode, walk: Walk): void {
  const value = linesOf(pre, walk).trimEnd();
  if (value) siblings.push(element('pre', [element('code', [{ type: 'text', value }], codeAttributes(pre))]));
}

function appendElement(siblings: SafeNode[], source: ElementNode, walk: Walk): void {
  const properties = keepsItsTag(source, walk.open) ? safeAttributes(source) : undefined;
  const tag = properties ? source.tag : isBlock(source) ? 'div' : '';
  const children: SafeNode[] = [];
  walk.open.push(tag);
  for (const child of source.children) appendNode(tag ? children : siblings, child, walk);
  walk.open.pop();
  if (!tag) return;
  if (BLOCK_TAGS.has(tag)) appendBlock(siblings, element(tag, trimLines(children), properties));
  else if (isBlock(source))
    appendBlock(siblings, element('div', trimLines(inline(element(tag, children, properties)))));
  else for (const node of inline(element(tag, children, properties))) append(siblings, node);
}

function appendBlock(siblings: SafeNode[], block: SafeElement): void {
  const { tagName, children } = block;
  const isBox = tagName === 'div' && children.length > 0 && children.every(isSafeBlock);
  if (isBox) for (const child of children) siblings.push(child);
  else if (children.length || KEPT_WHEN_EMPTY.has(tagName)) siblings.push(block);
  else appendText(siblings, ' ');
}

/** Moves the white space at an inline element's edges outside it, where Markdown needs it. */
function inline(node: SafeElement): SafeNode[] {
  const [first, last] = [node.children[0], node.children.at(-1)];
  const space = (isThere: boolean): SafeNode[] => (isThere ? [{ type: 'text', value: ' ' }] : []);
  const before = space(first?.tagName === 'br' || (first?.type === 'text' && /^\s/.test(first.value)));
  const after = space(last?.type === 'text' && /\s/.test(last.value.slice(-1)));
  const lineEnd = last?.tagName === 'br' ? [last] : [];
  node.children = trimLines(node.children);
  return [...before, ...(node.children.length || node.tagName === 'img' ? [node] : []), ...after, ...lineEnd];
}

/** Collapses white space, and drops it and line breaks at the edges and beside blocks. */
function trimLines(nodes: SafeNode[]): SafeNode[] {
  const kept = nodes.filter((node, index) => {
    if (node.type !== 'text') return true;
    let value = node.value.replace(/[\u00ad\u200b\ufeff]/g, '').replace(/\s{2,}|[^\S \u00a0]/g, ' ');
    if (index === 0 || isSafeBlock(nodes[index - 1])) value = value.trimStart();
    if (index === nodes.length - 1 || isSafeBlock(nodes[index + 1])) value = value.trimEnd();
    node.value = value;
    return value !== '';
  });
  const isContent = (node: SafeNode): boolean => node.tagName !== 'br';
  return kept.slice(Math.max(kept.findIndex(isContent), 0), kept.findLastIndex(isContent) + 1);
}

function keepsItsTag(source: ElementNode, open: readonly string[]): boolean {
  const { tag } = source;
  if (source.namespace !== HTML_NAMESPACE || !KEPT_TAGS.has(tag)) return false;
  if (tag === 'table') return isDataTable(source);
  if (!BLOCK_TAGS.has(tag)) return !open.includes(tag);
  return PARENTS.get(tag)?.has(open.at(-1) ?? '') ?? true;
}

function isDataTable(table: ElementNode): boolean {
  const inside = descendants(table);
  const occurrences = (...tags: string[]): number => inside.filter(({ tag }) => tags.includes(tag)).length;
  if (attribute(table, 'role') === 'presentation' || inside.some(({ tag }) => LAYOUT_SIGNS.has(tag))) return false;
  return occurrences('th') > 0 || occurrences('td') > occurrences('tr');
}
