import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { parse } from 'yaml';
import { folderWith, jsonLines, wrapwright } from '../support/cli.js';
import { expect, MEMBER, test } from '../support/demo.js';
import { runOnScreen, windowOf } from './screen.js';
import { runSpecs } from './support.js';

const spec = (...lines: string[]) =>
  `import { test, expect } from '@playwright/test';\n\ntest('test', async ({ page }) => {\n${lines.join('\n')}\n});`;
const wrapperIn = (cwd: string, name = 'shop') => parse(readFileSync(join(cwd, name, 'wrapper.yaml'), 'utf8'));

test('real codegen records a search, and the wrapper extracts from another page', async ({ demo }) => {
  test.slow();
  const cwd = folderWith();
  const recorded = await runOnScreen(['codegen', 'shop', `${demo.url}/catalogue`], async (browser) => {
    const page = await windowOf(browser, /Boots/);
    await drive(page);
    await page.close();
  });
  expect(recorded).toMatchObject({ code: 0, stderr: expect.stringMatching(/card\.name .*card\.price /s) });
  expect(wrapperIn(cwd).steps).toEqual([
    { fill: expect.stringContaining('Search'), value: 'moss' },
    { click: "getByRole('button', { name: 'Go' })" },
  ]);
  const another = folderWith({ 'slate.html': await (await fetch(`${demo.url}/search?q=slate`)).text() });
  const { data } = JSON.parse((await wrapwright(['extract', 'shop', join(another, 'slate.html')], { cwd })).stdout);
  expect(data.card).toContainEqual({ name: 'Tarn boot', price: '£124.00' });
});

async function drive(page) {
  const click = async (locator) => {
    const { x, y, width, height } = await locator.boundingBox();
    await page.mouse.move(x + width / 2, y + height / 2, { steps: 3 });
    await page.mouse.down();
    await page.mouse.up();
  };
  // The toolbar is in a closed shadow root, which only the debugging protocol can look into.
  const session = await page.context().newCDPSession(page);
  const toolWith = async (...classes: string[]) => {
    const find = (node) =>
      node.localName === 'x-pw-tool-item' &&
      classes.every((name) => node.attributes.join(' ').split(' ').includes(name))
        ? node
        : [...(node.children ?? []), ...(node.shadowRoots ?? [])].map(find).find(Boolean);
    return find((await session.send('DOM.getDocument', { depth: -1, pierce: true })).root);
  };
  const clickTool = (name: string) =>
    expect(async () => {
      const { model } = await session.send('DOM.getBoxModel', { nodeId: (await toolWith(name)).nodeId });
      await page.mouse.click(model.content[0] + model.width / 2, model.content[1] + model.height / 2);
    }).toPass({ timeout: 30_000 });
  // The mode changes only once codegen's process has answered. An earlier click would follow the link.
  const expectTextMode = expect.poll(async () => Boolean(await toolWith('text', 'toggled')), { timeout: 30_000 });

  await page.locator('x-pw-glass').waitFor({ state: 'attached' });
  await click(page.getByLabel('Search'));
  await page.keyboard.type('moss');
  await click(page.getByRole('button', { name: 'Go' }));
  await page.waitForURL(/search/);
  for (const field of ['.name a', '.price']) {
    await clickTool('text');
    await expectTextMode.toBe(true);
    await click(page.locator(`li.card ${field}`).first());
    await clickTool('accept');
    await expectTextMode.toBe(false);
  }
}

test('without a display, codegen says what to do', async () => {
  const result = await wrapwright(['codegen', 'shop'], {
    cwd: folderWith(),
    env: { DISPLAY: '', WAYLAND_DISPLAY: '' },
  });
  expect(result).toMatchObject({ code: 1, stderr: expect.stringMatching(/no display.*wrapwright import shop/s) });
});

test('a recorded sign-in becomes a login, and its password is in no file', async ({ demo }) => {
  demo.set({ mode: 'login-wall' });
  const cwd = folderWith({
    'recording.js': spec(
      `await page.goto('${demo.url}/sign-in');`,
      "await page.locator('#username').click();",
      `await page.locator('#username').fill('${MEMBER.username}');`,
      "await page.locator('#username').press('Tab');",
      `await page.locator('#password').fill('${MEMBER.password}');`,
      "await page.locator('#password').press('Enter');",
      `await page.goto('${demo.url}/products/1');`,
      "await expect(page.getByRole('heading', { level: 1 })).toBeVisible();",
      "await expect(page.getByRole('main')).toContainText('£116.00');",
      "await expect(page.getByRole('main')).toContainText('Not there');",
      "await page.getByText('Reviews').dblclick();",
    ),
  });
  const imported = await wrapwright(['import', 'shop', 'recording.js'], { cwd });
  expect(imported.stderr).toMatch(
    /recording.js:13:1 {2}example-not-found.*recording.js:14:1 {2}unusable-line.*Set SHOP_PASSWORD/s,
  );
  expect(imported.code).toBe(1);
  expect(wrapperIn(cwd)).toMatchObject({
    url: `${demo.url}/products/1`,
    login: {
      url: `${demo.url}/sign-in`,
      steps: [
        { fill: '#username', value: MEMBER.username },
        { fill: '#password', value: '${SHOP_PASSWORD}' },
        { press: 'Enter', in: '#password' },
      ],
    },
  });

  const env = { SHOP_PASSWORD: MEMBER.password };
  const { data } = JSON.parse((await wrapwright(['extract', 'shop', `${demo.url}/products/2`], { cwd, env })).stdout);
  expect(Object.values(data)).toEqual(['Yard boot', '£153.50']);
  expect(existsSync(join(cwd, 'shop/.wrapwright/session.json'))).toBe(true);
  const files = readdirSync(join(cwd, 'shop'), { recursive: true, withFileTypes: true }).filter((entry) =>
    entry.isFile(),
  );
  expect(
    files.map(({ parentPath, name }) => readFileSync(join(parentPath, name), 'utf8')).join() + imported.stderr,
  ).not.toContain(MEMBER.password);
});

