import { distinct } from '../../base/collections.js';
import { onDemand } from '../../base/on-demand.js';
import { perNode } from '../../page/derived.js';
import { FRAME_URL_ATTRIBUTE } from '../../page/frozen.js';
import { parsePage } from '../../page/parse/parse.js';
import { CODE_TAGS } from '../../page/tags.js';
import { attribute, type ElementNode, rawText } from '../../page/tree.js';

const tldts = onDemand<typeof import('tldts')>('tldts');

export const ROLES = ['script', 'style', 'frame', 'form', 'image', 'link'] as const;
export type Role = (typeof ROLES)[number];

/** An address on a named host. A relative address is the site's own, and is no resource. */
export interface Resource {
  role: Role;
  url: string;
  domain: string;
}

const ADDRESS_ATTRIBUTES = new Map<string, [Role, ...string[]]>([
  ['script', ['script', 'src', 'href']],
  ['iframe', ['frame', 'src', 'data-src']],
  ['frame', ['frame', 'src']],
  ['embed', ['frame', 'src']],
  ['object', ['frame', 'data']],
  ['form', ['form', 'action']],
  ['button', ['form', 'formaction']],
  ['input', ['form', 'formaction']],
  ['img', ['image', 'src', 'data-src', 'srcset']],
  ['image', ['image', 'href']],
  ['video', ['image', 'src', 'poster']],
  ['audio', ['image', 'src']],
  ['source', ['image', 'src', 'srcset']],
  ['a', ['link', 'href']],
  ['area', ['link', 'href']],
]);
const CSS_IMPORT = /@import\s*(?:url\(\s*)?["']?([^\s"');]+)/gi;
const CSS_URL = /url\(\s*["']?([^\s"')]+)/gi;
const SIZE_IN_SRCSET = /\s[\d.]+[wx]\b.*/s;
/** Browsers drop tabs and line ends from an address, and read a backslash as a slash. */
const NAMES_HOST = /^[\0- ]*(?:(?:https?|wss?):|[/\\]{2})/i;

/**
 * The part of an address that somebody registered: `cdn.shop.example` gives `shop.example`. Each tenant of a shared
 * host such as `github.io` is a domain of its own.
 */
export function domainOf(reference: string): string | undefined {
  if (!NAMES_HOST.test(reference.replace(/[\t\n\r]/g, ''))) return undefined;
  const url = URL.parse(reference) ?? URL.parse(reference, 'https://base.invalid');
  const host = url?.hostname.replace(/^(\*\.)+/, '');
  return host ? (tldts().getDomain(host, { allowPrivateDomains: true }) ?? host) : undefined;
}

/** The host of what a person wrote: `CDN.shop.example`, or a whole address. */
export function hostOf(written: string): string | undefined {
  return URL.parse(`https://${written.trim().replace(/^(?:[a-z]+:)?\/\/|^\*\./i, '')}`)?.hostname;
}

/** Whether a bare word such as `cdn.shop.com` ends in a public suffix, and so can be a host. */
export function isPublicHost(word: string): boolean {
  const { isIcann, domain } = tldts().parse(word);
  return Boolean(isIcann && domain);
}

/** On a rendered page, the element that holds what a frame shows. It follows the frame. */
export function frameContentOf(frame: ElementNode): ElementNode | undefined {
  const next = frame.page.rendered ? frame.parent?.children[frame.index + 1] : undefined;
  return next && !next.isText && attribute(next, FRAME_URL_ATTRIBUTE) !== undefined ? next : undefined;
}

/** What a browser without scripts, or a search engine, finds in a `<noscript>`. */
const fallbackOf = perNode(
  (noscript: ElementNode) => parsePage(rawText(noscript).replace(/<noscript/gi, '<div')).elements,
);

function referencesOf(element: ElementNode): [Role, string][] {
  const found: [Role, string][] = [];
  if (!element.attrs.length && !CODE_TAGS.has(element.tag)) return found;
  const add = (role: Role, reference: string | undefined): unknown => reference && found.push([role, reference]);
  const [role, ...names] = ADDRESS_ATTRIBUTES.get(element.tag) ?? [];
  for (const name of names) add(role as Role, attribute(element, name));
  const content = frameContentOf(element);
  if (content && !attribute(element, 'src')) add('frame', attribute(content, FRAME_URL_ATTRIBUTE));
  if (element.tag === 'link' && /stylesheet/i.test(attribute(element, 'rel') ?? '')) {
    add('style', attribute(element, 'href'));
  }
  if (element.tag === 'param' && /^(movie|src)$/i.test(attribute(element, 'name') ?? '')) {
    add('frame', attribute(element, 'value'));
  }
  if (element.tag === 'style') for (const [, url] of rawText(element).matchAll(CSS_IMPORT)) add('style', url);
  if (element.tag === 'noscript' && rawText(element).includes('//')) {
    for (const reference of fallbackOf(element).flatMap(referencesOf)) found.push(reference);
  }
  for (const [, url] of attribute(element, 'style')?.matchAll(CSS_URL) ?? []) add('image', url);
  return found;
}

/** What the element itself loads, submits to or links to. */
export function resourcesOf(element: ElementNode): Resource[] {
  return referencesOf(element).flatMap(([role, reference]) => {
    const url = (role === 'image' ? reference.trim().replace(SIZE_IN_SRCSET, '') : reference).trim();
    const domain = domainOf(url);
    return domain ? [{ role, url, domain }] : [];
  });
}

/** Where a `<meta>` refresh sends the visitor, or a `<base>` sends every relative address. */
export function redirectOf(element: ElementNode): string | undefined {
  if (element.tag === 'noscript' && /refresh/i.test(rawText(element)))
    return fallbackOf(element).map(redirectOf).find(Boolean);
  if (element.tag === 'base') return attribute(element, 'href');
  if (element.tag !== 'meta' || attribute(element, 'http-equiv')?.toLowerCase() !== 'refresh') return undefined;
  return /^[\s\d.]*[;,\s]\s*(?:url\s*=\s*)?["']?([^"']+)/i.exec(attribute(element, 'content') ?? '')?.[1];
}

export function domainsOf(references: readonly (string | undefined)[]): string[] {
  return distinct(references.flatMap((reference) => (reference && domainOf(reference)) || []));
}
