import { rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from '@playwright/test';
import { jsonLines } from '../support/cli.js';
import { catalogue, shopWith } from './support.js';

const HEADING = 'patterns:\n  heading:\n    examples: [{ value: Boots }]';

test('missing and stale filters are learned in memory, with a notice', async () => {
  const { cli, cwd, read } = shopWith(HEADING);
  const extract = async (notice: RegExp) => {
    const { code, stdout, stderr } = await cli('extract', 'shop', 'hats.html');
    expect({ code, stderr }).toEqual({ code: 0, stderr: expect.stringMatching(notice) });
    return jsonLines(stdout)[0].data;
  };
  const edit = (from: RegExp, to: string) =>
    writeFileSync(join(cwd, 'shop/wrapper.yaml'), read('shop/wrapper.yaml').replace(from, to));
  expect(await extract(/filters-missing.*in memory/s)).toEqual({ heading: 'Hats' });
  await cli('learn', 'shop');
  edit(/\n/g, ' # a note\r\n');
  await extract(/^$/);
  edit(/heading/, 'title');
  expect(await extract(/filters-stale.*in memory/s)).toEqual({ title: 'Hats' });
  rmSync(join(cwd, 'shop/snapshots'), { recursive: true });
  expect(await cli('extract', 'shop', 'hats.html')).toMatchObject({ code: 2, stdout: '' });
  edit(/title/, 'heading');
  expect(await extract(/^$/)).toEqual({ heading: 'Hats' });
});

const MISTAKES: [name: string, pattern: string, code: number, message: RegExp][] = [
  ['a misspelt key', 'exmples: []', 2, /wrapper\.yaml:4:5 .*exmples.*Did you mean "examples"/s],
  ['a wrong type', 'many: lots', 2, /wrapper\.yaml:4:11 .*true or false/s],
  ['a bad selector', 'rule: { css: "li[" }', 2, /wrapper\.yaml:4:5 .*li\[/s],
  ['a number that its comma splits', 'examples: [{ value: [19,99] }]', 2, /wrapper\.yaml:4:26 .*"19,99".*quotes/s],
  [
    'an example that is not on its page',
    'examples: [{ value: Fel boot }]',
    1,
    /wrapper\.yaml:4:25 {2}example-not-found\nname: "Fel boot" is not on snapshots\/page-1\.html\.\nClosest: "Fell boot"/,
  ],
  [
    'a contradiction between examples',
    'examples: [{ value: Fell boot }]\n    negatives: [{ value: Fell boot }]',
    1,
    /wrapper\.yaml:[45]:\d+ .*\nname: .*"Fell boot"/,
  ],
];
for (const [name, pattern, code, message] of MISTAKES) {
  test(`${name} is reported at its place`, async () => {
    const { cli } = shopWith(`patterns:\n  name:\n    ${pattern}`);
    expect(await cli('learn', 'shop')).toMatchObject({ code, stdout: '', stderr: expect.stringMatching(message) });
  });
}

test('an example that is not found leaves the rest to be written', async () => {
  const { cli, dataOf } = shopWith(`${HEADING}\n  name:\n    examples: [{ value: Sandal }]`);
  expect((await cli('learn', 'shop')).code).toBe(1);
  expect(await dataOf('hats.html')).toEqual({ heading: 'Hats', name: null });
});

test('select takes CSS, XPath and Playwright locators', async () => {
  const { dataOf } = shopWith(`patterns:
  css: { examples: [{ select: h1 }] }
  xpath: { many: true, examples: [{ select: "//li[position() < 3]/b" }] }
  locator: { many: true, examples: [{ select: "getByRole('link', { name: 'boot' })" }] }`);
  expect(await dataOf('hats.html')).toEqual({ css: 'Hats', xpath: ['£9.00', '£21.00'], locator: ['Cap', 'Beret'] });
});

test('extends shares settings, and the own keys win', async () => {
  const { cli, dataOf } = shopWith('extends: ../site/de.yaml\npatterns:\n  n: { rule: { css: h1 }, type: number }', {
    'site/de.yaml': 'extends: base.yaml\nlocale: de',
    'site/base.yaml': 'locale: en',
    'loop/wrapper.yaml': 'version: 1\nextends: self.yaml\npatterns: {}',
    'loop/self.yaml': 'extends: self.yaml',
    'number.html': catalogue('1.299'),
  });
  expect(await dataOf('number.html')).toEqual({ n: 1299 });
  expect(await cli('learn', 'loop')).toMatchObject({ code: 2, stderr: expect.stringContaining('extends itself') });
});

test('clean: true keeps navigation and notices out of the data', async () => {
  const prose = 'Warm the leather, work the wax into every seam, and leave the boots to dry overnight. '
    .repeat(4)
    .trim();
  const article = `<nav><p><a href="/">Home</a> <a href="/shop">Shop</a></p></nav>
    <main><article><h1>Waxing</h1><p>${prose}</p></article></main><footer><p>© 2025 The shop</p></footer>`;
  const { dataOf } = shopWith('clean: true\npatterns:\n  text: { many: true, rule: { css: p } }', {
    'a.html': article,
  });
  expect(await dataOf('a.html')).toEqual({ text: [prose] });
});

test('damaged filters are named, and learning again is the way out', async () => {
  const { cli, cwd } = shopWith(HEADING);
  writeFileSync(join(cwd, 'shop/filters.yaml'), 'version: 1\npatterns: 3\n');
  const { code, stderr } = await cli('extract', 'shop', 'hats.html');
  expect(code).toBe(2);
  expect(stderr).toMatch(/^shop.filters\.yaml:.*\n.*\nRun: npx wrapwright learn shop\n$/);
  await cli('learn', 'shop');
  expect(jsonLines((await cli('extract', 'shop', 'hats.html')).stdout)[0].data).toEqual({ heading: 'Hats' });
});

test('a wrapper for HTML refuses JSON', async () => {
  const { cli, cwd } = shopWith(HEADING);
  writeFileSync(join(cwd, 'answer.json'), '{"error": "Try again later"}');
  const { code, stdout } = await cli('extract', 'shop', 'answer.json');
  expect([code, jsonLines(stdout)[0].error.code]).toEqual([1, 'not-html']);
});
