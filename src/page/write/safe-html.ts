import { escapeText } from 'entities/escape';
import { startTag } from '../markup.js';
import { VOID_TAGS } from '../tags.js';
import type { PageNode } from '../tree.js';
import type { SafeNode } from './safe-node.js';
import { type ContentOptions, safeTree } from './safe-tree.js';

/** The visible content as HTML that can be shown in another page: no script, style, handler or unsafe address. */
export function toSafeHtml(nodes: readonly PageNode[], options?: ContentOptions): string {
  return safeTree(nodes, options).map(write).join('');
}

function write(node: SafeNode): string {
  if (node.type === 'text') return escapeText(node.value);
  const attrs = Object.entries(node.properties).flatMap(([name, value]) =>
    value === undefined ? [] : { name: name === 'className' ? 'class' : name.toLowerCase(), value: String(value) },
  );
  const start = startTag(node.tagName, attrs);
  return VOID_TAGS.has(node.tagName) ? start : `${start}${node.children.map(write).join('')}</${node.tagName}>`;
}
