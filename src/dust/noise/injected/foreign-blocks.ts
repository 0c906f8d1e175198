import { CODE_TAGS, HIDDEN_TAGS } from '../../../page/tags.js';
import { textOf } from '../../../page/text.js';
import { attribute, descendants, type ElementNode, isElement } from '../../../page/tree.js';
import type { Comparison } from './comparison.js';
import { disguiseOf } from './disguise.js';
import type { Suspect } from './finding.js';
import { namesOf } from './structure.js';
import { callsItselfAnAd, isSpam, scamIn } from './wording.js';

/** Fewer letters are a label for screen readers, or a value for a script. */
const LEAST_HIDDEN_LETTERS = 25;
/** An ad or a scam is short. A longer text that uses their words is about them. */
const MOST_NOTICE_LETTERS = 600;
const ACTION_TAGS = /^(a|button|form|input)$/;

function hiddenBlock(element: ElementNode, page: Comparison): Suspect | undefined {
  const isConcealed = disguiseOf(element).disguise === 'concealed';
  if (page.rules.knowsSlot(element) && (namesOf(element).length || !page.foreignLinks(element))) return undefined;
  const isAlien = page.isAlien(element);
  if (page.foreignLinks(element) && page.letters(element) && isAlien) {
    return { kind: 'hidden-links', element, reason: 'Links to other sites are hidden from visitors.' };
  }
  if (page.letters(element) < LEAST_HIDDEN_LETTERS || page.siteNames(element)) return undefined;
  // Sites fold away text of their own, but give it a name so that a script can unfold it.
  const isStuffing = isAlien && (isConcealed || !namesOf(element).length);
  if (!isStuffing && !isSpam(page.text(element))) return undefined;
  return {
    kind: 'hidden-text',
    element,
    reason: 'Text is hidden from visitors, in markup that the site does not use.',
  };
}

function overlay(element: ElementNode, page: Comparison): Suspect | undefined {
  const isKnown = namesOf(element).length ? page.rules.knowsSignature(element) : page.rules.knowsSlot(element);
  if (isKnown || namesOf(element).some(page.rules.knowsName) || page.ownLinks(element)) return undefined;
  const isEmpty = !page.letters(element) && !page.foreignLinks(element) && attribute(element, 'onclick') === undefined;
  if (isEmpty || (page.siteNames(element) && namesOf(element).length)) return undefined;
  return { kind: 'overlay', element, reason: 'A layer that the site does not have lies over the page.' };
}

/** Hidden blocks and overlays, in markup that is not the site's. */
export function disguisedBlock(element: ElementNode, page: Comparison): Suspect[] {
  const { disguise } = disguiseOf(element);
  if (!disguise || disguise === 'boxed' || CODE_TAGS.has(element.tag) || HIDDEN_TAGS.has(element.tag)) return [];
  return [(disguise === 'overlay' ? overlay : hiddenBlock)(element, page) ?? []].flat();
}

function asksForAction(element: ElementNode, text: string): boolean {
  return (
    /\d{3}\W{0,2}\d{3,}/.test(text) ||
    descendants(element).some((node) => isElement(node) && ACTION_TAGS.test(node.tag))
  );
}

/** Scams, ads and spam, known by their words and by standing outside the site's structure. */
export function notice(element: ElementNode, page: Comparison): Suspect[] {
  const letters = page.letters(element);
  if (!letters || letters > MOST_NOTICE_LETTERS || page.ownLinks(element)) return [];
  const { disguise } = disguiseOf(element);
  const hasForeignLinks = page.foreignLinks(element) > 0;
  if (element.tag === 'a') {
    const isSpamLink = hasForeignLinks && page.isAlien(element) && isSpam(page.text(element));
    return isSpamLink ? [{ kind: 'spam-links', element, reason: 'A link to another site has the words of spam.' }] : [];
  }
  if (page.rules.knowsSlot(element) || HIDDEN_TAGS.has(element.tag)) return [];
  const names = namesOf(element);
  if (names.length ? page.rules.knowsSignature(element) : !disguise && page.siteNames(element)) return [];
  const text = textOf(element, true);
  const scam = scamIn(text);
  if (scam && (disguise === 'boxed' || disguise === 'overlay' || asksForAction(element, text))) {
    const what = scam === 'fake-invoice' ? 'demand for payment' : 'warning or prize';
    return [{ kind: scam, element, reason: `A ${what} stands in markup that the site does not use.` }];
  }
  const isAd = hasForeignLinks && page.isAlien(element) && (disguise === 'boxed' || callsItselfAnAd(text, names));
  return isAd ? [{ kind: 'ad', element, reason: 'A box that the site does not have advertises another site.' }] : [];
}
