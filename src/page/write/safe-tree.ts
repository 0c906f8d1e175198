import { BLOCK_TAGS, CODE_TAGS, tagSet } from '../tags.js';
import { type ElementNode, HTML_NAMESPACE, type PageNode, type TextNode } from '../tree.js';
import { isBlock, isHidden, isRemoved } from '../visibility.js';
import { linesOf } from './code.js';
import { isDataTable } from './data-table.js';
import { type Formula, formulaOf } from './formula.js';
import { inCode } from './marks.js';
import { type Notation, notationOf, paddingOf } from './notation.js';
import { codeAttributes, safeAttributes } from './safe-attributes.js';
import { element, isSafeBlock, type SafeElement, type SafeNode, text } from './safe-node.js';

const KEPT_TAGS = tagSet(`
  a abbr b blockquote br caption cite code dd del dl dt em figcaption figure h1 h2 h3 h4 h5 h6 hr i img ins kbd li mark
  ol p pre q rt ruby s samp strong sub sup table tbody td tfoot th thead time tr u ul`);
const KEPT_WHEN_EMPTY = tagSet('br hr img td th');
/** The kept tags that each of these makes sense in. Anywhere else it is a plain block. */
const PARENTS: ReadonlyMap<string, ReadonlySet<string>> = new Map([
  ...['caption', 'thead', 'tbody', 'tfoot'].map((tag) => [tag, tagSet('table')] as const),
  ...['td', 'th'].map((tag) => [tag, tagSet('tr')] as const),
  ['tr', tagSet('table thead tbody tfoot')],
]);
/** The tag that says what a class or a style said on the page. */
const TAGS_BY_NOTATION: Partial<Record<Notation, string>> = {
  raised: 'sup',
  note: 'sup',
  lowered: 'sub',
  struck: 'del',
  reading: 'rt',
};
/** Writers may recurse: deeper elements give up their tags and keep their text. */
const MOST_SAFE_DEPTH = 100;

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
  /** A node that is asked for by itself is written, even if it is a copy or a control. */
  chosen: PageNode | undefined;
}

/** The visible content of the nodes, in allowed tags and attributes only, with white space as a browser shows it. */
export function safeTree(nodes: readonly PageNode[], options: ContentOptions = {}): SafeNode[] {
  const walk: Walk = { ...options, open: [], chosen: nodes.length === 1 ? nodes[0] : undefined };
  const content: SafeNode[] = [];
  const made: SafeElement[] = [];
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
    if (list === last) continue;
    content.push(list);
    made.push(list);
  }
  for (const list of made) renumber(list);
  return trimLines(content);
}

function isLeftOut(node: PageNode, { skip, withHidden }: ContentOptions): boolean {
  if (skip?.(node)) return true;
  // A script that holds a formula is shown where it stands.
  if (node.tag === 'script' && !node.isText && node.parent && formulaOf(node))
    return !withHidden && isHidden(node.parent);
  if (withHidden) return CODE_TAGS.has(node.tag);
  return node.isText || node.tag === 'img' ? isHidden(node) : isRemoved(node);
}

function linesIn(root: ElementNode, walk: Walk): string {
  const textFor = (node: PageNode): string | undefined => {
    if (isLeftOut(node, walk)) return '';
    return node.isText ? (walk.textIn?.(node) ?? node.data) : inCode(node);
  };
  return linesOf(root, { textFor, isBlock });
}

function appendText(siblings: SafeNode[], value: string): void {
  const last = siblings.at(-1);
  if (last?.type === 'text') last.value += value;
  else if (value) siblings.push(text(value));
}

function append(siblings: SafeNode[], node: SafeNode): void {
  if (node.type === 'text') appendText(siblings, node.value);
  else siblings.push(node);
}

