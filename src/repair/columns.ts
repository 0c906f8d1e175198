import { at, distinct, groupBy, memoised } from '../base/collections.js';
import { isAdmitted, readSpan } from '../filter/candidates.js';
import { headingsAbove } from '../page/meaning/labels.js';
import { headerCellOf, isCell } from '../page/meaning/tables.js';
import { allNodesIn, lineFrom, type Span, spanOf } from '../page/span.js';
import { CODE_TAGS } from '../page/tags.js';
import { textOfRun } from '../page/text.js';
import { isBlank } from '../page/text-kinds.js';
import { attribute, closest, elementOf, type Page, type PageNode } from '../page/tree.js';
import { isHidden } from '../page/visibility.js';
import { align, type Filling, type Slot } from '../structure/align.js';
import { kindOf } from '../structure/kinds.js';
import { hiddenListsOn, listsOn } from '../structure/lists.js';
import { HAS_WORD } from '../text/words.js';
import { byFirstNode, type Cell, type Column, type ColumnQuery, columnKey, isPage } from './cells.js';
import { partsOfTexts } from './text-parts.js';

/** An element with more nodes is a region of the page, not a value. */
const MOST_NODES_OF_A_VALUE = 500;
const MOST_SECTIONS = 12;

/** Whether the slots lie under different headers of one table, which says that they are different things. */
function areSideBySide(slots: readonly Slot[]): boolean {
  const cells = slots.flatMap(({ fillings }) => fillings.flatMap(({ first }) => closest(first, isCell) ?? []));
  const rows = groupBy(distinct(cells.filter((cell) => headerCellOf(cell)?.tag === 'th')), ({ parent }) => parent);
  return [...rows.values()].some(({ length }) => length > 1);
}

const wordedIn = ({ fillings }: Slot): Filling[] =>
  fillings.filter(({ first, last }) => HAS_WORD.test(textOfRun(first, last)));

/** A value that has an element, such as a link, in some records and is bare text in the others. */
function optionallyMarked(siblings: readonly Slot[]): Filling[][] {
  return siblings.slice(1).flatMap((slot, index) => {
    const pair = [at(siblings, index), slot];
    if (slot.isText === at(pair, 0).isText) return [];
    const sides = pair.map(wordedIn);
    const all = sides.flat();
    const areAlternatives = distinct(all.map(({ record }) => record)).length === all.length;
    return areAlternatives && sides.every(({ length }) => length) ? [all.sort(byFirstNode)] : [];
  });
}

/** The fillings of each slot, and of the slots that are of one kind together, as the alignment may have separated them. */
const placesIn = memoised((records: readonly Span[]): Filling[][] => {
  const slots = align(records).slots.filter(({ fillings }) => fillings.length);
  const kindIn = (slot: Slot | undefined): string => (slot?.parent ? kindOf(at(slot.fillings, 0).first) : '');
  const tagPath = memoised((slot: Slot): string =>
    slot.parent ? `${tagPath(slot.parent)}>${at(slot.fillings, 0).first.tag}` : '',
  );
  const keys = [
    (slot: Slot) => `${kindIn(slot.parent)}>${kindIn(slot)}`,
    (slot: Slot) => `${tagPath(slot)} ${slot.label}`,
    tagPath,
  ];
  const united = keys
    .flatMap((keyOf) => [...groupBy(slots, keyOf).values()].filter(({ length }) => length > 1))
    .filter((alike) => !areSideBySide(alike))
    .map((alike) => alike.flatMap(({ fillings }) => fillings).sort(byFirstNode));
  const mixed = slots.flatMap(({ children }) => optionallyMarked(children));
  return [...united, ...mixed, ...slots.map(({ fillings }) => fillings)];
});

/** Whole, and by the parents and the headings of its records: the steps of a recipe may look like its notes. */
function sectionsOf<T extends Span>(records: readonly T[]): (readonly T[])[] {
  const root = spanOf(at(records, 0).first.page.root);
  const keys = [({ first }: T) => first.parent, ({ first }: T) => headingsAbove(first, root)[0]];
  const splits = keys.map((keyOf) => [...groupBy<T, unknown>(records, keyOf).values()]);
  return [records, ...splits.filter(({ length }) => length > 1 && length <= MOST_SECTIONS).flat()];
}

/** A header that no markup tells from the records still has links that only sort the page. */
function withoutSortLinks(records: readonly Span[]): readonly Span[] {
  const onlySorts = (record: Span): boolean => {
    const links = allNodesIn(record).filter(({ tag }) => tag === 'a');
    return links.length > 0 && links.every((link) => attribute(elementOf(link), 'href')?.startsWith('?'));
  };
  const start = records.findIndex((record) => !onlySorts(record));
  return start > 0 && !records.slice(start).some(onlySorts) ? records.slice(start) : records;
}

