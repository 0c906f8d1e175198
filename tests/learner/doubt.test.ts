import { expect, test } from '@playwright/test';
import { withDoubts } from '../../src/learner/explain/doubts.js';
import { judgePage } from '../../src/monitor/judge.js';
import { pagesAhead } from '../../src/page/meaning/pagers.js';
import { parsePage } from '../../src/page/parse/parse.js';
import { dataOf } from '../../src/wrapper/data.js';
import { compileWrapper } from '../../src/wrapper/match.js';
import { each, extracted, learnFrom, many, one, type Patterns, records } from './support.js';

function read(html: string, patterns: Patterns, other: string) {
  const { match, wrapper } = learnFrom(html, patterns);
  return dataOf(match(parsePage(other)), wrapper);
}

const BOATS = ['Auk', 'Brant', 'Coot', 'Diver', 'Eider', 'Fulmar'];
const boats = (rate = (i: number) => `<span class=rate>£${40 + i}.00</span>`) =>
  `<ul>${each(BOATS, (name, i) => `<li class=boat><h3>${name}</h3><p>${rate(i)}</p><small>a day</small></li>`)}</ul>`;
const BOAT = { boat: records({ name: one('Auk'), rate: one('£40.00') }) };

test('a page like the snapshot has no warning', () => {
  expect(read(boats(), BOAT, boats()).warnings).toEqual([]);
});

test("another kind of thing in a field's place is withheld, with its path", () => {
  const other = boats((i) => `<span class=${i === 4 ? 'bond' : 'rate'}>£${50 + i}.00</span>`);
  const { data, warnings } = read(boats(), BOAT, other);
  expect((data.boat as object[]).slice(3, 5)).toEqual([
    { name: 'Diver', rate: '£53.00' },
    { name: 'Eider', rate: null },
  ]);
  expect(warnings).toMatchObject([
    { code: 'withheld', pattern: 'boat.rate', path: 'boat[4].rate', candidate: '£54.00' },
  ]);
  expect(warnings[0]?.message).toContain('the vote by name is against it');
});

test('a value that is not of its type has a path too', () => {
  const patterns = { boat: records({ name: one('Auk'), rate: { ...one('£40.00'), type: 'money' as const } }) };
  const other = boats((i) => `<span class=rate>${i === 1 ? '£4 to £9' : '£40.00'}</span>`);
  expect(read(boats(), patterns, other).warnings.map(({ path }) => path)).toContain('boat[1].rate');
});

test('a record that stands in the list and gives nothing is warned of', () => {
  const { match, wrapper } = learnFrom(boats(), BOAT);
  const matches = match(parsePage(boats()));
  matches[0]?.found.splice(2, 1);
  expect(dataOf(matches, wrapper).warnings).toMatchObject([{ code: 'left-out', pattern: 'boat', path: 'boat' }]);
});

test('a subheading in the markup of a list is no item', () => {
  const list = (...items: string[]) => `<h2>Kit</h2><ul class=kit>${each(items, (item) => `<li>${item}</li>`)}</ul>`;
  const other = list('two oars', 'a bailer', '<strong>For the night:</strong>', 'a lantern');
  const { data, warnings } = read(
    list('a rope', 'an anchor', 'two fenders'),
    { kit: many('a rope', 'two fenders') },
    other,
  );
  expect(data.kit).toEqual(['two oars', 'a bailer', 'a lantern']);
  expect(warnings).toEqual([]);
});

test('an old price that only a class marks is not the price', () => {
  const page = (prices: string) => `<h1>Oar</h1><div class=buy>${prices}</div><p>Made of ash.</p>`;
  const { extract } = learnFrom(page('<span class=price>£30.00</span>'), { price: one('£30.00') });
  for (const sale of [
    '<span class="price price--was">£30.00</span> <span class="price price--now">£24.00</span>',
    '<span class=price><span class=oldPrice>£30.00</span> £24.00</span>',
  ])
    expect(extract(page(sale)), sale).toEqual({ price: '£24.00' });
  const sale = page('<span class=old-price>£30.00</span><span class=price>£24.00</span>');
  expect(extracted(sale, { before: one('£30.00') }, sale.replace('30', '35'))).toEqual({ before: '£35.00' });
});

