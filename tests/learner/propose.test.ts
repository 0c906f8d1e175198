import { expect, test } from '@playwright/test';
import { proposeList } from '../../src/learner/propose/list/fields.js';
import { proposePage } from '../../src/learner/propose/page.js';
import { nextPatternOf } from '../../src/learner/propose/paging.js';
import { nextControlOn } from '../../src/page/meaning/paging.js';
import { parsePage } from '../../src/page/parse/parse.js';
import { spanOf } from '../../src/page/span.js';
import { attribute } from '../../src/page/tree.js';
import { compileXPath } from '../../src/page/xpath/compile.js';

const NAMES = ['Ash rake', 'Beech mallet', 'Cedar trug', 'Damson dibber', 'Elm shovel', 'Fir riddle'];
const each = (draw) => NAMES.map(draw).join('');
const MENU = `<nav><ul>${Array.from({ length: 30 }, (_, i) => `<li><a href="/aisle/${i}">Aisle of tools ${i}</a></li>`).join('')}</ul></nav>`;
const card = (name, i) =>
  `<div class="card"><img src="/${i}.jpg"><h3><a href="/tools/${i}">${name}</a></h3><b>£${i + 4}.50</b><button>Compare</button></div>`;

/** Each field as `name:type`, with what it finds first. */
const firstValues = (fields) =>
  Object.fromEntries(fields.map(({ name, type, cells }) => [type ? `${name}:${type}` : name, cells.flat()[0].text]));
const fieldsOn = (html, wishes?) => firstValues(proposePage(parsePage(html), wishes).patterns[0].fields);

test('cards beside a longer menu give named and typed fields, without the one that never changes', () => {
  expect(fieldsOn(`${MENU}<h1>Tools</h1><div>${each(card)}</div>`)).toEqual({
    image: '/0.jpg',
    title: 'Ash rake',
    link: '/tools/0',
    'price:money': '£4.50',
  });
});

test('headers name the columns of a table in any language, and a code is no number', () => {
  const rows = each(
    (name, i) => `<tr><td>${name}</td><td>${4100 + i}</td><td>${i * 7}</td><td>${20 + i}.03.2025</td></tr>`,
  );
  expect(
    fieldsOn(`<table><tr><th>Gerät</th><th>Art.-Nr.</th><th>Stück</th><th>Geliefert am</th></tr>${rows}</table>`),
  ).toEqual({
    gerät: 'Ash rake',
    art_nr: '4100',
    'stück:number': '0',
    'geliefert_am:date': '20.03.2025',
  });
});

test('a text is cut into its values, and loses its label', () => {
  const job = (name, i) =>
    `<li><h3><a href="/${i}">${name}</a></h3><p>May 201${i} – June 202${i}</p><small>Maker: Shop ${i}</small></li>`;
  expect(fieldsOn(`<ul>${each(job)}</ul>`)).toMatchObject({
    'start:date': 'May 2010',
    'end:date': 'June 2020',
    maker: 'Shop 0',
  });
});

const link = (name, i) => `<a href="/t/${i}">${name}</a>`;
const note = (name) => `Made of ${name.split(' ')[0]} wood, and oiled by hand`;
const SPACER = '<tr><td><img src="/gap.gif"></td></tr>';

for (const [layout, draw] of Object.entries({
  'a row for its title and one for its text': (name, i) =>
    `<table><tr><td>${i + 1}.<td>${link(name, i)}<tr><td colspan="2">${note(name)}</table>`,
  'a row between spacers': (name, i) =>
    `<table>${SPACER}<tr><td>${link(name, i)}<br>${note(name)}${SPACER}${SPACER}</table>`,
})) {
  test(`a record that is a table, with ${layout}, has plain fields`, () => {
    const [list] = proposePage(parsePage(each(draw))).patterns;
    expect(list.cells).toHaveLength(NAMES.length);
    expect(list.fields.filter(({ many }) => many)).toEqual([]);
    expect(Object.values(firstValues(list.fields))).toEqual(
      expect.arrayContaining(['Ash rake', '/t/0', note('Ash rake')]),
    );
  });
}

