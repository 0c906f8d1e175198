import { at, distinct, memoised, sum } from '../base/collections.js';
import { idStems } from '../page/meaning/names.js';
import type { Span } from '../page/span.js';
import { textOf, textOfRun } from '../page/text.js';
import { attribute, childElements, type ElementNode, type Page } from '../page/tree.js';
import { isHidden } from '../page/visibility.js';
import { kindClasses } from '../structure/kinds.js';
import type { Layout } from '../wrapper/baseline.js';

const MOST_LANDMARKS = 16;

export const visibleText = memoised((page: Page): string => textOf(page.root));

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
  const listed = sum(items.map(({ first, last }) => textOfRun(first, last).length + 1));
  return {
    landmarks: distinct(named).slice(0, MOST_LANDMARKS),
    text: Math.max(0, visibleText(page).length - listed),
    listed,
    password: showsPasswordField(page) || undefined,
  };
}

/** The share of a layout's landmarks that the page has. */
export function shareStanding({ landmarks }: Layout, page: Page): number {
  const present = new Set(page.elements.map(landmarkOf));
  return landmarks.length ? landmarks.filter((landmark) => present.has(landmark)).length / landmarks.length : 1;
}