test('a column under a new header is not read in silence', () => {
  const table = (header: string, cell: (i: number) => string) =>
    `<table><tr><th>Boat<th>${header}<th>Port${each(BOATS, (name, i) => `<tr><td>${name}<td>${cell(i)}<td>Ayr`)}</table>`;
  const rates = table('Rate', (i) => `£${40 + i}.00`);
  const weighed = read(
    rates,
    BOAT,
    table('Weight', (i) => `${200 + i} kg`),
  );
  expect((weighed.data.boat as object[])[0]).toEqual({ name: 'Auk', rate: null });
  const bonded = read(
    rates,
    BOAT,
    table('Bond', (i) => `£${70 + i}.00`),
  );
  expect(bonded.warnings[0]).toMatchObject({ path: 'boat[0].rate', candidate: '£70.00' });
  expect(
    read(
      rates,
      BOAT,
      table('Daily rate', (i) => `£${70 + i}.00`),
    ).warnings,
  ).toEqual([]);
});

test('a name in a menu of choices is not the chosen one', () => {
  const page = (skipper: string) =>
    `<h1>Trip</h1><div class=crew><div class=menu><a class=person>Ivo</a><a class=person>Una</a></div>
    <div class=picked><b>Skipper</b>${skipper}</div></div>`;
  expect(extracted(page('<a class=person>Una</a>'), { skipper: one('Una') }, page(''))).toEqual({ skipper: null });
});

test('a rejected link gives the reason that holds for its like', () => {
  const row = (name: string, i: number) => {
    const links = [
      `<td><a href="https://${name}.example/">site ${name}</a>`,
      `<td><a href="tel:${i}">call ${name}</a>`,
    ];
    return `<tr>${(i % 2 ? links.reverse() : links).join('')}`;
  };
  const html = `<table>${each(BOATS, row)}</table>`;
  const patterns = { site: { ...many('site Auk', 'site Brant'), negatives: [{ value: ['call Auk'] }] } };
  expect(extracted(html, patterns, html).site).toEqual(BOATS.map((name) => `site ${name}`));
});

test('in a pager of numbers, the next page is the one after the current one', () => {
  const pager = (current: number, ...pages: number[]) =>
    `<h1>Logs</h1><ul class=pages>${each(pages, (page) => `<li${page === current ? ' class=active' : ''}><a href="/logs/${page}">${page}</a>`)}</ul>`;
  const { extract } = learnFrom(pager(1, 1, 2, 3, 8), { next: { ...one('/logs/2'), attribute: 'href' } });
  expect(extract(pager(4, 1, 2, 3, 4, 5, 6, 8))).toEqual({ next: '/logs/5' });
  expect(extract(pager(8, 1, 2, 7, 8))).toEqual({ next: null });
});

for (const [current, other] of [
  ['class=active', 'class=inactive'],
  ['aria-current=page', 'aria-current=false'],
]) {
  test(`a page number with ${other} is not the current one`, () => {
    const links = each([1, 2, 3], (page) => `<a ${page === 2 ? current : other} href="/logs/${page}">${page}</a>`);
    const { elements } = parsePage(`<nav>${links}</nav>`);
    expect(elements.filter(({ tag }) => tag === 'a').map(pagesAhead)).toEqual([-1, 0, 1]);
  });
}

test('the term of a definition is no label for the other records', () => {
  const html = each(
    BOATS,
    (name, i) => `<dl class=bird><dt>${name}</dt><dd>Seen ${'very '.repeat(i * 3)}often.</dd></dl>`,
  );
  const { bird } = extracted(html, { bird: records({ name: one('Auk'), note: one('Seen often.') }) }, html);
  expect((bird as { note: string }[]).filter(({ note }) => !note)).toEqual([]);
});

