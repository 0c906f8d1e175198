import { at, countBy, distinct, groupBy } from '../../../base/collections.js';
import { isStruck } from '../../../filter/candidates.js';
import { perPage } from '../../../page/derived.js';
import { nameWords } from '../../../page/meaning/names.js';
import { neighbourText, wordedTexts } from '../../../page/meaning/neighbours.js';
import { OLD_PRICE_WORDS } from '../../../page/meaning/old-price.js';
import { nodesOf, spanOf } from '../../../page/span.js';
import { tagSet } from '../../../page/tags.js';
import { textOf } from '../../../page/text.js';
import { ancestors, closest, type Page, type PageNode, type TextNode } from '../../../page/tree.js';
import { isHidden } from '../../../page/visibility.js';
import type { Cell } from '../../../structure/columns.js';
import { isBareNumber } from '../../../text/numerals.js';
import { phraseIn } from '../../../text/phrases.js';
import { amountsIn, isMoney } from '../../../text/prices.js';
import { collapseSpaces } from '../../../text/spaces.js';
import type { Money } from '../../../text/value-types.js';
import { convertValue } from '../../../wrapper/values/convert.js';
import type { Option, Signs } from '../choice.js';
import { textsBetween } from '../measures.js';
import { isAside, placeSigns, statedAt } from './surroundings.js';

const LONGEST_PRICE = 24;
const LONGEST_LINE = 60;
const LEVELS_NAMED = 3;
const STATED_PRICE = /(^|\.)offers?\.(pricespecification\.)?(low)?price$|^product\.price$|[:](sale_)?price:amount>$/i;

const PER_UNIT = /^\D*[\d.,]+[^\d/]*\/ ?\d* ?(?:kg|g|ml|l|oz|lb|m²)(?!\p{L})/iu;

const PRICE_WORDS = tagSet('price prix prei precio prezzo preco prij pri cena hinta fiyat amount cost');
const FORMER_WORDS = tagSet(`${OLD_PRICE_WORDS} list regular`);
const OTHER_WORDS = tagSet(
  'shipping delivery saving save unit installment instalment monthly coupon tax total cart minicart',
);

export interface Price extends Cell {
  amount: number;
}

export function priced(cell: Cell, isStated = false): Price[] {
  const format = isStated && /^\d+\.\d+$/.test(cell.text) ? ({ decimalMark: '.' } as const) : {};
  const read = convertValue({ text: cell.text, nodes: nodesOf(cell) }, 'money', format);
  const amount = 'value' in read ? (read.value as Money).amount : 0;
  return amount > 0 ? [{ ...cell, amount }] : [];
}

const wordsAround = (node: PageNode): string[] =>
  [...(node.isText ? [] : [node]), ...ancestors(node)].slice(0, LEVELS_NAMED).flatMap(nameWords);

/** The whole price that a text with digits is part of: its sign and its cents may stand in elements of their own. */
function priceAround(text: TextNode): Cell | undefined {
  const own = { ...spanOf(text), text: collapseSpaces(text.data) };
  const cells = [own];
  for (let box = text.parent; box.parent && box.last - box.order < LONGEST_PRICE; box = box.parent) {
    const shown = textOf(box);
    if (shown.length > LONGEST_PRICE) break;
    if (shown !== cells.at(-1)?.text) cells.push({ ...spanOf(box), text: shown });
  }
  const whole = cells.findLast(
    (cell) => isMoney(cell.text.replace(/(\d[.,]) (?=\d\d\b)|\*$/g, '$1').trim()) && priced(cell).length,
  );
  if (whole) return whole;
  if (own.text.length > LONGEST_LINE) return undefined;
  const isNamed = wordsAround(text).some((word) => PRICE_WORDS.has(word));
  const amounts = amountsIn(own.text.toLowerCase());
  if (amounts.length === 1 && (isNamed || /\p{Sc}|\p{L}/u.test(amounts.join()))) return own;
  return isNamed && isBareNumber(own.text.replace(/[.,][-–]$/, '')) ? own : undefined;
}

function shownSigns(price: Price): Signs {
  const { first, text } = price;
  const [words, whole] = [wordsAround(first), spanOf(first.page.root)];
  const beside = (side: 1 | -1): string => {
    const other = neighbourText(first, whole, side);
    const isNear = other && Math.abs(other.order - (side < 0 ? first.order : first.last)) < (side < 0 ? 10 : 4);
    return isNear && other.data.trim().length < LONGEST_LINE ? collapseSpaces(other.data) : '';
  };
  return {
    named: words.some((word) => PRICE_WORDS.has(word)),
    former:
      isStruck(first) ||
      words.some((word) => FORMER_WORDS.has(word)) ||
      Boolean(phraseIn(`${beside(-1)} ${text}`, 'formerPrice')),
    other:
      words.some((word) => OTHER_WORDS.has(word)) ||
      PER_UNIT.test(`${text} ${beside(1)}`) ||
      Boolean(phraseIn(`${beside(-1)} ${text} ${beside(1)}`, 'otherAmount')),
    inSentence: /\p{L}{4}/u.test(text),
    bare: isBareNumber(text),
    inLink: closest(first, ({ tag }) => tag === 'a' || tag === 'option' || tag === 'label') !== undefined,
    ...placeSigns(first),
  };
}

/** Every amount that the page shows or states, with what speaks for and against its being the price to pay now. */
export const priceOptions = perPage((page: Page): Option<Price>[] => {
  const stated = statedAt(page, STATED_PRICE)
    .filter(({ isFirst }) => isFirst)
    .flatMap((cell) => priced(cell, true));
  const statedAmounts = new Set(
    statedAt(page, STATED_PRICE)
      .filter(({ first }) => !isAside(first))
      .flatMap((cell) => priced(cell, true))
      .map(({ amount }) => amount),
  );
  const cells = wordedTexts(page).flatMap(
    (text) => (/\d/.test(text.data) && !isHidden(text) && priceAround(text)) || [],
  );
  const shown = [...groupBy(cells, ({ first }) => first).values()].flatMap(([cell]) => (cell ? priced(cell) : []));
  const own = shown.filter(({ first }) => !isAside(first));
  const counts = countBy(own, ({ amount }) => amount);
  const seen = shown.map(shownSigns);
  const options = shown.map((price, index): Option<Price> => {
    // A price per litre beside a price does not make it the old one.
    const rivals = [index - 1, index + 1].flatMap((place) => {
      const other = shown[place];
      return other && !at(seen, place).other && textsBetween(other.first, price.first) <= 3 ? other : [];
    });
    const ratios = rivals.map(({ amount }) => amount / price.amount);
    const signs = {
      shown: true,
      ...at(seen, index),
      agrees: statedAmounts.has(price.amount),
      disagrees: statedAmounts.size > 0 && !statedAmounts.has(price.amount),
      logRepeats: Math.log(Math.min(counts.get(price.amount) ?? 1, 5)),
      reduced: ratios.some((ratio) => ratio > 1 && ratio < 3),
      undercut: ratios.some((ratio) => ratio < 1 && ratio > 1 / 3),
    };
    return { option: price, signs };
  });
  const likely = options.filter(
    ({ signs }) => !signs.former && !signs.other && !signs.inTeaser && !signs.beforeHeading && !signs.inSentence,
  );
  const order = distinct(likely.map(({ option }) => option.amount));
  return [
    ...options.map(({ option, signs }) => ({
      option,
      signs: { ...signs, earliness: 1 / (order.indexOf(option.amount) + 1 || Infinity) },
    })),
    ...stated.filter(({ amount }) => !counts.has(amount)).map((option) => ({ option, signs: { onlyStated: true } })),
  ];
});
