import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { readingOf } from '../../src/jobs/init/attempt.js';
import { initWrapper } from '../../src/jobs/init/init.js';
import { settle } from '../../src/jobs/init/settle.js';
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
