import { attribute, childElements, closest, type ElementNode, rawText } from '../../page/tree.js';
import { domainsReachedBy, inlineCodeOf, trickOf } from './code.js';
import type { Comparison } from './comparison.js';
import { isHiddenByStyle, SPECK_PIXELS, sizeOf } from './disguise.js';
import type { Suspect } from './finding.js';
import { domainOf, type Resource, redirectOf } from './resources.js';
import { isWritten } from './spans.js';
import { isSpam } from './wording.js';

/** Authors put these into new articles: players, posts, maps and fonts. None lets a stranger run code in the page. */
const EMBEDS = `
  youtube.com/embed/ youtube.com/v/ youtube-nocookie.com/embed/ player.vimeo.com/ dailymotion.com/embed/
  players.brightcove.net/ admin.brightcove.com/js/ open.spotify.com/embed w.soundcloud.com/player/
  google.com/maps/embed maps.google.com/maps maps.googleapis.com/maps/ google.com/recaptcha/ fonts.googleapis.com/
  platform.twitter.com/widgets instagram.com/embed.js tiktok.com/embed assets.pinterest.com/js/ facebook.com/plugins/`
  .trim()
  .split(/\s+/);
/** The IAB's standard ad units, but for the long ones. */
const BANNER_SIZES = new Set('300x250 336x280 300x600 320x100 250x250 180x150 120x240 125x125 970x250'.split(' '));
const LONG_BANNER = { leastLength: 230, leastRatio: 3.7 };
const SECRET_FIELD = /passw|\bpwd\b|card.?n|\bcard\b|\bcc[-_]?(?:num|exp|csc)|\bcv[vc]|\biban\b|\bssn\b/i;
/** A larger element that opens another site when it is clicked is no link, but a trap. */
const MOST_LINK_LETTERS = 100;

function isEmbed(url: string): boolean {
  const { hostname = '', pathname = '' } = URL.parse(url, 'https://base.invalid') ?? {};
  return EMBEDS.some((start) => (hostname.replace(/^www\./, '') + pathname).startsWith(start));
}

function isOutOfSight(element: ElementNode): boolean {
  return isHiddenByStyle(element) || sizeOf(element).some((side) => side <= SPECK_PIXELS);
}

function isBannerSize(sides: readonly number[]): boolean {
  const [short, long] = [Math.min(...sides), Math.max(...sides)];
  return (
    BANNER_SIZES.has(sides.join('x')) || (long >= LONG_BANNER.leastLength && long >= short * LONG_BANNER.leastRatio)
  );
}

function standsInKnownSlot(inner: ElementNode, outer: ElementNode, { rules }: Comparison): boolean {
  const first = closest(inner, (element) => element.order < outer.order || !rules.knowsSlot(element));
  return !first || first.order < outer.order;
}

/** New content brings images and links from new hosts, so they must also have a banner's shape, hide, or stand anew. */
function suspectImage(element: ElementNode, { url, domain }: Resource, page: Comparison): Suspect | undefined {
  const link = closest(element, (above) => above.tag === 'a' && isWritten(above) && !page.ownLinks(above));
  const banner = (reason: string): Suspect => ({ kind: 'banner', element: link ?? element, reason });
  if (element.tag === 'noscript' || !page.isAlien(link ?? element)) return undefined;
  if (element.tag === 'img' && isOutOfSight(element)) {
    return { kind: 'tracker', element, reason: `An unseen image is loaded from ${domain}.` };
  }
  if (attribute(element, 'autoplay') !== undefined && !page.rules.knowsSlot(element)) {
    return banner(`A clip from ${domain} plays unasked.`);
  }
  const target = link && attribute(link, 'href');
  // A link to the picture itself is how authors offer a larger view.
  const leadsAway = link && page.foreignLinks(link) > 0 && !/\.(?:jpe?g|png|gif|webp)$/i.test(target ?? '');
  const isNew = !standsInKnownSlot(element, link ?? element, page);
  const sizeInName = /(\d{3})x(\d{2,3})\b/.exec(url)?.slice(1).map(Number) ?? [Number.NaN];
  if ((leadsAway || isNew) && [sizeOf(element), sizeInName].some(isBannerSize)) {
    return banner(`An image from ${domain} has the shape of a banner.`);
  }
  return leadsAway && isNew ? banner(`A linked image from ${domain} stands where the site has none.`) : undefined;
}

function suspectLink(element: ElementNode, { domain }: Resource, page: Comparison): Suspect | undefined {
  if (element.tag === 'noscript') {
    const reason = 'Spam links are hidden from visitors who run scripts.';
    return isSpam(rawText(element)) ? { kind: 'hidden-links', element, reason } : undefined;
  }
  const isBanner = childElements(element).some((child) => child.tag === 'img' && isBannerSize(sizeOf(child)));
  if (!isBanner || !page.isAlien(element) || page.rules.knowsSlot(element)) return undefined;
  return { kind: 'banner', element, reason: `An image in the shape of a banner leads to ${domain}.` };
}

function suspectResource(element: ElementNode, resource: Resource, page: Comparison): Suspect | undefined {
  const { role, url, domain } = resource;
  if (role === 'image') return suspectImage(element, resource, page);
  if (role === 'link') return suspectLink(element, resource, page);
  if (role === 'form') return { kind: 'form', element, reason: `The site sends no forms to ${domain}.` };
  if (isEmbed(url) && !isOutOfSight(element)) return undefined;
  if (role === 'script') return { kind: 'script', element, reason: `The site takes no scripts from ${domain}.` };
  if (role === 'style') return { kind: 'stylesheet', element, reason: `The site takes no styles from ${domain}.` };
  const frame = closest(element, ({ tag }) => tag === 'object') ?? element;
  return { kind: 'frame', element: frame, reason: `The site has no frames from ${domain}.` };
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
    const isLink = (attribute === 'onclick' || attribute === 'href') && page.letters(element) <= MOST_LINK_LETTERS;
    const domains = domainsReachedBy(text, (domain) => page.isForeign('image', domain), isLink);
    const trick = trickOf(text);
    const deed = domains.length
      ? `reaches ${domains.join(', ')}`
      : trick && !page.rules.knowsCode(trick.shape) && trick.deed;
    return deed ? [{ kind: 'inline-script', element, attribute, domains, reason: `New inline code ${deed}.` }] : [];
  });
}

/** A phishing form needs no address: it can post to a file planted on the site, or be read by a script. */
export function formForSecrets(element: ElementNode, page: Comparison): Suspect[] {
  if (element.tag !== 'input' || attribute(element, 'type') === 'hidden') return [];
  const purpose = ['type', 'name', 'autocomplete', 'placeholder'].map((name) => attribute(element, name)).join(' ');
  if (!SECRET_FIELD.test(purpose)) return [];
  const form = closest(element, ({ tag }) => tag === 'form') ?? element;
  if (!page.isAlien(form) || standsInKnownSlot(element, form, page)) return [];
  return [{ kind: 'form', element: form, reason: 'A form that the site does not have asks for a password or a card.' }];
}
