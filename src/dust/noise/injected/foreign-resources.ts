import { ancestors, attribute, closest, descendants, type ElementNode, isElement } from '../../../page/tree.js';
import { domainsReachedBy, inlineCodeOf, tricksOf } from './code.js';
import type { Comparison } from './comparison.js';
import { disguiseOf, sizeOf } from './disguise.js';
import type { Suspect } from './finding.js';
import { domainOf, type Resource, redirectOf } from './resources.js';
import { namesOf } from './structure.js';

/** Authors embed these players in new articles, and they show nothing but the medium. */
const PLAYER =
  /^(?:https?:)?\/\/(?:(?:www\.)?youtube(?:-nocookie)?\.com\/(?:embed|v)\/|player\.vimeo\.com\/|open\.spotify\.com\/embed|w\.soundcloud\.com\/player|www\.dailymotion\.com\/embed|www\.google\.com\/maps\/embed)/;
/** The IAB's standard ad units. */
const BANNER_SIZES = new Set(
  '728x90 468x60 234x60 970x90 970x250 320x50 320x100 300x50 300x250 336x280 300x600 160x600 120x600 120x240 250x250 180x150 125x125'.split(
    ' ',
  ),
);
const SPECK_PIXELS = 2;
const SECRET_FIELD = /passw|\bpwd\b|card|\bcc[-_]?(?:num|exp|csc)|\bcv[vc]|\biban\b|\bssn\b|\bpin\b/i;

function isOutOfSight(element: ElementNode): boolean {
  const { disguise } = disguiseOf(element);
  return disguise === 'undisplayed' || disguise === 'concealed' || sizeOf(element).some((side) => side <= SPECK_PIXELS);
}

function hasBannerShape(element: ElementNode, url: string): boolean {
  return BANNER_SIZES.has(sizeOf(element).join('x')) || BANNER_SIZES.has(/\d{3}x\d{2,3}/.exec(url)?.[0] ?? '');
}

/** New content brings images and links from new hosts, so they must also have a banner's shape, hide, or stand anew. */
function suspectImage(element: ElementNode, { url, domain }: Resource, page: Comparison): Suspect | undefined {
  const link = closest(element, ({ tag }) => tag === 'a');
  const whole = link ?? element;
  if (!page.isAlien(whole)) return undefined;
  if (element.tag === 'img' && isOutOfSight(element)) {
    return { kind: 'tracker', element, reason: `An unseen image is loaded from ${domain}.` };
  }
  if (hasBannerShape(element, url)) {
    return { kind: 'banner', element: whole, reason: `An image from ${domain} has the shape of a banner.` };
  }
  if (!link || !page.foreignLinks(link) || standsInKnownSlot(element, link, page)) return undefined;
  return { kind: 'banner', element: link, reason: `A linked image from ${domain} stands where the site has none.` };
}

function standsInKnownSlot(inner: ElementNode, outer: ElementNode, { rules }: Comparison): boolean {
  return [inner, ...ancestors(inner)].every((element) => element.order < outer.order || rules.knowsSlot(element));
}

function suspectResource(element: ElementNode, resource: Resource, page: Comparison): Suspect | undefined {
  const { role, url, domain } = resource;
  switch (role) {
    case 'script':
      return { kind: 'script', element, reason: `The site takes no scripts from ${domain}.` };
    case 'style':
      return { kind: 'stylesheet', element, reason: `The site takes no style sheets from ${domain}.` };
    case 'form':
      return { kind: 'form', element, reason: `The site sends no forms to ${domain}.` };
    case 'frame': {
      if (PLAYER.test(url) && !isOutOfSight(element)) return undefined;
      const frame = closest(element, ({ tag }) => tag === 'object') ?? element;
      return { kind: 'frame', element: frame, reason: `The site has no frames from ${domain}.` };
    }
    case 'image':
      return suspectImage(element, resource, page);
    case 'link': {
      const isBanner = descendants(element).some(
        (node) => isElement(node) && node.tag === 'img' && hasBannerShape(node, ''),
      );
      if (!isBanner || !page.isAlien(element) || page.rules.knowsSlot(element)) return undefined;
      return { kind: 'banner', element, reason: `An image in the shape of a banner leads to ${domain}.` };
    }
  }
}

export function foreignResources(element: ElementNode, page: Comparison): Suspect[] {
  return page.foreignResources(element).flatMap((resource) => suspectResource(element, resource, page) ?? []);
}

export function foreignRedirect(element: ElementNode, page: Comparison): Suspect[] {
  const domain = domainOf(redirectOf(element) ?? '');
  if (!domain || !page.isForeign('script', domain)) return [];
  return [{ kind: 'redirect', element, domains: [domain], reason: `The page sends its visitors to ${domain}.` }];
}

export function foreignCode(element: ElementNode, page: Comparison): Suspect[] {
  return inlineCodeOf(element).flatMap(({ text, attribute }): Suspect[] => {
    // The site's own buttons open other sites, as its links do.
    const isLinkLike = attribute !== undefined && /^(onclick|href)$/.test(attribute) && page.rules.knowsSlot(element);
    const domains = isLinkLike ? [] : domainsReachedBy(text).filter((domain) => page.isForeign('frame', domain));
    const [trick] = tricksOf(text);
    const deed = domains.length ? `reaches ${domains.join(', ')}` : trick && !page.rules.knowsCode(text) && trick;
    return deed ? [{ kind: 'inline-script', element, attribute, domains, reason: `New inline code ${deed}.` }] : [];
  });
}

/** A phishing form needs no address: it can post to a file planted on the site, or be read by a script. */
export function formForSecrets(element: ElementNode, page: Comparison): Suspect[] {
  if (element.tag !== 'input' || attribute(element, 'type') === 'hidden') return [];
  const purpose = ['type', 'name', 'autocomplete', 'placeholder'].map((name) => attribute(element, name)).join(' ');
  const form = closest(element, ({ tag }) => tag === 'form') ?? element;
  if (!SECRET_FIELD.test(purpose) || !page.isAlien(form)) return [];
  if (standsInKnownSlot(element, form, page) || namesOf(form).some(page.rules.knowsName)) return [];
  return [{ kind: 'form', element: form, reason: 'A form that the site does not have asks for a password or a card.' }];
}
