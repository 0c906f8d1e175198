import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { parse } from 'yaml';
import { setUpPlaywright } from '../../src/jobs/init/playwright.js';
import { fieldsOf } from '../../src/jobs/init/wrapper-text.js';
import { folderWith, wrapwright } from '../support/cli.js';
import { expect, test } from '../support/server.js';
import { BOOTS, projectWith } from './support.js';

const examples = (...pairs: string[]) => pairs.flatMap((pair) => ['--example', pair]);

test('makes values, lists, records, types and attributes from pasted values', async ({ serve }) => {
  const { url } = await serve({ '/boots': BOOTS });
  const { cli, read, dataOf } = projectWith();
  const pasted = examples(
    'heading=Boots',
    'names=Fell boot',
    'names=Yard boot',
    'product.price:number=£116.00',
    `product.link=${url}/products/1`,
  );
  const { code, stdout, stderr } = await cli('init', 'shop', `${url}/boots`, ...pasted);
  expect({ code, stdout }).toEqual({ code: 0, stdout: '' });
  expect(stderr).toMatch(/product +3 records/);
  expect(stderr).toContain(`npx wrapwright extract shop ${url}/boots\n  npx playwright test`);
  expect(parse(read('shop/wrapper.yaml'))).toMatchObject({ url: `${url}/boots` });
  expect(read('shop/wrapper.yaml')).not.toContain('render:');
  expect(JSON.parse(read('shop/snapshots/boots.expected.json')).names).toEqual(['Fell boot', 'Yard boot', 'Moor boot']);
  expect(read('specs/wrappers.spec.mts')).toContain("defineWrapperSpecs('.')");
  expect(await dataOf('hats.html')).toEqual({
    heading: 'Hats',
    names: ['Cap', 'Beret'],
    product: [
      { price: 9, link: '/products/7' },
      { price: 21, link: '/products/8' },
    ],
  });
});

test('turns rendering on for a value that a script draws, unless told not to', async ({ serve }) => {
  const { url } = await serve({ '/': '<h1></h1><script>document.querySelector("h1").append(6 * 7, " left")</script>' });
  const { cli, read } = projectWith();
  const init = (...flags: string[]) => cli('init', 'shop', url, ...examples('stock=42 left'), ...flags);
  expect((await init('--no-render')).code).toBe(1);
  expect(await init()).toMatchObject({ code: 0, stderr: expect.stringContaining('with rendering on') });
  expect(parse(read('shop/wrapper.yaml')).render).toBe(true);
});

test('a value that is not on the page writes nothing, and the closest one is named', async () => {
  const { cwd } = projectWith();
  const { code, stderr } = await wrapwright(['init', 'shop', '-', ...examples('name=Fel boot')], { cwd, stdin: BOOTS });
  expect(code).toBe(1);
  expect(stderr).toMatch(/name: "Fel boot" is not on this page\.\nClosest: "Fell boot".*Nothing was written/);
  expect(readdirSync(cwd).sort()).toEqual(['boots.html', 'hats.html', 'package.json']);
});

test('a value stays the text that was typed, whatever YAML would make of it', async () => {
  const values = ['007', 'no', 'a=b, c: #d', '1,299.00', 'null'];
  const { cli, dataOf } = projectWith({ 'odd.html': values.map((value) => `<p>${value}</p>`).join('') });
  await cli('init', 'shop', 'odd.html', ...examples(...values.map((value) => `constructor=${value}`)));
  expect(await dataOf('odd.html')).toEqual({ constructor: values });
});

test("overwrites neither a wrapper nor a project's Playwright config", async () => {
  const { cli, cwd, read } = projectWith({ 'playwright.config.js': '// mine' });
  expect(await cli('init', 'shop', 'boots.html')).toMatchObject({ code: 0, stderr: expect.stringContaining('record') });
  const written = read('shop/wrapper.yaml');
  const again = await cli('init', 'shop', 'hats.html', ...examples('heading=Hats'));
  expect(again).toMatchObject({ code: 2, stderr: expect.stringContaining('wrapper-exists') });
  expect(read('shop/wrapper.yaml')).toBe(written);
  expect(['specs', 'playwright.config.mts'].filter((path) => existsSync(join(cwd, path)))).toEqual([]);
});

test('a list inside a record is named with []', async () => {
  const boot = (name: string, sizes: string[]) =>
    `<article><h2>${name}</h2><ul>${sizes.map((size) => `<li>UK ${size}</li>`).join('')}</ul></article>`;
  const { cli, dataOf } = projectWith({
    'sizes.html': boot('Fell', ['7', '8']) + boot('Yard', ['9']) + boot('Moor', ['10', '11', '12']),
  });
  await cli('init', 'shop', 'sizes.html', ...examples('boot.name=Fell', 'boot.sizes[]=UK 7', 'boot.sizes[]=UK 8'));
  expect((await dataOf('sizes.html')).boot).toEqual([
    { name: 'Fell', sizes: ['UK 7', 'UK 8'] },
    { name: 'Yard', sizes: ['UK 9'] },
    { name: 'Moor', sizes: ['UK 10', 'UK 11', 'UK 12'] },
  ]);
});

