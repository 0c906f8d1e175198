import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { expect, test } from '@playwright/test';
import * as library from '../../dist/index.js';
import { ROOT, run } from '../support/cli.js';
import { readDoc } from '../support/docs.js';

// What is exported is promised for good: a name may join these lists, and never leave them.
const VALUES = `WrapwrightError addSnapshot blockInjectedNoise clean crawl diffTables exportTable
  findInjectedNoise initWrapper learnSite learnUrlRules learnWrapper loadSiteModel loadUrlRules
  loadWrapper readTable repairWrapper saveSiteModel`.split(/\s+/);
const TYPES = `CleanedPage CrawlOptions CrawlSummary Data Extraction Finding Judgement Problem Repair Row
  RowChange Table TableDiff Verdict Warning Wrapper`.split(/\s+/);
const SAMPLE = join(ROOT, 'tests/samples/v1/wrapper');
const LIST = '<h1>Hats</h1><ul><li class="card"><a class="name" href="/products/7">Cap</a> <b class="price">£9.00</b>';

test('the public API is as listed, and the API page names all of it', () => {
  expect(Object.keys(library).sort()).toEqual(VALUES);
  const lists = [...readDoc('dist/index.d.ts').matchAll(/\{(.*?)\}/gs)];
  const declared = lists.flatMap(([, names]) => names.match(/\b(?!type\b)\w+/g) ?? []);
  expect(declared.sort()).toEqual([...VALUES, ...TYPES].sort());
  const page = readDoc('docs/reference/api.md');
  expect(declared.filter((name) => !new RegExp(`\`${name}\\b`).test(page))).toEqual([]);
});

test('extracting from HTML loads neither Playwright nor SQLite', async () => {
  const refuse = `export function resolve(name, context, next) {
    if (/playwright|libsql|bullmq|ioredis/.test(name) && !/^(\\.|file:)/.test(name)) throw new Error(name);
    return next(name, context);
  }`;
  const script = `import { createRequire, register } from 'node:module';
    register(${JSON.stringify(`data:text/javascript,${encodeURIComponent(refuse)}`)});
    const { loadWrapper } = await import(${JSON.stringify(pathToFileURL(join(ROOT, 'dist/index.js')))});
    const { data } = await (await loadWrapper(${JSON.stringify(SAMPLE)})).extract('<h1>Hats</h1>');
    const required = Object.keys(createRequire(import.meta.url).cache);
    console.log(data.heading, required.filter((file) => /node_modules.@?(playwright|libsql)/.test(file)));`;
  expect(await run(process.execPath, ['--input-type=module', '-e', script])).toMatchObject({ stdout: 'Hats []\n' });
});

test('a string, bytes and a Playwright page give the same data', async ({ page }) => {
  const wrapper = await library.loadWrapper(SAMPLE);
  await page.setContent(LIST);
  for (const source of [LIST, Buffer.from(`<meta charset="latin1">${LIST}`, 'latin1'), page]) {
    expect(await wrapper.extract(source, { url: 'https://hats.example/' })).toMatchObject({
      url: 'https://hats.example/',
      data: { heading: 'Hats', product: [{ name: 'Cap', price: 9, link: 'https://hats.example/products/7' }] },
    });
  }
});

test('check takes the status into account', async () => {
  const wrapper = await library.loadWrapper(SAMPLE);
  expect((await wrapper.check('<p>Later</p>')).verdict).toBe('changed');
  expect((await wrapper.check('<p>Later</p>', { status: 429 })).verdict).toBe('blocked');
});

test('a failure is a WrapwrightError with a code', async () => {
  const error = await library.loadWrapper('no-such-wrapper').catch((thrown) => thrown);
  expect(error).toBeInstanceOf(library.WrapwrightError);
  expect(error.code).toBe('no-wrapper');
});
