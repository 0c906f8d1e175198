import { at, countBy, distinct, getOrAdd, groupBy, maxBy, sum } from '../base/collections.js';
import { asLabel, isKey, isSetAsLabel, LONGEST_LABEL } from '../page/meaning/labels.js';
import { nodesHeldBy } from '../page/meaning/neighbours.js';
import type { Span } from '../page/span.js';
import { tagSet } from '../page/tags.js';
import { isBlank } from '../page/text-kinds.js';
import {
  attribute,
  childElements,
  type ElementNode,
  elementOf,
  type PageNode,
  rawText,
  type TextNode,
} from '../page/tree.js';
import { isBlock } from '../page/visibility.js';
import { HAS_WORD } from '../text/words.js';
import { isHighlight } from './highlights.js';
import { kindClasses, kindOf } from './kinds.js';

// Reads the children of one element of each record as items that can be aligned. What is a label, what is mere markup
// and what is a list shows only when the records are read together.

/** The children of one element, or the siblings of one run. */
type Row = readonly PageNode[];

/** An element, a text with its inline markup, or all the items of a list. */
export interface Item {
  spans: Span[];
  /** The first element, unless it is a text. */
  element: PageNode | undefined;
  /** The words that stand before it, or open it, in other records too. */
  label: string | undefined;
  hasDigits: boolean;
  isList: boolean;
}

/** Several of these side by side are a list, even if every record has as many. */
const LISTED_TAGS = tagSet('li option tr');
/** These stay part of a sentence, whatever class a theme gives them. */
const PHRASE_TAGS = tagSet('code kbd samp tt var');
const ONLY_EMOJI = /^(?:\p{Emoji_Presentation}|\p{Extended_Pictographic}\ufe0f|\u200d)+$/u;
/** An inline element that this share of the records has equally often is a field, and not markup in a text. */
const LEAST_SHARE_OF_A_FIELD = 0.75;

const isWorded = (node: PageNode | undefined): node is TextNode => node?.isText === true && HAS_WORD.test(node.data);

function firstTextIn(node: PageNode): TextNode | undefined {
  return node.isText ? (isWorded(node) ? node : undefined) : nodesHeldBy(node).find(isWorded);
}

/** The words that could be a label: a short text, or what a text has before a colon. */
function labelIn(text: TextNode | undefined): string | undefined {
  const [start = ''] = text && !isHighlight(text.parent) ? text.data.trim().split(/[:：]\s/, 1) : [];
  const label = start.length <= LONGEST_LABEL ? asLabel(start) : '';
  return /\p{L}/u.test(label) ? label : undefined;
}

/** What an icon before a node's text is called, as a star is before a count. */
function iconLabelIn(node: PageNode): string | undefined {
  const text = node.isText ? undefined : firstTextIn(node);
  const icons = text ? node.page.nodes.slice(node.order + 1, text.order).filter(({ last }) => last < text.order) : [];
  const [spoken] = icons.flatMap((icon) => (!icon.isText && attribute(icon, 'aria-label')) || []);
  return spoken && asLabel(spoken);
}

/** Whether a node is plain words and then an element, as `Updated <time>` is. */
const opensWith = (node: PageNode, text: TextNode): boolean =>
  text.parent === node && text.parent.children.slice(text.index + 1).some(firstTextIn);

/** Gives the label that a node opens with, if other rows have it too. */
function labelReader(rows: readonly Row[]): (node: PageNode | undefined) => string | undefined {
  const labels = new Map(
    rows.flatMap((row) => row.map((node) => [node, labelIn(firstTextIn(node)) ?? iconLabelIn(node)])),
  );
  const counts = countBy(
    rows.flatMap((row) => distinct(row.map((node) => labels.get(node)))),
    (label) => label,
  );
  const repeated = new Set(
    rows.flatMap((row) => [...countBy(row, kindOf)].flatMap(([kind, n]) => (n > 1 ? kind : []))),
  );
  const sharesKind = (node: PageNode): boolean => repeated.has(kindOf(node));
  return (node) => {
    const label = node && labels.get(node);
    const text = node && label && firstTextIn(node);
    const count = counts.get(label) ?? 0;
    if (!text || count < 2) return undefined;
    if ((node.isText && count * 2 > rows.length) || (isKey(text) && /[:：]\s*$/.test(text.data))) return label;
    // "Re: …" opens a title, so weaker signs count only where like siblings need telling apart.
    const looksLikeLabel = isSetAsLabel(text) || /[:：]\s/.test(text.data);
    const isUsual = count >= rows.length * LEAST_SHARE_OF_A_FIELD && (opensWith(node, text) || !labelIn(text));
    const isLabel = isKey(text) || isUsual || (looksLikeLabel && count * 4 > rows.length);
    return sharesKind(node) && isLabel ? label : undefined;
  };
}

