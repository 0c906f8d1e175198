import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { learnUrlRules as learnInMemory } from '../../src/dust/urls/learn.js';
import { learnUrlRules } from '../../src/index.js';
import { urlRulesReport } from '../../src/report/url-rules.js';
import { rowsOf } from '../dust/url-sites.js';
import { BIN, folderWith, ROOT, wrapwright } from '../support/cli.js';
import { expect, test } from '../support/demo.js';

const S = 'https://shop.example';
const RULES = join(ROOT, 'tests/samples/v1/url-rules.yaml');

test('from the pages of the shop to keys for other pages', async ({ demo }) => {
  const cwd = folderWith();
  const catalogue = await (await fetch(`${demo.url}/catalogue`)).text();
  const [unseen, ...products] = [...new Set(catalogue.match(/\/products?\/[\w-]+/g))].map((path) => demo.url + path);
  const urls = products
    .slice(0, 6)
    .flatMap((url, index) => [url, `${url}/index.html`, `${url}?sid=a1b2c3d4e5f${index}`]);

  const clusters = await wrapwright(['dust', 'clusters', ...urls, `${demo.url}/gone`, `${demo.url}/lost`]);
  expect(clusters).toEqual({
    code: 0,
    stdout: urls.map((url, index) => `${url}\t${Math.floor(index / 3) + 1}\n`).join(''),
    stderr: '18 pages in 6 clusters.\nLeft out 2 empty or error pages.\n',
  });

  const learned = await wrapwright(['dust', 'learn', '-', '--output', 'rules.yaml'], { cwd, stdin: clusters.stdout });
  expect(learned).toMatchObject({ code: 0, stdout: '' });
  expect(learned.stderr).toContain('remove 12 of 12 duplicates (100%) and skip 0 of 18 URLs wrongly');

  const stdin = `${unseen}/index.html?sid=0000ffff9\n`;
  expect(await wrapwright(['dust', 'apply', 'rules.yaml'], { cwd, stdin })).toEqual({
    code: 0,
    stdout: `${unseen}\n`,
    stderr: '',
  });
});

test('a stored page is listed under its address, and a file that fails stops no other', async () => {
  const body = '<h1>Fell boot</h1><p>A stout boot for wet hills, sewn by hand and good for many years of walking.</p>';
  const cwd = folderWith({ 'a.html': `<!-- wrapwright snapshot 1 url=${S}/a -->\n${body}`, 'b.html': body });
  const { code, stderr } = await wrapwright(
    ['dust', 'clusters', 'a.html', 'none.html', 'b.html', '--output', 'urls.tsv'],
    { cwd },
  );
  expect([code, readFileSync(join(cwd, 'urls.tsv'), 'utf8')]).toEqual([1, `${S}/a\t1\nb.html\t1\n`]);
  expect(stderr).toContain('none.html  cannot-read');
});

test('apply gives one line for each line, and warns of those that are no URL', async () => {
  const text = `\ufeff${S}/A?sid=1\r\n\r\nno url\r\n${S}/b\t7\r\n"${S}/A,B" \r\n${S}/é`;
  for (const stdin of [Buffer.from(text), Buffer.from(text, 'utf16le')]) {
    const { code, stdout, stderr } = await wrapwright(['dust', 'apply', RULES], { stdin });
    expect([code, stdout]).toEqual([0, `${S}/a\n\nno url\n${S}/b\t7\n${S}/a,b\n${S}/%C3%A9\n`]);
    expect(stderr.match(/stdin:\d+ +not-a-url/g)).toEqual(['stdin:3  not-a-url', 'stdin:4  not-a-url']);
  }
});

test('apply answers a line before the input ends', async () => {
  const child = spawn(process.execPath, [BIN, 'dust', 'apply', RULES]);
  child.stdin.write(`${S}/A\n${S}/B`);
  expect(String(await once(child.stdout, 'data'))).toBe(`${S}/a\n`);
  child.stdin.end('C\n');
  expect(String(await once(child.stdout, 'data'))).toBe(`${S}/bc\n`);
});

test('a table without duplicates gives an empty rule file, and a broken one exits 2', async () => {
  const cwd = folderWith({ 'plain.tsv': `${S}/a\t1\n${S}/b\t2\n`, 'broken.tsv': `${S}/a\t1\n${S}/b\n` });
  const learn = (table: string) => wrapwright(['dust', 'learn', table, '--output', 'rules.yaml'], { cwd });
  expect(await learn('plain.tsv')).toMatchObject({ code: 0, stderr: expect.stringContaining('nothing to learn') });
  expect(readFileSync(join(cwd, 'rules.yaml'), 'utf8')).toContain('version: 1\nrules: []\n');
  expect(await learn('broken.tsv')).toMatchObject({
    code: 2,
    stderr: expect.stringContaining('broken.tsv:2  no-cluster'),
  });
});