test('importing into a plain wrapper keeps its comments, and adds to its patterns', async ({ demo }) => {
  const cwd = folderWith({
    'shop/wrapper.yaml': '# Stock levels\nversion: 1\npatterns:\n  price: # in pounds\n    many: true\n',
    'recording.js': spec(
      'await page.goto(process.env.STOCK_URL);',
      "await expect(page.locator('tbody')).toContainText('£116.00');",
    ),
  });
  const env = { STOCK_URL: `${demo.url}/stock` };
  expect((await wrapwright(['import', 'shop', 'recording.js'], { cwd, env })).code).toBe(0);
  expect(readFileSync(join(cwd, 'shop/wrapper.yaml'), 'utf8')).toMatch(/^# Stock levels.*# in pounds/s);
  expect(wrapperIn(cwd)).toEqual({
    version: 1,
    url: `${demo.url}/stock`,
    patterns: {
      price: { many: true, examples: [expect.objectContaining({ page: 'snapshots/stock.html', value: '£116.00' })] },
    },
  });
  expect(readFileSync(join(cwd, 'shop/snapshots/stock.html'), 'utf8')).not.toContain('data-ww');
});

test('a spec as people write it gives a list and a followed wrapper, with a suite that passes', async ({ demo }) => {
  test.slow();
  demo.set({ size: 4 });
  const cwd = folderWith({
    'playwright.config.ts': `export default { testDir: 'tests', use: { baseURL: process.env.SITE ?? '${demo.url}' } };`,
    'tests/shop.spec.ts': `import { expect, type Locator, test } from '@playwright/test';
      test.describe('shop', () => {
        let cards: Locator;
        test.beforeEach(async ({ page }) => {
          await page.goto('/catalogue');
          cards = page.locator('li.card');
        });
        test('lists boots', async () => {
          await expect(cards.first().locator('.name')).toHaveText('Fell boot');
          await expect(cards.first().locator('.price')).toHaveText(/£/);
        });
        test('shows one', async ({ page }) => {
          const link = cards.getByRole('link', { name: 'Yard boot' });
          await expect(link).toHaveText('Yard boot');
          await link.click();
          await expect(page).toHaveURL(/products/);
          await expect(page.locator('h1')).toHaveText('Yard boot');
          await expect(page.locator('.specification')).toContainText('TT-1002');
          await page.goto('/stock');
          await expect(page.locator('tbody')).toContainText('TT-1001');
        });
      });`,
  });
  const { code, stderr } = await wrapwright(['import', 'wrappers/shop', 'tests/shop.spec.ts'], { cwd });
  expect(stderr).toMatch(/shop.spec.ts:20:11 {2}other-template/);
  expect(stderr).toMatch(/card +4 records.*"Fell boot".*tests.wrappers.spec.mts.*wrapwright crawl.*playwright test/s);
  expect(code).toBe(1);
  const list = wrapperIn(cwd, 'wrappers/shop');
  expect(Object.keys(list.patterns)).toEqual(['card']);
  expect(list).toMatchObject({ url: `${demo.url}/catalogue`, crawl: { follow: { 'card.link': '../shop-details' } } });
  expect(await runSpecs(join(cwd, 'wrappers'))).toMatchObject({ code: 0 });

  await wrapwright(['crawl', 'wrappers/shop', '--output', 'out.jsonl', '--delay', '0'], { cwd });
  const details = jsonLines(readFileSync(join(cwd, 'out.jsonl'), 'utf8')).filter(({ data }) => data.code);
  expect(details.map(({ data }) => data.code).sort()).toEqual(['TT-1001', 'TT-1002', 'TT-1003', 'TT-1004']);
});

test('imports what was done and asserted in a frame inside a frame', async ({ serve }) => {
  const site = await serve({
    '/': '<h1>Depot</h1><iframe name="outer" src="/outer"></iframe>',
    '/outer': '<p>Stock</p><iframe id="inner" src="/inner"></iframe>',
    '/inner': `<button onclick="this.nextSibling.textContent = '41 pairs'">Count</button><b class="total"></b>`,
  });
  const cwd = folderWith({
    'recording.js': spec(
      "await page.goto('/');",
      "const inner = page.frame('outer').locator('#inner').contentFrame();",
      "await inner.getByRole('button').click();",
      "await expect(inner.locator('body')).toContainText('41 pairs');",
      "await expect(page.frameLocator('iframe').frameLocator('#inner').locator('.total')).toBeVisible();",
    ),
  });
  expect(await wrapwright(['import', 'shop', 'recording.js', '--base-url', site.url], { cwd })).toMatchObject({
    code: 0,
  });
  expect(JSON.parse((await wrapwright(['extract', 'shop'], { cwd })).stdout).data).toEqual({ total: '41 pairs' });
});
