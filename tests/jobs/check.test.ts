import { existsSync, readFileSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { mergeTests } from '@playwright/test';
import { CATALOGUE, liveWrapper, STOCK, storedWrapper } from '../monitor/support.js';
import { test as withAlerts } from '../support/alerts.js';
import { folderWith, jsonLines, wrapwright } from '../support/cli.js';
import { expect, test as withDemo } from '../support/demo.js';

const test = mergeTests(withAlerts, withDemo);
const run = (args: string[], env = {}) => wrapwright(args, { cwd: folderWith(), env });
const verdictsIn = (stdout: string) => jsonLines(stdout).map(({ verdict, error }) => verdict ?? error.code);
const TITLE = { title: { examples: [{ select: 'h2' }] } };

test('a folder is checked with a sample of its links, and a bad wrapper stops no other', async ({ demo }) => {
  const keys = `url: ${demo.url}/catalogue\ncrawl: { follow: { next: ., product.link: ../product } }`;
  await liveWrapper('shop', `${demo.url}/catalogue`, CATALOGUE, { keys });
  await liveWrapper('product', `${demo.url}/products/1`, 'name: { examples: [{ select: h1 }] }', { keys: '' });
  folderWith({ 'wrappers/typo/wrapper.yaml': 'version: 1\npaterns: {}' });
  const { code, stdout, stderr } = await run(['check', 'wrappers', '--format', 'jsonl', '--sample', '2']);
  expect(
    jsonLines(stdout).map(({ source, verdict = 'error' }) => `${verdict} ${source.replace(demo.url, '')}`),
  ).toEqual([
    'ok /catalogue',
    'ok /catalogue?page=2',
    'ok /products/1',
    'ok /products/24',
    `error ${join('wrappers', 'typo', 'wrapper.yaml')}`,
  ]);
  expect(stderr).toContain('5 pages: 1 error, 4 ok.');
  expect(stderr).toContain(join('typo', 'wrapper.yaml'));
  expect(code).toBe(2);
});

test('several wrappers are each checked on their own url, which explain reads too', async ({ serve }) => {
  const site = await serve((_, response) =>
    response.writeHead(200, { 'content-type': 'text/html' }).end('<h2>Boots</h2>'),
  );
  const wrapper = (path: string) => `version: 1\nurl: ${site.url}${path}\npatterns: { title: { rule: { css: h2 } } }`;
  folderWith({ 'a/wrapper.yaml': wrapper('/a'), 'b/wrapper.yaml': wrapper('/b') });
  const { stdout } = await run(['check', 'a', 'b', '--format', 'jsonl']);
  expect(jsonLines(stdout).map(({ wrapper, source }) => wrapper + source.replace(site.url, ''))).toEqual([
    'a/a',
    'b/b',
  ]);
  expect((await run(['explain', 'b'])).stdout).toContain('"Boots"');
});

test('links are sampled among those that robots.txt allows', async ({ serve }) => {
  const links = ['/private/1', '/private/2', '/open'].map((path) => `<a href="${path}">Boots</a>`).join('');
  let robots = { status: 200, body: 'User-agent: *\nDisallow: /\nAllow: /open' };
  const site = await serve(({ url }, response) => {
    const { status, body } = url === '/robots.txt' ? robots : { status: 200, body: links };
    response.writeHead(status, { 'content-type': 'text/html', 'retry-after': '3600' }).end(body);
  });
  const keys = { url: `${site.url}/list`, crawl: { follow: { link: '.' } } };
  await storedWrapper({ link: { many: true, attribute: 'href', rule: { css: 'a' } } }, links, keys);
  const check = async (...flags: string[]) => {
    const { stderr } = await run(['check', 'shop', '--sample', '1', ...flags]);
    return { stderr, asked: site.requests.splice(0).map(({ url }) => url) };
  };
  expect((await check()).asked).toEqual(['/list', '/robots.txt', '/open']);
  expect((await check('--no-robots')).asked).toEqual(['/list', '/private/1']);
  robots = { status: 503, body: '' };
  expect(await check()).toEqual({
    asked: ['/list', '/robots.txt'],
    stderr: expect.stringContaining('link: none of its links was checked, because robots.txt cannot be read'),
  });
});

test('inputs give a line each, in order, with only the two YAML files', async () => {
  const folder = await storedWrapper(TITLE, '<h2>Boots</h2>');
  rmSync(join(folder, 'snapshots'), { recursive: true });
  const cwd = folderWith({ 'good.html': '<h2>Clogs</h2>', 'bad.html': '<p>Gone</p>' });
  const { code, stdout } = await run(['check', 'shop', 'bad.html', 'absent.html', 'good.html', '--format', 'jsonl']);
  expect(verdictsIn(stdout)).toEqual(['changed', 'cannot-read', 'ok']);
  expect(code).toBe(1);
  expect(existsSync(join(cwd, 'reports'))).toBe(false);
  expect(await run(['check', 'shop', 'bad.html', '--fail-on', 'empty,blocked'])).toMatchObject({ code: 0 });
  expect(await run(['check', 'shop', 'bad.html', '--fail-on', 'broken'])).toMatchObject({ code: 2 });
  expect(await run(['check', 'shop'])).toMatchObject({ code: 2, stderr: expect.stringContaining('nothing-to-check') });
  expect(await run(['extract', 'shop', 'bad.html'])).toMatchObject({
    code: 0,
    stdout: expect.stringContaining('"missing"'),
  });
  expect(await run(['extract', 'shop', 'bad.html', '--strict'])).toMatchObject({ code: 1 });
});

test('a time-out is tried again, is unreachable, and fails only a run that judged nothing', async ({ serve }) => {
  const site = await serve({
    '/slow': () => undefined,
    '/': '<h2>Clogs</h2>',
    '/busy': { status: 429, headers: { 'retry-after': '3600' } },
  });
  await storedWrapper(TITLE, '<h2>Boots</h2>', { timeout: 1000 });
  const mixed = await run(['check', 'shop', `${site.url}/slow`, 'shop/snapshots/old.html', '--format', 'jsonl']);
  expect([mixed.code, verdictsIn(mixed.stdout)]).toEqual([0, ['unreachable', 'ok']]);
  expect(site.requests.filter(({ url }) => url === '/slow').length).toBeGreaterThan(1);
  expect(await run(['check', 'shop', `${site.url}/busy`])).toMatchObject({
    code: 1,
    stderr: expect.stringContaining('No page could be judged'),
  });
});

test('the report shows both pages, names the change, and runs nothing of theirs', async ({ demo, page }) => {
  await liveWrapper('shop', `${demo.url}/catalogue`, CATALOGUE);
  demo.set({ mode: 'redesign', inject: '<script>document.body.remove()</script><img src="/pixel.gif">' });
  await run(['check', 'wrappers']);
  const asked = demo.requests.length;
  await page.setContent(readFileSync(join(folderWith(), 'reports/check/index.html'), 'utf8'));
  await expect(page.locator('details').getByRole('row', { name: 'product.price' })).toContainText(
    /span\.price.*strong\.tile-amount/,
  );
  await expect(page.locator('pre').first()).toContainText(`repair wrappers/shop ${demo.url}/catalogue`);
  await page.locator('.columns').scrollIntoViewIfNeeded();
  const [old, now] = [page.frameLocator('iframe').first(), page.frameLocator('iframe').last()];
  await expect(old.locator('.price').first()).toHaveCSS('outline-style', 'solid');
  await expect(now.locator('.tile-amount').first()).toHaveCSS('outline-style', 'dashed');
  expect(demo.requests.length).toBe(asked);
});

test('a saved page holds no token of its address', async ({ serve }) => {
  const query = '?sortkey=relevance&api_key=k9x2&token=a1b2c3d4e5f6a7b8c9';
  const site = await serve({ '/list': '<p>By relevance <a href="/more?token=a1b2c3d4e5f6a7b8c9">More</a></p>' });
  await storedWrapper(TITLE, '<h2>Boots</h2>');
  await run(['check', 'shop', `${site.url}/list${query}`]);
  const saved = readFileSync(join(folderWith(), 'reports/check/shop/list.html'), 'utf8');
  expect(saved).toContain('<p>By relevance <a href="/more?token=***">');
  expect(saved).not.toMatch(/k9x2|a1b2c3/);
});

test('a change and its recovery are each announced once, by webhook and mail', async ({ demo, webhook, mailbox }) => {
  await liveWrapper('stock', `${demo.url}/stock`, STOCK);
  for (const mode of ['swapped-cells', 'swapped-cells', 'normal'] as const) {
    demo.set({ mode });
    await run(['check', 'wrappers', '--alerts', 'alerts.json'], { ...webhook.env, ...mailbox.env });
  }
  expect(webhook.posts.flatMap(({ alerts }) => alerts)).toMatchObject([
    {
      subject: join('wrappers', 'stock'),
      state: 'changed',
      details: expect.arrayContaining([expect.stringContaining('row.pairs')]),
    },
    { state: 'ok', previous: 'changed' },
  ]);
  expect(mailbox.mails.map(({ body }) => body)).toEqual([
    expect.stringContaining('row.pairs'),
    expect.stringContaining('was changed'),
  ]);
});

test('a page that cannot be read is announced too', async ({ webhook }) => {
  await storedWrapper(TITLE, '<h2>Boots</h2>');
  await run(['check', 'shop', 'shop/snapshots/old.html', 'absent.html', '--alerts', 'alerts.json'], webhook.env);
  expect(webhook.posts.flatMap(({ alerts }) => alerts)).toMatchObject([
    { subject: 'shop', state: 'error', details: [expect.stringContaining('absent.html')] },
  ]);
});

test('the report replaces only files that check has written', async ({ serve }) => {
  const site = await serve({ '/list': '<p>Gone</p>' });
  await storedWrapper(TITLE, '<h2>Boots</h2>', { url: `${site.url}/list` });
  const snapshot = '<!-- wrapwright snapshot 1 -->\n<h2>Mine</h2>';
  const cwd = folderWith({ 'site/index.html': '<h1>Mine</h1>', 'out/shop/list.html': snapshot });
  expect(await run(['check', 'shop', '--report', 'site'])).toMatchObject({
    code: 2,
    stderr: expect.stringContaining('not-our-file'),
  });
  for (const _ of [1, 2])
    expect((await run(['check', 'shop', '--report', 'out'])).stdout).toContain(join('out', 'shop', 'list-2.html'));
  expect(readFileSync(join(cwd, 'site/index.html'), 'utf8')).toBe('<h1>Mine</h1>');
  expect(readFileSync(join(cwd, 'out/shop/list.html'), 'utf8')).toBe(snapshot);
});

test('a link that is marked by its text is sampled by its address', async ({ serve }) => {
  const list = '<h2>Boots</h2><a href="/more">Clogs</a>';
  const site = await serve({ '/list': list, '/more': list });
  const keys = { url: `${site.url}/list`, crawl: { follow: { link: '.' } } };
  await storedWrapper({ link: { type: 'url', examples: [{ value: 'Clogs' }] } }, list, keys);
  await run(['check', 'shop', '--no-robots']);
  expect(site.requests.map(({ url }) => url)).toEqual(['/list', '/more']);
});
