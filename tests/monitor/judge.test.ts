import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from '@playwright/test';
import fc from 'fast-check';
import { compileExtractor } from '../../src/jobs/extract.js';
import { loadWrapper } from '../../src/jobs/load-wrapper.js';
import { judgePage } from '../../src/monitor/judge.js';
import { parsePage } from '../../src/page/parse/parse.js';
import { withSnapshotHeader } from '../../src/page/parse/snapshot-header.js';
import { parseLearned, stringifyLearned } from '../../src/wrapper/learned.js';
import { compileWrapper } from '../../src/wrapper/match.js';
import { ROOT } from '../support/cli.js';
import { storedWrapper } from './support.js';

const NAMES = ['Fell', 'Yard', 'Moor', 'Scree', 'Tarn', 'Ridge', 'Beck', 'Crag', 'Glen', 'Dale', 'Peat', 'Cairn'];

const frame = (main: string) =>
  `<title>Shop</title><header class="top">The boot shop</header><main class="content"><h1>Boots</h1>${main}</main><footer class="end">Since 1901</footer>`;
const card = (name: string, price?: string, sale = false) =>
  `<li class="card"><h2 class="name">${name}</h2>${price ? `<b class="price">${price}</b>` : ''}${sale ? '<i class="flag">Sale</i>' : ''}</li>`;
const list = (cards: string[]) => frame(`<ul class="cards">${cards.join('')}</ul>`);
const shop = (priceOf: (index: number) => string | undefined, onSale = [0, 3, 7]) =>
  list(NAMES.map((name, index) => card(`${name} boot`, priceOf(index), onSale.includes(index))));
const OLD = shop((index) => `£${80 + index}.00`);

const fields = (price: object = {}) => ({
  name: { examples: [{ select: '.name' }] },
  price: { examples: [{ select: '.price' }], ...price },
  flag: { examples: [{ select: '.flag' }] },
});
const products = (price: object = {}, keys: object = {}) => ({
  product: { many: true, patterns: fields(price), ...keys },
});

async function judgeWith(patterns: object, old = OLD, keys: object = {}) {
  const wrapper = await loadWrapper(await storedWrapper(patterns, old, keys));
  return (html: string, status = 200, headers = {}) => {
    const page = parsePage(html);
    return judgePage(wrapper, page, compileWrapper(wrapper)(page), { status, headers });
  };
}

test('new products and prices are ok, however many they are', async () => {
  const judge = await judgeWith(products());
  const item = fc.tuple(
    fc.constantFrom(...NAMES),
    fc.constantFrom('clog', 'wader', 'hiking shoe'),
    fc.integer({ min: 1, max: 9999 }),
  );
  fc.assert(
    fc.property(fc.array(item, { minLength: 1, maxLength: 20 }), (items) => {
      const cards = items.map(([name, kind, price]) => card(`${name} ${kind}`, `£${price.toLocaleString('en')}.50`));
      expect(judge(list(cards))).toMatchObject({ verdict: 'ok', problems: [] });
    }),
    { seed: 5, numRuns: 40 },
  );
});

test('a field that has gone is named with its evidence, and a few gaps are not', async () => {
  const judge = await judgeWith(products());
  expect(judge(shop(() => undefined)).problems).toEqual([
    { code: 'missing', pattern: 'product.price', message: '0 of 12 records; the snapshots have it in all' },
  ]);
  expect(judge(shop((index) => (index < 3 ? '£5.00' : undefined))).verdict).toBe('changed');
  expect(judge(shop((index) => (index < 10 ? '£5.00' : undefined))).verdict).toBe('ok');
  expect(judge(shop(() => '£5.00', [])).verdict).toBe('ok');
});

test('a field that is filled with the wrong thing has changed', async () => {
  const judge = await judgeWith(products({ rule: { css: '.price' } }));
  expect(judge(shop(() => 'Add to basket')).problems).toEqual([
    {
      code: 'shape-changed',
      pattern: 'product.price',
      message: 'values such as "Add to basket", where the snapshots have "£80.00"',
    },
  ]);
  expect(judge(shop((index) => `${index} left`)).verdict).toBe('changed');
  expect(judge(shop((index) => (index ? '£5.00' : 'Sold out'))).verdict).toBe('ok');
});

