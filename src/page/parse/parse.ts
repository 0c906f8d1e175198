import { decode } from '../../base/bytes.js';
import { answerIn, asMarkup, linksIn } from '../json/answer.js';
import { buildJsonTree } from '../json/tree.js';
import type { ElementNode, Page, PageNode } from '../tree.js';
import { flattenShadowRoots } from './shadow-roots.js';
import { headerLength, isLegacy, readSnapshotHeader, withSnapshotHeader } from './snapshot-header.js';
import { MOST_STREAMING_ROUNDS, withStreamedPartsInPlace } from './streamed.js';
import { buildTree } from './tree-builder.js';
import { xhtmlAsHtml } from './xhtml.js';

interface ParseOptions {
  /** The page's address. A snapshot remembers its own. */
  url?: string;
  /** The HTTP `Content-Type`, for its charset and for XHTML. */
  contentType?: string;
  /** The HTTP `Link`, for the next page of an answer that is JSON. */
  link?: string;
  /** What to call the source in an error. */
  file?: string;
  /** Leaves the markup as it is, so that offsets point into the bytes. */
  asWritten?: boolean;
}

/**
 * What `page.html` holds for a source: its text, with JSON put into an element. What only the server's headers say of
 * a page goes into the markup too, so that a snapshot reads the same.
 */
export function markupOf(
  source: string | Uint8Array,
  { contentType = '', link, asWritten }: ParseOptions = {},
): string {
  if (typeof source === 'string') return asMarkup(source.replace(/^\ufeff/, ''));
  const { text, encoding } = decode(source, contentType);
  if (asWritten || !contentType) return asMarkup(text);
  const html = /^\s*application\/xhtml\+xml/i.test(contentType) ? xhtmlAsHtml(text) : asMarkup(text, link);
  return isLegacy(encoding) ? withSnapshotHeader(html, { charset: encoding }) : html;
}

/** The one door for pages: HTML or JSON, plain, frozen or stored. */
export function parsePage(source: string | Uint8Array, options: ParseOptions = {}): Page {
  let page = pageOf(markupOf(source, options), options);
  for (let round = 0; round < MOST_STREAMING_ROUNDS && !options.asWritten; round++) {
    const html = withStreamedPartsInPlace(page);
    if (html === undefined) break;
    page = pageOf(html, options);
  }
  return page;
}

function pageOf(html: string, options: ParseOptions): Page {
  const header = readSnapshotHeader(html);
  const about = { html, url: options.url ?? header.url, rendered: header.rendered ?? false };
  const value = answerIn(html, headerLength(html), options.file);
  if (value) return pageAround(buildJsonTree([{ name: '', value }, ...linksIn(html)]), { ...about, isJson: true });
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
    const node = parent.children[index] as PageNode;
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
