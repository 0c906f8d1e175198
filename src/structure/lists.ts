import { at, countBefore, distinct, getOrAdd, groupBy } from '../base/collections.js';
import { perNode, perPage } from '../page/derived.js';
import { isHeaderRow, isNamedHeader } from '../page/meaning/header-rows.js';
import { columnHeaderOf, headerCellOf, isBelowHeader } from '../page/meaning/tables.js';
import { type Span, spanOf } from '../page/span.js';
import {
  ancestors,
  childElements,
  contains,
  type ElementNode,
  HTML_NAMESPACE,
  inPageOrder,
  isElement,
  type Page,
  type PageNode,
} from '../page/tree.js';
import { isRemoved } from '../page/visibility.js';
import { areNamedApart, kindClasses, kindOf, onSameTagPath } from './kinds.js';
import { runsAmong } from './runs.js';
import { chainsOf, countShared, groupsOfAlike, shownChildren } from './similarity.js';

/**
 * Something that repeats on a page. Lists overlap: a table gives one of its rows and one of its cells, and a menu is a
 * list too. The caller chooses among them. `columnsOf(list.records)` gives the columns.
 */
export interface List {
  /** Two or more elements, or runs of siblings, in page order and without header rows. Only replies nest. */
  records: readonly Span[];
  /** The same records by their parent: the rows of a grid, the months of an archive, or a second box of like make. */
  groups: readonly (readonly Span[])[];
}

function listOf(records: readonly Span[]): List[] {
  const groups = [...groupBy(records, ({ first }) => first.parent).values()];
  // With one in each parent they are a column of the parents' list.
  return groups.length < records.length ? [{ records, groups }] : [];
}

/** For the body of a table with header cells: their texts. */
const headersIn = perNode((body: ElementNode): string[] => {
  const row = body.tag === 'tbody' ? childElements(body).find(isBelowHeader) : undefined;
  const cells = row ? childElements(row) : [];
  return cells.every((cell) => headerCellOf(cell)?.tag === 'th') ? cells.map((cell) => columnHeaderOf(cell) ?? '') : [];
});

/** Whether nothing on the way up from two elements of one tag path says that they are different things. */
function areTwins(one: ElementNode, another: ElementNode): boolean {
  if (isRemoved(one) !== isRemoved(another)) return false;
  const [own, other] = [headersIn(one), headersIn(another)];
  if (own.length && other.length && countShared(own, new Set(other)) * 2 < own.length) return false;
  let [a, b]: (ElementNode | undefined)[] = [one, another];
  for (; a && b && a !== b; [a, b] = [a.parent, b.parent]) if (areNamedApart(a, b)) return false;
  return true;
}

/** The records with those of their own kind inside them, such as the replies to comments. */
function withReplies(elements: readonly ElementNode[]): ElementNode[] {
  const kinds = new Set(elements.filter((element) => kindClasses(element).length).map(kindOf));
  const inner = (kinds.size ? elements : []).flatMap(({ page, order, last, tag }) =>
    page.nodes.slice(order + 1, last + 1).filter((node) => node.tag === tag && kinds.has(kindOf(node))),
  );
  const replies = inner.filter(isElement).filter((element) => !isRemoved(element));
  if (!replies.length) return [];
  const all = groupsOfAlike([...elements, ...replies]).find((group) => group.includes(at(elements, 0))) ?? [];
  return all.length > elements.length ? all : [];
}

/** A header may stand apart from its rows, in a box of the same make. */
function withoutHeaders(elements: ElementNode[]): ElementNode[] {
  const rows = elements.filter((element) => !isNamedHeader(element));
  return rows.length * 2 > elements.length ? rows : elements;
}

function listsUnder(parents: readonly ElementNode[]): List[] {
  const children = parents.flatMap(shownChildren).filter(isElement);
  const alike = groupsOfAlike(children.filter((child) => !/^(br|hr|wbr)$/.test(child.tag) && !isHeaderRow(child))).map(
    withoutHeaders,
  );
  const runs = runsAmong(parents, alike).map((own) => own.filter(({ first }) => !isHeaderRow(first)));
  const nested = alike.map(withReplies);
  return [...[...alike, ...nested].map((elements) => elements.map(spanOf)), ...runs].flatMap(listOf);
}

const tableKey = (body: ElementNode): string => `${isRemoved(body)} ${headersIn(body)}`;
const tablesByHeaders = perPage(({ elements }: Page) =>
  groupBy(
    elements.filter(({ tag }) => tag === 'tbody'),
    tableKey,
  ),
);

/** For the first element of a tag path: each element on that path, with the parents whose children go on from its own. */
const twinsOnPath = perNode((leader: ElementNode): Map<ElementNode, ElementNode[]> => {
  const parents = onSameTagPath(leader);
  if (leader.tag !== 'tbody' && parents.every(({ children }) => children.length < 2)) return new Map();
  const families = chainsOf(parents, areTwins).map((twins) => {
    // A table goes on wherever another has the same headers.
    const keys = distinct(twins.filter((twin) => headersIn(twin).length > 1).map(tableKey));
    const tables = keys.flatMap((key) => tablesByHeaders(leader.page).get(key) ?? []);
    return tables.length ? distinct([...twins, ...tables]).sort(inPageOrder) : twins;
  });
  return new Map(families.flatMap((family) => family.map((parent) => [parent, family])));
});

const familyOf = (parent: ElementNode): ElementNode[] => twinsOnPath(at(onSameTagPath(parent), 0)).get(parent) ?? [];

/** For the first parent of a family: the lists among the children of each. */
const listsByParent = perNode((first: ElementNode): Map<PageNode | undefined, List[]> => {
  const lists = new Map<PageNode | undefined, List[]>();
  for (const list of listsUnder(familyOf(first))) {
    for (const [record] of list.groups) getOrAdd(lists, record?.first.parent, () => []).push(list);
  }
  return lists;
});

/** The lists that have records among an element's children. */
export function listsIn(parent: ElementNode): List[] {
  if (!parent.children.length || parent.namespace !== HTML_NAMESPACE) return [];
  const [first] = familyOf(parent);
  return (first && listsByParent(first).get(parent)) ?? [];
}

/** Every list that the page shows, in no order of merit. */
export function listsOn(page: Page): List[] {
  return distinct(page.elements.filter((element) => !isRemoved(element)).flatMap(listsIn));
}

/** The lists in closed tabs, and in boxes that only a script opens. */
export function hiddenListsOn(page: Page): List[] {
  return distinct(page.elements.filter(isRemoved).flatMap(listsIn));
}

/** The lists that have a record around the node, or the node as a record, innermost first. The rest is not searched. */
export function listsAround(node: PageNode): List[] {
  return distinct(ancestors(node).flatMap(listsIn)).filter(({ records }) => recordAround(records, node) >= 0);
}

/** The index of the innermost record that holds the node, or -1. */
export function recordAround(records: readonly Span[], node: PageNode): number {
  let inner: PageNode | undefined = node;
  while (inner) {
    const order: number = inner.order;
    const index = countBefore(records.length, (i) => at(records, i).first.order <= order) - 1;
    const record = records[index];
    if (!record) break;
    if (node.last <= record.last.last) return index;
    // It may be a reply, which has ended inside a record that has not.
    inner = ancestors(record.first).find((above) => contains(above, node));
  }
  return -1;
}
