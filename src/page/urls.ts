import { onDemand } from '../base/on-demand.js';
import { perPage } from './derived.js';
import { FRAME_URL_ATTRIBUTE, ROW_URL_ATTRIBUTE } from './frozen.js';
import { readSnapshotHeader } from './parse/snapshot-header.js';
import { attribute, closest, type ElementNode, type Page, type PageNode } from './tree.js';

const encoders = onDemand<typeof import('@exodus/bytes/whatwg.js')>('@exodus/bytes/whatwg.js');
// Loading this also adds the encoders for East Asian scripts.
const encodings = onDemand<typeof import('@exodus/bytes/encoding.js')>('@exodus/bytes/encoding.js');

const URL_ATTRIBUTE = /^(href|src|action|formaction|poster|cite|background|data|data-original|data-.*(src|href|url))$/;

export function isUrlAttribute(name: string): boolean {
  return URL_ATTRIBUTE.test(name);
}

function resolve(reference: string, base: string | undefined): string | undefined {
  return URL.parse(reference, base)?.href;
}

const pageBase = perPage((page: Page): { url: string | undefined } => {
  const base = page.elements.find((element) => element.tag === 'base' && attribute(element, 'href') !== undefined);
  const declared = base && localBase(base) === undefined ? attribute(base, 'href') : undefined;
  const url = declared && resolve(declared, page.url);
  return { url: url && !/^(javascript|data):/.test(url) ? url : page.url };
});

/** The base of the frame or the collected row that a node lies in. */
function localBase(node: PageNode): string | undefined {
  if (!node.page.rendered) return undefined;
  const baseOf = (element: ElementNode): string | undefined =>
    attribute(element, ROW_URL_ATTRIBUTE) ?? (element === node ? undefined : attribute(element, FRAME_URL_ATTRIBUTE));
  const holder = closest(node, (element) => baseOf(element) !== undefined);
  return holder && baseOf(holder);
}

/** A browser sends the query of a link in the encoding of its page, and the rest in UTF-8. */
function withQueryEncoded(reference: string, { html }: Page): string {
  if (!reference.includes('?')) return reference;
  const [, start, query = '', end] = /^([^?#]*\?)([^#]*)(.*)$/s.exec(reference) ?? [];
  const charset = /[\u0080-\uffff]/.test(query) && readSnapshotHeader(html).charset;
  if (!charset || !encodings().normalizeEncoding(charset)) return reference;
  return start + encoders().percentEncodeAfterEncoding(charset, query.trimEnd(), ' "#\'<>') + end;
}

/** Resolves against the node's frame or row, `<base>` or the page's address. With none of them, it stays as written. */
export function absoluteUrl(node: PageNode, reference: string): string {
  const base = localBase(node) ?? pageBase(node.page).url;
  return resolve(withQueryEncoded(reference, node.page), base) ?? reference.trim();
}

/** The address that the page gives as its own, as it is written. */
export function canonicalAddressOf({ elements }: Page): string | undefined {
  const link = elements.find((element) => element.tag === 'link' && attribute(element, 'rel') === 'canonical');
  return link && attribute(link, 'href');
}
