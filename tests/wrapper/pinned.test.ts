import { expect, test } from '@playwright/test';
import { parsePage } from '../../src/page/parse/parse.js';
import { runsFrom, spanOf } from '../../src/page/span.js';
import { dataOf } from '../../src/wrapper/data.js';
import { compileWrapper } from '../../src/wrapper/match.js';
import { patternTree } from '../../src/wrapper/patterns.js';
import { compilePinned } from '../../src/wrapper/pinned.js';
import { extracted, jsonLd, one } from '../learner/support.js';

function read(html, value) {
  const wrapper = { definition: { version: 1, patterns: { value } }, learned: { patterns: {} } };
  const { data, warnings } = dataOf(
    compileWrapper(wrapper)(parsePage(html, { url: 'https://shop.example/a/' })),
    wrapper,
  );
  return warnings[0]?.code ?? data.value;
}

test('a rule takes linear work in a long list, in runs of siblings and when it looks outside its record', () => {
  const numbers = Array.from({ length: 30_000 }, (_, number) => String(number));
  const { elements } = parsePage(`<h1>All</h1><dl>${numbers.map((n) => `<dt>Key<dd><b>${n}</b>`).join('')}`);
  const terms = elements.filter(({ tag }) => tag === 'dt');
  const textsIn = (scopes, rule) => {
    const elect = compilePinned(patternTree({ patterns: { value: { rule } } })[0]!);
    return scopes.map((scope) => elect(scope)[0]?.text);
  };
  for (const rule of [{ css: 'dd b' }, { xpath: './/b' }]) expect(textsIn(runsFrom(terms), rule)).toEqual(numbers);
  for (const xpath of ['//h1', '//*[2]/h1', 'ancestor::body//h1'])
    expect(new Set(textsIn(terms.map(spanOf), { xpath }))).toEqual(new Set(['All']));
});

test('match gives one value for each element, and hidden ones count only alone', () => {
  const html = '<p hidden>0</p><p>none</p><p>1 of 5</p><p>2 of 5</p>';
  expect(read(html, { rule: { css: 'p' }, match: '\\d', many: true })).toEqual(['1', '2']);
  expect(read(html, { rule: { css: 'p' }, match: '\\d' })).toBe('1');
  expect(read(html, { rule: { css: 'p' }, match: '0' })).toBe('0');
});

test('a hidden notice is no value unless it is required, and hidden data is', () => {
  const html = `<title>Oak</title><div hidden><b>Sold out</b></div><i hidden>OAK-12</i>
    <p hidden><u>Care</u> Water it well in its first two summers, and stake it.`;
  const values = ['b', 'i', 'u', 'title'].map((css) => read(html, { rule: { css } }));
  expect(values).toEqual([null, 'OAK-12', 'Care', 'Oak']);
  expect(read(html, { rule: { css: 'b' }, required: true })).toBe('Sold out');
});

test('match cuts html and markdown, and keeps the markup inside the part', () => {
  const html =
    '<div><h2>About</h2><p>Note: <b>very warm</b> <i hidden>x</i>boots.</p><p>Wax <i>them. Share</i><img src=s.png></div>';
  const cut = { rule: { css: 'div' }, match: 'Note: (.*) Share' };
  expect(read(html, { ...cut, type: 'html' })).toBe('<p><b>very warm</b> boots.</p><p>Wax <i>them.</i></p>');
  expect(read(html, { ...cut, type: 'markdown' })).toBe('**very warm** boots.\n\nWax *them.*');
});

test('markup may be only a picture, or stand in an attribute or in JSON-LD', () => {
  const html = '<p data-more="<b>Warm</b>"><img src=b.png alt=Boot></p>';
  expect(read(html, { rule: { css: 'p' }, type: 'markdown' })).toBe('![Boot](https://shop.example/a/b.png)');
  expect(read(html, { rule: { xpath: '//p/@data-more' }, type: 'markdown' })).toBe('**Warm**');
  const stating = (description) => `${jsonLd({ '@type': 'Product', description })}<h1>Boot</h1>`;
  const patterns = { about: { ...one('Warm and dry'), type: 'markdown' } };
  expect(extracted(stating('Warm and dry'), patterns, stating('Light'))).toEqual({ about: 'Light' });
});

test("an address that is cut from an attribute is absolute, and is not the link's around it", () => {
  const html = '<a href=/boot><img srcset="s.jpg 1x, img/l.jpg 2x"></a>';
  const picture = { rule: { css: 'img' }, attribute: 'srcset', type: 'url' };
  expect(read(html, { ...picture, match: '(\\S+) 2x' })).toBe('https://shop.example/a/img/l.jpg');
  expect(read(html, picture)).toBe('ambiguous-value');
});
