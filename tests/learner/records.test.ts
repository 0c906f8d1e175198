import { expect, test } from '@playwright/test';
import { each, extracted, learnFrom, many, one, records } from './support.js';

const table = (head: string[], ...rows: string[][]) =>
  `<table><tr>${each(head, (cell) => `<th>${cell}</th>`)}</tr>${each(rows, (row) => `<tr>${each(row, (cell) => (cell.startsWith('<td') ? cell : `<td>${cell}</td>`))}</tr>`)}</table>`;
const card = ([name, price, extra = '']: string[]) =>
  `<li class="card ${extra}"><h3>${name}</h3>${price ? `<span class="price">${price}</span>` : ''}</li>`;
const cards = (...items: string[][]) => `<h1>Shop</h1><ul>${each(items, card)}</ul>`;

test('a missing field shifts no other, and equal rows are all kept', () => {
  const train = cards(['Jug', '£4'], ['Mug', '£3'], ['Pan', '£9']);
  const patterns = { item: records({ name: one('Jug'), price: one('£4') }) };
  expect(extracted(train, patterns, cards(['Cup', '£2'], ['Lid', ''], ['Cup', '£2'])).item).toEqual([
    { name: 'Cup', price: '£2' },
    { name: 'Lid', price: null },
    { name: 'Cup', price: '£2' },
  ]);
});

test('a sponsored row is marked once', () => {
  const train = cards(['Jug', '£4'], ['Deal', '£1', 'sponsored'], ['Mug', '£3'], ['Pan', '£9']);
  const patterns = { item: { ...records({ name: one('Jug') }), negatives: [{ select: '.sponsored' }] } };
  const other = cards(['Offer', '£1', 'sponsored'], ['Cup', '£2'], ['Lid', '£5'], ['Sale', '£1', 'sponsored']);
  expect(extracted(train, patterns, other).item).toEqual([{ name: 'Cup' }, { name: 'Lid' }]);
});

test('columns are followed when they move', () => {
  const train = table(['Boat', 'Crew', 'Berth'], ['Tern', '4', '12'], ['Gull', '6', '15'], ['Skua', '2', '11']);
  const other = table(['Berth', 'Boat', 'Crew'], ['20', 'Auk', '3'], ['21', 'Coot', '5']);
  expect(extracted(train, { row: records({ name: one('Tern', 'Gull'), hands: one('4', '6') }) }, other).row).toEqual([
    { name: 'Auk', hands: '3' },
    { name: 'Coot', hands: '5' },
  ]);
});

test('a cell that spans rows belongs to each', () => {
  const page = (day: string, a: string, b: string) =>
    table(['Day', 'Time'], [`<td rowspan=2>${day}</td>`, a], [b], ['Sunday', '10:00']);
  const patterns = { trip: records({ day: one('Monday', 'Monday'), time: one('07:15', '13:40') }) };
  expect(extracted(page('Monday', '07:15', '13:40'), patterns, page('Friday', '08:00', '09:30')).trip).toEqual([
    { day: 'Friday', time: '08:00' },
    { day: 'Friday', time: '09:30' },
    { day: 'Sunday', time: '10:00' },
  ]);
});

test('rows go on in a second table with the same headers', () => {
  const head = ['Boat', 'Crew'];
  const page = `<div id="top">${table(head, ['Tern', '4'], ['Gull', '6'], ['Skua', '2'])}</div><section><div>${table(head, ['Auk', '3'])}</div></section>${table(['Port', 'Tide'], ['Wick', '9'])}`;
  const { row } = extracted(page, { row: records({ boat: one('Tern', 'Gull') }) }, page);
  expect(row).toEqual([{ boat: 'Tern' }, { boat: 'Gull' }, { boat: 'Skua' }, { boat: 'Auk' }]);
});

test('a header row of plain cells is no record', () => {
  const page = `<table>${each(
    [
      ['Boat', 'Crew'],
      ['Tern', '4'],
      ['Gull', '6'],
      ['Skua', '2'],
    ],
    ([a, b]) => `<tr><td>${a}<td>${b}`,
  )}</table>`;
  expect(extracted(page, { row: records({ boat: one('Tern', 'Gull'), crew: one('4', '6') }) }, page).row).toHaveLength(
    3,
  );
});

test('the list around the records is no record', () => {
  const page = (names: string[]) =>
    `<div class="rows"><div>${each(names, (name) => `<div class="row"><div class="inner"><b>${name}</b><i>${name}!</i></div></div>`)}</div></div>`;
  const { row } = extracted(
    page(['Jug', 'Mug', 'Pan']),
    { row: records({ name: one('Jug', 'Mug'), cry: one('Jug!', 'Mug!') }) },
    page(['Cup', 'Lid']),
  );
  expect(row).toEqual([
    { name: 'Cup', cry: 'Cup!' },
    { name: 'Lid', cry: 'Lid!' },
  ]);
});