/** Every list of the page, and each section of one. */
export const recordSetsOn = memoised((page: Page): { records: readonly Span[]; whole: readonly Span[] }[] =>
  listsOn(page).flatMap((list) => {
    const whole = withoutSortLinks(list.records);
    return sectionsOf(whole).map((records) => ({ records, whole }));
  }),
);

const spansOn = memoised((page: Page): Span[] =>
  page.nodes.flatMap((node) => {
    if (!node.parent?.parent?.parent || isBlank(node) || closest(node, isUnread)) return [];
    const line = lineFrom(node);
    const isOneOfLines = line && line.first !== line.last && line.last.index - line.first.index + 1 < siblingsOf(node);
    return isOneOfLines ? [spanOf(node), line] : [spanOf(node)];
  }),
);

const isUnread = ({ tag }: PageNode): boolean => CODE_TAGS.has(tag) || tag === 'head';
const siblingsOf = ({ parent }: PageNode): number => parent?.children.length ?? 0;

function cellOf({ first, last, isRun }: Span, scope: Span, { target, admits }: ColumnQuery): Cell[] {
  const isReadable = target.attribute ? !isRun : last.last - first.order <= MOST_NODES_OF_A_VALUE;
  const text = isReadable && isAdmitted(first, admits, target) ? readSpan({ first, last, isRun }, target) : '';
  return (target.attribute ? text : HAS_WORD.test(text)) ? [{ first, last, isRun, text, scope }] : [];
}

const isEmptyLink = ({ first }: Span): boolean => first.tag === 'a' && elementOf(first).children.every(isBlank);

/** Editors leave them behind among the real links, with addresses that are out of date. */
export const withoutEmptyLinks = (cells: readonly Cell[]): readonly Cell[] =>
  cells.every(isEmptyLink) ? cells : cells.filter((cell) => !isEmptyLink(cell));

function columnsOfRecords(records: readonly Span[], query: ColumnQuery): Column[] {
  return placesIn(records).flatMap((fillings) => {
    const cells = withoutEmptyLinks(fillings.flatMap((filling) => cellOf(filling, at(records, filling.record), query)));
    const byRecord = [...groupBy(cells, ({ scope }) => scope).values()];
    if (query.target.many || byRecord.length === cells.length) return [{ cells }];
    return [0, -1].map((index) => ({ cells: byRecord.map((own) => own.at(index) as Cell) }));
  });
}

function columnsOfPage(root: Span, query: ColumnQuery): Column[] {
  const { page } = root.first;
  const spans = query.target.attribute ? page.elements.map(spanOf) : spansOn(page);
  const alone = spans.map((span) => ({ cells: cellOf(span, root, query) }));
  const listed = (query.target.many ? [...listsOn(page), ...hiddenListsOn(page)] : []).flatMap(({ records }) => {
    const sections = sectionsOf(records).map((section) => new Set(section));
    return placesIn(records).flatMap((fillings) => {
      const read = fillings.map((filling) => ({
        record: at(records, filling.record),
        cells: cellOf(filling, root, query),
      }));
      return sections.map((section) => {
        const [cells = [], rest] = [true, false].map((isIn) =>
          read.flatMap((one) => (section.has(one.record) === isIn ? one.cells : [])),
        );
        return { cells, rest };
      });
    });
  });
  return [...listed, ...alone];
}

/** A layout for phones often holds a hidden copy of a list. */
function byVisibility(column: Column): Column[] {
  const shown = column.cells.filter(({ first }) => !isHidden(first));
  return shown.length && shown.length < column.cells.length ? [{ ...column, cells: shown }, column] : [column];
}

/** Every column in the scopes that a pattern could have moved to. */
export function columnsIn(scopes: readonly Span[], query: ColumnQuery): Column[] {
  const places = isPage(scopes) ? columnsOfPage(at(scopes, 0), query) : columnsOfRecords(scopes, query);
  const different = (columns: readonly Column[]): Column[] => {
    const alike = groupBy(
      columns.filter(({ cells }) => cells.length),
      columnKey,
    );
    // The innermost element says most about a text.
    const standing = ({ cells, rest = [], isCut }: Column): number =>
      (at(cells, 0).first.isText || isCut ? 0 : at(cells, 0).first.order) - rest.length * 1e6;
    return [...alike.values()].map((own) => own.reduce((best, one) => (standing(one) > standing(best) ? one : best)));
  };
  return different(different(places.flatMap(byVisibility)).flatMap((column) => partsOfTexts(column, query)));
}
