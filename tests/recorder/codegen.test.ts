import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { parse } from 'yaml';
import { folderWith, wrapwright } from '../support/cli.js';
import { expect, MEMBER, test } from '../support/demo.js';
import { runOnScreen, windowOf } from './screen.js';

const spec = (...lines: string[]) =>
  `import { test, expect } from '@playwright/test';\n\ntest('test', async ({ page }) => {\n${lines.join('\n')}\n});`;
const wrapperIn = (cwd: string) => parse(readFileSync(join(cwd, 'shop/wrapper.yaml'), 'utf8'));

test('real codegen records a search, and the wrapper extracts from another page', async ({ demo }) => {
  test.slow();
  const cwd = folderWith();
  const recorded = await runOnScreen(['codegen', 'shop', `${demo.url}/catalogue`], async (browser) => {
    const page = await windowOf(browser, /Boots/);
    await drive(page);
    await page.close();
  });
  expect(recorded).toMatchObject({ code: 0, stderr: expect.stringContaining('Learned card.name, card.price') });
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