/** The folder that a link leads into. It tells a post's tags from its categories, though their markup is the same. */
function folderOf(node: PageNode): string | undefined {
  const address = node.tag === 'a' ? attribute(elementOf(node), 'href') : undefined;
  return address && /^(?:\w+:\/\/[^/]+)?\/([a-z_-]{3,})\/[^/]/i.exec(address)?.[1];
}

/** Gives a link's folder, if most rows link both into it and into another. */
function folderReader(rows: readonly Row[]): (node: PageNode) => string | undefined {
  const mixed = rows
    .map((row) => distinct(row.flatMap((node) => folderOf(node) ?? [])))
    .filter(({ length }) => length > 1);
  const counts = countBy(mixed.flat(), String);
  return (node) => {
    const folder = counts.size ? folderOf(node) : undefined;
    return folder && (counts.get(folder) ?? 0) * 2 > rows.length ? folder : undefined;
  };
}

/** Code or an emoji, which is a word of the text beside it. */
export const isPhrase = (node: PageNode): boolean =>
  !node.isText && (PHRASE_TAGS.has(node.tag) || ONLY_EMOJI.test(rawText(node)));

/** The kinds of inline element that come and go inside running text. */
function markupIn(rows: readonly Row[], isFreeText: (node: PageNode | undefined) => boolean): Set<string> {
  const inText = new Set<string>();
  for (const row of rows) {
    for (const [index, node] of row.entries()) {
      if (node.isText || isHighlight(node) || (isBlock(node) && node.tag !== 'br')) continue;
      const sides = Number(isFreeText(row[index - 1])) + Number(isFreeText(row[index + 1]));
      if (sides === 2 || (sides === 1 && (!kindClasses(node).length || isPhrase(node)))) inText.add(kindOf(node));
    }
  }
  const counts = inText.size ? rows.map((row) => countBy(row, kindOf)) : [];
  const isField = (kind: string): boolean => {
    const rowsByCount = countBy(counts, (own) => own.get(kind) ?? 0);
    const [count = 0, share = 0] = maxBy(rowsByCount, ([, rows]) => rows) ?? [];
    return count > 0 && share >= rows.length * LEAST_SHARE_OF_A_FIELD;
  };
  return new Set([...inText].filter((kind) => !isField(kind)));
}

/** Items with one key are of one kind, and have one label. */
export const keyOf = ({ element, label }: Item): string => `${element && kindOf(element)} ${label}`;