test('boxes that hold nothing but records give way to those records', () => {
  const item = (name, i) => `<li><h3>${link(name, i)}</h3><p>${note(name)}</p></li>`;
  const items = NAMES.map(item);
  const page = parsePage(`<ul>${items.slice(0, 2).join('')}</ul><ul>${items.slice(2).join('')}</ul>`);
  const list = proposeList(page.elements.filter(({ tag }) => tag === 'ul').map(spanOf));
  expect(list.fields.find(({ name }) => name === 'title').cells.map(([{ text }]) => text)).toEqual(NAMES);
});

test('rows whose labels come round again are the fields of records', () => {
  const facts = (name, i) =>
    `<tr class="first"><th>Tool<td>${link(name, i)}<tr><th>Made of<td>${note(name)}<tr><th>Shelf<td>B${i}`;
  const [list] = proposePage(parsePage(`<table>${each(facts)}</table>`)).patterns;
  expect(list.cells).toHaveLength(NAMES.length);
  expect(firstValues(list.fields)).toMatchObject({ tool: 'Ash rake', made_of: note('Ash rake'), shelf: 'B0' });
});

const columnsOn = (html) =>
  Object.fromEntries(
    proposePage(parsePage(html)).patterns[0].fields.map(({ name, cells }) => [
      name,
      cells.map((own) => own.map(({ text }) => text).join()),
    ]),
  );

test('the words that a search marks stay in their sentences', () => {
  const texts = [
    'It is made of <b>wood</b> and oiled',
    '<b>Wood</b> from the hills, and more <b>wood</b>',
    'A handle in <b>wood</b>',
    'No steel, only <b>wood</b> and glue',
    '<b>Wood</b> that lasts',
    'Cut from seasoned <b>wood</b> by hand',
  ];
  const columns = columnsOn(`<ol>${each((name, i) => `<li><h3>${link(name, i)}</h3><p>${texts[i]}</p></li>`)}</ol>`);
  expect(Object.values(columns).slice(2)).toEqual([texts.map((text) => text.replace(/<.*?>/g, ''))]);
});

test('the price to pay is one column, whether a record is on sale or not', () => {
  const price = (i) =>
    i % 2 ? `<del>£${i + 9}.00</del> <span class="reduced">£${i + 4}.50</span>` : `<p class="amount">£${i + 4}.50</p>`;
  expect(columnsOn(each((name, i) => `<div class="card"><h3>${link(name, i)}</h3>${price(i)}</div>`))).toMatchObject({
    price: ['£4.50', '£5.50', '£6.50', '£7.50', '£8.50', '£9.50'],
    old_price: ['', '£10.00', '', '£12.00', '', '£14.00'],
  });
});

test('a link to more results is no record', () => {
  const items = each((name, i) => `<li>${link(name, i)}<p>${note(name)}</p><i>${i + 2} May 2025</i></li>`);
  expect(columnsOn(`<ul>${items}<li><a href="/all">More results</a></li></ul>`).title).toEqual(NAMES);
});

test('columns without a name are called after what they hold, and an address is no title', () => {
  const hit = (name, i) =>
    `<li><i>${i + 11}.</i><p>${name}</p><a href="/${i}">https://tools.example/shed/${i}</a><tt>${i + 3} KB</tt><u>${i + 2} replies</u></li>`;
  expect(fieldsOn(`<ul>${each(hit)}</ul>`)).toEqual({
    rank: '11.',
    title: 'Ash rake',
    url: 'https://tools.example/shed/0',
    link: '/0',
    size: '3 KB',
    replies: '2 replies',
  });
});

test('a linked title stays whole, and a second price is named by how it compares', () => {
  const offer = (name, i) =>
    `<li><h3>${link(`${name} | Mark ${i}`, i)}</h3><p>£${i + 4}.00</p><small>£${i + 6}.00</small></li>`;
  expect(fieldsOn(`<ul>${each(offer)}</ul>`)).toEqual({
    title: 'Ash rake | Mark 0',
    link: '/t/0',
    'price:money': '£4.00',
    'higher_price:money': '£6.00',
  });
});

const HEAD = '<thead><tr><th>Tool<th>Shelf<th>Weight</thead>';
const BODY = `<tbody>${each((name, i) => `<tr><td>${link(name, i)}<td>B${i}<td>${i + 1} kg`)}</tbody>`;

