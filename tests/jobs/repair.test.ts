import { readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { compileExtractor } from '../../src/jobs/extract.js';
import { loadWrapper } from '../../src/jobs/load-wrapper.js';
import { planRepair } from '../../src/jobs/repair/repair.js';
import { parsePage } from '../../src/page/parse/parse.js';
import { readExpected, writeExpected } from '../../src/store/expected-data.js';
import { readPageFile } from '../../src/store/page-files.js';
import { CATALOGUE, liveWrapper, STOCK, storedWrapper } from '../monitor/support.js';
import { folderWith, jsonLines, wrapwright } from '../support/cli.js';
import { expect, test } from '../support/demo.js';

const extract = async (folder: string, html: string) => compileExtractor(await loadWrapper(folder))(parsePage(html));

async function repairOf(folder: string, html: string) {
  return planRepair(await loadWrapper(folder), join(folderWith({ 'new.html': html }), 'new.html'));
}

test('green, redesign, red with the reason, repair, green on both layouts', async ({ demo }) => {
  test.slow();
  const url = `${demo.url}/catalogue`;
  const folder = await liveWrapper('shop', url, CATALOGUE);
  const run = (...args: string[]) => wrapwright(args, { cwd: folderWith() });
  const dataAt = async (query: string) => {
    const html = await (await fetch(url + query)).text();
    return compileExtractor(await loadWrapper(folder))(parsePage(html, { url }));
  };
  const oldFile = join(folder, 'snapshots/catalogue.html');
  const old = await dataAt('');
  writeExpected(oldFile, old.data);
  demo.set({ edition: 1 });
  const [wanted, wantedNext] = [await dataAt(''), await dataAt('?page=2')];
  expect(await run('check', 'wrappers')).toMatchObject({ code: 0 });

  demo.set({ mode: 'redesign', edition: 0 });
  const red = await run('check', 'wrappers');
  const saved = join('reports', 'check', 'shop', 'catalogue.html');
  expect(red.code).toBe(1);
  expect(red.stdout).toContain('product: nothing found; the snapshots have 24 instances');
  expect(red.stdout).toContain(saved);

  const yaml = () => readFileSync(join(folder, 'wrapper.yaml'), 'utf8');
  const before = yaml();
  const offer = await run('repair', 'wrappers/shop', saved);
  expect(offer.stdout).toMatch(/^\+ +- \{ page: snapshots\/catalogue-2\.html, value: \[ ?Alder boot/m);
  expect(offer.stdout).toMatch(
    /product\.price: repaired, \w+ confidence: .*\n {2}before: nothing\n {2}after: {2}24 values: 79\.95/,
  );
  expect(yaml()).toBe(before);

  expect(await run('repair', 'wrappers/shop', saved, '--write')).toMatchObject({ code: 0 });
  expect(yaml()).toContain('# The boots on sale.');
  expect((await loadWrapper(folder)).notices).toEqual([]);
  expect(await dataAt('')).toEqual(wanted);
  expect(await dataAt('?page=2')).toEqual(wantedNext);
  expect(readExpected(join(folder, 'snapshots/catalogue-2.html'))).toEqual(wanted.data);
  expect(compileExtractor(await loadWrapper(folder))(readPageFile(oldFile))).toEqual(old);
  const green = await run('check', 'wrappers/shop', url, oldFile, '--format', 'jsonl');
  expect(jsonLines(green.stdout).map(({ verdict }) => verdict)).toEqual(['ok', 'ok']);
});

test('a field is repaired in every record, though the old voters miss one', async ({ demo }) => {
  const cwd = folderWith();
  const examples = ['product.name=Fell boot', 'product.price:number=£116.00', 'product.price=£190.00'];
  await wrapwright(['init', 'shop', `${demo.url}/catalogue`, ...examples.flatMap((one) => ['--example', one])], {
    cwd,
  });
  const { after } = await planRepair(await loadWrapper(join(cwd, 'shop')), `${demo.url}/catalogue?mode=redesign`);
  expect(after.data.product).toEqual(
    Array(24).fill({ name: expect.stringMatching(/ boot$/), price: expect.any(Number) }),
  );
});

test('cells that have changed places under their headers are put right', async ({ demo }) => {
  const wrapper = await loadWrapper(await liveWrapper('stock', `${demo.url}/stock`, STOCK));
  demo.set({ mode: 'swapped-cells' });
  const { after } = await planRepair(wrapper, `${demo.url}/stock`);
  expect(after.verdict).toBe('ok');
  expect(after.data.row).toContainEqual({ model: 'Fell boot', pairs: '38', price: '£116.00' });
});

test('nothing is learned from a page that stands in place of the data', async ({ demo }) => {
  const folder = await liveWrapper('shop', `${demo.url}/catalogue`, CATALOGUE);
  for (const [mode, code] of [
    ['challenge', 'blocked'],
    ['login-wall', 'logged-out'],
    ['empty', 'empty'],
  ] as const) {
    demo.set({ mode });
    await expect(planRepair(await loadWrapper(folder), `${demo.url}/catalogue`)).rejects.toMatchObject({ code });
  }
});

const BOOK = { title: { examples: [{ value: 'The Long Walk Home' }] }, price: { examples: [{ value: '£12.99' }] } };
const OLD_BOOK =
  '<div class="book"><h2 class="title">The Long Walk Home</h2><p>Price: <span class="cost">£12.99</span></p></div>';

test('a healthy page needs no repair', async () => {
  const folder = await storedWrapper(BOOK, OLD_BOOK);
  const repair = await repairOf(folder, OLD_BOOK.replace('12.99', '8.50'));
  expect(repair).toMatchObject({ diff: '', patterns: [] });
  expect(repair.write().files).toEqual([]);
  expect(readdirSync(join(folder, 'snapshots'))).toEqual(['old.html']);
});

test('where two places are equally likely, the pattern is left alone and check goes on failing', async () => {
  const folder = await storedWrapper(BOOK, OLD_BOOK);
  const page = '<main><ul><li>£14.50</li><li>£11.25</li></ul><p><i>The Long Walk Home</i></p></main>';
  const repair = await repairOf(folder, page);
  expect(repair.patterns).toMatchObject([
    { pattern: 'title', outcome: 'repaired' },
    {
      pattern: 'price',
      outcome: 'left',
      reason: 'several places are equally like the old one',
      next: expect.stringMatching(/wrapwright record \S+ new\n.*delete price/),
    },
  ]);
  repair.write();
  expect(await extract(folder, page)).toMatchObject({
    data: { title: 'The Long Walk Home', price: null },
    warnings: [{ code: 'missing', pattern: 'price' }],
  });
});

test('a field that is gone is not replaced by what stood beside it', async () => {
  const book = (price: string, postage: string) =>
    `<div class="book">${price}<p class="post"><i>${postage}</i></p></div>`;
  const folder = await storedWrapper({ price: BOOK.price }, book('<p><b class="cost">£12.99</b></p>', '£13.50'));
  expect((await repairOf(folder, book('', '£14.25'))).patterns).toMatchObject([
    { outcome: 'left', reason: expect.stringContaining('the field may be gone') },
  ]);
});

test('a total does not join a list that has moved into a table', async () => {
  const costs = ['£12.99', '£14.50', '£11.25'];
  const old = `<ul>${costs.map((cost) => `<li><b class="cost">${cost}</b></li>`).join('')}</ul>`;
  const folder = await storedWrapper({ costs: { many: true, examples: [{ select: 'b' }] } }, old);
  const page = `<table>${costs.map((cost) => `<tr><td>${cost}<td>Book`).join('')}<tr><td colspan=2>£38.74</table>`;
  (await repairOf(folder, page)).write();
  expect((await extract(folder, page)).data).toEqual({ costs });
});

test('a last page in a new layout teaches no link to the next one', async () => {
  const patterns = { title: BOOK.title, next: { attribute: 'href', examples: [{ select: 'a' }] } };
  const folder = await storedWrapper(patterns, `${OLD_BOOK}<p><a class="on" href="/books?page=2">Next</a></p>`);
  const page = (link: string) =>
    `<p><i>The Long Walk Home</i></p><ul><li><a href="/books?page=2">${link}</a></li></ul>`;
  expect((await repairOf(folder, page('Previous'))).after).toMatchObject({ verdict: 'ok', data: { next: null } });
  expect((await repairOf(folder, page('Older ›'))).after.data).toMatchObject({ next: '/books?page=2' });
});

test("the old page's subject is not taken from a link to it", async () => {
  const book = (title: string, markup: string) => `<title>${title} | Books</title>${markup}`;
  const old = book('The Long Walk Home', '<h1 class="title">The Long Walk Home</h1><p>A novel</p>');
  const folder = await storedWrapper({ title: { rule: { xpath: '//h1[@class="title"]' } } }, old);
  const page = book(
    'Rivers of the North',
    '<p><a href="/1">The Long Walk Home</a></p><h1 class="work">Rivers of the North</h1>',
  );
  expect((await repairOf(folder, page)).patterns).toMatchObject([{ next: expect.stringContaining('h1.work') }]);
});

test('a rule in XPath is left to its author, with the likeliest place', async () => {
  const folder = await storedWrapper({ title: { rule: { xpath: '//h2' } } }, OLD_BOOK);
  const { diff, patterns } = await repairOf(folder, '<p>Welcome</p><b class="work">The Long Walk Home</b>');
  expect(diff).toBe('');
  expect(patterns).toMatchObject([
    {
      outcome: 'left',
      reason: 'its rule cannot be widened to its new place',
      next: expect.stringMatching(/b\.work.*\nChange its rule/),
    },
  ]);
});

test('rules in CSS are widened, and those that still match stay', async () => {
  const boots = ['Fell', 'Yard', 'Moor', 'Tarn'].map((name, index) => ({
    name: `${name} boot`,
    price: `£8${index}.00`,
  }));
  const list = (item: string, cost: string) =>
    `<h1>Boots</h1><ul>${boots.map(({ name, price }) => `<li class="${item}"><h2>${name}</h2><b class="${cost}">${price}</b></li>`).join('')}</ul>`;
  const patterns = { name: { rule: { css: 'h2' } }, price: { rule: { css: '.price' } } };
  const folder = await storedWrapper({ boot: { many: true, rule: { css: '.card' }, patterns } }, list('card', 'price'));
  const onlyRecords = await repairOf(folder, list('tile', 'price'));
  expect(onlyRecords.after).toMatchObject({ verdict: 'ok', data: { boot: boots } });

  (await repairOf(folder, list('tile', 'amount'))).write();
  const { definition, notices } = await loadWrapper(folder);
  expect(notices).toEqual([]);
  expect(definition.patterns.boot).toEqual({
    many: true,
    rule: { css: '.card, li.tile' },
    patterns: { name: patterns.name, price: { rule: { css: '.price, b.amount' } } },
  });
  for (const page of [list('card', 'price'), list('tile', 'amount')])
    expect(await extract(folder, page)).toEqual({ url: null, data: { boot: boots } });
});

test('a place that would change the approved data of an older snapshot is not learned', async () => {
  const folder = await storedWrapper({ title: BOOK.title }, OLD_BOOK);
  const page = '<p>Welcome</p><b class="work">The Long Walk Home</b>';
  writeFileSync(join(folder, 'snapshots/teaser.html'), `${page}<!-- not the book's own page -->`);
  writeExpected(join(folder, 'snapshots/teaser.html'), { title: null });
  expect(await repairOf(folder, page)).toMatchObject({
    diff: '',
    patterns: [{ outcome: 'left', reason: expect.stringMatching(/snapshots\/teaser\.html|cannot be told/) }],
  });
});

test('records that become runs of siblings are all restored', async () => {
  const row = (name: string, day: number) => `<tr><td>${name} v. State</td><td>2024-03-${10 + day}</td></tr>`;
  const patterns = {
    name: { examples: [{ select: 'td:first-child' }] },
    day: { examples: [{ select: 'td:last-child' }] },
  };
  const folder = await storedWrapper(
    { case: { many: true, patterns } },
    `<table>${['Ash', 'Birch', 'Cole', 'Dunn'].map(row).join('')}</table>`,
  );
  const cases = ['Eve', 'Fox', 'Gray', 'Hale', 'Ives'].map((name, day) => ({
    name: `${name} v. State`,
    day: `2025-06-${10 + day}`,
  }));
  const page = `<h1>Opinions of the court</h1><dl>${cases.map(({ name, day }) => `<dt>${name}</dt><dd>${day}</dd>`).join('')}</dl>`;
  expect((await repairOf(folder, page)).after.data).toEqual({ case: cases });
});
