import { join } from 'node:path';
import { text } from 'node:stream/consumers';
import { pathToFileURL } from 'node:url';
import { launchChromium } from '../../src/browser/chromium.js';
import { PageReader } from '../../src/inputs/page-reader.js';
import { pageFrom } from '../../src/inputs/page-source.js';
import type { ReaderOptions } from '../../src/inputs/visit.js';
import { selectAll } from '../../src/page/css.js';
import { withSnapshotHeader } from '../../src/page/parse/snapshot-header.js';
import { rawText } from '../../src/page/tree.js';
import type { Access } from '../../src/wrapper/access/access.js';
import { folderWith, jsonLines, wrapwright } from '../support/cli.js';
import { test as base, expect } from '../support/server.js';

const test = base.extend<{ reader: (access?: Access, options?: ReaderOptions) => PageReader }>({
  async reader({}, use) {
    const readers: PageReader[] = [];
    await use((access, options) => {
      const reader = new PageReader(access, { retryDelay: 1, ...options });
      readers.push(reader);
      return reader;
    });
    await Promise.all(readers.map((reader) => reader.close()));
  },
});

const heading = (page) => rawText(selectAll(page.root, 'h1')[0]);
const DRAWN = '<h1>Loading</h1><script>document.querySelector("h1").textContent = "Drawn"</script>';

test('a plain page has its final address and the charset of its header', async ({ serve, reader }) => {
  const { url } = await serve({
    '/': { status: 301, headers: { location: '/ru' } },
    '/ru': {
      headers: { 'content-type': 'text/html; charset=windows-1251' },
      body: Buffer.from('<h1>\xc4\xe0', 'latin1'),
    },
    '/api': '{"items": []}',
  });
  const page = await reader().read(url);
  expect([heading(page), page.url, page.rendered]).toEqual(['Да', `${url}/ru`, false]);
  expect((await reader().read(`${url}/api`)).isJson).toBe(true);
  await expect(reader().read(url.replace('http', 'ftp'))).rejects.toMatchObject({ code: 'bad-url' });
});

test('headers come from the environment, and a followed link gets them only at home', async ({ serve, reader }) => {
  const [home, named, other] = await Promise.all([1, 2, 3].map(() => serve({ '/': '<p>' })));
  process.env.READER_TEST_KEY = 'k';
  const pages = reader({ headers: { 'X-Key': '${READER_TEST_KEY}' } }, { homes: [named.url] });
  await pages.read(home.url);
  for (const { url } of [home, named, other]) await pages.read(url, { starting: false });
  const keys = [home, named, other].map(({ requests }) => requests.map(({ headers }) => headers['x-key']));
  expect(keys).toEqual([['k', 'k'], ['k'], [undefined]]);
});

for (const render of [false, true]) {
  test(`an error status is tried again, and is a page only for visit (render: ${render})`, async ({
    serve,
    reader,
  }) => {
    let failures = 1;
    const { url } = await serve({
      '/': (_, response) => response.writeHead(failures-- > 0 ? 503 : 200, { 'content-type': 'text/html' }).end(DRAWN),
      '/wall': { status: 403, headers: { server: 'wall' }, body: '<h1>Robot?</h1>' },
    });
    const pages = reader({ render });
    const { page, status } = await pages.visit(url);
    expect([heading(page), status]).toEqual([render ? 'Drawn' : 'Loading', 200]);
    const wall = await pages.visit(`${url}/wall`);
    expect([heading(wall.page), wall.status, wall.headers.server]).toEqual(['Robot?', 403, 'wall']);
    await expect(pages.read(`${url}/wall`)).rejects.toMatchObject({ code: 'http-status' });
  });
}

