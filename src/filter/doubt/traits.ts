import { isSetAsLabel } from '../../page/meaning/labels.js';
import { isInMargin } from '../../page/meaning/margins.js';
import { nodesHeldBy } from '../../page/meaning/neighbours.js';
import { isOldPrice } from '../../page/meaning/old-price.js';
import { isInside, type Span } from '../../page/span.js';
import { isBlank } from '../../page/text-kinds.js';
import { type ElementNode, elementOf, type PageNode, siblingElement, type TextNode } from '../../page/tree.js';
import { kindClasses, kindOf } from '../../structure/kinds.js';
import type { Instance } from '../instance.js';
import type { Sign } from './signs.js';

const LEVELS_AROUND = 4;
export const OLD_PRICE = 'named as an old price';

function elementsAround(node: PageNode, scope: Span): ElementNode[] {
  const around: ElementNode[] = [];
  let element: ElementNode | undefined = elementOf(node);
  while (element && element !== scope.first && around.length < LEVELS_AROUND && isInside(scope, element)) {
    around.push(element);
    element = element.parent;
  }
  return around;
}

function isItem(element: ElementNode): boolean {
  const isTwin = (other: ElementNode | undefined): boolean => other !== undefined && kindOf(other) === kindOf(element);
  const mayBeItem = element.tag === 'li' || element.tag === 'article' || kindClasses(element).length > 0;
  return mayBeItem && (isTwin(siblingElement(element, -1)) || isTwin(siblingElement(element, 1)));
}

function isLabel(node: PageNode): boolean {
  const texts = [node, ...nodesHeldBy(node)].filter((inner): inner is TextNode => inner.isText && !isBlank(inner));
  return texts.length === 1 && texts.every(isSetAsLabel);
}

/**
 * How a candidate is marked up, by the sign that shows if no example had that trait. So marking a doubted value as an
 * example ends the doubt.
 */
export function traitsOf({ first: node, text }: Instance, scope: Span): Partial<Record<Sign, string | false>> {
  const around = elementsAround(node, scope);
  const parent = node.parent && node.parent !== scope.first && isInside(scope, node.parent) && node.parent;
  return {
    otherMarkup: kindOf(node),
    otherParent: parent ? `in ${kindOf(parent)}` : 'in the parent',
    inMargin: isInMargin(around) && 'in a margin',
    inList: around.some(isItem) && 'in a list',
    isLabel: isLabel(node) && 'set as a label',
    isOldPrice: /\d/.test(text) && isOldPrice(node) && OLD_PRICE,
  };
}