test('a list that has run together into one text has changed', async () => {
  const steps = ['Brush off the mud.', 'Let them dry slowly.', 'Rub in the wax.', 'Buff with a cloth.'];
  const judge = await judgeWith(
    { step: { many: true, rule: { css: 'li' } } },
    list(steps.map((step) => `<li>${step}</li>`)),
  );
  expect(judge(list([`<li>${steps.join(' ')}</li>`])).problems).toMatchObject([{ code: 'shape-changed' }]);
  expect(judge(list([`<li>${steps[0]}</li>`])).verdict).toBe('ok');
});

test('a value that is not of its type has changed', async () => {
  const judge = await judgeWith({ day: { type: 'date', rule: { css: 'p' } } }, frame('<p>5 May 2024</p>'));
  expect(judge(frame('<p>17 June 2025</p>')).verdict).toBe('ok');
  expect(judge(frame('<p>12 in stock</p>')).problems).toMatchObject([
    { code: 'shape-changed', message: '"12 in stock", which is not of the type date' },
  ]);
});

test('required and min take the place of what is inferred', async () => {
  const gap = shop((index) => (index ? '£5.00' : undefined));
  expect((await judgeWith(products({ required: true })))(gap).problems).toMatchObject([
    { message: '11 of 12 records; it is required' },
  ]);
  expect((await judgeWith(products({ required: false })))(shop(() => undefined)).verdict).toBe('ok');
  expect((await judgeWith(products({}, { min: 10 })))(list([card('Fell boot', '£5.00')])).problems).toEqual([
    { code: 'too-few', pattern: 'product', message: '1 found; min is 10' },
  ]);
});

test('a followed link is optional', async () => {
  const patterns = { nextDelivery: { attribute: 'href', examples: [{ select: 'a' }] } };
  const old = frame('<a class="van" href="/2">Tuesday</a>');
  const followed = { crawl: { follow: { nextDelivery: '.' } } };
  expect((await judgeWith(patterns, old))(frame('')).verdict).toBe('changed');
  expect((await judgeWith(patterns, old, followed))(frame('')).verdict).toBe('ok');
});

test('a link to the next page is missed only while the page shows one', async () => {
  const next = { attribute: 'href', rule: { css: 'a.onward' } };
  const old = frame('<a class="onward" href="/2">Next</a>');
  const judge = await judgeWith({ next_page: next }, old);
  for (const last of [
    '<a href="/1" rel="prev">Previous</a><a href="/sale">Next week: the sale</a>',
    '<a href="#">Next</a>',
    '<li class="next disabled"><a href="/3">Next</a></li>',
  ])
    expect(judge(frame(last))).toEqual({ verdict: 'ok', problems: [], warnings: [] });
  const missed = [{ code: 'missing', message: 'nothing found; the page has such a link, to "/3"' }];
  for (const moved of [
    '<a href="/3">Next page ›</a>',
    '<a href="/3">»</a>',
    '<a href="/3" aria-label="Nächste Seite"></a>',
    '<li class="pager__next"><a href="/3"></a></li>',
    '<link rel="next" href="/3">',
  ])
    expect(judge(frame(moved)).problems).toMatchObject(missed);

  const followed = await judgeWith({ next }, old, { crawl: { follow: { next: '.' } } });
  expect(followed(frame('<a href="/3">Next</a>'))).toMatchObject({ verdict: 'ok', warnings: missed });
  expect((await judgeWith({ next: { ...next, required: true } }, old))(frame('')).verdict).toBe('changed');
});

test('a list is empty only while its items are nowhere else', async () => {
  const judge = await judgeWith(products());
  expect(judge(list([])).verdict).toBe('empty');
  expect(judge(frame('')).verdict).toBe('empty');
  expect(judge(frame('<p>Sorry, we couldn’t find any boots like that. Try another word.</p>')).verdict).toBe('empty');
  const moved = NAMES.map((name, index) => `<div>${name} clog <u>${index} EUR</u></div>`).join('');
  expect(judge(frame(`<ul class="cards"></ul>${moved}`)).verdict).toBe('changed');
  expect(judge(frame(`<p>No products selected</p>${moved}`)).verdict).toBe('changed');
  expect(judge('<div id="root"></div>').verdict).toBe('changed');
});

