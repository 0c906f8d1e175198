import { FROZEN_PREFIX } from '../../page/frozen.js';
import { tagSet } from '../../page/tags.js';
import { attribute, type ElementNode, elementOf, type PageNode } from '../../page/tree.js';
import { collapseSpaces } from '../../text/spaces.js';

const LONGEST_VALUE = 60;

const BY_PRESENCE = tagSet(
  'checked controls disabled download href multiple nowrap open readonly selected src datetime',
);
const BY_VALUE = tagSet(`
  align aria-label aria-labelledby bgcolor border cellpadding cellspacing color colspan face headers height itemprop
  itemtype name property rel role size target title type valign width`);

/** The paper's categories of attribute: no evidence, evidence by being there, and evidence by each value. */
export function categoryOf(name: string): 'none' | 'presence' | 'value' {
  if (BY_VALUE.has(name) || (name.startsWith('data-') && !name.startsWith(FROZEN_PREFIX))) return 'value';
  return BY_PRESENCE.has(name) ? 'presence' : 'none';
}

export function attributeValues(element: ElementNode, name: string): string[] {
  const value = attribute(element, name);
  if (value === undefined) return [];
  if (categoryOf(name) !== 'value' || value.length > LONGEST_VALUE) return ['present'];
  if (name === 'itemprop' || name === 'rel') return value.trim().split(/\s+/);
  return [collapseSpaces(value) || 'present'];
}

export function inlineStyles(element: ElementNode): string[] {
  const declarations = attribute(element, 'style')?.toLowerCase().replace(/\s+/g, '').split(';') ?? [];
  return declarations.filter((declaration) => declaration && declaration.length <= LONGEST_VALUE);
}

const addressOf = (element: ElementNode): string | undefined => attribute(element, 'href') ?? attribute(element, 'src');

export function linkProtocol(element: ElementNode): string[] {
  const address = addressOf(element);
  if (address === undefined) return [];
  const protocol = /^\s*([a-z][a-z\d+.-]*):/i.exec(address)?.[1]?.toLowerCase() ?? 'http';
  return [address.startsWith('#') ? 'fragment' : protocol.replace('https', 'http')];
}

/** The host that a link names, without `www.` */
export function linkHost(element: ElementNode): string | undefined {
  return /^(?:https?:)?\/\/(?:www\.)?([^/?#]+)/i.exec(addressOf(element) ?? '')?.[1]?.toLowerCase();
}

/** What kind of thing a link leads to: its first folders, its file type and its parameters' names. */
export function linkParts(element: ElementNode): string[] {
  const [path = '', query = ''] =
    addressOf(element)
      ?.replace(/^(\w+:)?\/\/[^/]*|#.*/g, '')
      .split('?') ?? [];
  const folders = path.match(/[a-z][\w-]{0,24}\//gi)?.slice(0, 2) ?? [];
  const fileType = /\.[a-z]{2,4}$/i.exec(path) ?? [];
  const parameters = query.match(/(?<=^|&)[a-z]\w{0,20}=/gi)?.slice(0, 3) ?? [];
  return [...folders, ...fileType, ...parameters].map((part) => part.toLowerCase());
}

/** The site that a link leads to, as `video` for `m.video.example`. */
export function siteOf(node: PageNode): string | undefined {
  return node.tag === 'a' ? linkHost(elementOf(node))?.split('.').at(-2) : undefined;
}
