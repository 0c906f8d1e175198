import { minBy } from '../../../base/collections.js';
import { perNode, perPage } from '../../../page/derived.js';
import { wordedTexts } from '../../../page/meaning/neighbours.js';
import { dataAt, dataKeys } from '../../../page/meaning/structured-data.js';
import { spanOf } from '../../../page/span.js';
import {
  attribute,
  childElements,
  closest,
  contains,
  type ElementNode,
  elementOf,
  type Page,
  type PageNode,
} from '../../../page/tree.js';
import { isHidden } from '../../../page/visibility.js';
import type { Cell } from '../../../structure/columns.js';
import { kindOf } from '../../../structure/kinds.js';
import { phraseIn } from '../../../text/phrases.js';
import type { Signs } from '../choice.js';
import { amountIn, isFrame, isInFrame, mainHeadingOf, textsBetween } from '../measures.js';

// Where a value stands on a page about one thing: with that thing, or with its neighbours.

const MOST_TEXTS_IN_A_TEASER = 25;
const LONGEST_BUTTON = 30;

const landmarksOf = perPage((page: Page) => {
  const heading = mainHeadingOf(page);
  const saysBuy = (text = ''): boolean => text.trim().length <= LONGEST_BUTTON && Boolean(phraseIn(text, 'buy'));
  const buttons = [
    ...wordedTexts(page).filter(({ data }) => saysBuy(data)),
    ...page.elements.filter((element) => element.tag === 'input' && saysBuy(attribute(element, 'value'))),
  ].filter((node) => !isHidden(node));
  const own = buttons.filter((node) => !isInTeaser(elementOf(node), heading) && node.order > (heading?.order ?? 0));
  return { heading, buy: minBy(own, ({ order }) => order) };
});

export const buyButtonOn = (page: Page): PageNode | undefined => landmarksOf(page).buy;

const teasersIn = perNode((parent: ElementNode): Set<ElementNode> => {
  const isCard = (element: ElementNode): boolean => {
    const span = spanOf(element);
    return (
      amountIn(span, 'links') > 0 && amountIn(span, 'images') > 0 && amountIn(span, 'texts') <= MOST_TEXTS_IN_A_TEASER
    );
  };
  const cards = childElements(parent).filter(isCard);
  const kinds = cards.map(kindOf);
  return new Set(cards.filter((card) => kinds.indexOf(kindOf(card)) !== kinds.lastIndexOf(kindOf(card))));
});

/** Whether an element lies in one of several like boxes with a link and a picture, as a related product does. */
function isInTeaser(element: ElementNode, heading: ElementNode | undefined): boolean {
  for (let box = element; box.parent && !(heading && contains(box, heading)); box = box.parent)
    if (teasersIn(box.parent).has(box)) return true;
  return false;
}

export function isAside(node: PageNode): boolean {
  const [element, { heading }] = [elementOf(node), landmarksOf(node.page)];
  // A frame around the heading, such as `product-header`, belongs to the subject.
  const frame = isInFrame(element) ? closest(element, isFrame) : undefined;
  return isInTeaser(element, heading) || (frame !== undefined && !(heading && contains(frame, heading)));
}

export function placeSigns(node: PageNode): Signs {
  const [element, { heading, buy }] = [elementOf(node), landmarksOf(node.page)];
  const nearness = (other: PageNode | undefined): number =>
    other ? 1 - Math.log(1 + Math.min(textsBetween(other, node), 300)) / Math.log(301) : 0;
  return {
    nearHeading: nearness(heading),
    beforeHeading: heading !== undefined && node.order < heading.order,
    nearBuy: nearness(buy),
    inTeaser: isInTeaser(element, heading),
    inMargin: isInFrame(element),
  };
}

/** What the page states for machines under the keys that match, with each value's key. */
export function statedAt(page: Page, keys: RegExp): (Cell & { key: string; isFirst: boolean })[] {
  return dataKeys(page)
    .filter((key) => keys.test(key))
    .flatMap((key) =>
      dataAt(page, key).map(({ text, source }, index) => ({ ...spanOf(source), text, key, isFirst: !index })),
    );
}