test('what stands in place of a page is never a layout change, whatever its status', async () => {
  const judge = await judgeWith({ heading: { examples: [{ select: 'h1' }] } });
  const login = '<form><input name="user"><input type="password"></form>';
  expect(judge('<h1>Are you a robot?</h1>').verdict).toBe('blocked');
  expect(judge('<script src="/cf-chl.js"></script>').verdict).toBe('blocked');
  expect(judge('', 202, { 'x-amzn-waf-action': 'challenge' }).verdict).toBe('blocked');
  expect(judge(OLD, 429).verdict).toBe('blocked');
  expect(judge(`<h1>Sign in</h1>${login}`).verdict).toBe('logged-out');
  expect(judge(login).verdict).toBe('logged-out');
  expect(judge('', 401).verdict).toBe('logged-out');
  expect(judge('<h1>Down for maintenance</h1>').verdict).toBe('unreachable');
  expect(judge(OLD, 404).verdict).toBe('unreachable');
});

test('a login box or a captcha on a full page does not hide a change', async () => {
  const judge = await judgeWith(products());
  const prose = '<p>Our boots are stitched so that they can be resoled.</p>'.repeat(40);
  expect(judge(frame(`${prose}<input type="password"><label>I am not a robot</label>`)).verdict).toBe('changed');
});

test('a rendered page that is still loading is unreachable, and a stale "ready" is a change', async () => {
  const judge = await judgeWith(products(), OLD, { ready: 'ul.cards' });
  const rendered = (html: string) => judge(withSnapshotHeader(html, { rendered: true }));
  expect(rendered(frame('<p>Loading…</p>')).problems).toMatchObject([{ code: 'still-loading' }]);
  expect(rendered(OLD).verdict).toBe('ok');
  expect(rendered(OLD.replace('"cards"', '"shelf"')).problems).toMatchObject([{ code: 'not-ready' }]);
});

test.describe('with the stored filters', () => {
  const file = join(ROOT, 'tests/samples/v1/filters-with-baseline.yaml');
  const wrapper = () => ({
    definition: { version: 1 as const, patterns: { maker: {} } },
    learned: parseLearned(readFileSync(file, 'utf8'), file),
  });
  const judge = (html: string) => judgePage(wrapper(), parsePage(html), compileWrapper(wrapper())(parsePage(html)));

  test('the baseline is read and written back', () => {
    const { learned } = wrapper();
    expect(learned.baseline?.patterns.maker).toMatchObject({ fill: 1, known: ['Tarn & Tor'] });
    expect(parseLearned(stringifyLearned(learned), file)).toEqual(learned);
  });

  test('right data with few voters is ok, with an early warning', () => {
    expect(judge('<h2>Tarn & Tor</h2>')).toMatchObject({
      verdict: 'ok',
      warnings: [{ code: 'weak-vote', pattern: 'maker' }],
    });
  });

  test('a known value that a weak vote passes over is a change', () => {
    expect(judge('<h2>Our makers</h2><p>Tarn & Tor</p>').problems).toEqual([
      {
        code: 'known-value-missed',
        pattern: 'maker',
        message: '"Tarn & Tor" is on the page, in <p>, and was not extracted',
      },
    ]);
  });

  test('a split vote is a change', () => {
    expect(judge('<h2>Our makers</h2><h3>Moor & Sons</h3>').problems).toMatchObject([{ code: 'voters-disagree' }]);
  });

  test('extraction carries the same evidence as warnings', () => {
    const extract = compileExtractor(wrapper());
    expect(extract(parsePage('<p>Closed</p>')).warnings).toEqual(judge('<p>Closed</p>').problems);
    expect(extract(parsePage('<p>Closed</p>')).warnings).toMatchObject([{ code: 'missing' }]);
  });
});
