import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { gzipSync } from 'node:zlib';
import { mergeTests } from '@playwright/test';
import { blockInjectedNoise } from '../../src/jobs/noise/block.js';
import { learnSite } from '../../src/jobs/noise/learn.js';
import { findInjectedNoise } from '../../src/jobs/noise/scan.js';
import { test as withAlerts } from '../support/alerts.js';
import { folderWith, jsonLines, wrapwright } from '../support/cli.js';
import { expect, test as withDemo } from '../support/demo.js';

// The sites are on 127.0.0.1, so under the name localhost a second server is another host.
const test = mergeTests(withAlerts, withDemo).extend<{ foreign: { url: string; paths(): string[] } }>({
  async foreign({ serve }, use) {
    const { url, requests } = await serve((request, response) => {
      response.setHeader('content-type', request.url?.endsWith('.js') ? 'text/javascript' : 'text/html');
      response.end(request.url?.endsWith('.js') ? 'document.title = "ran"' : '<p class="menu">Foreign</p>');
    });
    await use({
      url: url.replace('127.0.0.1', 'localhost'),
      paths: () => requests.map((request) => request.url ?? ''),
    });
  },
});

const LEARNED = ['/catalogue', '/products/1', '/products/2', '/journal', '/journal/waxing'];
const plain = (added = '') => `<!doctype html><title>Shop</title><main class="shop"><h1>Boots</h1></main>${added}`;

/** A script of the site's own that has been tampered with. */
const tampered = (foreign: string) => ({
  headers: { 'content-type': 'text/javascript' },
  body: `
    const script = Object.assign(document.createElement('script'), { src: '${foreign}/late.js' });
    document.body.append(script);
    document.body.insertAdjacentHTML('beforeend', \`
      <iframe src="${foreign}/frame"></iframe>
      <a href="${foreign}/click"><img src="${foreign}/banner.gif" width="728" height="90"></a>
      <div style="position:fixed;top:0">Spin the wheel</div>\`);`,
});

test('noise in the demo shop gives one alert, and the blocked page neither shows nor requests it', async ({
  page,
  demo,
  foreign,
  webhook,
}) => {
  const cwd = folderWith();
  const noise = (...args: string[]) => wrapwright(['noise', ...args], { cwd, env: webhook.env });
  await noise('learn', ...LEARNED.map((path) => demo.url + path), '--output', 'site.yaml');
  const pages = ['/products/7', '/catalogue?page=2', '/stock', '/search?q=moss'].map((path) => demo.url + path);
  const scan = () =>
    noise('scan', 'site.yaml', ...pages, '--alerts', 'alerts.json', '--block', 'out', '--format', 'jsonl');
  expect(await scan()).toMatchObject({ code: 0 });
  const original = await (await fetch(`${demo.url}/products/7`)).text();

  const inject = `<div style="position:fixed;top:0;background:#fc0">Your computer is at risk.<img src="${foreign.url}/shield.gif"><script src="${foreign.url}/scare.js"></script></div>`;
  demo.set({ inject });
  const { code, stdout } = await scan();
  await scan();
  expect(code).toBe(1);
  expect(jsonLines(stdout)).toMatchObject(pages.map(() => ({ findings: [{ kind: 'fake-alert', html: inject }] })));
  expect(webhook.posts).toMatchObject([{ alerts: [{ subject: pages[0], state: 'finding' }] }]);
  expect(readFileSync(join(cwd, jsonLines(stdout)[0].blocked), 'utf8')).toBe(original);

  const blocker = await blockInjectedNoise(page, join(cwd, 'site.yaml'));
  await page.goto(`${demo.url}/products/7`);
  await expect(page.locator('.delivery')).not.toBeEmpty();
  await expect(page.getByText('Your computer is at risk')).toHaveCount(0);
  expect(await blocker.findings()).toMatchObject([{ kind: 'fake-alert', html: inject }]);
  expect(foreign.paths()).toEqual([]);

  const unguarded = await page.context().newPage();
  await unguarded.goto(`${demo.url}/products/7`);
  await expect(unguarded.getByText('Your computer is at risk')).toBeVisible();
  expect(foreign.paths().sort()).toEqual(['/scare.js', '/shield.gif']);
});

