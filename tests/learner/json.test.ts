import { expect, test } from '@playwright/test';
import { withBaseline } from '../../src/monitor/baseline.js';
import { judgePage } from '../../src/monitor/judge.js';
import { parsePage } from '../../src/page/parse/parse.js';
import { extracted, jsonLd, learnFrom, many, one, records } from './support.js';

const json = (value) => JSON.stringify(value);
const withState = (value, body = '') => `<body>${body}<script>window.__STATE__ = ${json(value)}</script>`;

test('records keep their lists and types, in any order of keys, and a missing value is null', () => {
  const shown = [
    { name: 'Fell', price: 116.5, sizes: ['S', 'M'], maker: { name: 'Tarn' } },
    { name: 'Yard', price: 80, sizes: ['L'], maker: { name: 'Tor' } },
  ];
  const patterns = {
    boot: records({
      name: one('Fell', 'Yard'),
      price: { type: 'number', ...one('116.5') },
      size: many('S', 'M'),
      maker: one('Tarn'),
    }),
  };
  const other = [
    { maker: { name: 'Crag', town: 'Ely' }, sizes: [], price: 1.234, name: 'Moor' },
    { sizes: ['XS', 'S', 'XL'], price: null, maker: { name: 'Beck' } },
    { name: 'Fen', price: 1e21, sizes: ['M'] },
  ];
  for (const write of [json, withState]) {
    expect(extracted(write({ boots: shown }), patterns, write({ boots: other })).boot).toEqual([
      { name: 'Moor', price: 1.234, size: [], maker: 'Crag' },
      { name: null, price: null, size: ['XS', 'S', 'XL'], maker: 'Beck' },
      { name: 'Fen', price: 1e21, size: ['M'], maker: null },
    ]);
  }
});

test('keys that are ids or slugs make a list, and can be read', () => {
  const patterns = (key) => ({ boot: records({ name: one('Fell'), id: { attribute: 'key', ...one(key) } }) });
  for (const [a, b, c] of [
    ['1071', '22', '9'],
    ['fell', 'yard', 'moor'],
  ]) {
    const keyed = (...pairs) =>
      json({ boots: Object.fromEntries(pairs.map(([slug, name]) => [slug, { slug, name }])) });
    expect(extracted(keyed([a, 'Fell'], [b, 'Yard']), patterns(a), keyed([c, 'Moor'])).boot).toEqual([
      { name: 'Moor', id: c },
    ]);
  }
});

test("a value is the subject's, and neither a neighbour's nor that of another label", () => {
  const page = (name, facts) => withState({ related: [{ name: 'Wax' }, { name: 'Lace' }], product: { name, facts } });
  const fact = (label, value) => ({ label, value });
  const patterns = { name: one('Fell'), weight: one('480 g') };
  const shown = page('Fell', [fact('Weight', '480 g'), fact('Height', '14 cm')]);
  expect(extracted(shown, patterns, page('Yard', [fact('Height', '9 cm'), fact('Weight', '510 g')]))).toEqual({
    name: 'Yard',
    weight: '510 g',
  });
  expect(extracted(shown, patterns, page(undefined, [fact('Height', '9 cm')]))).toEqual({ name: null, weight: null });
});

test('what a person sees wins, unless it holds the value only by chance', () => {
  const page = (heading, name, stock) => withState({ name, stock }, `<h1>${heading}</h1><p>Since 2012</p>`);
  const data = extracted(page('Fell', 'Fell', 12), { name: one('Fell'), stock: one('12') }, page('Yard', 'YARD-1', 7));
  expect(data).toEqual({ name: 'Yard', stock: '7' });
});

test('a wrapper without JSON leaves the scripts unread', () => {
  const unreadable = `<script>s = ${'['.repeat(600)}1${']'.repeat(600)}</script>`;
  const { extract } = learnFrom(`<h1>Fell</h1>${unreadable}`, { name: one('Fell') });
  expect([extract(`<h1>Yard</h1>${unreadable}`), extract(unreadable)]).toEqual([{ name: 'Yard' }, { name: null }]);
  expect(() => learnFrom(withState({ name: 'Fell' }), { name: one('Fell') }).extract(unreadable)).toThrow(
    'json-too-deep',
  );
});

test('a rule can name keys', () => {
  const patterns = { name: { rule: { css: 'json-boot > json-name' } } };
  expect(extracted('<p>', patterns, withState({ name: 'Shop', boot: { name: 'Fell' } }))).toEqual({ name: 'Fell' });
});

test('an empty array is an empty list, and a renamed key is a change', () => {
  for (const write of [json, withState]) {
    const { wrapper, match } = learnFrom(write({ hits: [{ name: 'Fell' }, { name: 'Yard' }] }), {
      hit: records({ name: one('Fell') }),
    });
    const pages = new Map([['snapshots/a.html', parsePage(write({ hits: [{ name: 'Fell' }, { name: 'Yard' }] }))]]);
    const checked = { ...wrapper, learned: withBaseline(wrapper, pages) };
    const verdictOn = (value) => {
      const page = parsePage(write(value));
      return judgePage(checked, page, match(page)).verdict;
    };
    const others = [
      { hits: [{ name: 'Moor' }] },
      { hits: [] },
      { hits: [{ title: 'Moor' }] },
      { error: 'No such list' },
    ];
    expect(others.map(verdictOn)).toEqual(['ok', 'empty', 'changed', 'changed']);
  }
});

test("a neighbour's JSON-LD is not the page's, also where the page has none", () => {
  const thing = (name, sku) => jsonLd({ '@type': 'Product', name, sku });
  const card = (name, sku) => `<div><a href="/p/${sku.length}">${name}</a>${thing(name, sku)}</div>`;
  const { extract } = learnFrom(`<h1>Fell boot</h1>${thing('Fell boot', 'TT-1')}`, { code: one('TT-1') });
  expect(extract(`${card('Yard boot laces', 'TT-9')}<h1>Yard boot</h1>${thing('Yard boot', 'TT-2')}`)).toEqual({
    code: 'TT-2',
  });
  expect(extract(`${card('Wax', 'TT-9')}<h1>Yard boot</h1>`)).toEqual({ code: null });
  const shelf = (...codes) => `<h1>Boots</h1>${codes.map((code, i) => card(`Boot ${i}`, code)).join('')}`;
  expect(extracted(shelf('TT-1', 'TT-2'), { code: many('TT-1', 'TT-2') }, shelf('TT-3', 'TT-4'))).toEqual({
    code: ['TT-3', 'TT-4'],
  });
});
