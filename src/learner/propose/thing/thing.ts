import { at, distinct, groupBy } from '../../../base/collections.js';
import { overlaps, spanOf } from '../../../page/span.js';
import { textOf } from '../../../page/text.js';
import type { Page } from '../../../page/tree.js';
import type { Cell } from '../../../structure/columns.js';
import { chosen } from '../choice.js';
import { thingInJson } from '../json.js';
import { proposeFields } from '../list/fields.js';
import { mainHeadingOf } from '../measures.js';
import { nameFromLabel, takeName } from '../naming.js';
import type { Proposal } from '../proposal.js';
import { readAs, sureType } from '../types.js';
import { WEIGHTS } from '../weights.js';
import { factsOn } from './facts.js';
import { priceOptions } from './price.js';
import { proseOn } from './prose.js';
import { skuOptions } from './sku.js';
import { isAside, statedAt } from './surroundings.js';

const MOST_FACTS = 10;
const MOST_DIFFERENCES = 6;

function nameOn(page: Page): Cell | undefined {
  const heading = mainHeadingOf(page);
  if (heading) return { ...spanOf(heading), text: textOf(heading) };
  return statedAt(page, /^(Product|Recipe|Event|Book|Movie)\.name$|\.headline$|^<meta og:title>$/)[0];
}

function valuesOn(page: Page): Map<string, Cell> {
  const values = new Map<string, Cell>();
  const add = (name: string | undefined, cell: Cell | undefined): void => {
    const isKnown = (other: Cell): boolean =>
      cell !== undefined && overlaps(other, cell) && cell.text.includes(other.text);
    if (name && cell && !values.has(name) && ![...values.values()].some(isKnown)) values.set(name, cell);
  };
  add('name', nameOn(page));
  add('price', chosen(priceOptions(page), WEIGHTS.price));
  add('sku', chosen(skuOptions(page), WEIGHTS.sku));
  // A labelled price that was not chosen is some other amount.
  const facts = factsOn(page).filter(({ label }) => !/^(price|sku)$/.test(nameFromLabel(label) ?? ''));
  for (const { label, cell } of facts.slice(0, MOST_FACTS)) add(nameFromLabel(label), cell);
  return values;
}

/** What differs between pages of one template, outside their menus and teasers, and is not yet among `known`. */
function differencesOf(pages: readonly Page[], known: readonly Proposal[]): Proposal[] {
  const bodies = pages.map((page) => spanOf(page.elements.find(({ tag }) => tag === 'body') ?? page.root));
  const isOwn = (cells: Proposal['cells'], others: readonly Proposal[]): boolean => {
    const isNew = (cell: Cell, index: number): boolean =>
      !isAside(cell.first) &&
      !others.some((one) => at(one.cells, index).some((other) => overlaps(other, cell) || other.text === cell.text));
    return (
      cells.filter(({ length }) => length).length > 1 &&
      cells.every((own, index) => own.every((cell) => isNew(cell, index)))
    );
  };
  const prose = proseOn(bodies)
    .filter((cells) => isOwn(cells, known) && distinct(cells.flat().map(({ text }) => text)).length > 1)
    .map((cells): Proposal => ({ name: 'description', cells }));
  const taken = new Set(known.map(({ name }) => name));
  return [
    ...prose,
    ...proposeFields(bodies, ({ cells, kind }) => kind !== 'link' && isOwn(cells, [...known, ...prose])),
  ]
    .slice(0, MOST_DIFFERENCES)
    .map((field) => ({ ...field, name: takeName([field.name], taken) }));
}

/** The name, price, code and labelled facts of pages that are each about one thing. Each page has its entry in `cells`. */
export function proposeThing(pages: readonly Page[]): Proposal[] {
  if (at(pages, 0).isJson) return thingInJson(pages);
  const values = pages.map(valuesOn);
  const byName = groupBy(
    values.flatMap((own) => [...own]),
    ([name]) => name,
  );
  const known = [...byName].flatMap(([name, found]): Proposal[] => {
    const cells = values.map((own) => [own.get(name) ?? []].flat());
    const all = cells.flat();
    const isSameOnAll =
      pages.length > 2 && found.length === pages.length && distinct(all.map(({ text }) => text)).length === 1;
    if (name === 'price')
      return [{ name, cells, type: readAs(all, 'money') || pages.length === 1 ? 'money' : undefined }];
    if (name === 'name' && isSameOnAll) return [];
    // One number says little of what other pages have there.
    const type = name === 'name' || name === 'sku' ? undefined : sureType(all, name);
    return [{ name, cells, type: type === 'number' && all.length < 3 ? undefined : type }];
  });
  return pages.length > 1 ? [...known, ...differencesOf(pages, known)] : known;
}