function appendNode(siblings: SafeNode[], node: PageNode, walk: Walk): void {
  if (isLeftOut(node, walk)) return;
  if (node.isText) appendText(siblings, walk.textIn?.(node) ?? node.data);
  else if (walk.open.length >= MOST_SAFE_DEPTH) appendText(siblings, ` ${linesIn(node, walk)} `);
  else appendNotated(siblings, node, walk);
}

function appendNotated(siblings: SafeNode[], source: ElementNode, walk: Walk): void {
  const notation = notationOf(source);
  const formula = notation === 'formula' && formulaOf(source);
  if (formula) {
    siblings.push(formulaElement(formula));
  } else if (notation === 'code') {
    const code = linesIn(source, walk);
    if (code) siblings.push(element('pre', [element('code', [text(code)], codeAttributes(source))]));
  } else if (notation !== 'omitted' || source === walk.chosen) {
    const [before, after] = paddingOf(source, notation);
    appendText(siblings, before);
    appendElement(siblings, source, notation, walk);
    appendText(siblings, after);
  }
}

/** As code in the language `math`, which is how Markdown's tools hold TeX. */
function formulaElement({ tex, isDisplayed }: Formula): SafeElement {
  const code = element('code', [text(tex)], { className: ['language-math'] });
  return isDisplayed ? element('pre', [code]) : { ...code, notation: 'formula' };
}

function appendElement(siblings: SafeNode[], source: ElementNode, notation: Notation | undefined, walk: Walk): void {
  const properties = keepsItsTag(source, walk.open) ? safeAttributes(source) : undefined;
  const ownTag = properties ? source.tag : isBlock(source) ? 'div' : '';
  const markTag = notation && TAGS_BY_NOTATION[notation];
  const isStruckAlready =
    markTag === 'del' && (ownTag === 's' || walk.open.some((tag) => tag === 'del' || tag === 's'));
  const tag = ownTag || (!isStruckAlready && markTag) || '';
  let children: SafeNode[] = [];
  walk.open.push(tag);
  for (const child of source.children) appendNode(tag ? children : siblings, child, walk);
  walk.open.pop();
  if (!tag) return;
  if (markTag && markTag !== tag && !isStruckAlready && !children.some(isSafeBlock) && notation !== 'note')
    children = inline({ ...element(markTag, children), notation });
  const own = { ...element(tag, children, properties), ...((markTag === tag || notation === 'note') && { notation }) };
  if (BLOCK_TAGS.has(tag)) appendBlock(siblings, { ...own, children: trimLines(children) });
  else if (isBlock(source)) appendBlock(siblings, element('div', trimLines(inline(own))));
  else for (const node of inline(own)) append(siblings, node);
}

/** Every item comes with its number. The list takes the first, and an item keeps its own only where it jumps. */
function renumber(list: SafeElement): void {
  let expected: number | undefined;
  for (const item of list.children) {
    if (item.tagName !== 'li' || item.properties.value === undefined) continue;
    const number = Number(item.properties.value);
    if (expected === undefined && number !== 1) list.properties.start = number;
    if (number === (expected ?? number)) item.properties.value = undefined;
    expected = number + 1;
  }
}

function appendBlock(siblings: SafeNode[], block: SafeElement): void {
  const { tagName, children } = block;
  const previous = siblings.at(-1)?.type === 'text' ? siblings.at(-2) : siblings.at(-1);
  if (tagName === 'ol') renumber(block);
  // Editors put a nested list after its item, and not inside it.
  const isNestedList = (tagName === 'ol' || tagName === 'ul') && previous?.tagName === 'li';
  const home = isNestedList ? previous.children : siblings;
  const isBox = tagName === 'div' && children.length > 0 && children.every(isSafeBlock);
  if (isBox) for (const child of children) siblings.push(child);
  else if (children.length || KEPT_WHEN_EMPTY.has(tagName)) home.push(block);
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
  if (!BLOCK_TAGS.has(tag)) return tag === 'sup' || tag === 'sub' || !open.includes(tag);
  return PARENTS.get(tag)?.has(open.at(-1) ?? '') ?? true;
}
