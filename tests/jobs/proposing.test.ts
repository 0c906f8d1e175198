import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { readingOf } from '../../src/jobs/init/attempt.js';
import { initWrapper } from '../../src/jobs/init/init.js';
import { settle } from '../../src/jobs/init/settle.js';
import { patternOf } from '../../src/learner/propose/examples.js';
import { proposePage } from '../../src/learner/propose/page.js';
import { folderWith } from '../support/cli.js';
import { expect, test } from '../support/server.js';

const NAMES = ['Ash rake', 'Beech mallet', 'Cedar trug', 'Damson dibber', 'Elm shovel', 'Fir riddle'];
const LIST = NAMES.map(
  (name, i) => `<div class="card"><h3><a href="/tools/${i}">${name}</a></h3><b>£${i + 4}.50</b></div>`,
).join('');
const PAGES = Object.fromEntries(
  NAMES.map((name, i) => [`/tools/${i}`, `<h1>${name}</h1><p class="price">£${i + 4}.50</p><p>Item no: T-10${i}</p>`]),
);

for (const [rule, robots, wanted] of [
  ['Disallow: /tools/\nAllow: /tools/2\nAllow: /tools/4', undefined, [2, 4]],
  ['Disallow: /tools/', undefined, []],
  ['Disallow: /tools/', false, [0, expect.any(Number), expect.any(Number)]],
]) {
  test(`following with robots ${robots} and ${JSON.stringify(rule)}`, async ({ serve }) => {
    const { url, requests } = await serve({ '/': LIST, '/robots.txt': `User-agent: *\n${rule}`, ...PAGES });
    const folder = join(folderWith(), 'shop');
    const { warnings } = await initWrapper(folder, `${url}/`, { auto: true, follow: true, render: false, robots });
    expect(requests.flatMap(({ url }) => (url in PAGES ? Number(url.at(-1)) : []))).toEqual(wanted);
    expect(existsSync(`${folder}-details`)).toBe(wanted.length > 0);
    expect(warnings.filter(({ message }) => message.includes('robots.txt'))).toHaveLength(wanted.length ? 0 : 1);
  });
}

test('a wrapper that loses most of the proposed list is refused', async () => {
  const file = join(folderWith(), 'wrapper.yaml');
  const reading = readingOf(file, 'tools.html', { html: LIST });
  const [list] = proposePage(reading.page).patterns;
  const title = { many: true, rule: { css: 'h3' } };
  const patterns = { [list.name]: { many: true, rule: { css: 'body' }, patterns: { title } } };
  await expect(settle(file, [reading], { patterns }, [list])).rejects.toThrow(/6 records.* finds 1\./);
});

const TOOLS = [
  { id: 7, name: 'Ash rake', maker: { id: 31, name: 'Holt' }, tags: ['soil', 'lawn'], currency: 'GBP' },
  { id: 9, name: 'Elm shovel', maker: { id: 35, name: 'Dray' }, tags: ['snow'], currency: 'GBP' },
];
const FIRST_TOOL = { id: '7', name: 'Ash rake', maker_id: '31', maker_name: 'Holt', tags: ['soil', 'lawn'] };

for (const [shape, answer, wanted] of [
  ['two records in an envelope', { total: 2, data: { tools: TOOLS } }, { tools: [FIRST_TOOL, { name: 'Elm shovel' }] }],
  ['records under their ids', { 7: TOOLS[0], 9: TOOLS[1] }, { item: [FIRST_TOOL, { maker_name: 'Dray' }] }],
  ['one thing', TOOLS[0], { ...FIRST_TOOL, currency: 'GBP' }],
] as const) {
  test(`JSON with ${shape} gives fields that are named by their keys`, async () => {
    const folder = folderWith({ 'answer.json': JSON.stringify(answer) });
    const { data } = await initWrapper(join(folder, 'tools'), join(folder, 'answer.json'), { auto: true });
    expect(data).toMatchObject(wanted);
  });
}

test('a field that gives other values than were proposed, and cannot learn them, is left out', async () => {
  const file = join(folderWith(), 'wrapper.yaml');
  const reading = readingOf(file, 'tools.html', { html: LIST });
  const [list] = proposePage(reading.page).patterns;
  const [title] = list.fields;
  title.cells = title.cells.map(([cell], index) => [index === 2 ? { ...cell, text: 'Oak' } : cell]);
  const { wrapper } = await settle(file, [reading], { patterns: { item: patternOf(list, reading.snapshot) } }, [
    { ...list, name: 'item' },
  ]);
  expect(Object.keys(wrapper.definition.patterns.item.patterns)).toEqual(['link', 'price']);
});