test('a rendering reader runs steps on starting addresses only, and renders a file unless it is frozen', async ({
  serve,
  reader,
}) => {
  const { url } = await serve({ '/': '<h1 onclick="this.textContent = `Clicked`">Fresh</h1>' });
  const folder = folderWith({
    'raw.html': withSnapshotHeader(DRAWN, { url }),
    'frozen.html': withSnapshotHeader(DRAWN, { rendered: true }),
  });
  const pages = reader({ render: true, steps: [{ click: 'h1' }] });
  expect(heading(await pages.read(url))).toBe('Clicked');
  expect(heading(await pages.read(url, { starting: false }))).toBe('Fresh');
  const raw = await pages.read(join(folder, 'raw.html'));
  expect([heading(raw), raw.url, raw.rendered]).toEqual(['Drawn', url, true]);
  expect(heading(await pages.read(join(folder, 'frozen.html')))).toBe('Loading');
});

test('a plain reader signs in with a browser, and once more when the session has run out', async ({
  serve,
  reader,
}) => {
  const FORM = '<h1>Sign in</h1><form method="post" action="/login"><input type="password" id="p" name="p"></form>';
  let [signIns, valid] = [0, ''];
  const guarded = (refuse) => (request, response) =>
    request.headers.cookie === valid ? response.end('<h1>Orders</h1>') : refuse(response);
  const { url, requests } = await serve({
    '/login': async (request, response) => {
      if ((await text(request)) !== 'p=boots') return response.end(FORM);
      valid = `id=${++signIns}`;
      return response.writeHead(200, { 'set-cookie': `${valid}; HttpOnly` }).end('<h1>Welcome</h1>');
    },
    '/redirects': guarded((response) => response.writeHead(302, { location: '/login?next=1' }).end()),
    '/inline': guarded((response) => response.end(FORM)),
    '/never': FORM,
  });
  const access = { login: { url: `${url}/login`, steps: [{ fill: '#p', value: 'boots' }, { press: 'Enter' }] } };
  const folder = folderWith();
  const pages = reader(access, { folder });
  expect(heading(await pages.read(`${url}/inline`))).toBe('Orders');
  expect(requests.at(-1).headers['user-agent']).toMatch(/^Wrapwright/);

  valid = 'expired';
  const together = ['/redirects', '/inline', '/redirects'].map((path) =>
    pages.read(url + path, { allowRedirect: () => false }),
  );
  expect((await Promise.all(together)).map(heading)).toEqual(['Orders', 'Orders', 'Orders']);
  expect(heading(await reader(access, { folder }).read(`${url}/inline`))).toBe('Orders');
  expect(signIns).toBe(2);

  await expect(pages.read(`${url}/never`)).rejects.toMatchObject({ code: 'logged-out' });
  expect(signIns).toBe(3);
});

test('the library takes a string, bytes or a Playwright page', async () => {
  const url = 'https://shop.example/';
  expect((await pageFrom('<h1>é', { url })).url).toBe(url);
  expect(heading(await pageFrom(Buffer.from('<h1>é', 'latin1')))).toBe('é');
  const browser = await launchChromium();
  const tab = await browser.newPage();
  await tab.setContent(DRAWN);
  const page = await pageFrom(tab, { url });
  await browser.close();
  expect([heading(page), page.rendered, page.url]).toEqual(['Drawn', true, url]);
});

test("a wrapper's url never names a local file, and a bad one does not stop the others", async ({ serve }) => {
  const site = await serve({ '/': '<h1>Boots</h1>' });
  const cwd = folderWith({ 'private.html': '<h1>Diary</h1>' });
  const url = ['private.html', pathToFileURL(join(cwd, 'private.html')).href, '-', site.url];
  folderWith({ 'shop/wrapper.yaml': JSON.stringify({ version: 1, url, patterns: { name: { rule: { css: 'h1' } } } }) });
  const { stdout } = await wrapwright(['check', 'shop', '--format', 'jsonl'], { cwd, stdin: '<h1>Diary</h1>' });
  const lines = jsonLines(stdout);
  expect(lines.map((line) => JSON.stringify(line).includes('bad-url'))).toEqual([true, true, true, false]);
  expect(lines.at(-1).verdict).toBe('ok');
});
