import { expect, test } from '@playwright/test';
import { selectAll } from '../../src/page/css.js';
import { parsePage } from '../../src/page/parse/parse.js';
import { textOfRun } from '../../src/page/text.js';
import { columnsOf } from '../../src/structure/columns.js';
import { type List, listsAround, listsOn, recordAround } from '../../src/structure/lists.js';
import { randomList } from '../learner/random-list.js';

const textsOf = ({ records }: List) => records.map(({ first, last }) => textOfRun(first, last));
const listsIn = (html: string) => listsOn(parsePage(html)).map(textsOf);

/** The columns of the list that has this many records, by their kind and name. */
function tableIn(html: string, length: number) {
  const list = listsOn(parsePage(html)).find(({ records }) => records.length === length)!;
  return columnsOf(list.records).map(({ kind, name, cells }) => [
    `${kind} ${name?.text ?? ''}`.trim(),
    ...cells.map((own) => own.map(({ text }) => text).join('+')),
  ]);
}

test('the list of a random page is among those found, with each field as a column', () => {
  for (let seed = 1; seed <= 60; seed++) {
    const { html, items } = randomList(seed);
    const wanted = (['title', 'price', 'place', 'tags'] as const).map((name) =>
      items.map((item) => [item[name] ?? []].flat()),
    );
    const columns = listsOn(parsePage(html))
      .filter(({ records }) => records.length === items.length)
      .flatMap(({ records }) => columnsOf(records).map(({ cells }) => cells.map((own) => own.map(({ text }) => text))));
    expect(columns, `seed ${seed}`).toEqual(expect.arrayContaining(wanted));
  }
});

test('records may be runs of siblings, lines, or so many cells of a flat grid', () => {
  expect(listsIn('<dl><dt>Ash<dd>grey<dd>tall<dt>Elm<dd>green</dl>')).toContainEqual(['Ash grey tall', 'Elm green']);
  expect(listsIn('<p><b>Ash</b> grey<br><b>Elm</b> green<br><b>Oak</b> old')).toContainEqual([
    'Ash grey',
    'Elm green',
    'Oak old',
  ]);
  const grid = 'Ash 1 Elm 2 Oak 3 Yew 4'.replace(/\w+/g, '<div>$&</div>');
  expect(listsIn(`<div>${grid}</div>`)).toContainEqual(['Ash 1', 'Elm 2', 'Oak 3', 'Yew 4']);
});

test('a table goes on under the same headers, which are no records and name its columns', () => {
  const table = (head: string, rows: string) => `<table><tr><th>${head}<th>Age${rows}</table>`;
  const html = `${table('Tree', '<tr><td><a href="/ash">Ash</a><td>40<tr><td>Elm<td>')}<div>${table('Tree', '<tr><td>Oak<td>300')}</div>`;
  expect(tableIn(html, 3)).toEqual([
    ['text Tree', 'Ash', 'Elm', 'Oak'],
    ['link Tree', '/ash', '', ''],
    ['text Age', '40', '', '300'],
  ]);
});

test('labels keep optional facts in their columns', () => {
  const facts = ['<p><b>Height:</b> 9 m<p><b>Girth:</b> 1 m', '<p><b>Girth:</b> 2 m', '<p><b>Height:</b> 7 m'];
  const html = facts
    .map((own, index) => `<div class="tree"><h3 itemprop="name">No. ${index}</h3>${own}</div>`)
    .join('');
  const list = listsAround(selectAll(parsePage(html).root, 'h3')[0]!).find(({ records }) => records.length === 3)!;
  const columns = columnsOf(list.records).map(({ name, cells }) => [name?.text, ...cells.map(([cell]) => cell?.text)]);
  expect(columns).toContainEqual(['name', 'No. 0', 'No. 1', 'No. 2']);
  expect(columns).toContainEqual(['height', '9 m', undefined, '7 m']);
  expect(columns).toContainEqual(['girth', '1 m', '2 m', undefined]);
});

test('a node after a reply is in the comment around that reply', () => {
  const comment = (name: string, inner = '') => `<div class="comment"><b>${name}</b>${inner}<i>end</i></div>`;
  const { root } = parsePage(comment('Ann', comment('Bob')) + comment('Cyd'));
  const ends = selectAll(root, 'i');
  const { records } = listsAround(ends[1]!).find((list) => list.records.length === 3)!;
  expect(ends.map((end) => recordAround(records, end))).toEqual([1, 0, 2]);
});
