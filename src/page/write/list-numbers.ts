import { perNode } from '../derived.js';
import { attribute, childElements, type ElementNode } from '../tree.js';

const ROMAN = Object.entries({
  m: 1000,
  cm: 900,
  d: 500,
  cd: 400,
  c: 100,
  xc: 90,
  l: 50,
  xl: 40,
  x: 10,
  ix: 9,
  v: 5,
  iv: 4,
  i: 1,
});
const MOST_ROMAN = 3999;
const LETTERS = 'abcdefghijklmnopqrstuvwxyz';

function integer(element: ElementNode, name: string): number | undefined {
  const written = /^\s*-?\d{1,9}(?!\d)/.exec(attribute(element, name) ?? '');
  return written ? Number(written[0]) : undefined;
}

const numbersIn = perNode((list: ElementNode): Map<ElementNode, number> => {
  const items = childElements(list).filter(({ tag }) => tag === 'li');
  const step = attribute(list, 'reversed') === undefined ? 1 : -1;
  let number = (integer(list, 'start') ?? (step > 0 ? 1 : items.length)) - step;
  const numbers = new Map<ElementNode, number>();
  for (const item of items) {
    number = integer(item, 'value') ?? number + step;
    numbers.set(item, number);
  }
  return numbers;
});

/** The number that a browser gives an item of an ordered list. */
export function numberOfItem(item: ElementNode): number | undefined {
  return item.parent?.tag === 'ol' ? numbersIn(item.parent).get(item) : undefined;
}

function roman(number: number): string {
  const [letters, value] = ROMAN.find(([, worth]) => worth <= number) ?? [];
  return value ? letters + roman(number - value) : '';
}

function alphabetic(number: number): string {
  return number ? alphabetic(Math.floor((number - 1) / LETTERS.length)) + LETTERS[(number - 1) % LETTERS.length] : '';
}

/** As in `3.`, `c.` or `III.`, by the list's `type`. */
export function itemLabel(number: number, type = ''): string {
  if (number < 1 || number > MOST_ROMAN || !/^[ai]$/i.test(type)) return `${number}.`;
  const label = /a/i.test(type) ? alphabetic(number) : roman(number);
  return `${/[AI]/.test(type) ? label.toUpperCase() : label}.`;
}