for (const [layout, html] of Object.entries({
  'whose header is a table of its own': `<div><table>${HEAD}</table></div><div><table>${BODY}</table></div>`,
  'that waits for a script to show it': `<h1>Tools</h1><div style="display: none"><table>${HEAD}${BODY}</table></div>`,
})) {
  test(`a table ${layout} has named columns`, () => {
    expect(fieldsOn(html)).toEqual({ tool: 'Ash rake', link: '/t/0', shelf: 'B0', weight: '1 kg' });
  });
}

test('a table in a closed tab gives way to a shorter one that is shown', () => {
  const shown = `<table>${HEAD}${['Oak spade', 'Yew hoe', 'Lime fork'].map((name, i) => `<tr><td>${name}<td>C${i}<td>${i} kg`).join('')}</table>`;
  expect(fieldsOn(`${shown}<div hidden><table>${HEAD}${BODY}</table></div>`).tool).toBe('Oak spade');
});

test('a given field takes the place of its column, and names the record', () => {
  const given = [{ path: 'tool.cost', values: ['£5.50'] }];
  const [list] = proposePage(parsePage(`<div>${each(card)}</div>`), { given }).patterns;
  expect([list.name, ...list.fields.map(({ name }) => name)]).toEqual(['tool', 'image', 'title', 'link']);
});

test('a product gives the price to pay now, its code and its facts, and nothing of its neighbours', () => {
  const page = parsePage(`${MENU}<title>Oak spade</title><p>Free delivery over £50.00</p><h1>Oak spade</h1>
    <p class="price"><del>£45.00</del> <span>£36.00</span></p><p>or 3 payments of £12.00</p><button>Add to basket</button>
    <p>Item no: OS-2210</p><dl><dt>Length</dt><dd>98 cm</dd><dt>Blade</dt><dd>Forged steel</dd></dl>
    <div class="related">${each(card)}</div>`);
  expect(firstValues(proposePage(page).patterns)).toEqual({
    name: 'Oak spade',
    'price:money': '£36.00',
    sku: 'OS-2210',
    length: '98 cm',
    blade: 'Forged steel',
  });
});

test('a page with only a menu and a heading gives nothing', () => {
  expect(proposePage(parsePage(`${MENU}<h1>Welcome</h1><p>Come in.</p>`))).toMatchObject({
    patterns: [],
    isThin: true,
  });
});

const numbers = (current, mark = (n) => `<b>${n}</b>`) =>
  `<div class="strip">${[1, 2, 3, 4].map((n) => (n === current ? mark(n) : `<a href="/l/${n}">${n}</a>`)).join(' ')}</div>`;

for (const [markup, wanted] of [
  [numbers(2), '/l/3'],
  [numbers(4), undefined],
  [numbers(2).replaceAll('/l/', '/2025/03/0'), undefined],
  [numbers(2).replace('strip', 'calendar'), undefined],
  ['<ul class="pagination"><li><a href="/b">›</a><li><a href="/z">»</a></ul>', '/b'],
  ['<div class="pager"><a href="/b"><i class="icon-chevron-right"></i></a></div>', '/b'],
  ['<p class="nav-next"><a href="/a">Newer posts</a><p class="nav-previous"><a href="/c">Older posts</a>', '/c'],
  ['<div class="carousel"><a href="/slide">Next</a></div><a href="/may" title="Next month">»</a>', undefined],
  ['<div class="pager"><button>Next</button></div>', 'button'],
  ['<div class="pager"><button disabled>Next</button></div>', undefined],
  ['<button>Load more tools</button>', 'more'],
]) {
  test(`paging: ${markup}`, () => {
    const control = nextControlOn(parsePage(markup));
    expect(control?.kind === 'link' ? attribute(control.element, 'href') : control?.kind).toBe(wanted);
  });
}

test('among bare numbers, the proposed rule leads on from every page but the last', () => {
  for (const mark of [undefined, (n) => `<a class="is-active" href="/l/${n}">${n}</a>`]) {
    const { rule } = nextPatternOf(nextControlOn(parsePage(numbers(1, mark))), 'a.html');
    const nextFrom = (n) =>
      compileXPath(rule.xpath)(parsePage(numbers(n, mark)).root).map((link) => attribute(link, 'href'));
    expect([1, 2, 3, 4].map(nextFrom)).toEqual([['/l/2'], ['/l/3'], ['/l/4'], []]);
  }
});
