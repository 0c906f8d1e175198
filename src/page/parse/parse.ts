import { at } from '../../base/collections.js';
import { asUtf8, bareUtf16, decodeSniffed } from '../../base/decode-text.js';
import { answerIn, asMarkup } from '../json/answer.js';
import { buildJsonTree } from '../json/tree.js';
import type { ElementNode, Page, PageNode } from '../tree.js';
import { flattenShadowRoots } from './shadow-roots.js';
import { headerLength, readSnapshotHeader } from './snapshot-header.js';
import { buildTree } from './tree-builder.js';

/** Browsers start again when they meet a charset tag after the standard's first 1,024 bytes. */
const CHARSET_TAG_REACH = 16_384;

interface ParseOptions {
  /** The page's address. A snapshot remembers its own. */
  url?: string;
  /** The HTTP `Content-Type`, for its charset. */
  contentType?: string;
  /** What to call the source in an error. */
  file?: string;
}

/** Decodes as a browser does, except that valid UTF-8 wins over a label: saved pages keep labels that are stale. */
export function decodeHtml(bytes: Uint8Array, contentType?: string): string {
  const label = bareUtf16(bytes) ?? /charset=["']?([\w:.-]+)/i.exec(contentType ?? '')?.[1];
  const utf8 = /^utf-16/i.test(label ?? '') ? undefined : asUtf8(bytes);
  // ISO-2022-JP is all ASCII bytes, so it passes for UTF-8. Its escapes give it away.
  if (utf8?.includes('\x1b$B') && /iso-2022-jp/i.test(label ?? utf8))
    return new TextDecoder('iso-2022-jp').decode(bytes);
  return utf8 ?? decodeSniffed(bytes, label, CHARSET_TAG_REACH);
}

/** What `page.html` holds for a source: its text, with JSON put into an element. */
export function markupOf(source: string | Uint8Array, contentType?: string): string {
  const text = typeof source === 'string' ? source.replace(/^\ufeff/, '') : decodeHtml(source, contentType);
  return asMarkup(text);
}

/** The one door for pages: HTML or JSON, plain, frozen or stored. */
export function parsePage(source: string | Uint8Array, options: ParseOptions = {}): Page {
  const html = markupOf(source, options.contentType);
  const header = readSnapshotHeader(html);
  const about = { html, url: options.url ?? header.url, rendered: header.rendered ?? false };
  const value = answerIn(html, headerLength(html), options.file);
  if (value) return pageAround(buildJsonTree([{ name: '', value }]), { ...about, isJson: true });
  const { root, templates } = buildTree(html);
  return pageAround(root, { ...about, isJson: false }, flattenShadowRoots(templates));
}

/** Makes a page of a tree that has just been built. */
export function pageAround(
  root: ElementNode,
  { html, url, rendered, isJson }: Pick<Page, 'html' | 'url' | 'rendered' | 'isJson'>,
  shadowHosts: Page['shadowHosts'] = new Map(),
): Page {
  const nodes: PageNode[] = [];
  const elements: ElementNode[] = [];
  const page: Page = { root, nodes, elements, html, url, rendered, isJson, shadowHosts, derived: new Map() };
  numberNodes(page, nodes, elements);
  return page;
}

function numberNodes(page: Page, nodes: PageNode[], elements: ElementNode[]): void {
  page.root.page = page;
  nodes.push(page.root);
  let parent: ElementNode | undefined = page.root;
  let index = 0;
  while (parent) {
    if (index === parent.children.length) {
      parent.last = nodes.length - 1;
      index = parent.index + 1;
      parent = parent.parent;
      continue;
    }
    const node: PageNode = at(parent.children, index);
    node.parent = parent;
    node.index = index++;
    node.order = nodes.length;
    nodes.push(node);
    if (node.isText) continue;
    node.page = page;
    elements.push(node);
    parent = node;
    index = 0;
  }
}