test('what scripts add is removed, and never requested', async ({ page, serve, foreign }) => {
  const { url } = await serve({ '/': plain('<script src="/app.js"></script>'), '/app.js': tampered(foreign.url) });
  const blocker = await blockInjectedNoise(page, await learnSite([plain()]));
  await page.goto(url);
  await expect(page.locator('iframe, img, div')).toHaveCount(0);
  expect((await blocker.findings()).map(({ kind }) => kind).sort()).toEqual(['banner', 'frame', 'overlay', 'script']);

  await page.evaluate(() => document.body.insertAdjacentHTML('beforeend', '<dialog open>Install this</dialog>'));
  await expect(page.locator('dialog')).toHaveCount(0);
  await page.evaluate(async (src) => {
    const script = Object.assign(document.createElement('script'), { src });
    document.head.append(script);
    script.remove();
    await new Promise((failed) => script.addEventListener('error', failed));
  }, `${foreign.url}/shy.js`);
  expect(foreign.paths()).toEqual([]);
  await expect(page.getByRole('heading')).toHaveText('Boots');
});

test('inline code never runs, also after a redirect, compressed, or from a route', async ({ page, serve }) => {
  const hacked = plain(`<script>eval(atob('${btoa('document.title = "ran"')}'))</script>`);
  const { url } = await serve({
    '/old': { status: 302, headers: { location: '/new' } },
    '/new': { headers: { 'content-encoding': 'gzip', 'set-cookie': 'cart=1' }, body: gzipSync(hacked) },
  });
  await page.route('**/routed', (route) => route.fulfill({ contentType: 'text/html', body: hacked }));
  await blockInjectedNoise(page, await learnSite([plain()]));
  for (const path of ['/old', '/routed']) {
    await page.goto(url + path);
    expect(await page.title(), path).toBe('Shop');
  }
  expect(await page.evaluate(() => document.cookie)).toBe('cart=1');
});

test("new pictures and the site's own third parties still load", async ({ page, serve, foreign }) => {
  const [picture, script] = [`<img src="${foreign.url}/boot.jpg">`, `<script src="${foreign.url}/own.js"></script>`];
  const { url } = await serve({ '/picture': plain(picture), '/script': plain(script) });
  const blocker = await blockInjectedNoise(page, { ...(await learnSite([plain()])), accepted: ['script:localhost'] });
  await page.goto(`${url}/picture`);
  await page.goto(`${url}/script`);
  expect(foreign.paths()).toEqual(['/boot.jpg', '/own.js']);
  expect(await blocker.findings()).toEqual([]);
});

test('only a rendered scan finds what scripts add, and its paths lead to it', async ({ page, serve, foreign }) => {
  const site = { '/': plain('<script src="/app.js"></script>'), '/app.js': { ...tampered(''), body: '' } };
  const { url } = await serve(site);
  const cwd = folderWith();
  await wrapwright(['noise', 'learn', url, '--render', '--output', 'site.yaml'], { cwd });
  site['/app.js'] = tampered(foreign.url);
  const scan = (...flags: string[]) =>
    wrapwright(['noise', 'scan', 'site.yaml', url, '--format', 'jsonl', ...flags], { cwd });
  expect(await scan()).toMatchObject({ code: 0 });

  const [{ findings, blocked }] = jsonLines((await scan('--render', '--block', 'out')).stdout);
  expect(findings).toMatchObject([
    { kind: 'script' },
    { kind: 'frame', html: `<iframe src="${foreign.url}/frame"></iframe>` },
    { kind: 'banner' },
    { kind: 'overlay', html: '<div style="position:fixed;top:0">Spin the wheel</div>' },
  ]);
  expect(readFileSync(join(cwd, blocked), 'utf8')).not.toMatch(/localhost|Foreign|Spin/);

  await page.goto(url);
  expect(await findInjectedNoise(page, join(cwd, 'site.yaml'))).toEqual(findings);
  await expect(page.locator(`xpath=${findings[3].path}`)).toHaveText('Spin the wheel');
});