test('the report shows a rule alone, though its example needs another too', async ({ page }) => {
  const rows = rowsOf(0, 8, (n) => [`${S}/p/${n}`, `${S}/p/${n}?ref=a`]);
  const learned = learnInMemory(rows);
  const example = { from: [`${S}/p/1`, `${S}/p/1?ref=a&lt=1`], to: `${S}/p/1` };
  const others = learnInMemory(rowsOf(0, 8, (n) => [`${S}/p/${n}`, `${S}/p/${n}?lt=1`])).rules;
  const rules = [...learned.rules, ...others].map((rule) => ({ ...rule, example }));
  await page.setContent(urlRulesReport({ ...learned, rules, heldBack: learned.outcome }));
  await expect(page.locator('.alignment .warn > div:not(:empty)')).toHaveText(['?ref=a', '?lt=1']);
});

test("the report draws each rule's alignment", async ({ page }) => {
  const rows = rowsOf(0, 8, (n) => [`${S}/p/${n}?x=1`, `${S}/p/${n}?x=1&lt=1`]);
  const cwd = folderWith({ 'urls.tsv': rows.map(({ url, cluster }) => `${url}\t${cluster}\n`).join('') });
  await wrapwright(['dust', 'learn', 'urls.tsv', '--output', 'rules.yaml', '--report', 'rules.html'], { cwd });
  await page.setContent(readFileSync(join(cwd, 'rules.html'), 'utf8'));
  await expect(page.locator('summary')).toHaveText('1. drop ?lt=1 · 8 clusters');
  await expect(page.locator('.alignment .neutral > div')).toHaveText([`${S}/p/0?x=1`, `${S}/p/0?x=1`]);
  await expect(page.locator('.alignment .warn > div')).toHaveText(['', '&lt=1']);
});

test('a table is not lost to a run that read no page, or to its own rules', async () => {
  const table = 'https://shop.example/a\t1\n';
  const cwd = folderWith({ 'urls.tsv': table });
  const clustered = await wrapwright(['dust', 'clusters', 'missing', '--output', 'urls.tsv'], { cwd });
  const learned = await wrapwright(['dust', 'learn', 'urls.tsv', '--output', './urls.tsv'], { cwd });
  expect([clustered.code, learned.code, readFileSync(join(cwd, 'urls.tsv'), 'utf8')]).toEqual([1, 2, table]);
  const twice = await wrapwright(['dust', 'learn', 'urls.tsv', '--output', 'a', '--report', 'a'], { cwd });
  expect(twice).toMatchObject({ code: 2, stderr: expect.stringContaining('a  output-is-input') });
});

test.describe('learning again', () => {
  const rows = rowsOf(0, 8, (n) => [`${S}/p/${n}`, `${S}/p/${n}?lt=1`]);
  const TABLE = rows.map(({ url, cluster }) => `${url}\t${cluster}\n`).join('');
  const OLD = `version: 1
rules:
  # Partners add this.
  - { transformation: { ?ref: null }, domains: [shop.example] }
  - { transformation: { ?outdated: null }, domains: &hosts [shop.example], support: 3 }
  - context: { ?v: 007 } # The default.
    transformation: { ?v: null }
    domains: *hosts
`;
  const learnIn = (cwd: string) => wrapwright(['dust', 'learn', 'urls.tsv', '--output', 'rules.yaml'], { cwd });
  const rulesIn = (cwd: string) => readFileSync(join(cwd, 'rules.yaml'), 'utf8');

  test("keeps a person's rules with their comments, and replaces the learned ones", async () => {
    const cwd = folderWith({ 'urls.tsv': TABLE, 'rules.yaml': OLD });
    expect(await learnIn(cwd)).toMatchObject({ code: 0, stderr: expect.stringContaining('Kept 2 rules of your own') });
    const stdin = `${S}/p/9?ref=a&v=007&lt=1\n${S}/p/9?v=7&outdated=1\n`;
    const { stdout } = await wrapwright(['dust', 'apply', 'rules.yaml'], { cwd, stdin });
    expect(stdout).toBe(`${S}/p/9\n${S}/p/9?v=7&outdated=1\n`);
    const relearned = rulesIn(cwd);
    expect(relearned).toMatch(/# Partners add this\..*\?ref.*# The default\..*\?v.*\?lt/s);
    learnUrlRules(rows, { output: join(cwd, 'rules.yaml') });
    expect(rulesIn(cwd)).toBe(relearned);
  });

  test('leaves a faulty rule file as it is', async () => {
    const faulty = OLD.replace('*hosts', '[]');
    const cwd = folderWith({ 'urls.tsv': TABLE, 'rules.yaml': faulty });
    expect(await learnIn(cwd)).toMatchObject({ code: 2, stderr: expect.stringContaining('rules.yaml:8') });
    expect(rulesIn(cwd)).toBe(faulty);
  });
});
