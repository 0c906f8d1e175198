import { at, countBy, groupBy, mean, spread } from '../base/collections.js';
import { runsFrom, type Span } from '../page/span.js';
import { HEADING_TAGS, tagSet } from '../page/tags.js';
import { textOf } from '../page/text.js';
import { childElements, type ElementNode, isElement, type PageNode } from '../page/tree.js';
import { isHighlight } from './highlights.js';
import { kindOf } from './kinds.js';
import { countShared, isShown, piecesOf, shownChildren } from './similarity.js';

// A record without an element of its own is a run of siblings, from one start to the next.

const MOST_OPENERS = 16;
const MOST_RUNS_COMPARED = 40;
/** The most cells in a row of a grid that has no element for a row. */
export const WIDEST_FLAT_ROW = 12;

const NEVER_FIRST = tagSet('br td th wbr');

const fineKindOf = (element: ElementNode): string => `${kindOf(element)}(${childElements(element).map(kindOf)})`;

/** The nodes that follow `count` or more of a separator, and the first of all. */
function startsAfter(siblings: readonly PageNode[], separator: string, count: number): PageNode[] {
  let passed = count;
  return siblings.filter(({ tag }) => {
    const isStart = tag !== separator && passed >= count;
    passed = tag === separator ? passed + 1 : 0;
    return isStart;
  });
}

/** The first cell of each row, where cells of one kind hold words and numbers in turn. */
function startsOfTurns(siblings: readonly PageNode[]): PageNode[] {
  if (siblings.length < 6 || siblings.some((node) => node.isText || kindOf(node) !== kindOf(at(siblings, 0))))
    return [];
  const sortOf = (cell: PageNode): string =>
    cell.last - cell.order > WIDEST_FLAT_ROW ? '' : `${fineKindOf(cell as ElementNode)}${/\d/.test(textOf(cell))}`;
  const sorts = siblings.map(sortOf);
  for (let width = 1; width <= Math.min(WIDEST_FLAT_ROW, siblings.length / 3); width++) {
    // The first row may be the header.
    if (sorts.slice(2 * width).every((sort, index) => sort === sorts[index + width]))
      return width > 1 && siblings.length % width === 0 ? siblings.filter((_, index) => index % width === 0) : [];
  }
  return [];
}

/** How much of its structure each run shares with the next, from 0 to 1. */
function regularityOf(runs: readonly Span[]): number {
  const pieces = spread(runs, MOST_RUNS_COMPARED).map(piecesOf);
  return mean(pieces.slice(1).map((own, i) => (2 * countShared(own, at(pieces, i))) / (own.size + at(pieces, i).size)));
}

/** Whether the runs are those of `other`, and only start later. */
function lagBehind(runs: readonly Span[], other: readonly Span[]): boolean {
  const startsInside = ({ first }: Span, index: number): boolean =>
    at(other, index).first.order < first.order && first.order <= at(other, index).last.last;
  return runs.length === other.length && runs.every(startsInside);
}

const startWithTitles = (runs: readonly Span[]): boolean =>
  runs.every(({ first }) => HEADING_TAGS.has(first.tag) || first.tag === 'dt');

/** The ways to cut the children of like parents into runs. `alike` are their groups of like elements. */
export function runsAmong(parents: readonly ElementNode[], alike: readonly ElementNode[][]): Span[][] {
  const families = parents.map(shownChildren).filter((siblings) => siblings.length > 1);
  const members = families.flat();
  const isMember = new Set(members);
  const elements = members
    .filter(isElement)
    .filter((element) => !NEVER_FIRST.has(element.tag) && !isHighlight(element));
  const separated = (separator: string, count: number): PageNode[] =>
    families.flatMap((siblings) =>
      siblings.some(({ tag }) => tag === separator) ? startsAfter(siblings, separator, count) : [],
    );
  const repeats = (starts: readonly PageNode[]): boolean =>
    starts.length < members.length && countBy(starts, ({ parent }) => parent).size < starts.length;
  const commonest = (groups: Iterable<PageNode[]>): PageNode[][] =>
    [...groups]
      .filter(repeats)
      .sort((a, b) => b.length - a.length)
      .slice(0, MOST_OPENERS);
  const openers = [
    ...commonest(groupBy(elements, kindOf).values()),
    ...commonest(alike.map((group) => group.filter((node) => isMember.has(node) && !NEVER_FIRST.has(node.tag)))),
    ...commonest(groupBy(elements, fineKindOf).values()),
    ...[separated('br', 1), separated('br', 2), separated('hr', 1), families.flatMap(startsOfTurns)].filter(repeats),
  ];
  const cuttings = [...groupBy(openers, (starts) => starts.map(({ order }) => order).join()).values()]
    .map(([starts = []]) => runsFrom(starts))
    .filter((runs) => runs.filter(holdsSeveral).length * 2 > runs.length)
    .filter((runs) => startWithTitles(runs) || regularityOf(runs) > 1 / 2);
  return cuttings.filter((runs) => startWithTitles(runs) || !cuttings.some((other) => lagBehind(runs, other)));
}

function holdsSeveral({ first, last }: Span): boolean {
  const siblings = first.parent?.children ?? [];
  for (let index = first.index + 1; index <= last.index; index++) {
    if (isShown(at(siblings, index))) return true;
  }
  return false;
}
