import { expect, test } from '@playwright/test';
import { seededRandom, shuffled } from '../../src/base/random.js';
import { type Item, randomList } from './random-list.js';
import { each, extracted, learnFrom, many, one, records } from './support.js';

test('every record is whole, whichever records the examples come from', () => {
  for (let seed = 1; seed <= 40; seed++) {
    const { html, items } = randomList(seed);
    const random = seededRandom(-seed);
    const left = shuffled(items, random);
    const take = (has: (item: Item) => unknown) => left.splice(left.findIndex(has), 1)[0]!;
    const place = take((item) => item.place).place!;
    const { tags } = left.some((item) => item.tags.length) ? take((item) => item.tags.length) : items[1]!;
    const fields = { title: one(take(Boolean).title), price: one(take(Boolean).price), place: one(place) };
    const { faults, extract } = learnFrom(html, { item: records({ ...fields, tags: many(...tags) }) });
    expect({ faults, data: extract(html) }, `seed ${seed}`).toEqual({ faults: [], data: { item: items } });
  }
});

const table = (head: string, rows: string[]) =>
  `<table>${each([head, ...rows], (row) => `<tr>${each(row.split('|'), (cell) => (cell.startsWith('<td') ? cell : `<td>${cell}`))}`)}</table>`;
const HEAD = '<b>Well</b>|<b>Parish</b>|<b>Owner</b>|<b>Depth</b>';
const wells = table(HEAD, ['Hob|Ash|Ann|41', 'Lady|Elm|Bob|27', 'Nun|Oak|Cyd|63']);
const well = records({ name: one('Hob', 'Lady'), owner: one('Ann', 'Bob'), depth: one('41', '27') });

test('a repeated header is no record, a spanning cell fills both columns, and a footnote is no digit', () => {
  const rows = ['Monk|Yew|Dee|19<sup>1</sup>', HEAD, 'Holy|<td colspan=2>Crown|52<sup><a href="#n">12</a></sup>'];
  expect(extracted(wells, { well }, table(HEAD, rows)).well).toEqual([
    { name: 'Monk', owner: 'Dee', depth: '19' },
    { name: 'Holy', owner: 'Crown', depth: '52' },
  ]);
});

test('a title goes on through its inline markup, and stops at its number', () => {
  const page = (title: string) => `<h1>${title} <span class="number">#4</span></h1><p>Open</p>`;
  const [plain, marked] = ['Pump runs dry', 'Leak in <code>valve</code> and <a href="/7">seal</a> again'];
  for (const [html, value] of [
    [plain, plain],
    [marked, 'Leak in valve and seal again'],
  ]) {
    const { extract } = learnFrom(page(html!), { title: one(value!) });
    expect(extract(page('<code>hose</code> is <em>too</em> short'))).toEqual({ title: 'hose is too short' });
    expect(extract(page('Tank rusts'))).toEqual({ title: 'Tank rusts' });
  }
});

test('a drop-down gives its chosen option', () => {
  const page = (chosen: string) =>
    `<h1>Order</h1><p>Size <select name="size">${each(['Small', 'Medium', 'Large'], (size) => `<option${size === chosen ? ' selected' : ''}>${size}`)}</select></p>`;
  const { extract } = learnFrom(page('Medium'), { size: one('Medium') });
  expect([extract(page('Large')), extract(page(''))]).toEqual([{ size: 'Large' }, { size: 'Small' }]);
});

test('a clipped name is completed from its attribute, if an example is', () => {
  const names = ['Map', 'Atlas of the northern fens', 'Chart of the outer banks'];
  const page = `<ul>${each(names, (name) => `<li><a title="${name}">${name.length > 9 ? `${name.slice(0, 9)}…` : name}</a>`)}</ul>`;
  expect(extracted(page, { name: many(names[0]!, names[1]!) }, page).name).toEqual(names);
  expect(extracted(page, { name: many('Map', 'Atlas of …') }, page).name).toEqual(['Map', 'Atlas of …', 'Chart of …']);
});

test('a card that links nowhere is a record like those that do', () => {
  const card = (tag: string, name: string) => `<${tag} class="tile"><b>${name}</b><i>free</i></${tag}>`;
  const train = `<div>${card('a', 'Walk')}${card('a', 'Talk')}${card('a', 'Quiz')}</div>`;
  const other = `<div>${card('a', 'Fair')}${card('div', 'Play')}</div>`;
  expect(extracted(train, { event: records({ name: one('Walk') }) }, other).event).toEqual([
    { name: 'Fair' },
    { name: 'Play' },
  ]);
});

test('a bare text does not take in the field or the badge that shares its box in other records', () => {
  const boxes = ['Oak', 'Elm <span class="girth">2 m</span>', 'Yew <span class="badge">Listed</span>', 'Ash'];
  const page = each(boxes, (box, index) => `<div class="tree"><p>${box}</p><i>plot ${index}</i></div>`);
  const { tree } = extracted(page, { tree: records({ name: one('Oak'), girth: one('2 m') }) }, page);
  expect(tree).toEqual(['Oak', 'Elm', 'Yew', 'Ash'].map((name) => ({ name, girth: name === 'Elm' ? '2 m' : null })));
});

test('a copy of the list is taken once, and an equal list under another heading is not a copy', () => {
  const day = (heading: string) =>
    `<section><h2>${heading}</h2><ul>${each(['Swim', 'Row', 'Sail'], (name) => `<li class="class">${name}`)}</ul></section>`;
  const { extract } = learnFrom(day('Monday'), { name: many('Swim', 'Row') });
  expect(extract(`${day('Monday')}<div class="for-print">${day('Monday')}</div>`).name).toHaveLength(3);
  expect(extract(day('Monday') + day('Friday')).name).toHaveLength(6);
});