test("the spec goes into an existing config's test folder, once, and .gitignore gets what it lacks", () => {
  const root = folderWith({
    'playwright.config.ts': `export default {\n  // testDir: 'old',\n  testDir: './e2e',\n  projects: [{ testMatch: /.*\\.setup\\.ts/ }] };`,
    '.gitignore': '/node_modules\r\nreports/',
  });
  const read = (file: string) => readFileSync(join(root, file), 'utf8');
  expect(setUpPlaywright(join(root, 'src'), join(root, 'wrappers/shop')).runsSpecs).toBe(true);
  expect(read('e2e/wrappers.spec.mts')).toContain("defineWrapperSpecs('wrappers');");
  expect(read('.gitignore')).toBe('/node_modules\r\nreports/\r\ntest-results/\r\n');
  expect(setUpPlaywright(root, join(root, 'wrappers/hats'))).toEqual({ files: [], runsSpecs: true });
  expect(setUpPlaywright(root, join(root, 'other/hats')).advice).toContain("defineWrapperSpecs('other');");
});

test('where a config does not plainly say where specs go, the two lines are printed', () => {
  const configs = ['testDir: here', "testMatch: '*.e2e.ts'", "projects: [{ testDir: 'a' }, { testDir: 'b' }]"];
  for (const keys of configs) {
    const root = folderWith({ 'playwright.config.ts': `export default { ${keys} };` });
    expect(setUpPlaywright(root, join(root, 'wrappers/shop')).advice, keys).toMatch(/import .*\n.*\('wrappers'\);$/);
    expect(readdirSync(root).sort()).toEqual(['.gitignore', 'playwright.config.ts']);
  }
});

test('a password or token in the address is in no file and no message', async ({ serve }) => {
  const { url } = await serve({ '/boots': BOOTS });
  const { cli, read } = projectWith();
  const address = `${url.replace('//', '//me:hunter2@')}/boots?token=hunter2hunter2`;
  const { stderr } = await cli('init', 'shop', address, ...examples('heading=Boots'));
  expect(stderr).toContain('secret-in-url');
  const files = ['wrapper.yaml', 'filters.yaml', 'snapshots/boots.html'].map((file) => read(`shop/${file}`));
  expect([stderr, ...files].join()).not.toContain('hunter2');
});

test('a malformed example is named', () => {
  expect(() => fieldsOf({ 'a/b': 'x' })).toThrow('"a/b" cannot be the name of a pattern');
  expect(() => fieldsOf({ 'price:mony': 'x' })).toThrow('Did you mean "money"?');
  expect(() => fieldsOf({ price: ' ' })).toThrow('single quotes');
  expect(() => fieldsOf({ 'a:date': 'x', 'a:url': 'y' })).toThrow('a has two types');
  expect(() => fieldsOf({ a: 'x', 'a.b': 'y' })).toThrow('a is both a value and a record');
});

test("a newcomer's slips on the command line are named", async () => {
  const { cli } = projectWith({ 'wrappers/boot/wrapper.yaml': '', 'short/wrapper.yml': '' });
  const slips = {
    'init shop boots.html --example name=Fell boot': 'needs quotes',
    'init https://shop.example/ boots.html': 'The folder comes first',
    'init shop 127.0.0.1:8080/boots': 'If it is an address',
    'extract wrappers boots.html': `such as ${join('wrappers', 'boot')}.`,
    'extract wrappers/bot boots.html': `Did you mean ${join('wrappers', 'boot')}?`,
    'init boots.html/shop boots.html': 'A part of this path is a file',
    'extract short boots.html': 'Rename wrapper.yml',
  };
  for (const [line, advice] of Object.entries(slips)) expect((await cli(...line.split(' '))).stderr).toContain(advice);
});

test('data that is doubted is not stored as the expected data', async () => {
  const cwd = folderWith({ 'trip.html': '<h1>Round trip</h1><p class=port>Ayr</p>' });
  const { code, stderr } = await wrapwright(['init', 'w', 'trip.html', ...examples('from=Ayr', 'to=Ayr')], { cwd });
  expect(code).toBe(0);
  expect(stderr).toMatch(/same-place[\s\S]*not-approved/);
  expect(readdirSync(join(cwd, 'w/snapshots'))).toEqual(['trip.html']);
});
