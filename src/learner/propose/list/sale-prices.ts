import { at, distinct } from '../../../base/collections.js';
import { isStruck } from '../../../filter/candidates.js';
import { nameWords } from '../../../page/meaning/names.js';
import { OLD_PRICE_WORDS } from '../../../page/meaning/old-price.js';
import { allNodesIn } from '../../../page/span.js';
import { tagSet } from '../../../page/tags.js';
import { ancestors } from '../../../page/tree.js';
import type { Column } from '../../../structure/columns.js';
import { isMoney } from '../../../text/prices.js';
import { priced } from '../thing/price.js';
import { firstCell, isHeaded, mostly } from './columns.js';

// A record on sale shows two prices, and often sets the one to pay in other markup than the other records do.

/** Fewer than on a product's own page: in a list, "regular" is often the price of what is not on sale. */
const OLD_WORDS = tagSet(OLD_PRICE_WORDS);
const LEVELS_NAMED = 3;

const isPrice = (column: Column): boolean => column.kind === 'text' && mostly(column, isMoney);

export function holdsOldPrices(column: Column): boolean {
  const figure = allNodesIn(firstCell(column)).find((node) => node.isText && /\d/.test(node.data));
  if (!figure || !isPrice(column)) return false;
  const words = ancestors(figure).slice(0, LEVELS_NAMED).flatMap(nameWords);
  return isStruck(figure) || words.some((word) => OLD_WORDS.has(word));
}

/** The name of a second price that the page does not explain, if it is always on one side of the first. */
export function nameBesidePrice(column: Column, all: readonly Column[]): string | undefined {
  const first = all.find((other) => isPrice(other) && !holdsOldPrices(other));
  if (!first || first === column || !isPrice(column)) return undefined;
  const sides = column.cells.flatMap((own, index) => {
    const [price, other] = [own, at(first.cells, index)].map((cells) => cells.flatMap((cell) => priced(cell))[0]);
    return price && other ? Math.sign(price.amount - other.amount) || [] : [];
  });
  return distinct(sides).length === 1 ? (at(sides, 0) > 0 ? 'higher_price' : 'lower_price') : undefined;
}

/** Joins two columns of prices to pay, if no record has both. */
export function withOnePrice(columns: readonly Column[]): readonly Column[] {
  const [usual, reduced] = columns.filter(
    (column) => !column.list && isPrice(column) && !isHeaded(column) && !holdsOldPrices(column),
  );
  if (!usual || !reduced || usual.name?.source === 'label' || reduced.name?.source === 'label') return columns;
  const cells = usual.cells.map((own, index) => [...own, ...at(reduced.cells, index)]);
  if (cells.some(({ length }) => length > 1)) return columns;
  return columns.flatMap((column) =>
    column === usual ? { ...usual, cells, name: undefined } : column === reduced ? [] : column,
  );
}
