import { textOf } from '../text.js';
import { attribute, closest, descendants, type PageNode } from '../tree.js';
import { classStems } from './names.js';

const LEVELS_TO_PAGER = 3;
const MOST_NODES_OF_A_PAGER = 200;
const CURRENT = /current|active|selected/i;

const numberIn = (text: string): number | undefined => (/^\s*\d{1,5}\s*$/.test(text) ? Number(text) : undefined);

function currentPageIn(pager: PageNode): number | undefined {
  const isMarked = (node: PageNode): boolean =>
    closest(
      node,
      (element) =>
        element.order > pager.order &&
        (attribute(element, 'aria-current') !== undefined || classStems(element).some((name) => CURRENT.test(name))),
    ) !== undefined;
  const numbers = descendants(pager).filter((node) => node.isText && numberIn(node.data) !== undefined);
  const marked = numbers.filter(isMarked);
  const current = marked.length ? marked : numbers.filter((node) => !closest(node, ({ tag }) => tag === 'a'));
  return current[0] && current.length === 1 ? numberIn(textOf(current[0])) : undefined;
}

/** For a link in a pager of numbers, how many pages past the current one it leads. */
export function pagesAhead(link: PageNode): number | undefined {
  const number = link.tag === 'a' ? numberIn(textOf(link)) : undefined;
  let pager = link.parent;
  for (let level = 0; number !== undefined && pager && level < LEVELS_TO_PAGER; level++, pager = pager.parent) {
    const current = pager.last - pager.order > MOST_NODES_OF_A_PAGER ? undefined : currentPageIn(pager);
    if (current !== undefined) return number - current;
  }
  return undefined;
}
