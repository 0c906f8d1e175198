import { escapeAttribute, escapeText } from 'entities/escape';
import { oneLine, shorten } from '../base/wording.js';
import { FROZEN_PREFIX } from './frozen.js';
import { keyPathOf } from './json/nodes.js';
import { placeAmongElements, placeAmongSameTag } from './places.js';
import { RAW_TEXT_TAGS, VOID_TAGS } from './tags.js';
import { type Attribute, ancestors, type ElementNode, elementOf, HTML_NAMESPACE, type PageNode } from './tree.js';

interface MarkupOptions {
  /** Leaves a node out, with all that it holds. */
  skip?(node: PageNode): boolean;
  /** The attributes to write. By default the element's own, without those that freezing added. */
  attributesOf?(element: ElementNode): readonly Attribute[];
}

export function ownAttributes(element: ElementNode): Attribute[] {
  return element.attrs.filter(({ name }) => !name.startsWith(FROZEN_PREFIX));
}

export function startTag(tag: string, attrs: readonly Attribute[]): string {
  const written = attrs.map(
    ({ prefix, name, value }) => ` ${prefix ? `${prefix}:` : ''}${name}="${escapeAttribute(value)}"`,
  );
  return `<${tag}${written.join('')}>`;
}

/** The parser drops one line break after these tags, so one that the text starts with needs another before it. */
function startsWithBlankLine({ tag, children: [first] }: ElementNode): boolean {
  return first?.isText === true && first.data.startsWith('\n') && ['pre', 'textarea', 'listing'].includes(tag);
}

/** Writes nodes as HTML, from the tree. `page.html.slice(element.start, element.end)` is the markup as it came. */
export function toHtml(nodes: readonly PageNode[], { skip, attributesOf = ownAttributes }: MarkupOptions = {}): string {
  const pending: (PageNode | string)[] = nodes.toReversed();
  let html = '';
  for (let next = pending.pop(); next !== undefined; next = pending.pop()) {
    if (typeof next !== 'string' && skip?.(next)) continue;
    if (typeof next === 'string') {
      html += next;
    } else if (next.isText) {
      const isRaw = RAW_TEXT_TAGS.has(next.parent.tag) && next.parent.namespace === HTML_NAMESPACE;
      html += isRaw ? next.data : escapeText(next.data);
    } else {
      if (next.parent) html += startTag(next.tag, attributesOf(next));
      if (startsWithBlankLine(next)) html += '\n';
      if (next.parent && !(VOID_TAGS.has(next.tag) && next.namespace === HTML_NAMESPACE))
        pending.push(`</${next.tag}>`);
      for (const child of next.children.toReversed()) pending.push(child);
    }
  }
  return html;
}

/** A node for a message: `<span class="price">`, or in JSON `products[].price`. */
export function describeNode(node: PageNode): string {
  if (node.page.isJson) return oneLine(keyPathOf(node)).replace(/^.+(.{100})$/, '…$1') || 'the JSON';
  const element = elementOf(node);
  const names = element.attrs.filter(({ name }) => ['id', 'class', 'itemprop'].includes(name));
  return startTag(
    element.tag,
    names.map(({ name, value }) => ({ name, value: shorten(oneLine(value), 40) })),
  );
}

export function lineOf(node: PageNode): number {
  return node.page.html.slice(0, elementOf(node).start).split('\n').length;
}

/** The XPath that selects this node alone, in a browser too. */
export function xpathOf(node: PageNode): string {
  const steps = [node, ...ancestors(node)].map((step) => {
    const isPlain = step.isText || (step.namespace === HTML_NAMESPACE && /^[a-z][\w-]*$/.test(step.tag));
    const { index, total } = isPlain ? placeAmongSameTag(step) : placeAmongElements(step);
    const name = step.isText ? 'text()' : step.tag;
    return `/${isPlain ? name : '*'}${total > 1 ? `[${index + 1}]` : ''}`;
  });
  return steps.reverse().join('');
}
