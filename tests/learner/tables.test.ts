import { expect, test } from '@playwright/test';
import { all, each, extracted, many, one, records } from './support.js';

const row = (cells: string[], tag = 'td') => `<tr>${each(cells, (cell) => `<${tag}>${cell}`)}</tr>`;
const table = (head: string[], rows: string[][], more = '') =>
  `<table>${row(head, 'th')}${each(rows, (cells) => row(cells))}${more}</table>`;

const HEAD = ['Boat', 'Port', 'Crew'];
const ROWS = [
  ['Tern', 'Leith', '4'],
  ['Gull', 'Oban', '6'],
  ['Skua', 'Wick', '2'],
];
const BOATS = { boat: records({ name: one('Tern', 'Gull'), home: one('Leith', 'Oban'), hands: one('4', '6') }) };
const AUK = { name: 'Auk', home: 'Ayr', hands: '3' };
const boatsOn = (other: string) => extracted(table(HEAD, ROWS), BOATS, other).boat;

test('a total, a subheading and a notice are no records, though the examples had none', () => {
  const notes = `<tr><td colspan=3>Laid up</tr><tfoot>${row(['Total', '', '3'])}</tfoot>`;
  expect(boatsOn(table(HEAD, [['Auk', 'Ayr', '3']], notes))).toEqual([AUK]);
  expect(boatsOn(table(HEAD, [], '<tr><td colspan=3>No boats found</tr>'))).toEqual([]);
});

test('rows that span the table are a list of their own when they are the examples', () => {
  const page = (...notes: string[]) =>
    table(
      HEAD,
      [],
      each(notes, (note) => `${row(['Auk', 'Ayr', '3'])}<tr><td colspan=3>${note}</tr>`),
    );
  const { notes } = extracted(page('Slow', 'Wet', 'Old'), { notes: many('Slow', 'Wet') }, page('Fast'));
  expect(notes).toEqual(['Fast']);
});

test('a total is left whatever stands around its figure, or around its table', () => {
  const page = (more = '') =>
    `<table>${row(['Logo', 'Menu'])}<tr><td colspan=2>${table(
      HEAD,
      ROWS.map(([name, home, crew]) => [name!, home!, `<i>${crew}</i>`]),
      more,
    )}</table>`;
  const other = page(`<tfoot>${row(['Total', '', '<i>12</i>'])}</tfoot>`);
  expect(extracted(page(), { crews: many('4', '6') }, other).crews).toEqual(['4', '6', '2']);
  expect(extracted(page(), BOATS, other).boat).toHaveLength(3);
});

test('an item without a picture is a record, though it spans the table', () => {
  const item = ([name, home]: string[], picture = '<td><img src=a.png><td>') =>
    `<tr class="hit">${picture}<a class="name" href=/>${name}</a> <i class="home">${home}</i></tr>`;
  const page = (more = '') => `<table>${each(ROWS, (cells) => item(cells))}${more}</table>`;
  expect(extracted(page(), NAMES, page(item(['Auk', 'Ayr'], '<td colspan=2>'))).boat).toContainEqual({
    name: 'Auk',
    home: 'Ayr',
  });
});

test('a list goes on under another header in a second table, where its class names it', () => {
  const staff = (rank: string, ...names: string[]) =>
    `<table>${row([rank, 'Room'], 'th')}${each(names, (name, i) => `<tr><td class="name">${name}<td class="room">${i}`)}</table>`;
  const other = staff('Professor', 'Di', 'Ed') + staff('Lecturer', 'Flo');
  expect(extracted(staff('Professor', 'Ann', 'Bob', 'Cy'), { names: many('Ann', 'Bob') }, other).names).toEqual([
    'Di',
    'Ed',
    'Flo',
  ]);
});

test("a column that is gone is not filled from its neighbour's", () => {
  expect(boatsOn(table(['Boat', 'Crew'], [['Auk', '3']]))).toEqual([{ ...AUK, home: null }]);
  expect(boatsOn(table(HEAD, [], '<tr><td colspan=2>Auk<td>3</tr>'))).toEqual([{ ...AUK, home: null }]);
});

test('a column that is renamed is still read', () => {
  expect(boatsOn(table(['Boat', 'Harbour', 'Crew'], [['Auk', 'Ayr', '3']]))).toEqual([AUK]);
});

test('a new table with other headers holds no records', () => {
  expect(boatsOn(table(HEAD, [['Auk', 'Ayr', '3']]) + table(['Day', 'Hours'], [['Monday', '9']]))).toEqual([AUK]);
});

test('a list follows its column', () => {
  const other = table(['Port', 'Boat', 'Crew'], [['Ayr', 'Auk', '3']]);
  expect(extracted(table(HEAD, ROWS), { homes: all('Leith', 'Oban', 'Wick') }, other).homes).toEqual(['Ayr']);
});

test('a figure follows its row', () => {
  const page = (...rows: string[][]) => table(['', 'Spring', 'Autumn'], rows);
  const train = page(['Sales', '10', '20'], ['Profit', '3', '4'], ['Staff', '7', '8']);
  const other = page(['Profit', '5', '6'], ['Sales', '11', '21'], ['Staff', '1', '2']);
  expect(extracted(train, { figure: one('4') }, other).figure).toBe('6');
});

const NAMES = { boat: records({ name: one('Tern', 'Gull'), home: one('Leith', 'Oban') }) };
const PAIRS = ROWS.map((cells) => cells.slice(0, 2));
const divs = (cells: string[], attributes = '') => each(cells, (cell) => `<div ${attributes}>${cell}</div>`);

const LAYOUTS: Record<string, (rows: string[][]) => string> = {
  'a header that is named so': (rows) =>
    `<div class="line head">${divs(['Boat', 'Port'])}</div>${each(rows, (cells) => `<div class="line">${divs(cells)}</div>`)}`,
  'a header with a role': (rows) =>
    `<div>${divs(['Boat', 'Port'], 'role=columnheader')}</div>${each(rows, (cells) => `<div>${divs(cells)}</div>`)}`,
  'a header in bold': (rows) =>
    `<table>${row(['<b>Boat</b>', '<b>Port</b>'])}${each(rows, (cells) => row(cells))}</table>`,
  'a grid without rows': (rows) => `<div>${divs(['Boat', 'Port'], 'class=h')}${divs(rows.flat(), 'class=c')}</div>`,
  'lines of bare text': (rows) => `<p>${rows.map(([name, home]) => `${name} (${home})`).join('<br>')}</p>`,
  'a listing of links and text': (rows) =>
    `<pre>${each(rows, ([name, home]) => `<a href=/>${name}</a>  ${home}\n`)}</pre>`,
};

for (const [name, page] of Object.entries(LAYOUTS)) {
  test(`the records of ${name}`, () => {
    const other = page([
      ['Auk', 'Ayr'],
      ['Coot', 'Mull'],
    ]);
    expect(extracted(page(PAIRS), NAMES, other).boat).toEqual([
      { name: 'Auk', home: 'Ayr' },
      { name: 'Coot', home: 'Mull' },
    ]);
  });
}

test('a first item that only has a header is a record', () => {
  const page = (rows: string[][]) =>
    each(rows, (cells, index) => `<div class="line ${index ? '' : 'has-header'}">${divs(cells)}</div>`);
  const boat = records({ name: one('Gull', 'Skua'), home: one('Oban', 'Wick') });
  expect(extracted(page(PAIRS), { boat }, page([['Auk', 'Ayr']])).boat).toEqual([{ name: 'Auk', home: 'Ayr' }]);
});
