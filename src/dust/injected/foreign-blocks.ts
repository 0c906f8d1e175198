import { CODE_TAGS, HIDDEN_TAGS } from '../../page/tags.js';
import { attribute, childElements, closest, descendants, type ElementNode } from '../../page/tree.js';
import type { Comparison } from './comparison.js';
import { disguiseOf, isHiddenByStyle } from './disguise.js';
import type { Suspect } from './finding.js';
import { namesOf } from './structure.js';
import { callsItselfAnAd, isSpam, isStuffed, scamIn } from './wording.js';

/** Fewer letters are a label for screen readers, or a value for a script. */
const LEAST_HIDDEN_LETTERS = 20;
/** An ad or a scam is short. A longer text that uses their words is about them. */
const MOST_IN_NOTICE = { letters: 600, nodes: 1000 };
/** A layer may share a common name with the site, such as `modal` or `close`, and link to a file planted there. */
const MOST_SHARED = { names: 2, links: 1 };
const ACTION_TAGS = /^(a|button|form|input)$/;
const PHONE_NUMBER = /\d{3}\W{0,2}\d{3,}/;

/** Anonymous elements are everywhere, so they are known only in their place. */
export function isKnown(element: ElementNode, { rules }: Comparison): boolean {
  return namesOf(element).length ? rules.knowsSignature(element) : rules.knowsSlot(element);
}

function isShort(element: ElementNode, page: Comparison): boolean {
  return page.letters(element) <= MOST_IN_NOTICE.letters && element.last - element.order <= MOST_IN_NOTICE.nodes;
}

function sharesLittle(element: ElementNode, page: Comparison): boolean {
  return page.siteNames(element) <= MOST_SHARED.names && page.ownLinks(element) <= MOST_SHARED.links;
}

function readsAsSpam(element: ElementNode, page: Comparison): boolean {
  // A long block inside another has been read with it. Reading each again would take time of the square of the depth.
  const wasRead = (above: ElementNode): boolean =>
    above !== element && isHiddenByStyle(above) && !page.siteNames(above);
  if (!isShort(element, page) && closest(element, wasRead)) return false;
  const text = page.text(element);
  return isSpam(text) || isStuffed(text);
}

function hiddenBlock(element: ElementNode, page: Comparison): Suspect | undefined {
  // A common class name on the block itself proves nothing, if the site never hides such a block.
  const borrowed = namesOf(element).some(page.rules.knowsName) && !page.rules.knowsSignature(element);
  if (page.siteNames(element) > Number(borrowed)) return undefined;
  const isConcealed = disguiseOf(element) === 'concealed';
  const letters = page.letters(element);
  if (page.foreignLinks(element) && !page.ownLinks(element) && (letters || isConcealed)) {
    return { kind: 'hidden-links', element, reason: 'Links to other sites are hidden from visitors.' };
  }
  if (letters < LEAST_HIDDEN_LETTERS) return undefined;
  // Sites fold away text of their own, but give it a name so that a script can unfold it.
  const isForeign =
    page.isAlien(element) && !page.rules.knowsSlot(element) && (isConcealed || !namesOf(element).length);
  if (!isForeign && !readsAsSpam(element, page)) return undefined;
  return { kind: 'hidden-text', element, reason: 'Text is hidden in markup that the site does not use.' };
}

function overlay(element: ElementNode, page: Comparison): Suspect | undefined {
  const isStyledInPlace = /fixed/i.test(attribute(element, 'style') ?? '');
  if (isKnown(element, page) || !(isStyledInPlace ? sharesLittle(element, page) : page.isAlien(element)))
    return undefined;
  const holdsPicture = childElements(element).some(({ tag }) => tag === 'img');
  const isEmpty =
    !page.letters(element) && !page.foreignLinks(element) && !holdsPicture && !attribute(element, 'onclick');
  return isEmpty
    ? undefined
    : { kind: 'overlay', element, reason: 'A layer that the site does not have covers the page.' };
}

/** Hidden blocks and overlays, in markup that is not the site's. */
export function disguisedBlock(element: ElementNode, page: Comparison): Suspect[] {
  const disguise = disguiseOf(element);
  if (!disguise || disguise === 'boxed' || CODE_TAGS.has(element.tag) || HIDDEN_TAGS.has(element.tag)) return [];
  return [(disguise === 'overlay' ? overlay : hiddenBlock)(element, page) ?? []].flat();
}

/** An ad network's script fills such a unit for the account that it names. */
export function adUnit(element: ElementNode, page: Comparison): Suspect[] {
  const isNewUnit =
    attribute(element, 'data-ad-client') !== undefined && page.isAlien(element) && !isKnown(element, page);
  return isNewUnit ? [{ kind: 'ad', element, reason: 'The site has no ad units of this kind.' }] : [];
}

export function spamLink(element: ElementNode, page: Comparison): Suspect[] {
  const isSpamLink =
    element.tag === 'a' && page.foreignLinks(element) && page.isAlien(element) && isSpam(page.text(element));
  return isSpamLink ? [{ kind: 'spam-links', element, reason: 'A link to another site has the words of spam.' }] : [];
}

/** Scams and text ads, known by their words and by standing outside the site's structure. */
export function notice(element: ElementNode, page: Comparison): Suspect[] {
  if (!page.letters(element) || !isShort(element, page) || element.tag === 'a' || HIDDEN_TAGS.has(element.tag))
    return [];
  const disguise = disguiseOf(element);
  const isSetApart = disguise === 'boxed' || disguise === 'overlay';
  if (!(isSetApart ? sharesLittle(element, page) : page.isAlien(element)) || isKnown(element, page)) return [];
  const [text, names] = [page.text(element), namesOf(element)];
  const scam = scamIn(text);
  const asksToAct = (): boolean =>
    PHONE_NUMBER.test(text) || descendants(element).some(({ tag }) => ACTION_TAGS.test(tag));
  if (scam && (isSetApart || asksToAct())) {
    const what = scam === 'fake-invoice' ? 'demand for payment' : 'warning or prize';
    return [{ kind: scam, element, reason: `A ${what} stands in markup that the site does not use.` }];
  }
  const isAd =
    page.foreignLinks(element) && page.isAlien(element) && (disguise === 'boxed' || callsItselfAnAd(text, names));
  return isAd ? [{ kind: 'ad', element, reason: 'A box that the site does not have advertises another site.' }] : [];
}
