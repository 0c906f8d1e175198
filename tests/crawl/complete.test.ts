import type { CrawlSummary } from '../../src/crawl/index.js';
import type { Handler } from '../support/server.js';
import { drawn, expect, link, page, pathsOf, project, redirect, test, text, tree, WANDERER } from './support.js';

const codesOf = ({ reasons }: CrawlSummary) => reasons.map(({ code }) => code);
const numberOf = ({ pathname }: URL) => Number(pathname.slice(1));
const urlset = (...urls: string[]) => `<urlset>${urls.map((url) => `<url><loc>${url}</loc></url>`).join('')}</urlset>`;

const PAGED = {
  patterns: { title: text('h1'), name: { ...text('li'), many: true, required: false }, next: link('a.next') },
  crawl: { follow: { next: '.' } },
};
const list = (title: string, names: string[], next?: string) =>
  `<h1>${title}</h1><ul>${names.map((name) => `<li>${name}</li>`).join('')}</ul>${next ? `<a class="next" href="${next}">Next</a>` : ''}`;

test.describe('paging', () => {
  const TREES = [['Alder', 'Ash'], ['Birch', 'Elm'], ['Lime']];
  const ENDINGS = {
    'the last page': (number: number) => TREES[Math.min(number, 2)],
    'the first page': (number: number) => TREES[number] ?? TREES[0],
  };
  for (const [name, namesAt] of Object.entries(ENDINGS)) {
    test(`ends when every further number gives ${name}`, async ({ serve }) => {
      const server = await serve(
        drawn((url) => list(`Page ${numberOf(url)}`, namesAt(numberOf(url)), `/${numberOf(url) + 1}`)),
      );
      const site = project({ site: PAGED });
      expect(await site.crawl(`${server.url}/0`)).toMatchObject({ reasons: [], records: 5, skipped: { repeating: 1 } });
      expect(site.lines().flatMap(({ data }) => data.name)).toEqual(TREES.flat());
    });
  }

  test('goes on through new titles, and through pages that another list has too', async ({ serve }) => {
    const server = await serve(
      drawn(({ pathname }) => {
        const [, kind, at] = pathname.split('/');
        const next = Number(at) < (kind === 'some' ? 12 : 120) ? `/${kind}/${Number(at) + 1}` : undefined;
        return list(`Note ${at}`, Number(at) <= 12 ? [`A${at}`, `B${at}`] : [], next);
      }),
    );
    const urls = ['some', 'all'].map((kind) => `${server.url}/${kind}/1`);
    expect(await project({ site: PAGED }).crawl('', { urls })).toMatchObject({ reasons: [], written: 132 });
  });

  test('that is lost is a failure, on the first run too', async ({ serve }) => {
    const server = await serve({ '/': `${list('Trees', ['Ash'])}<a rel="next" href="/2">Next</a>` });
    const summary = await project({ site: PAGED }).crawl(`${server.url}/`);
    expect([summary.ok, summary.written, codesOf(summary)]).toEqual([false, 1, ['links-lost']]);
  });

  test('that robots.txt or the hosts cut short is a failure, unless it is excluded', async ({ serve }) => {
    const other = await serve({});
    const server = await serve({
      '/robots.txt': 'User-agent: *\nDisallow: /2',
      '/a': list('A', ['Ash'], '/2'),
      '/b': list('B', ['Elm'], `${other.url}/3`),
    });
    const crawl = (exclude?: string[]) =>
      project({ site: PAGED }).crawl('', { urls: [`${server.url}/a`, `${server.url}/b`], exclude });
    expect(codesOf(await crawl())).toEqual(['other-host', 'disallowed']);
    expect(codesOf(await crawl(['/[23]$']))).toEqual([]);
  });
});

test('a bound is a failure unless the user has set it', async ({ serve }) => {
  const server = await serve(drawn((url) => list(`Month ${numberOf(url)}`, [], `/${numberOf(url) + 1}`)));
  const calendar = await project({ site: PAGED }).crawl(`${server.url}/1`);
  expect([calendar.ok, calendar.written, codesOf(calendar)]).toEqual([false, 1000, ['default-bound']]);
  const limited = await project({ site: PAGED }).crawl(`${server.url}/1`, { maxPages: 3 });
  expect([limited.ok, codesOf(limited)]).toEqual([true, ['max-pages']]);
});

