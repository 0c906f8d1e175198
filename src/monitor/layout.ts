import { at, distinct, sum } from '../base/collections.js';
import { perPage } from '../page/derived.js';
import { isHeaderRow } from '../page/meaning/header-rows.js';
import { idStems } from '../page/meaning/names.js';
import type { Span } from '../page/span.js';
import { textOf, textOfRun } from '../page/text.js';
import { attribute, childElements, type ElementNode, type Page } from '../page/tree.js';
import { isHidden } from '../page/visibility.js';
import { kindClasses } from '../structure/kinds.js';
import { recordAround } from '../structure/lists.js';
import { HAS_WORD } from '../text/words.js';
import type { Layout } from '../wrapper/baseline.js';

export const MOST_LANDMARKS = 16;

export const visibleText = perPage((page: Page): string => textOf(page.root));

/** An element by its tag and its first name, as in `ul.products`. */
export function landmarkOf(element: ElementNode): string {
  const [[id], [name]] = [idStems(element), kindClasses(element)];
  return element.tag + (name ? `.${name}` : id ? `#${id}` : '');
}

/** The element that an item of a list stands in, with the one above it, as in `table.stock > tbody`. */
export function holderOf(element: ElementNode): string {
  return [element.parent ?? [], element].flat().map(landmarkOf).join(' > ');
}

export function showsPasswordField({ elements }: Page): boolean {
  return elements.some(
    (element) =>
      element.tag === 'input' && attribute(element, 'type')?.toLowerCase() === 'password' && !isHidden(element),
  );
}

export const listedText = (items: readonly Span[]): number =>
  sum(items.map(({ first, last }) => (isHidden(first) ? 0 : textOfRun(first, last).length + 1)));

/** Whether the lists were the page's substance, so that the amount of text around them says something. */
export const isMostlyList = ({ listed, text }: Layout): boolean => listed > text / 2;

/** What stands among the records and is large enough to be one, unlike a subheading or a rule. */
export function straysAmong(records: readonly Span[]): ElementNode[] {
  const sizeOf = ({ first, last }: Pick<Span, 'first' | 'last'>): number => last.last - first.order;
  const smallest = records.reduce((least, record) => Math.min(least, sizeOf(record)), Number.POSITIVE_INFINITY);
  const siblings = distinct(records.flatMap(({ first }) => first.parent ?? [])).flatMap(childElements);
  return siblings.filter(
    (element) =>
      recordAround(records, element) < 0 &&
      sizeOf({ first: element, last: element }) > smallest / 2 &&
      !isHeaderRow(element) &&
      HAS_WORD.test(textOf(element)),
  );
}

/** The frame of a page around the items of its lists. */
export function layoutOf(page: Page, items: readonly Span[]): Layout {
  const isItem = new Set(items.map(({ first }) => first));
  const queue = page.elements.filter(({ tag }) => tag === 'body');
  for (let next = 0; next < queue.length; next++) {
    for (const child of childElements(at(queue, next))) if (!isItem.has(child) && !isHidden(child)) queue.push(child);
  }
  const named = queue
    .slice(1)
    .map(landmarkOf)
    .filter((landmark) => /[.#]/.test(landmark));
  const listed = listedText(items);
  return {
    landmarks: distinct(named).slice(0, MOST_LANDMARKS),
    text: Math.max(0, visibleText(page).length - listed),
    listed,
    password: showsPasswordField(page) || undefined,
  };
}

export const landmarksOn = perPage(({ elements }: Page): Set<string> => new Set(elements.map(landmarkOf)));

/** The share of a layout's landmarks that the page has. */
export function shareStanding({ landmarks }: Pick<Layout, 'landmarks'>, page: Page): number {
  const present = landmarksOn(page);
  return landmarks.length ? landmarks.filter((landmark) => present.has(landmark)).length / landmarks.length : 1;
}

/** Whether the page still has the layout's frame. */
export const stands = (layout: Layout, page: Page): boolean => shareStanding(layout, page) > 1 / 2;