test('what learning could not settle is said on every later page', () => {
  const html = '<h1>Auk</h1><p>Ayr</p>';
  const judged = (patterns: Patterns) => {
    const { wrapper, match, faults } = learnFrom(html, patterns);
    const page = parsePage(html);
    return judgePage({ ...wrapper, learned: withDoubts(wrapper.learned, match(page), faults) }, page, match(page));
  };
  expect(judged({ name: one('Awk'), port: one('Ayr') })).toMatchObject({
    verdict: 'changed',
    problems: [{ code: 'example-unfit', pattern: 'name' }],
  });
  expect(judged({ from: one('Ayr'), to: one('Ayr') }).warnings).toMatchObject([{ code: 'same-place', pattern: 'to' }]);
});

test("a truth is read where it has moved to, and not from a neighbour that has the example's", () => {
  const stock = (state: string) => `<p class="stock ${state.toLowerCase().replaceAll(' ', '-')}">${state}</p>`;
  const page = (own: string, others: string) =>
    `<div class=buy><h1>Oar</h1><p class=cost>£18</p>${own}<form></form></div><div class=also><h2>See also</h2>${each(['Rope', 'Cleat'], (name) => `<div class=item><a href=/>${name}</a>${stock(others)}</div>`)}</div>`;
  const patterns = { available: { ...one('In stock'), type: 'boolean' as const } };
  const soldOut = page(`<div class=alert>${stock('Out of stock')}</div>`, 'In stock');
  expect(extracted(page(stock('In stock'), 'Out of stock'), patterns, soldOut)).toEqual({ available: false });
});

test("a cell that spans its own column and the one before is its field's value, though the vote is split", () => {
  const table = (rows: string) => `<table><tr><th>Isle<th>Port<th>Town<th>Since${rows}</table>`;
  const taught = table('<tr><td>Arran<td>Brodick<td>Lamlash<td>1841<tr><td>Mull<td>Craignure<td>Salen<td>1867');
  const patterns = { isle: records({ name: one('Arran'), town: one('Lamlash') }) };
  const other = table('<tr><td>Bute<td colspan=2>Rothesay<td>1902<tr><td>Skye<td>Uig<td>Portree<td>1888');
  expect(extracted(taught, patterns, other).isle).toEqual([
    { name: 'Bute', town: 'Rothesay' },
    { name: 'Skye', town: 'Portree' },
  ]);
});

test("a field that has the examples' class and other digits is given", () => {
  const list = (codeOf: (index: number) => string) =>
    `<ul>${each(BOATS, (name, i) => `<li class=boat><b>${name}</b><span class=code>${codeOf(i)}</span></li>`)}</ul>`;
  const patterns = { boat: records({ name: one('Auk'), code: one('120990') }) };
  const other = list((i) => (i % 2 ? `SAIL-762${i}` : `11979${i}`));
  const { boat } = extracted(
    list((i) => `12099${i}`),
    patterns,
    other,
  );
  expect((boat as object[])[1]).toEqual({ name: 'Brant', code: 'SAIL-7621' });
});

test('what the only voter of a filter finds in other markup is doubted', () => {
  const filters = [{ voters: [{ path: './/p', tree: true }], traits: ['p.step', 'in body'] }];
  const wrapper = learnFrom('<p class=step>Reef</p>', { step: many('Reef') }).wrapper;
  wrapper.learned.patterns.step = { filters };
  const warningsOn = (html: string) => dataOf(compileWrapper(wrapper)(parsePage(html)), wrapper).warnings;
  expect(warningsOn('<p class=step>Tack</p>')).toEqual([]);
  expect(warningsOn('<p class=note>Tack</p>')).toMatchObject([{ code: 'doubtful', candidate: 'Tack' }]);
});