test.describe('a sitemap', () => {
  test('that breaks off is a failure, and its pages are read', async ({ serve }) => {
    const server = await serve({
      '/map.xml': `${urlset('/1').replace('</urlset>', '')}<b>Fatal error</b>`,
      '/1': page('One'),
    });
    const summary = await project().crawl(`${server.url}/map.xml`);
    expect(summary).toMatchObject({ ok: false, written: 1, firstFailures: [{ error: { code: 'sitemap-cut-short' } }] });
  });

  test('on another host is read if robots.txt names it, and gets no credentials', async ({ serve }) => {
    const [stored, own]: Record<string, string>[] = [{}, { '/1': page('One') }];
    const [store, home] = [await serve(stored), await serve(own)];
    own['/robots.txt'] = `Sitemap: ${store.url}/index.xml`;
    stored['/index.xml'] = urlset('/map.xml').replaceAll('urlset', 'sitemapindex');
    stored['/map.xml'] = urlset(`${home.url}/1`);
    const site = project({ site: { ...WANDERER, headers: { authorization: 'Bearer secret' } } });
    expect(await site.crawl(`${home.url}/robots.txt`)).toMatchObject({ reasons: [], written: 1 });
    expect(store.requests.filter(({ headers }) => headers.authorization)).toEqual([]);

    expect(codesOf(await site.crawl(`${store.url}/map.xml`, { fresh: true }))).toEqual(['other-host']);
  });

  test('that is empty is a failure', async ({ serve }) => {
    const server = await serve({ '/map.xml': urlset() });
    expect(codesOf(await project().crawl(`${server.url}/map.xml`))).toEqual(['no-pages']);
  });
});

const OUTAGES: Record<string, Handler> = {
  '502': (_, response) => response.writeHead(502).end(),
  resets: (request) => request.socket.resetAndDestroy(),
  '503': (_, response) => response.writeHead(503).end(),
};
for (const [name, outage] of Object.entries(OUTAGES)) {
  test(`an outage with ${name} uses up no tries`, async ({ serve }) => {
    let refusals = 0;
    // The second page is refused twice, which would be the end of it, and so is the first when it is asked again.
    const server = await serve((request, response) =>
      (refusals || request.url === '/1') && ++refusals <= 4 ? outage(request, response) : tree(2)(request, response),
    );
    expect(await project().crawl(`${server.url}/0`, { retries: 1 })).toMatchObject({ reasons: [], written: 2 });
  });
}

test('an excuse in text or JSON is a failure, and a text file is not', async ({ serve }) => {
  const typed = (type: string, body: string) => ({ headers: { 'content-type': type }, body });
  const server = await serve({
    '/': page('Home', '/item/1', '/item/2.html', '/notes.txt', '/data.json'),
    '/item/1': typed('text/plain', 'Rate limit exceeded'),
    '/item/2.html': typed('application/json', '{"error":"Rate limit exceeded"}'),
    '/notes.txt': typed('text/plain', 'Some notes'),
    '/data.json': typed('application/json', '{"a":1}'),
  });
  const summary = await project().crawl(`${server.url}/`, { retries: 0 });
  expect(summary).toMatchObject({ written: 1, failed: 2, skipped: { notHtml: 2 } });
});

test('a page that sends visitors away for a cookie and back is read', async ({ serve }) => {
  const server = await serve({
    '/': (request, response) =>
      request.headers.cookie ? response.end(page('Home')) : response.writeHead(302, redirect('/hello').headers).end(),
    '/hello': { status: 302, headers: { location: '/', 'set-cookie': 'seen=1' } },
  });
  expect(await project().crawl(`${server.url}/`)).toMatchObject({ reasons: [], written: 1 });
  expect(pathsOf(server)).toEqual(['/', '/hello', '/']);
});

test('routes after # are pages of their own', async ({ serve }) => {
  const links = ['#/a', '#!b', '#knot/c', '#page=2', '#top'].map((href) => `<a href="${href}">more</a>`).join('');
  const server = await serve({
    '/': `<h1></h1>${links}<script>document.querySelector('h1').append('At ', location.hash)</script>`,
  });
  const site = project({ site: { ...WANDERER, render: true } });
  await site.crawl(`${server.url}/`);
  expect(site.titles()).toEqual(['At', 'At #!b', 'At #/a', 'At #knot/c', 'At #page=2']);
});
