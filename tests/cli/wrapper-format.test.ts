import { join } from 'node:path';
import { expect, test } from '@playwright/test';
import { parse } from 'yaml';
import { parseWrapper } from '../../src/wrapper/format.js';
import { wrapperJsonSchema } from '../../src/wrapper/json-schema.js';
import { typeNameFor, typeScriptFor } from '../../src/wrapper/typescript.js';
import { jsonLines, ROOT, wrapwright } from '../support/cli.js';
import { blocksOf, readDoc } from '../support/docs.js';
import { catalogue, projectWith } from './support.js';

const page = readDoc('docs/reference/wrapper-format.md');
const shown = (wanted: string, index = 0) => blocksOf(page).filter(({ language }) => language === wanted)[index].code;
const card = (name: string, colours: string[], rest = '') =>
  `<li class="card"><h2>${name}</h2><b class="price">£116.00</b>
    <p>${colours.map((colour) => `<span class="colour">${colour}</span>`).join(' ')}</p>${rest}</li>`;
const FELL = card('Fell boot', ['Moss', 'Peat']);

test('the outputs on the format page are those of its first wrapper', async () => {
  const { cli, read } = projectWith({
    'shop/wrapper.yaml': shown('yaml'),
    'shop/snapshots/page-1.html': catalogue('Boots', FELL, card('Yard boot', ['Tan']), card('Moor boot', ['Slate'])),
    'page.html': catalogue('Boots', FELL),
  });
  expect((await cli('learn', 'shop')).code).toBe(0);
  const extract = async (...flags: string[]) => (await cli('extract', 'shop', 'page.html', ...flags)).stdout;
  expect(await extract()).toBe(shown('jsonl'));
  expect(JSON.parse(await extract('--format', 'json'))).toEqual([JSON.parse(shown('jsonl'))]);
  expect(await extract('--format', 'csv', '--rows', 'product')).toBe(shown('csv'));
  expect(await extract('--format', 'xml')).toBe(shown('xml'));
  await cli('types', 'shop', '--output', 'src/shop.ts');
  expect(read('src/shop.ts')).toBe(shown('ts'));
});

test('rule and match pin a pattern, an empty boolean attribute is true, and one bad input stops no other', async () => {
  const buttons = ['disabled', 'disabled="Disabled"', ''];
  const cards = buttons.map((flag, id) =>
    card('Boot', [], `<a href="/products/${id}"></a><button ${flag}>Buy</button>`),
  );
  const { cli } = projectWith({ 'shop/wrapper.yaml': shown('yaml', 1), 'page.html': catalogue('Boots', ...cards) });
  const { code, stdout } = await cli('extract', 'shop', 'absent.html', 'page.html');
  expect(code).toBe(1);
  expect(jsonLines(stdout)).toMatchObject([
    { source: 'absent.html', error: { code: 'cannot-read' } },
    { data: { product: [true, true, null].map((soldOut, id) => ({ id: String(id), soldOut })) } },
  ]);
});

test('the shipped JSON Schema is current (npm run schema), and the format page has each of its keys', () => {
  const schema = JSON.parse(readDoc('schema/wrapper.schema.json'));
  expect(schema).toEqual(JSON.parse(JSON.stringify(wrapperJsonSchema())));
  const [pattern] = Object.values(schema.definitions).map(({ additionalProperties }) => additionalProperties);
  const keys = [schema, pattern, pattern.properties.examples.items].flatMap(({ properties }) =>
    Object.keys(properties),
  );
  expect(keys).toEqual(expect.arrayContaining(['login', 'negatives', 'select']));
  expect(keys.filter((key) => !page.includes(`\`${key}\``))).toEqual([]);
});

test('types: a group is never null, a typed list may hold null, and any name is valid', () => {
  const text = `version: 1
patterns:
  group: { patterns: { in stock: { type: boolean } } }
  box: { rule: { css: div }, patterns: { 2nd: { many: true, type: date } } }`;
  expect(typeScriptFor(parseWrapper(text, 'wrapper.yaml').value, 'T').replace(/\s+/g, ' ')).toContain(
    "interface T { group: { 'in stock': boolean | null; }; box: { '2nd': (string | null)[]; } | null; }",
  );
  expect(['shop-list', '24_hours'].map(typeNameFor)).toEqual(['ShopListData', 'Wrapper24HoursData']);
});

test('the version 1 sample is fresh and gives its data', async () => {
  const sample = 'tests/samples/v1/wrapper';
  const { stdout, stderr } = await wrapwright(['extract', sample, join(sample, 'snapshots/page-1.html')], {
    cwd: ROOT,
  });
  expect(stderr).toBe('');
  expect(jsonLines(stdout)[0].data).toEqual(parse(readDoc(`${sample}/snapshots/page-1.expected.json`)));
});
