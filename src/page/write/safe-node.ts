import { BLOCK_TAGS } from '../tags.js';
import type { Notation } from './notation.js';
import type { SafeAttributes } from './safe-attributes.js';

/** The nodes are a subset of hast, the tree that the Markdown library reads. */
export type SafeNode = SafeElement | { type: 'text'; value: string; tagName?: undefined };
export interface SafeElement {
  type: 'element';
  tagName: string;
  properties: SafeAttributes;
  children: SafeNode[];
  notation?: Notation;
}

export function element(tagName: string, children: SafeNode[], properties: SafeAttributes = {}): SafeElement {
  return { type: 'element', tagName, properties, children };
}

export function text(value: string): SafeNode {
  return { type: 'text', value };
}

export function isSafeBlock(node: SafeNode | undefined): boolean {
  return node?.type === 'element' && BLOCK_TAGS.has(node.tagName);
}
