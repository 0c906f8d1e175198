import { at } from '../../base/collections.js';
import { perPage } from '../derived.js';
import { textOf } from '../text.js';
import {
  ancestors,
  attribute,
  classesOf,
  closest,
  commonAncestor,
  descendants,
  type ElementNode,
  type Page,
  type PageNode,
  type TextNode,
} from '../tree.js';
import { isHidden } from '../visibility.js';
import { wordedTexts } from './neighbours.js';

/** Two page numbers stand no further apart than this many nodes. */
const LONGEST_GAP = 14;
const LEVELS_TO_PAGER = 3;
const MOST_NODES_OF_A_PAGER = 200;
const PAGE_NUMBER = /^[\s[(|,.…·-]*(?:page )?(\d{1,5})[\s\])|,.…·-]*$/i;
const CURRENT = /^[\w-]*(?:current|(?<!in)active|selected)[\w-]*$|^(?:[\w-]*[_-])?(?:on|cur|now|here)$/i;
const DATE_IN_ADDRESS = /(?<!\d)(?:19|20)\d\d([/_.-]?)[01]\d\1([0-3]\d)(?!\d)/;
export const ARIA_CURRENT = 'aria-current';

/** A row of page numbers. */
export interface Pager {
  box: ElementNode;
  /** The class or attribute that marks the page's own number, where that is a link like the others. */
  mark: string | undefined;
  /** The link with the number after it. */
  next: ElementNode | undefined;
}

interface PageNumber {
  text: TextNode;
  value: number;
  link: ElementNode | undefined;
}

/** The attribute or class by which a pager marks this number as the page's own. */
function markOf(text: PageNode, box: ElementNode): string | undefined {
  const around = ancestors(text).filter(({ order }) => order > box.order);
  const isStated = around.some((above) => (attribute(above, ARIA_CURRENT) ?? 'false') !== 'false');
  return isStated ? ARIA_CURRENT : around.flatMap(classesOf).find((name) => CURRENT.test(name));
}

/** Whether the address holds a date, whose day is this number. */
function isDay({ link, value }: PageNumber): boolean {
  const [, , day] = DATE_IN_ADDRESS.exec((link && attribute(link, 'href')) ?? '') ?? [];
  return Number(day) === value;
}

function pagerOf(numbers: readonly PageNumber[]): Pager[] {
  const links = numbers.flatMap(({ link }) => link ?? []);
  const unlinked = numbers.filter(({ link }) => !link);
  // The addresses of a list's pages differ in a number alone. The first page often has none.
  const forms = new Set(links.map((link) => attribute(link, 'href')?.replace(/\d+/g, '')));
  if (numbers.length < 2 || !links.length || unlinked.length > 1 || forms.size > 3) return [];
  const box = commonAncestor(at(numbers, 0).text, at(numbers, numbers.length - 1).text);
  const [marked, alsoMarked] = numbers.filter((number) => markOf(number.text, box));
  const current = unlinked[0] ?? (alsoMarked ? undefined : marked);
  const isCalendar = box.tag === 'tbody' || numbers.filter(isDay).length * 2 > numbers.length;
  if (isCalendar || at(numbers, 0).value > 1900 || (!current && at(numbers, 0).value > 2)) return [];
  const wanted = (current?.value ?? 1) + 1;
  return [
    {
      box,
      mark: current?.link && markOf(current.text, box),
      next: numbers.find(({ value }) => value === wanted)?.link,
    },
  ];
}

/** The runs of rising numbers with nothing between them, of which all but one are links. */
export const pagersOn = perPage((page: Page): Pager[] => {
  const runs: PageNumber[][] = [[]];
  for (const text of wordedTexts(page)) {
    const digits = text.data.length < 200 ? PAGE_NUMBER.exec(text.data)?.[1] : undefined;
    const run = at(runs, runs.length - 1);
    if (!digits) {
      if (run.length && !isHidden(text) && !/^\W*(page|\(?current\)?)\W*$/i.test(text.data)) runs.push([]);
    } else if (!isHidden(text)) {
      const around = closest(text, ({ tag }) => tag === 'a');
      const link = around && /^(?!#?$)/.test(attribute(around, 'href') ?? '') ? around : undefined;
      const [number, before] = [{ text, value: Number(digits), link }, run.at(-1)];
      if (!before || (number.value > before.value && text.order - before.text.order <= LONGEST_GAP)) run.push(number);
      else runs.push([number]);
    }
  }
  const countsUp = (run: PageNumber[]): boolean => run.some(({ value }, index) => run[index + 1]?.value === value + 1);
  return runs.filter(countsUp).flatMap(pagerOf);
});

const numberIn = (text: string): number | undefined => (/^\s*\d{1,5}\s*$/.test(text) ? Number(text) : undefined);

function currentPageIn(pager: ElementNode): number | undefined {
  const numbers = descendants(pager).filter((node) => node.isText && numberIn(node.data) !== undefined);
  const marked = numbers.filter((node) => markOf(node, pager));
  const current = marked.length ? marked : numbers.filter((node) => !closest(node, ({ tag }) => tag === 'a'));
  return current[0] && current.length === 1 ? numberIn(textOf(current[0])) : undefined;
}

/**
 * For a link in a pager of numbers, how many pages past the current one it leads. Filters ask this on every page,
 * so it reads only the link's surroundings.
 */
export function pagesAhead(link: PageNode): number | undefined {
  const number = link.tag === 'a' ? numberIn(textOf(link)) : undefined;
  let pager = link.parent;
  for (let level = 0; number !== undefined && pager && level < LEVELS_TO_PAGER; level++, pager = pager.parent) {
    const current = pager.last - pager.order > MOST_NODES_OF_A_PAGER ? undefined : currentPageIn(pager);
    if (current !== undefined) return number - current;
  }
  return undefined;
}