test.describe('a record that is a run of siblings', () => {
  const layouts: Record<string, (name: string, note?: string) => string> = {
    'a term and its definition': (name, note) => `<dt>${name}</dt>${note ? `<dd>${note}</dd>` : ''}`,
    'a heading and what follows': (name, note) => `<h3>${name}</h3>${note ? `<p>${note}</p>` : ''}<hr>`,
    'two table rows': (name, note) =>
      `<tr class="head"><td><a>${name}</a></tr>${note ? `<tr><td><small>${note}</small></tr>` : ''}`,
  };
  for (const [layout, write] of Object.entries(layouts)) {
    test(layout, () => {
      const page = (...items: string[][]) =>
        `<${layout.includes('table') ? 'table' : 'dl'}>${each(items, ([name, note]) => write(name!, note))}`;
      const train = page(['Tern', 'Small and white'], ['Gull', 'Loud'], ['Skua', 'A pirate']);
      const patterns = { bird: records({ name: one('Tern', 'Gull'), note: one('Small and white', 'Loud') }) };
      expect(extracted(train, patterns, page(['Auk', 'Dives'], ['Coot'], ['Swan', 'Large'])).bird).toEqual([
        { name: 'Auk', note: 'Dives' },
        { name: 'Coot', note: null },
        { name: 'Swan', note: 'Large' },
      ]);
    });
  }
});

test('records nest, with a list inside the inner one', () => {
  const dish = ([name, ...tags]: string[]) =>
    `<li><b>${name}</b><p class="tags">${each(tags, (tag) => `<a>${tag}</a> `)}</p><p class="tools"><a>Print</a></p></li>`;
  const page = (menu: Record<string, string[][]>) =>
    each(
      Object.entries(menu),
      ([title, dishes]) => `<section><h2>${title}</h2><ul>${each(dishes, dish)}</ul></section>`,
    );
  const train = page({
    Soups: [
      ['Leek', 'mild', 'quick'],
      ['Bean', 'hot'],
    ],
    Pies: [['Fish', 'rich']],
  });
  const patterns = {
    course: records({ title: one('Soups'), dish: records({ name: one('Leek'), tag: many('mild', 'quick') }) }),
  };
  expect(
    extracted(train, patterns, page({ Cakes: [['Plum'], ['Nut', 'dry', 'sweet', 'big']], Teas: [['Mint', 'fresh']] }))
      .course,
  ).toEqual([
    {
      title: 'Cakes',
      dish: [
        { name: 'Plum', tag: [] },
        { name: 'Nut', tag: ['dry', 'sweet', 'big'] },
      ],
    },
    { title: 'Teas', dish: [{ name: 'Mint', tag: ['fresh'] }] },
  ]);
});

test('a parent without many groups its fields', () => {
  const patterns = { item: { patterns: { name: one('Jug'), price: one('£4') } } };
  expect(extracted(cards(['Jug', '£4']), patterns, cards(['Cup', '£2']))).toEqual({
    item: { name: 'Cup', price: '£2' },
  });
});

test('a record may be the link that one of its fields reads', () => {
  const page = (names: string[]) =>
    `<div>${each(names, (name) => `<a class="tile" href="/${name}"><b>${name}</b></a>`)}</div>`;
  const patterns = { tile: records({ name: one('jug'), link: { attribute: 'href', ...one('/jug') } }) };
  expect(extracted(page(['jug', 'mug']), patterns, page(['cup'])).tile).toEqual([{ name: 'cup', link: '/cup' }]);
});

test('the fields may be marked in different records', () => {
  const train = cards(['Jug', ''], ['Mug', ''], ['Pan', '£9']);
  expect(
    extracted(train, { item: records({ name: one('Jug'), price: one('£9') }) }, cards(['Cup', '£2'], ['Lid', ''])).item,
  ).toEqual([
    { name: 'Cup', price: '£2' },
    { name: 'Lid', price: null },
  ]);
});

test('one field marked on a second page leaves the record whole', () => {
  const first = table(['Boat', 'Crew'], ['Tern', '4'], ['Gull', '6']);
  const second = table(['Crew', 'Boat'], ['3', 'Auk']);
  const boat = { examples: [{ page: 'a', value: 'Tern' }] };
  const crew = {
    examples: [
      { page: 'a', value: '4' },
      { page: 'b', value: '3' },
    ],
  };
  expect(extracted([first, second], { row: records({ boat, crew }) }, second).row).toEqual([
    { boat: 'Auk', crew: '3' },
  ]);
});

