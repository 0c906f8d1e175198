import { getOrAdd } from '../../base/collections.js';
import { splitCamelCase } from '../../text/words.js';
import { perPage } from '../derived.js';
import { textOf } from '../text.js';
import { classesOf, type ElementNode, elementOf, type PageNode } from '../tree.js';

const OLD_PRICE =
  /(^|[-_ ])(old|was|before|previous|original|compare|rrp|msrp|uvp|strike\w*|struck|crossed|line-through)(price)?($|[-_ ])/i;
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
