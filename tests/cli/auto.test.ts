import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { parse } from 'yaml';
import { initWrapper } from '../../src/jobs/init/init.js';
import { folderWith, jsonLines, wrapwright } from '../support/cli.js';
import { expect, test } from '../support/demo.js';

const definitionIn = (folder: string) => parse(readFileSync(join(folder, 'wrapper.yaml'), 'utf8'));

test('init --auto --follow and crawl give every product with its details', async ({ demo }) => {
  test.slow();
  const cwd = folderWith();
  const { code, stderr } = await wrapwright(['init', 'shop', `${demo.url}/catalogue`, '--auto', '--follow'], { cwd });
  expect(code, stderr).toBe(0);
  expect(stderr).toMatch(/product: 24 records\n.* name .*\n.*Fell boot[\s\S]*--list 2[\s\S]*crawl shop --output/);
  expect(stderr).not.toContain('not-approved');
  expect((await wrapwright(['crawl', 'shop', '--output', 'shop.jsonl'], { cwd })).code).toBe(0);
  const lines = jsonLines(readFileSync(join(cwd, 'shop.jsonl'), 'utf8'));
  const details = new Map(lines.map(({ source, data }) => [source, data]));
  const products = lines.flatMap(({ data }) => data.product ?? []);
  expect(products).toHaveLength(60);
  for (const { link, name, price, colours } of products) {
    const sku = `TT-${1000 + Number(link.split('/').at(-1))}`;
    expect(details.get(link)).toMatchObject({ name, price, sku, colours: colours.join(', ') });
  }
});

test('a "Load more" button becomes a step', async ({ demo }) => {
  test.slow();
  const folder = folderWith();
  await initWrapper(folder, `${demo.url}/load-more`, { auto: true });
  expect(definitionIn(folder)).toMatchObject({ render: true, each: [{ click: expect.any(String), until: 'gone' }] });
  expect(definitionIn(folder).each[0].most).toBeUndefined();
});

test('a list that a script draws is rendered, and without a browser nothing is written', async ({ demo }) => {
  const [folder, url] = [join(folderWith(), 'shop'), `${demo.url}/live/catalogue`];
  const failure = await initWrapper(folder, url, { auto: true, render: false }).catch((error) => error);
  expect(failure.problems).toMatchObject([{ code: 'nothing-found' }]);
  expect(existsSync(folder)).toBe(false);
  const { render, data } = await initWrapper(folder, url, { auto: true });
  expect([render, data.product[0].name]).toEqual([true, 'Fell boot']);
});

test('JSON gives its list and its next page, and given fields keep their names', async ({ demo }) => {
  const folder = folderWith();
  const { data } = await initWrapper(folder, `${demo.url}/api/products`, {
    auto: true,
    examples: { 'boot.model': 'Fell boot' },
  });
  expect(data.boot[1]).toMatchObject({ model: 'Yard boot', price: 153.5, colours: ['Sand'] });
  expect(data.boot[1]).not.toHaveProperty('name');
  expect(definitionIn(folder).crawl).toEqual({ follow: { next: '.' } });
});