/** A picture and a title may both link to the record's own page. */
const leadApart = (links: readonly Item[]): boolean =>
  distinct(links.map(({ element }) => element && attribute(elementOf(element), 'href')?.split(/[#?]/)[0])).length ===
  links.length;

/** Whether all are links to the same address. */
export const leadToOnePlace = (nodes: readonly PageNode[]): boolean =>
  nodes.every((node) => node.tag === 'a' && /^(?!#|javascript:)./.test(attribute(elementOf(node), 'href') ?? '')) &&
  distinct(nodes.map((node) => attribute(elementOf(node), 'href'))).length === 1;

/** Whether many of the items differ from the one before them. */
function takeTurns(groups: readonly Item[][], sortOf: (item: Item) => unknown): boolean {
  const changes = groups.flatMap((items) => items.slice(1).map((item, i) => sortOf(item) !== sortOf(at(items, i))));
  return sum(changes.map(Number)) * 3 > changes.length;
}

/** A table may only lay out one record: a row for its title and one for its text, or a row between spacers. */
function areLayoutRows(groups: readonly Item[][]): boolean {
  const rowOf = ({ spans }: Item): ElementNode => elementOf(at(spans, 0).first);
  const hasSpacers = groups.every((items) => items.filter((item) => firstTextIn(rowOf(item))).length < 2);
  return hasSpacers || takeTurns(groups, (item) => childElements(rowOf(item)).length);
}

/** The keys of the items that records hold in any number. */
function listsIn(rows: readonly Item[][]): Set<string> {
  const byKey = new Map<string, Item[][]>();
  for (const row of rows) {
    const elements = row.filter(({ element }) => element && element.tag !== 'br');
    for (const [key, items] of groupBy(elements, keyOf)) getOrAdd(byKey, key, () => []).push(items);
  }
  const isList = (groups: Item[][]): boolean => {
    const element = at(at(groups, 0), 0).element as PageNode;
    const counts = distinct(groups.map(({ length }) => length)).sort((a, b) => a - b);
    const [least, most] = [at(counts, 0), at(counts, counts.length - 1)];
    if (most < 2 || groups.every((items) => leadToOnePlace(items.map(({ spans }) => at(spans, 0).first)))) return false;
    if (element.tag === 'tr' && areLayoutRows(groups)) return false;
    const folders = distinct(groups.flat().map((item) => item.element && folderOf(item.element)));
    const areTags = folders.length === 1 && folders[0] !== undefined && groups.every(leadApart);
    if (areTags || (LISTED_TAGS.has(element.tag) && least < most)) return true;
    // A word and then a number are two fields, though their markup is the same.
    if (takeTurns(groups, ({ hasDigits }) => hasDigits)) return false;
    const isNamed = element.tag === 'a' || kindClasses(element).length > 0;
    return LISTED_TAGS.has(element.tag) || most >= least * 2 || (isNamed && least < most && most < least + 3);
  };
  return new Set([...byKey].filter(([, groups]) => isList(groups)).map(([key]) => key));
}

function joinLists(row: readonly Item[], lists: ReadonlySet<string>): Item[] {
  const open = new Map<string, Item>();
  return row.flatMap((item, index) => {
    const next = row[index + 1];
    // What stands between two items of a list only separates them.
    if (next && open.has(keyOf(next)) && item.spans.every(({ first }) => !firstTextIn(first)) && !item.element)
      return [];
    if (!lists.has(keyOf(item))) return [item];
    const list = open.get(keyOf(item));
    list?.spans.push(...item.spans);
    return list ? [] : [getOrAdd(open, keyOf(item), () => ({ ...item, isList: true }))];
  });
}

export function itemsOf(rows: readonly Row[]): Item[][] {
  const labelOf = labelReader(rows);
  const usualFolderOf = folderReader(rows);
  const markup = markupIn(rows, (node) => isWorded(node) && labelOf(node) === undefined);
  const isProse = (node: PageNode): boolean =>
    node.isText || node.tag === 'wbr' || isHighlight(node) || markup.has(kindOf(node));
  const read = (row: Row): Item[] => {
    const items: Item[] = [];
    for (const [index, node] of row.entries()) {
      const [before, previous] = [row[index - 1], items.at(-1)];
      if (previous && !previous.element && isProse(node)) {
        previous.spans = [{ first: at(previous.spans, 0).first, last: node, isRun: true }];
        continue;
      }
      const element = isProse(node) ? undefined : node;
      // A label covers the like items after it, as in "Tags: A, B".
      const like = [previous, isWorded(before) ? undefined : items.at(-2)].find(
        (item) => item?.element && kindOf(item.element) === kindOf(node),
      );
      const label =
        (before && !before.isText && isOnlyLabel(before) && !isOnlyLabel(node) ? labelOf(before) : undefined) ??
        labelOf(node) ??
        (before?.isText ? labelOf(before) : undefined) ??
        usualFolderOf(node) ??
        (labelOf(like?.element) ? undefined : like?.label);
      const hasDigits = /\d/.test(firstTextIn(node)?.data ?? '');
      items.push({ spans: [{ first: node, last: node, isRun: false }], element, label, hasDigits, isList: false });
    }
    return items;
  };
  const items = rows.map(read);
  const lists = listsIn(items);
  return lists.size ? items.map((row) => joinLists(row, lists)) : items;
}

function isOnlyLabel(element: PageNode): boolean {
  const texts = nodesHeldBy(element).filter((node) => node.isText && !isBlank(node) && HAS_WORD.test(node.data));
  return texts.length === 1 && isKey(texts[0] as TextNode);
}
