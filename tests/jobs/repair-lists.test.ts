import { join } from 'node:path';
import { expect, test } from '@playwright/test';
import { loadWrapper } from '../../src/jobs/load-wrapper.js';
import { planRepair } from '../../src/jobs/repair/repair.js';
import { readExpected, writeExpected } from '../../src/store/expected-data.js';
import { storedWrapper } from '../monitor/support.js';
import { folderWith } from '../support/cli.js';

const repairOf = async (folder, html) =>
  planRepair(await loadWrapper(folder), join(folderWith({ 'new.html': html }), 'new.html'));
const each = (items, markup) => items.map(markup).join('\n');
const listed = (values) => ({ many: true, examples: [{ value: values, all: true }] });

const BOATS = ['Amber', 'Bracken', 'Cinder', 'Dune', 'Elder', 'Flint', 'Gorse', 'Heron', 'Ivy', 'Juniper'].map(
  (name) => `${name} of the Isles`,
);
const [OLD, NEW] = [BOATS.slice(0, 5), BOATS.slice(5)];
const OLD_PAGE = `<h1>Fleet</h1><ul>${each(OLD, (boat) => `<li class="boat">${boat}`)}</ul>`;

test('values are found in a table that only a script shows', async () => {
  const folder = await storedWrapper({ boat: listed(OLD) }, OLD_PAGE);
  const rows = each(NEW, (boat, index) => `<tr><td>${700 + index}<td>${boat}`);
  const { after } = await repairOf(
    folder,
    `<main><h2>Our boats</h2><p>Sort them by any column.</p><div hidden><table>${rows}</table></div></main>`,
  );
  expect(after.data.boat).toEqual(NEW);
});

test('dates are found in another spelling, on a page full of numbers', async () => {
  const old = OLD.map((_, index) => `03/1${index}/2025`);
  const days = NEW.map((_, index) => `September 2${index}, 2026`);
  const folder = await storedWrapper({ day: listed(old) }, `<ul>${each(old, (day) => `<li class="day">${day}`)}</ul>`);
  const numbers = Array.from({ length: 220 }, (_, index) => `<li>${41_000_000 + index}`).join('');
  const { after } = await repairOf(folder, `<main>${each(days, (day) => `<p>${day}`)}</main><nav>${numbers}</nav>`);
  expect(after.data.day).toEqual(days);
});

test('data that lacks a field is not approved', async () => {
  const folder = await storedWrapper(
    { boat: listed(OLD), berths: { examples: [{ value: '48' }] } },
    `${OLD_PAGE}<b class="berths">48</b>`,
  );
  writeExpected(join(folder, 'snapshots/old.html'), { boat: OLD, berths: '48' });
  const repair = await repairOf(folder, `<h1>Fleet</h1><main>${each(OLD, (boat) => `<p>${boat}`)}</main>`);
  expect(repair.after.data).toEqual({ boat: OLD, berths: null });
  expect(repair.write().warnings.map(({ code }) => code)).toContain('not-approved');
  expect(readExpected(join(folder, repair.snapshot))).toBeUndefined();
});

test('an example in a record that stands apart from its list keeps that record through a repair', async () => {
  const card = (boat) => `<div class="boat"><h3>${boat}</h3><p>Sails daily at ${boat.length}:00</p></div>`;
  const [flagship, ...others] = OLD;
  const name = { examples: [{ value: others }, { value: flagship }] };
  const folder = await storedWrapper(
    { boat: { many: true, patterns: { name } } },
    `<header>${card(flagship)}</header><main><section>${each(others, card)}</section></main>`,
  );
  const repair = await repairOf(folder, `<ul>${each(BOATS, (boat) => `<li><b>${boat}</b> <i>daily</i>`)}</ul>`);
  expect(repair.after.data.boat).toEqual(BOATS.map((boat) => ({ name: boat })));
});

test("a page's only price is the price, unless it is called something else or had a rival", async () => {
  const priceIn = async (old, html) => {
    const patterns = { name: { examples: [{ value: OLD[0] }] }, price: { examples: [{ value: '£116.00' }] } };
    const folder = await storedWrapper(patterns, `<p><span class="cost">£116.00</span></p><h1>${OLD[0]}</h1>${old}`);
    return (await repairOf(folder, `<main><h1>${NEW[0]}</h1><div>Built of larch.</div>${html}</main>`)).after.data
      .price;
  };
  const bare = '<div><strong>£169.50</strong></div>';
  expect(await priceIn('', bare)).toBe('£169.50');
  expect(await priceIn('', '<dl><dt>Deposit<dd>£169.50</dl>')).toBeNull();
  expect(await priceIn('<footer><i>£140.00</i></footer>', bare)).toBeNull();
});