test('a record with one field is the unit that repeats, whatever stands beside the field', () => {
  const page = `<ul>${each(['1', '2', '3'], (n) => `<li><p><span class="price">£${n}</span> <span class="was">£${n}0</span></p></li>`)}</ul>`;
  const { marks } = learnFrom(page, { item: records({ price: one('£1') }) });
  expect(marks.get('item')?.positives.map(({ places }) => places[0]?.first.tag)).toEqual(['li']);
});

test('an advert is rejected by its word', () => {
  const page = (...items: string[][]) =>
    `<ul>${each(items, ([name, badge]) => `<li><h3>${name}</h3><span class="badge">${badge}</span></li>`)}</ul>`;
  const patterns = { item: { ...records({ name: one('Jug') }), negatives: [{ value: 'Sponsored' }] } };
  const train = page(['Jug', 'New'], ['Deal', 'Sponsored'], ['Mug', 'Sale']);
  expect(extracted(train, patterns, page(['Offer', 'Sponsored'], ['Cup', 'Sale'], ['Lid', 'New'])).item).toEqual([
    { name: 'Cup' },
    { name: 'Lid' },
  ]);
});

test('the cells of a grid are records', () => {
  const page = `<table><tr>${each(['1', '2', '3'], (n) => `<td><b>Jug ${n}</b><br><i>£${n}</i></td>`)}</tr></table>`;
  const patterns = { item: records({ name: one('Jug 1'), price: one('£1') }) };
  expect(extracted(page, patterns, page).item).toHaveLength(3);
});

test('one plain price teaches to leave out the old price beside a reduced one', () => {
  const row = ([now, was]: string[]) =>
    `<li><h3>Boot ${now}</h3><p class="cost"><span class="price">${now}</span> ${was ? `<span class="was">${was}</span>` : ''}</p></li>`;
  const page = `<ul>${each([['£116.00'], ['£153.50'], ['£190.00', '£220.00'], ['£80.00']], row)}</ul>`;
  const patterns = { item: records({ name: one('Boot £116.00'), price: one('£116.00') }) };
  expect((extracted(page, patterns, page).item as object[])[2]).toEqual({ name: 'Boot £190.00', price: '£190.00' });
});

test('a post of one paragraph teaches the paragraphs of longer posts', () => {
  const post = (texts: string[], n: number) =>
    `<article><b>No. ${n}</b><div class="body">${each(texts, (text) => `<p>${text}</p>`)}</div></article>`;
  const page = each([['Hello'], ['One', 'Two', 'Three'], ['Four', 'Five']], post);
  const { post: posts } = extracted(page, { post: records({ title: one('No. 0'), text: many('Hello') }) }, page);
  expect(posts).toMatchObject([{ text: ['Hello'] }, { text: ['One', 'Two', 'Three'] }, { text: ['Four', 'Five'] }]);
});

test('columns are followed when their groups change places', () => {
  const page = (groups: string[], ...rows: string[][]) =>
    `<table><tr><th rowspan=2>Team${each(groups, (group) => `<th colspan=2>${group}`)}<tr>${'<th>Won<th>Lost'.repeat(2)}${each(rows, (row) => `<tr>${each(row, (cell) => `<td>${cell}`)}`)}</table>`;
  const train = page(['Home', 'Away'], ['Tern', '11', '12', '13', '14'], ['Gull', '21', '22', '23', '24']);
  const patterns = { row: records({ team: one('Tern', 'Gull'), homeWon: one('11', '21') }) };
  expect(extracted(train, patterns, page(['Away', 'Home'], ['Auk', '33', '34', '31', '32'])).row).toEqual([
    { team: 'Auk', homeWon: '31' },
  ]);
});

test('marks in every third card do not make a record of three cards', () => {
  const page = (...names: string[]) =>
    each(
      names,
      (name) =>
        `<div class="card"><h3><a href="https://shop.example/${name}">${name}</a></h3><i>£${name.length}</i></div>`,
    );
  const link = { attribute: 'href', ...one('https://shop.example/Jug', 'https://shop.example/Kettle') };
  const item = records({ name: one('Jug', 'Kettle'), link, price: one('£4', '£5') });
  const found = extracted(page('Jug', 'Bowl', 'Pan', 'Kettle', 'Ladle', 'Cup'), { item }, page('Lid', 'Fork')).item;
  expect(found).toMatchObject([
    { name: 'Lid', price: '£3' },
    { name: 'Fork', price: '£4' },
  ]);
});
