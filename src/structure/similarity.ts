import { at, getOrAdd, groupBy } from '../base/collections.js';
import { cellsFromAbove, widthOf } from '../page/meaning/tables.js';
import type { Span } from '../page/span.js';
import { CODE_TAGS, tagSet } from '../page/tags.js';
import { isBlank } from '../page/text-kinds.js';
import { childElements, type ElementNode, inPageOrder, type PageNode } from '../page/tree.js';
import { isRemoved } from '../page/visibility.js';
import { isHighlight } from './highlights.js';
import { kindClasses, kindOf } from './kinds.js';

/** These bound the work for each element, whatever the size of the page. */
const MOST_NODES_READ = 60;
const MOST_SHAPES_COMPARED = 40;
/** An element's own classes count as much as this many pieces of its inner structure. */
const CLASS_WEIGHT = 2;

const ITEM_TAGS = tagSet('li option');

/** Whether a node would be seen if its parent were. A list in a closed tab is a list too. */
export function isShown(node: PageNode): boolean {
  if (node.isText) return !isBlank(node);
  return !isRemoved(node) || (isRemoved(node.parent ?? node) && !CODE_TAGS.has(node.tag));
}

export const shownChildren = ({ children }: ElementNode): PageNode[] => children.filter(isShown);

/** What a span is made of: which tag stands in which, and the classes. How often and in what order is left out. */
export function piecesOf({ first, last, isRun }: Span): Set<string> {
  const pieces = new Set<string>();
  const top = isRun ? first.parent : first;
  let read = 0;
  for (let order = first.order + Number(!isRun); order <= last.last && read < MOST_NODES_READ; order++) {
    const node = at(first.page.nodes, order);
    if (!isShown(node) || isHighlight(node)) {
      order = node.last;
      continue;
    }
    read++;
    pieces.add(`${node.parent === top ? '' : node.parent?.tag}>${node.tag}`);
    for (const name of kindClasses(node)) pieces.add(name);
    if (node.tag === 'svg') order = node.last;
  }
  return pieces;
}

export function countShared<T>(a: Iterable<T>, b: ReadonlySet<T>): number {
  let shared = 0;
  for (const item of a) shared += Number(b.has(item));
  return shared;
}

interface Shape {
  tag: string;
  classes: ReadonlySet<string>;
  pieces: ReadonlySet<string>;
  /** For a table row: its cells, and the columns that they span. */
  cells: number;
  width: number;
}

function shapeOf(element: ElementNode): Shape {
  const cells = element.tag === 'tr' ? [...cellsFromAbove(element), ...childElements(element)] : [];
  return {
    tag: element.tag,
    classes: new Set(kindClasses(element)),
    pieces: piecesOf({ first: element, last: element, isRun: false }),
    cells: cells.length,
    width: cells.reduce((width, cell) => width + widthOf(cell), 0),
  };
}

/** Inner structure decides, since stripes, "featured" and "sold out" change the class of what is still a record. */
function areAlike(a: Shape, b: Shape): boolean {
  const sharedClasses = countShared(a.classes, b.classes);
  if (a.tag !== b.tag && !sharedClasses) return false;
  if (a.tag === 'tr' && Math.min(a.cells, b.cells) * 2 <= Math.max(a.cells, b.cells)) return false;
  if (a.cells > 2 && a.width === b.width) return true;
  const hasClasses = a.classes.size > 0 && b.classes.size > 0;
  const sameness = hasClasses
    ? sharedClasses / Math.min(a.classes.size, b.classes.size)
    : Number(a.classes.size === b.classes.size);
  const classes = (ITEM_TAGS.has(a.tag) || a.tag === 'tr' ? (1 + sameness) / 2 : sameness) * CLASS_WEIGHT;
  // Under one name, a record may hold much that another lacks.
  const size =
    sameness === 1 && (hasClasses || ITEM_TAGS.has(a.tag))
      ? Math.min(a.pieces.size, b.pieces.size)
      : (a.pieces.size + b.pieces.size) / 2;
  const classWeight = hasClasses || sameness ? CLASS_WEIGHT : CLASS_WEIGHT / 2;
  return (countShared(a.pieces, b.pieces) + classes) * 2 > size + classWeight;
}

/** Groups the items that a chain of likeness joins. Each is compared with the last few before it. */
export function chainsOf<T>(items: readonly T[], areAlike: (a: T, b: T) => boolean): T[][] {
  const leaders = items.map((_, index) => index);
  const leaderOf = (index: number): number => {
    let leader = index;
    while (at(leaders, leader) !== leader) leader = at(leaders, leader);
    leaders[index] = leader;
    return leader;
  };
  for (const [index, item] of items.entries()) {
    for (let other = Math.max(index - MOST_SHAPES_COMPARED, 0); other < index; other++) {
      const [a, b] = [leaderOf(other), leaderOf(index)];
      if (a !== b && areAlike(at(items, other), item)) leaders[Math.max(a, b)] = Math.min(a, b);
    }
  }
  return [...groupBy(items.keys(), leaderOf).values()].map((indexes) => indexes.map((index) => at(items, index)));
}

/** Sorts elements into groups of like structure, each in page order. */
export function groupsOfAlike(elements: readonly ElementNode[]): ElementNode[][] {
  const known = new Map<string, { shape: Shape; members: ElementNode[] }>();
  for (const element of elements) {
    const shape = shapeOf(element);
    const key = `${kindOf(element)} ${shape.cells} ${shape.width} ${[...shape.pieces]}`;
    getOrAdd(known, key, () => ({ shape, members: [] })).members.push(element);
  }
  return chainsOf([...known.values()], (a, b) => areAlike(a.shape, b.shape)).map((chain) =>
    chain.flatMap(({ members }) => members).sort(inPageOrder),
  );
}
