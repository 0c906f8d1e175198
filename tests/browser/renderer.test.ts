import { readdirSync, readFileSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { contextOptions, reach } from '../../src/browser/reach.js';
import { Renderer } from '../../src/browser/renderer.js';
import { HttpClient } from '../../src/net/http.js';
import type { Access } from '../../src/wrapper/access/access.js';
import { folderWith, wrapwright } from '../support/cli.js';
import { test as base, expect, MEMBER } from '../support/demo.js';
import { textsIn } from './support.js';

const test = base.extend<{ render: (access?: Access, folder?: string) => Renderer }>({
  async render({}, use) {
    const renderers: Renderer[] = [];
    await use((access, folder) => renderers[renderers.push(new Renderer(access, { folder })) - 1]!);
    await Promise.all(renderers.map((renderer) => renderer.close()));
  },
});

const loginTo = (url: string, password = '${TEST_SHOP_PASSWORD}') => ({
  url: `${url}/sign-in`,
  steps: [{ fill: '#username', value: MEMBER.username }, { fill: '#password', value: password }, { press: 'Enter' }],
});
process.env.TEST_SHOP_PASSWORD = MEMBER.password;

test('signs in, outlives an expired cookie and loads an endless list', async ({ demo, render }) => {
  test.slow();
  const folder = folderWith();
  const access: Access = { login: loginTo(demo.url), each: [{ scroll: 'end' }] };
  const signIns = () => demo.requests.filter(({ method }) => method === 'POST').length;
  demo.set({ mode: 'login-wall', size: 36 });
  const renderer = render(access, folder);
  expect((await renderer.visit(`${demo.url}/members`)).url).toBe(`${demo.url}/members`);
  expect(signIns()).toBe(1);

  demo.expireSessions();
  const [list, members] = await Promise.all(
    ['endless', 'members'].map((path) => renderer.visit(`${demo.url}/${path}`, { allowRedirect: () => false })),
  );
  expect(textsIn(list!.html, 'li.card')).toHaveLength(36);
  expect(members!.url).toBe(`${demo.url}/members`);
  expect(signIns()).toBe(2);

  const client = new HttpClient();
  client.cookies.fill(await render(access, folder).signedInState(demo.url));
  expect((await client.get(`${demo.url}/members`)).url).toBe(`${demo.url}/members`);
  expect(signIns()).toBe(2);
  await client.close();

  const saved = join(folder, '.wrapwright');
  expect(statSync(join(saved, 'session.json')).mode & 0o777).toBe(0o600);
  expect(readFileSync(join(saved, '.gitignore'), 'utf8')).toBe('*\n');
  const written = readdirSync(saved).map((name) => readFileSync(join(saved, name), 'utf8'));
  expect([...written, list!.html, members!.html].join()).not.toContain(MEMBER.password);
});

test('a wrong password is tried once, and is in no message', async ({ demo, page }) => {
  const access = { login: loginTo(demo.url, 'wet-socks') };
  for (const _ of [1, 2]) {
    const error = await reach(page, `${demo.url}/members`, access, { lenient: true }).catch((thrown) => thrown);
    expect(error.code).toBe('login-failed');
    expect(error.message).not.toContain('wet-socks');
  }
  expect(demo.requests.filter(({ method }) => method === 'POST')).toHaveLength(1);
});

test('steps run on starting addresses only', async ({ demo, page }) => {
  const access = {
    steps: [
      { goto: 'https://replaced.example/' },
      { fill: "getByLabel('Search')", value: 'moss' },
      { click: "getByRole('button', { name: 'Go' })" },
    ],
    ready: 'li.card',
  };
  expect((await reach(page, `${demo.url}/catalogue`, access)).url).toBe(`${demo.url}/search?q=moss`);
  expect((await reach(page, `${demo.url}/catalogue`, access, { starting: false })).url).toBe(`${demo.url}/catalogue`);
});

test('clicks until the button is gone, or for at most so many rounds', async ({ demo, page }) => {
  demo.set({ size: 36 });
  for (const [most, cards] of [
    [undefined, 36],
    [1, 24],
  ]) {
    await reach(page, `${demo.url}/load-more`, { each: [{ click: 'text=Load more', until: 'gone', most }] });
    expect(await page.locator('li.card').count()).toBe(cards);
  }
});

test('selects, ticks, hovers, presses and waits', async ({ page, serve }) => {
  const site = await serve({
    '/': `<select><option>S<option value="m">Medium</select><input id="a" type="checkbox"><input id="b" type="checkbox" checked>
      <input id="c"><b onmouseover="setTimeout(() => this.outerHTML = '<i>late</i>', 50)">menu</b>`,
  });
  const steps = [
    { select: 'select', value: 'Medium' },
    { check: '#a' },
    { uncheck: '//input[2]' },
    { press: 'x', in: '#c' },
    { hover: 'b' },
    { wait: 'i' },
    { wait: 1 },
  ];
  await reach(page, site.url, { steps });
  await expect(page.locator(':checked')).toHaveCount(2);
  await expect(page.locator('#a')).toBeChecked();
  await expect(page.locator('select')).toHaveValue('m');
  await expect(page.locator('#c')).toHaveValue('x');
});

test('says which step failed and why', async ({ page, serve }) => {
  const site = await serve({ '/': '<b>1</b><b>2</b>' });
  const fails = (access: Access, message: RegExp) => expect(reach(page, site.url, access)).rejects.toThrow(message);
  await fails(
    { steps: [{ wait: 1 }, { click: 'b' }] },
    /Step 2 of steps \(click "b"\) failed on .* It matches 2 elements/,
  );
  await fails({ steps: [{ goto: 'file:///nowhere.html' }] }, /bad-url\nThe wrapper opens "file:\/\/\/nowhere.html"/);
  await fails({ login: { url: 'file:///nowhere.html', steps: [] } }, /bad-url/);
  await fails({ steps: [{ fill: 'b', value: '${TEST_NOT_SET}' }] }, /TEST_NOT_SET from the environment/);
  await fails({ login: { url: '/', steps: [{ click: 'b' }] } }, /login-failed\nStep 1 of login.steps/);
  await fails({ ready: 'li[' }, /not-ready.*did not show "li\["/s);
});

test('headers reach the site and no other host, even through a redirect', async ({ page, serve }) => {
  const other = await serve(() => undefined);
  const elsewhere = await serve({ '/': 'there', '/pixel': '' });
  const site = await serve({
    '/': `<script src="${elsewhere.url}/pixel"></script><script>fetch('/api')</script>`,
    '/away': { status: 302, headers: { location: elsewhere.url } },
    '/out': { status: 302, headers: { location: other.url } },
  });
  const access = { headers: { 'X-Key': '${TEST_SHOP_PASSWORD}' } };
  await reach(page, site.url, access);
  expect((await reach(page, `${site.url}/away`, access)).url).toBe(`${elsewhere.url}/`);
  const withKey = ({ requests }) =>
    requests
      .filter(({ headers, url }) => headers['x-key'] === MEMBER.password && !/favicon/.test(url))
      .map(({ url }) => url);
  expect(withKey(site)).toEqual(['/', '/api', '/away']);
  expect(withKey(elsewhere)).toEqual([]);
  await expect(reach(page, `${site.url}/out`, access, { allowRedirect: () => false })).rejects.toThrow(
    /redirect-refused/,
  );
  expect(other.requests).toEqual([]);
});

test('goes through a proxy with its locale and viewport, waits for late drawing and keeps error statuses', async ({
  serve,
  render,
}) => {
  const site = await serve({});
  const proxy = await serve({
    [`${site.url}/`]: `<p></p><script>setTimeout(async () => {
      document.querySelector('p').append([navigator.language, innerWidth, await (await fetch('/slow')).text()].join(' '));
    }, 300)</script>`,
    [`${site.url}/slow`]: (_, response) => setTimeout(() => response.end('drawn'), 300),
    [`${site.url}/busy`]: { status: 503, headers: { 'retry-after': '9' }, body: '<p>Busy' },
  });
  const renderer = render({ proxy: proxy.url, locale: 'de-DE', viewport: { width: 500, height: 400 } });
  expect(textsIn((await renderer.visit(site.url)).html, 'p')).toEqual(['de-DE 500 drawn']);
  expect(await renderer.visit(`${site.url}/busy`)).toMatchObject({ status: 503, headers: { 'retry-after': '9' } });
  expect(await renderer.visit(`${site.url}/missing`)).toMatchObject({ status: 404, url: `${site.url}/missing` });
  expect(site.requests).toEqual([]);
});

test('a page that reloads as it is left does not take the place of the next', async ({ serve, render }) => {
  const paths = ['/a', '/b', '/c', '/d'];
  const clinging = '<script>onbeforeunload = () => void setTimeout(() => location.reload())</script>';
  const site = await serve(Object.fromEntries(paths.map((path) => [path, `<h1>${path}</h1>${clinging}`])));
  const renderer = render();
  for (const path of paths) expect(textsIn((await renderer.visit(site.url + path)).html, 'h1')).toEqual([path]);
});

test("a proxy's password may hold a bare percent sign", () => {
  expect(contextOptions({ proxy: 'ada:100%@proxy.example:8080' }).proxy).toMatchObject({ password: '100%' });
});

test('renders a file with the scripts beside it and no network', async ({ serve, render }) => {
  const site = await serve({});
  const folder = folderWith({
    'site/page.html': `<p>é</p><img src="${site.url}/a.png"><script src="draw.js"></script><script src="../outside.js"></script>`,
    'site/draw.js': `document.querySelector('p').append(' drawn'); fetch('${site.url}/b')`,
    'outside.js': "document.querySelector('p').append(' outside')",
  });
  const renderer = render();
  const file = join(folder, 'site/page.html');
  expect(textsIn(await renderer.renderOffline(readFileSync(file, 'utf8'), file), 'p')).toEqual(['é drawn']);
  expect(textsIn(await renderer.renderOffline('<script>document.write("<p>" + 6 * 7)</script>'), 'p')).toEqual(['42']);
  expect(site.requests).toEqual([]);
});

test('says how to get a browser when the setting names none', async () => {
  const cwd = folderWith({
    'shop/wrapper.yaml': 'version: 1\nrender: true\npatterns: { a: { rule: { css: a } } }',
    'a.html': '<a>1</a>',
  });
  const { code, stdout } = await wrapwright(['extract', 'shop', 'a.html'], {
    cwd,
    env: { WRAPWRIGHT_CHROMIUM: join(cwd, 'none') },
  });
  expect(code).toBe(1);
  expect(JSON.parse(stdout).error).toEqual({
    code: 'no-browser',
    message: expect.stringContaining('npx playwright install chromium'),
  });
});
