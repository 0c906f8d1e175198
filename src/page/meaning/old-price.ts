import { getOrAdd } from '../../base/collections.js';
import { splitCamelCase } from '../../text/words.js';
import { perPage } from '../derived.js';
import { textOf } from '../text.js';
import { classesOf, type ElementNode, elementOf, type PageNode } from '../tree.js';

const PLAIN_WORDS = 'old was before previous original compare rrp msrp crossed';
/** The words by which markup names the price before a sale, as `nameWords` gives them. */
export const OLD_PRICE_WORDS = `${PLAIN_WORDS} strike strikethrough through`;
/** The same in one whole class. */
const OLD_PRICE = new RegExp(
  `(^|[-_ ])(${PLAIN_WORDS.replaceAll(' ', '|')}|uvp|strike\\w*|struck|line-through)(price)?($|[-_ ])`,
  'i',
);
/** `has-old-price` is the name of a box around both prices. */
const HOLDS = /^(has|with)[-_A-Z]|--(has|with)-/;

const verdictsOn = perPage(() => new Map<string, boolean>());

export function isNamedOldPrice(element: ElementNode): boolean {
  const known = verdictsOn(element.page);
  return classesOf(element).some((name) =>
    getOrAdd(known, name, () => !HOLDS.test(name) && OLD_PRICE.test(splitCamelCase(name))),
  );
}

/** Whether a class says that the node's number is the price before a sale: its own, or that of a box around it alone. */
export function isOldPrice(node: PageNode): boolean {
  const element = elementOf(node);
  const digitsIn = (holder: PageNode): string => textOf(holder).replace(/\D/g, '');
  const { parent } = element;
  return isNamedOldPrice(element) || Boolean(parent && isNamedOldPrice(parent) && digitsIn(parent) === digitsIn(node));
}
