// Real pages seldom lack a value or move a column, so the model also meets pages that are edited to do so.

import { sameTextChain } from '../../dist/filter/search/text-index.js';
import { outlineOf } from '../../dist/filter/shape.js';
import { textOf } from '../../dist/page/text.js';
import { childElements, closest, contains, descendants, siblingElement } from '../../dist/page/tree.js';
import { kindOf } from '../../dist/structure/kinds.js';

const markupOf = ({ page, start, end }) => page.html.slice(start, end);
const replace = ({ start, end }, text = '') => ({ start, end, text });
const swap = (a, b) => (a && b ? [replace(a, markupOf(b)), replace(b, markupOf(a))] : []);
const textsIn = (element) => descendants(element).filter((node) => node.isText && /[\p{L}\p{N}]/u.test(node.data));

/** The outermost element that holds a value and nothing else, short of a table's cell. */
function holderOf({ first, scope }) {
  const holders = sameTextChain(first).filter((node) => !node.isText && node.order > scope.first.order);
  return holders.findLast(({ tag }) => tag !== 'td') ?? holders[0];
}

/** The element that holds a value and its label. */
function rowOf(value) {
  const row = closest(value.first, (element) => textsIn(element).length > textsIn(holderOf(value) ?? element).length);
  return row && row.order > value.scope.first.order && textsIn(row).length <= 3 ? row : undefined;
}

function remove(value) {
  const [holder, { first }] = [holderOf(value), value];
  if (holder) return [replace(holder, holder.tag === 'td' ? '<td></td>' : '')];
  const start = first.isText ? first.page.html.indexOf(first.data, first.parent.start) : -1;
  return start < 0 ? [] : [replace({ start, end: start + first.data.length })];
}

/** Another kind of thing takes the value's place: the nearest one that is written like it, if there is one. */
function standIn(value) {
  const holder = holderOf(value);
  if (!holder) return [];
  const others = value.first.page.nodes
    .slice(value.scope.first.order + 1, value.scope.last.last + 1)
    .filter((node) => node.tag === holder.tag && kindOf(node) !== kindOf(holder) && !contains(node, holder))
    .filter((node) => node.last - node.order < 4 && textOf(node) && textOf(node) !== value.text)
    .sort((a, b) => Math.abs(a.order - holder.order) - Math.abs(b.order - holder.order));
  const other = others.find((node) => outlineOf(textOf(node)) === outlineOf(value.text)) ?? others[0];
  return other ? [replace(holder, markupOf(other))] : [];
}

/** An edit of the value's cell and of a cell beside it, in every row of their table. */
const ofColumn = (edit) => (value) => {
  const cell = closest(value.first, ({ tag }) => tag === 'td');
  const table = cell && closest(cell, ({ tag }) => tag === 'table');
  if (!table || !descendants(table).some(({ tag }) => tag === 'th')) return [];
  const own = childElements(cell.parent);
  const column = own.indexOf(cell);
  return descendants(table)
    .filter(({ tag }) => tag === 'tr')
    .map(childElements)
    .filter((cells) => cells.length === own.length && cells.length > 1)
    .flatMap((cells) => edit(cells[column], cells[column + 1] ?? cells[column - 1]));
};

const NEW_HEADER = '<th>Other</th>';
const reversed = (word) => [...word].reverse().join('');
const reworded = (text) => text.replace(/[\p{L}\p{N}]+/gu, reversed);

const OF_A_VALUE = [
  remove,
  standIn,
  (value) => (rowOf(value) ? [replace(rowOf(value))] : []),
  (value) =>
    rowOf(value) ? swap(rowOf(value), siblingElement(rowOf(value), 1) ?? siblingElement(rowOf(value), -1)) : [],
];

const OF_A_COLUMN = [
  ofColumn((cell) => [replace(cell)]),
  ofColumn(swap),
  ofColumn((cell) => (cell.tag === 'th' ? [replace(cell, NEW_HEADER)] : [])),
  ofColumn((cell, other) => [replace(cell, cell.tag === 'th' ? NEW_HEADER : markupOf(other))]),
  ofColumn((cell) => [replace(cell, cell.tag === 'th' ? NEW_HEADER : `<td>${reworded(textOf(cell))}</td>`)]),
];

function addSubheading({ first }) {
  if (first.tag !== 'li' && first.tag !== 'p') return [];
  const opening = /^<[^>]*>/.exec(markupOf(first));
  return [replace({ start: first.start, end: first.start }, `${opening}<strong>Second part:</strong></${first.tag}>`)];
}

/** A value stays what it is when its element gains a class. */
function feature(value) {
  const { tag, start } = value.first;
  if (value.first.isText) return [];
  const opening = /^<[^>]*>/.exec(markupOf(value.first))?.[0] ?? '';
  const offset = opening.includes(' class="') ? opening.indexOf(' class="') + ' class="'.length : undefined;
  const place = start + (offset ?? tag.length + 1);
  return opening ? [replace({ start: place, end: place }, offset ? 'featured ' : ' class="featured"')] : [];
}

/** The list goes, with the heading before it. */
function removeList(items) {
  const lists = [...new Set(items.map((item) => (holderOf(item) ?? item.first).parent))];
  const headingOf = (list) => [siblingElement(list, -1)].filter((other) => other && textsIn(other).length === 1);
  return lists
    .filter(({ tag }) => tag !== 'body')
    .flatMap((list) => [list, ...headingOf(list)].map((one) => replace(one)));
}

function applied(html, edits) {
  let [result, done] = ['', 0];
  for (const { start, end, text } of edits.sort((a, b) => a.start - b.start)) {
    if (start >= done) [result, done] = [result + html.slice(done, start) + text, end];
  }
  return result + html.slice(done);
}

const renamed = (html) => html.replace(/(?<= (?:class|id)=")[^"]+/g, (names) => names.replace(/[a-z]+/gi, reversed));

/** Versions of a page, given the right values that were found on it. `turn` varies which of them are edited. */
export function editedPages({ html }, values, turn) {
  const singles = values.filter(({ pattern }) => !pattern.many);
  const fields = singles.filter(({ scope }) => scope.first.parent);
  const items = values.filter(({ pattern, scope }) => pattern.many && !scope.first.parent);
  const scopes = [...new Set(singles.map(({ scope }) => scope))];
  const chosen = (round) =>
    singles.filter(({ scope }, index) =>
      fields.length
        ? scopes.indexOf(scope) % 4 === 1 && (index + turn + round) % 2 === 0
        : (index + turn + round) % 2 === 0,
    );
  const edits = [
    ...OF_A_VALUE.map((edit, round) => chosen(round).flatMap(edit)),
    [...chosen(1).flatMap(remove), ...items.filter((_, index) => index % 6 === 2).flatMap(addSubheading)],
    [...chosen(0), ...items.filter((_, index) => index % 4 === 1)].flatMap(feature),
    removeList(items.filter(({ pattern }) => pattern === items.at(turn % 2 ? -1 : 0).pattern)),
    ...OF_A_COLUMN.map((edit, round) => (fields.length ? edit(fields[(turn + round) % fields.length]) : [])),
  ];
  const pages = edits.filter(({ length }) => length).map((own) => applied(html, own));
  return fields.length ? [...pages, renamed(html)] : pages;
}
