import { cpSync, existsSync, readdirSync, readFileSync, renameSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { diffTables } from '../../src/jobs/table/diff.js';
import { readCrawlRun } from '../../src/store/crawl-files.js';
import { jsonLines, wrapwright } from '../support/cli.js';
import { drawn, expect, expectEachOnce, link, page, project, redirect, test, text, tree, WANDERER } from './support.js';

const read = (file: string) => readFileSync(file, 'utf8');

test.describe('a dead link', () => {
  const WRAPPERS = {
    list: {
      patterns: { item: { ...link('li a'), many: true }, next: { ...link('a.next'), required: false } },
      crawl: { follow: { item: '../detail', next: '.' } },
    },
    detail: { patterns: { title: text('h1') } },
  };
  const shop = (items: () => string[], next = '') =>
    drawn(({ pathname }) => {
      const list = items().map((item) => `<li><a href="/${item}">${item}</a>`);
      if (pathname === '/') return `<ul>${list.join('')}</ul>${next}`;
      return pathname.startsWith('/dead') ? undefined : page(pathname);
    });
  const codesOf = ({ reasons }) => reasons.map(({ code }) => code);

  test('counts against one run, and then records can be removed again', async ({ serve }) => {
    let items = ['ash', 'elm', 'oak', 'yew', 'dead'];
    const { url } = await serve(shop(() => items));
    const site = project(WRAPPERS);
    const diff = async () => (await diffTables(`${site.output}.previous`, site.output)).counts;
    expect(codesOf(await site.crawl(url))).toEqual(['dead-links']);
    expect(await site.crawl(url)).toMatchObject({ ok: true, reasons: [], failed: 1 });

    items = ['ash', 'elm', 'oak', 'dead', 'dead-too'];
    expect(codesOf(await site.crawl(url))).toEqual(['dead-links']);
    expect(await diff()).toMatchObject({ removed: 0, unseen: 1 });
    await site.crawl(url);
    expect(await diff()).toMatchObject({ removed: 1, unseen: 0 });
  });

  test('that two outputs share hides no difference between them', async ({ serve }) => {
    let items = ['ash', 'elm', 'dead'];
    const { url } = await serve(shop(() => items));
    const site = project(WRAPPERS);
    const [monday, tuesday] = ['monday', 'tuesday'].map((day) => join(site.folder, `${day}.jsonl`));
    await site.crawl(url, { output: monday });
    items = ['ash', 'dead'];
    await site.crawl(url, { output: tuesday });
    expect(await diffTables(monday, tuesday)).toMatchObject({ changes: [{ change: 'removed', key: `${url}/elm` }] });
  });

  const LASTING = {
    'to the next page': shop(() => ['ash', 'elm'], '<a class="next" href="/dead">Next</a>'),
    'among mostly dead ones': shop(() => ['ash', 'dead-1', 'dead-2']),
  };
  for (const [name, handler] of Object.entries(LASTING)) {
    test(`${name} counts against every run`, async ({ serve }) => {
      const [{ url }, site] = [await serve(handler), project(WRAPPERS)];
      await site.crawl(url);
      expect(codesOf(await site.crawl(url))).toEqual(['pages-failed']);
    });
  }
});

test('the last complete output outlives bad days, and far fewer records are a failure until accepted', async ({
  serve,
}) => {
  let today = tree(10);
  const server = await serve((request, response) => today(request, response));
  const site = project();
  const crawl = async (options = {}) => (await site.crawl(`${server.url}/0`, options)).reasons.map(({ code }) => code);
  const previous = `${site.output}.previous`;
  await crawl();
  const good = read(site.output);
  expect(readCrawlRun(site.output)).toMatchObject({
    complete: true,
    pages: 10,
    wrappers: { site: { follow: { links: 'site' } } },
  });

  today = drawn(() => undefined);
  expect([await crawl(), await crawl({ fresh: true })]).toEqual(Array(2).fill(['pages-failed', 'far-fewer']));
  today = tree(2);
  expect([await crawl(), await crawl()]).toEqual(Array(2).fill(['far-fewer']));
  expect([read(previous), readCrawlRun(previous)?.complete, readCrawlRun(site.output)?.complete]).toEqual([
    good,
    true,
    false,
  ]);

  expect([await crawl({ allowFewer: true }), read(previous)]).toEqual([[], good]);
  expect([await crawl(), readCrawlRun(previous)?.pages]).toEqual([[], 2]);
});

test('a site that always has a dead link keeps its best output too', async ({ serve }) => {
  const pages: Record<string, string> = {
    '/': page('Home', '/1', '/2', '/dead'),
    '/1': page('One'),
    '/2': page('Two'),
  };
  const server = await serve(pages);
  const site = project();
  await site.crawl(`${server.url}/`);
  const best = read(site.output);
  pages['/'] = page('Home');
  for (let days = 0; days < 2; days++) expect(await site.crawl(`${server.url}/`)).toMatchObject({ ok: false });
  expect(read(`${site.output}.incomplete`)).toBe(best);
});

test("another crawl's output, and a file that no crawl wrote, are refused", async ({ serve }) => {
  const { url } = await serve(tree(3));
  const site = project();
  await site.crawl(`${url}/0`);
  for (const state of [undefined, join(site.folder, 'other')]) {
    await expect(site.crawl(`${url}/1`, { state })).rejects.toMatchObject({ code: 'other-crawl' });
  }
  expectEachOnce(site, 3);
  expect(await site.crawl('', { urls: [`${url}/1`, `${url}/0`] })).toMatchObject({ ok: true });

  const output = join(site.folder, 'mine.jsonl');
  for (const content of ['My notes\n', '{"source":"a.html","url":null,"data":{}}\n']) {
    writeFileSync(output, content);
    await expect(site.crawl(`${url}/0`, { output, fresh: true })).rejects.toMatchObject({ code: 'not-our-file' });
    expect(read(output)).toBe(content);
  }
});

test('an output that is replaced during the crawl stops it, and the next run goes on', async ({ serve }) => {
  const site = project();
  const server = await serve((request, response) => {
    if (request.url === '/0' && !existsSync(`${site.output}.copy`)) {
      for (const name of ['copy', 'new']) cpSync(site.output, `${site.output}.${name}`);
      renameSync(`${site.output}.new`, site.output);
    }
    tree(5)(request, response);
  });
  await expect(site.crawl(`${server.url}/0`)).rejects.toMatchObject({ code: 'output-changed' });
  expect(readCrawlRun(site.output)).toMatchObject({ complete: false, endedAt: null });
  await site.crawl(`${server.url}/0`);
  expectEachOnce(site, 5);
});

test("the addresses beside the output give the site's order, and the line for each alias", async ({ serve }) => {
  const listing = (root: string, ...urls: string[]) =>
    `<${root}>${urls.map((url) => `<loc>${url}</loc>`).join('')}</${root}>`;
  const server = await serve({
    '/index.xml': listing('sitemapindex', '/deep.xml', '/last.xml', '/index.xml'),
    '/deep.xml': listing('sitemapindex', '/first.xml'),
    '/first.xml': listing('urlset', '/b'),
    '/last.xml': listing('urlset', '/a'),
    '/a': page('A', '/old', '/new', '/copy'),
    '/b': page('B'),
    '/old': redirect('/new'),
    '/new': page('New'),
    '/copy': page('New'),
  });
  const site = project();
  await site.crawl(`${server.url}/index.xml`, { concurrency: 1 });
  const lines = jsonLines(read(`${site.output}.addresses`).replaceAll(server.url, ''));
  expect(lines.flatMap(({ start }) => start ?? [])).toEqual(['/b', '/a']);
  const aliases = lines.flatMap(({ alias, source }) => (alias ? [[alias, source]] : []));
  expect(Object.fromEntries(aliases)).toEqual({ '/new': '/old', '/copy': '/old' });
});

test('a folder of wrappers is crawled in one command, whatever is wrong with one of them', async ({ serve }) => {
  const server = await serve({ '/': page('Home', '/1'), '/1': page('One'), '/news': page('News') });
  const patterns = { title: text('h1') };
  const site = project({
    broken: { url: server.url, patterns: 'none' },
    down: { url: `${server.url}/gone`, patterns },
    item: { url: `${server.url}/1`, patterns },
    list: { ...WANDERER, url: server.url, crawl: { follow: { links: '../item' } } },
    'more/news': { url: `${server.url}/news`, patterns },
    nowhere: { patterns },
  });
  const { code, stderr } = await wrapwright(['crawl', '.', '--output', 'data'], { cwd: site.folder });
  const data = join(site.folder, 'data');
  const outputs = readdirSync(data).filter((name) => name.endsWith('.jsonl'));
  expect(outputs.map((name) => `${name} ${jsonLines(read(join(data, name))).length}`)).toEqual([
    'down.jsonl 0',
    'list.jsonl 2',
    'news.jsonl 1',
  ]);
  expect(stderr).toMatch(
    /broken +failed.*\ndown +incomplete.*pages-failed\nlist +complete.*\nnews +complete.*\n2 of 4 crawls/,
  );
  expect(code).toBe(1);
  const asked = server.requests.map(({ url }) => url).join(' ');
  expect(asked).toBe('/robots.txt /gone /robots.txt / /1 /robots.txt /news');
});

test('a crawl runs once for each row, from a base address and with a saved session', async ({ serve }) => {
  const server = await serve(
    drawn(({ pathname, searchParams }) =>
      pathname === '/item' ? page('Item') : page(`For ${searchParams.get('q')}`, '/item'),
    ),
  );
  const site = project({
    search: {
      url: `/find?q=\${q}`,
      patterns: { title: text('h1'), hit: link('a') },
      crawl: { follow: { hit: '../item' } },
    },
    item: { patterns: { title: text('h1') } },
  });
  const cookie = { name: 'member', value: 'ann-4711-secret', domain: '127.0.0.1', path: '/', expires: -1 };
  writeFileSync(join(site.folder, 'session.json'), JSON.stringify({ cookies: [cookie], origins: [] }));
  writeFileSync(join(site.folder, 'rows.csv'), 'q\nfell boot\nwax & oil\n');
  const flags = ['--params', 'rows.csv', '--base-url', server.url, '--storage-state', 'session.json'];
  const { code, stderr } = await wrapwright(['crawl', 'search', '--output', site.output, ...flags], {
    cwd: site.folder,
  });
  expect(code, stderr).toBe(0);
  expect(
    site
      .lines()
      .map(({ params, data }) => `${params.q}: ${data.title}`)
      .sort(),
  ).toEqual(['fell boot: For fell boot', 'fell boot: Item', 'wax & oil: For wax & oil', 'wax & oil: Item']);
  expect(new Set(server.requests.map(({ headers }) => headers.cookie))).toEqual(new Set(['member=ann-4711-secret']));
});

test('starting addresses may come from a file', async ({ serve }) => {
  const { url } = await serve(tree(3));
  const site = project({ site: { patterns: { title: text('h1') } } });
  const inputs = join(site.folder, 'urls.txt');
  writeFileSync(inputs, `url\r\n${url}/1\r\n\r\n${url}/2\r\n`);
  await site.crawl(`${url}/0`, { inputs });
  expectEachOnce(site, 3);
});
