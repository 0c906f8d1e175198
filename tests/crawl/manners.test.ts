import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { gzipSync } from 'node:zlib';
import fc from 'fast-check';
import { Hosts } from '../../src/crawl/hosts.js';
import { Database } from '../../src/crawl/state/database.js';
import { parseSitemap } from '../../src/crawl/visit/sitemap.js';
import { parseRobots } from '../../src/net/robots.js';
import { folderWith } from '../support/cli.js';
import { MEMBER } from '../support/demo.js';
import type { Handler } from '../support/server.js';
import {
  drawn,
  expect,
  link,
  links,
  page,
  pathsOf,
  project,
  redirect,
  SHOP,
  test,
  text,
  tree,
  WANDERER,
} from './support.js';

test.describe('robots.txt', () => {
  const allows = (file: string, path: string) =>
    parseRobots(Buffer.from(file)).allows(new URL(path, 'https://a.example'));

  test('is read by RFC 9309', () => {
    const file =
      '\ufeffuser-agent: *\rdisallow: /\r\rUser-Agent: WRAPWRIGHT\rDisallow: /a\rAllow: /a/b\rDisallow: /*.gif$';
    const paths = ['/', '/a', '/a/b/c', '/x.gif', '/x.gif?big', '/%61'];
    expect(paths.filter((path) => allows(file, path))).toEqual(['/', '/a/b/c', '/x.gif?big']);
    expect(allows('User-agent: *\nDisallow: /%7Eann/ツ', '/~ann/%E3%83%84')).toBe(false);
    expect(allows('User-agent: *\nDisallow: /', '/robots.txt')).toBe(true);
    expect(allows(`User-agent: *\n${'#\n'.repeat(250_000)}Disallow: /late`, '/late')).toBe(false);
  });

  test('has groups, of which all that name us count', () => {
    const closed = (file: string) =>
      ['/a', '/b', '/c'].filter((path) => !allows(file.replaceAll('|', '\n'), path)).join();
    expect(
      closed('User-agent: wrapwright/1.0|Disallow: /a|User-agent: x|Disallow: /b|User-agent: Wrapwright|Disallow: /c'),
    ).toBe('/a,/c');
    expect(closed('User-agent: *||Sitemap: https://a.example/s|Crawl-delay: 1|User-agent: x|Disallow: /a # why')).toBe(
      '/a',
    );
    expect(closed('User-agent: *|Disallow: /|User-agent: Wrapwright')).toBe('');
    expect(closed('User-agent: Wrapwright|Disallow:|User-agent: *|Disallow: /')).toBe('');
    expect(
      closed('Disallow: /a|User-agent: Wrapwright-news|Disallow: /b|User-agent: *|Disallow: /|Allow: /a|Disallow: /a'),
    ).toBe('/b,/c');
  });

  test('has one spelling for each character', () => {
    const forbids = (rule: string, path: string) => !allows(`User-agent: *\nDisallow: ${rule}`, path);
    const same = [
      ['/*filter[', '/l?filter[a]=1'],
      ['/*filter[', '/l?filter%5ba%5d=1'],
      ['/*|', '/l?t=a|b'],
      ["/*q=men's", "/l?q=men's"],
      ['/a%2A', '/a*'],
      ['/a%24', '/a$'],
      ['/a$b', '/a$b'],
      ['/*?', '/a?'],
      ['/r?to=https://b', '/r?to=https%3A%2F%2Fb'],
      ['/*to=/b', '/r?to=/b'],
    ];
    expect(same.filter(([rule, path]) => !forbids(rule, path))).toEqual([]);
    const others = [
      ['/a%2A', '/ab'],
      ['/a%2Fb', '/a/b'],
      ['/a/b', '/a%2Fb'],
      ['/a$', '/ab'],
      ['/A', '/a'],
      ['/a*a$', '/a'],
    ];
    expect(others.filter(([rule, path]) => forbids(rule, path))).toEqual([]);
  });

  test('matches wildcards as a regular expression would', () => {
    const word = (...units: string[]) => fc.string({ unit: fc.constantFrom(...units), maxLength: 7 });
    const agrees = (rule: string, end: string, path: string) =>
      allows(`User-agent: *\nDisallow: /${rule}${end}`, `/${path}`) !==
      new RegExp(`^${rule.replaceAll('*', '.*')}${end}`).test(path);
    fc.assert(fc.property(word('a', 'b', '*'), fc.constantFrom('', '$'), word('a', 'b'), agrees), {
      seed: 1,
      numRuns: 500,
    });
  });

  test('holds for links and redirects, and is asked for once under our own name', async ({ serve }) => {
    const server = await serve({
      '/robots.txt': 'User-agent: *\nDisallow: /private',
      '/': page('Home', '/private/1', '/detour', '/public'),
      '/detour': redirect('/private/2'),
      '/public': page('Public'),
    });
    const site = project();
    expect(await site.crawl(`${server.url}/`)).toMatchObject({ written: 2, failed: 0, skipped: { disallowed: 2 } });
    expect(server.requests.map(({ url }) => url).sort()).toEqual(['/', '/detour', '/public', '/robots.txt']);
    for (const { headers } of server.requests) expect(headers['user-agent']).toMatch(/^Wrapwright\/\d/);

    await site.crawl(`${server.url}/private`, { fresh: true });
    expect(site.failures()[0].error.message).toContain('is disallowed by robots.txt');
  });

  test('allows nothing while it cannot be read', async ({ serve }) => {
    const server = await serve({ '/robots.txt': { status: 500 }, '/': page('Home') });
    const site = project();
    await site.crawl(`${server.url}/`, { retries: 1 });
    expect(server.requests.map(({ url }) => url)).toEqual(['/robots.txt', '/robots.txt']);
    expect(site.failures()[0].error.code).toBe('robots-unreachable');
  });

  test('can ask for a delay', async ({ serve }) => {
    const server = await serve({ '/robots.txt': 'User-agent: *\nCrawl-delay: 3600', '/': page('Home') });
    const stop = new AbortController();
    let reportsSince = 0;
    const onProgress = () => server.requests.length && ++reportsSince === 3 && stop.abort();
    const summary = await project().crawl(`${server.url}/`, { signal: stop.signal, onProgress });
    expect(summary).toMatchObject({ end: 'interrupted', waiting: 1 });
    expect(server.requests.map(({ url }) => url)).toEqual(['/robots.txt']);
  });
});

test('the whole host rests for as long as Retry-After asks', async ({ serve }) => {
  let [closedUntil, early] = [0, 0];
  const server = await serve((request, response) => {
    if (Date.now() < closedUntil) early++;
    if (request.url !== '/1' || closedUntil) return tree(5)(request, response);
    closedUntil = Date.now() + 1000;
    return response.writeHead(429, { 'retry-after': '1' }).end();
  });
  expect(await project().crawl(`${server.url}/0`, { concurrency: 1 })).toMatchObject({ written: 5, failed: 0 });
  expect(early).toBe(0);
});

test('a host that asks for hours is left for a later run, which remembers', async ({ serve }) => {
  const server = await serve({ '/': { status: 503, headers: { 'retry-after': '7200' } } });
  const site = project();
  const left = { end: 'stopped', waiting: 1, unreachable: [{ reason: 'It asks for a wait of 120 minutes.' }] };
  expect(await site.crawl(`${server.url}/`)).toMatchObject(left);
  expect(await site.crawl(`${server.url}/`)).toMatchObject(left);
  expect(pathsOf(server)).toEqual(['/']);
});

for (const render of [false, true]) {
  test(`${render ? 'rendered' : 'plain'} pages that are waiting out the delay keep a host's rest too`, async ({
    serve,
  }) => {
    const server = await serve({ '/1': { status: 429, headers: { 'retry-after': '7200' } } });
    const urls = [1, 2, 3].map((number) => `${server.url}/${number}`);
    const site = project({ site: { ...WANDERER, render } });
    const summary = await site.crawl(server.url, { urls, delay: 600_000, robots: false, retries: 0 });
    expect(summary).toMatchObject({ end: 'stopped', failed: 1, waiting: 2 });
    expect(pathsOf(server).filter((path) => path !== '/favicon.ico')).toEqual(['/1']);
  });
}

test('a host in trouble rests longer each time, and is left in the end', () => {
  const database = new Database(folderWith());
  const hosts = new Hosts(database, 4);
  hosts.want('a.example');
  const waits = [];
  const clock = Date.now;
  let now = clock();
  Date.now = () => now;
  try {
    for (;;) {
      for (let failures = 0; failures < 4; failures++) hosts.pause('a.example', 'It is down.');
      const [open] = hosts.open();
      if (!open) break;
      waits.push(open[1] - Date.now());
      now = open[1];
    }
  } finally {
    Date.now = clock;
    database.close();
  }
  expect(waits).toHaveLength(8);
  expect(waits[5]).toBeGreaterThan(20 * waits[0]);
  expect(hosts.abandoned).toEqual([{ host: 'a.example', reason: 'It is down.' }]);
});

test('a starting address that leads to another host fails with what to do', async ({ serve }) => {
  const other = await serve(tree(1));
  const home = await serve({ '/': redirect(`${other.url}/0`) });
  const { firstFailures } = await project().crawl(`${home.url}/`);
  expect(firstFailures[0].error.message).toContain(`add --host ${new URL(other.url).host}`);
  expect(other.requests).toEqual([]);
});

test('a password in the starting address opens the whole site and is stored nowhere', async ({ serve }) => {
  const guarded: Handler = (request, response) =>
    request.headers.authorization === `Basic ${btoa('ann:hunter2')}`
      ? tree(3)(request, response)
      : response.writeHead(401).end();
  const { url } = await serve(guarded);
  const site = project();
  expect(await site.crawl(`${url.replace('//', '//ann:hunter2@')}/0`)).toMatchObject({ written: 3 });
  const files = readdirSync(site.folder, { recursive: true, withFileTypes: true }).filter((entry) => entry.isFile());
  for (const { parentPath, name } of files)
    expect(readFileSync(join(parentPath, name), 'latin1')).not.toContain('hunter2');
});

test("an address's token reaches the site, also after a pause, and no file", async ({ serve }) => {
  const token = 'Hq7Zr2Lw9Xc4Vb6Nm1Kd';
  const guarded = drawn(({ pathname, search }) =>
    search === `?token=${token}` ? page(pathname, `/1${search}`, `/2${search}`) : undefined,
  );
  const [start, site] = [`${(await serve(guarded)).url}/0?token=${token}`, project()];
  const state = join(site.folder, 'state');
  await site.crawl(start, { state, maxPages: 1 });
  expect(await site.crawl(start, { state })).toMatchObject({ written: 3, failed: 0 });
  const files = readdirSync(site.folder, { recursive: true, withFileTypes: true }).filter((entry) => entry.isFile());
  const holders = files.filter(({ parentPath, name }) => readFileSync(join(parentPath, name)).includes(token));
  expect(holders.map(({ name }) => name)).toEqual([]);
});

test('the id of a session that began during a crawl is in no file once the crawl is complete', async ({ serve }) => {
  const id = 'Zt5Kp8Wn3Rb7Jd2Fx6Qs';
  const pages = drawn(({ pathname }) => page(pathname, `/1?visit=${id}`, `/2?visit=${id}`));
  const { url } = await serve((request, response) => pages(request, response.setHeader('set-cookie', `sid=${id}`)));
  const site = project();
  const state = join(site.folder, 'state');
  for (const _ of ['first', 'again']) expect(await site.crawl(`${url}/0`, { state })).toMatchObject({ written: 3 });
  const files = readdirSync(site.folder, { recursive: true, withFileTypes: true }).filter((entry) => entry.isFile());
  expect(files.filter(({ parentPath, name }) => readFileSync(join(parentPath, name)).includes(id))).toEqual([]);
});

test("another site's wrapper keeps its headers to itself", async ({ serve }) => {
  const partner = await serve({ '/offer': page('Offer') });
  const home = await serve({ '/': page('Home', `${partner.url}/offer`, '/own'), '/own': page('Own') });
  const site = project({
    site: { ...WANDERER, crawl: { follow: { links: '../partner' } } },
    partner: { url: partner.url, headers: { 'x-key': 'secret' }, patterns: { title: text('h1') } },
  });
  await site.crawl(`${home.url}/`, { hosts: [partner.url] });
  expect(site.titles()).toEqual(['Home', 'Offer', 'Own']);
  expect(partner.requests.at(-1)?.headers['x-key']).toBe('secret');
  expect(home.requests.filter(({ headers }) => headers['x-key'])).toEqual([]);
});

test.describe('bounds', () => {
  test('paging adds no depth, and a later run may go deeper', async ({ demo }) => {
    const site = project(SHOP);
    const state = join(site.folder, 'state');
    const shallow = await site.crawl(`${demo.url}/catalogue`, { state, maxDepth: 0 });
    expect(shallow).toMatchObject({ end: 'complete', written: 3, skipped: { tooDeep: 60 } });
    expect(await site.crawl(`${demo.url}/catalogue`, { state, maxDepth: 1 })).toMatchObject({ written: 63 });
    expect(pathsOf(demo)).toHaveLength(63);
  });

  test('a calendar ends even if its wrapper reads only the month', async ({ serve }) => {
    const server = await serve(
      drawn(({ pathname }) => page(`May ${pathname.slice(1)}`, `/${Number(pathname.slice(1)) + 1}`)),
    );
    expect(await project().crawl(`${server.url}/2030`, { maxEmptyPages: 5 })).toMatchObject({
      written: 5,
      skipped: { endless: 1 },
    });
  });

  test('include and exclude choose among links, and a fragment names no other page', async ({ serve }) => {
    const server = await serve({
      '/': page('Home', '/a/1#top', '/a/1#end', '/a/%31', '/a/2', '/b'),
      '/a/1': page('One'),
    });
    const summary = await project().crawl(`${server.url}/`, { include: ['/a/'], exclude: ['2$'] });
    expect(pathsOf(server)).toEqual(['/', '/a/1']);
    expect(summary.skipped.excluded).toBe(2);
  });

  test('bad input is named before anything is fetched', async ({ serve }) => {
    const { url, requests } = await serve(tree(1));
    const site = project();
    const refused = (work: Promise<unknown>, words: RegExp) => expect(work).rejects.toThrow(words);
    await refused(site.crawl(url, { include: ['*/a'] }), /"\*\/a" is not a regular expression/);
    await refused(site.crawl('page.html'), /"page.html" is not an http or https address/);
    await refused(site.crawl(url, { urls: [] }), /nowhere to start/);
    await refused(site.crawl(url, { hosts: ['a.example,b.example'] }), /not a host name/);
    await refused(site.crawl(url, { output: site.folder }), /must be an ordinary file/);
    await refused(site.crawl(url, { concurrency: 0 }), /concurrency must be/);
    await refused(site.crawl(url, { queue: url }), /not the address of a Redis server/);
    const following = (follow: object) => project({ site: { ...WANDERER, crawl: { follow } } }).crawl(url);
    await refused(following({ linsk: '.' }), /wrapper.yaml:\d+:\d+ {2}bad-follow.*Did you mean links/s);
    await refused(following({ links: '../nowhere' }), /There is no .*nowhere.wrapper.yaml/);
    expect(requests).toEqual([]);
  });
});

test.describe('sitemaps', () => {
  const read = (body: string | Buffer) => parseSitemap('https://a.example/map', Buffer.from(body));

  test('are found through robots.txt and their index', async ({ demo }) => {
    const site = project({ product: { patterns: { title: text('h1') } } });
    const summary = await site.crawl(`${demo.url}/robots.txt`, { include: ['/products/'] });
    expect(summary).toMatchObject({ written: 60, failed: 0, skipped: { excluded: 5 } });
    expect(site.lines()[0].referrer).toBe(`${demo.url}/sitemap-products-1.xml`);
  });

  test('are read in each of their forms', () => {
    const xml = `<?xml version="1.0"?><s:urlset xmlns:s="x"><!-- <s:loc>old</s:loc> -->
      <s:url><s:loc> https://a.example/?a=1&amp;b=2 </s:loc><image:loc>picture</image:loc></s:url>
      <s:url><s:loc><![CDATA[https://a.example/?c&amp]]></s:loc></s:url></s:urlset>`;
    const pages = ['https://a.example/?a=1&b=2', 'https://a.example/?c&amp'];
    const forms = [xml, gzipSync(xml), Buffer.from(`\ufeff${xml}`, 'utf16le'), `\ufeff${pages.join(' \r\n\r\n ')}`];
    for (const form of forms) expect(read(form)).toEqual({ pages, sitemaps: [], breaksOff: false });
    expect(() => read(page('Not found'))).toThrow('is not a sitemap');
  });

  test('may be feeds', () => {
    const rss = `<rss version="2.0"><channel><link>https://a.example/</link><item><link>https://a.example/1?a&amp;b</link></item>
      <item><guid>https://a.example/2</guid></item></channel></rss>`;
    const atom = `<feed xmlns="x"><link href="https://a.example/"/>
      <entry><link rel="edit" href="no"/><link href='https://a.example/1?a&amp;b'/></entry>
      <entry><link href="https://a.example/2" rel="alternate"></link></entry></feed>`;
    for (const feed of [rss, atom])
      expect(read(feed).pages).toEqual(['https://a.example/1?a&b', 'https://a.example/2']);
  });

  test('that are cut anywhere say so, and give no part of an address', () => {
    const urls = ['https://a.example/100', 'https://a.example/200'];
    const xml = `<urlset>${urls.map((url) => `<url><loc>${url}</loc></url>`).join('')}</urlset>`;
    for (let end = '<urlset>'.length; end < xml.length - 1; end++) {
      const { pages, breaksOff } = read(xml.slice(0, end));
      expect([breaksOff, pages]).toEqual([true, urls.slice(0, pages.length)]);
    }
    expect(read(`${urls[0]}\n<b>Fatal error</b>`)).toMatchObject({ pages: [urls[0]], breaksOff: true });
    expect(read('<urlset xmlns="x"/>')).toMatchObject({ pages: [], breaksOff: false });
  });

  test('give back any addresses that were put in', () => {
    const entry = (url: string) => `<url><loc>${url.replaceAll('&', '&amp;').replaceAll("'", '&apos;')}</loc></url>`;
    const holds = (urls: string[]) => expect(read(`<urlset>${urls.map(entry).join('')}</urlset>`).pages).toEqual(urls);
    fc.assert(fc.property(fc.array(fc.webUrl({ withQueryParameters: true })), holds), { seed: 1, numRuns: 50 });
  });
});

test.describe('in a browser', () => {
  test('a rendered list leads to plain details', async ({ demo }) => {
    demo.set({ size: 30 });
    const site = project({ ...SHOP, list: { ...SHOP.list, render: true, ready: 'li.card' } });
    expect(await site.crawl(`${demo.url}/live/catalogue`)).toMatchObject({ written: 32, failed: 0 });
    expect(pathsOf(demo).filter((path) => path?.startsWith('/api/delivery'))).toEqual([]);
  });

  test('the crawl names itself, and keeps to its hosts', async ({ serve }) => {
    const other = await serve(tree(1));
    const home = await serve({ '/': page('Home', '/away'), '/away': redirect(`${other.url}/0`) });
    const summary = await project({ site: { ...WANDERER, render: true } }).crawl(`${home.url}/`);
    expect(summary).toMatchObject({ written: 1, failed: 0, skipped: { otherHost: 1 } });
    expect(other.requests).toEqual([]);
    for (const { headers } of home.requests) expect(headers['user-agent']).toContain('Wrapwright/');
  });

  test('a wrapper signs in once for the whole crawl', async ({ demo }) => {
    demo.set({ mode: 'login-wall' });
    const steps = [
      { fill: '#username', value: MEMBER.username },
      { fill: '#password', value: MEMBER.password },
      { press: 'Enter' },
    ];
    const patterns = { products: links('.name a'), next: link('a.next') };
    const site = project({ list: { login: { url: '/sign-in', steps }, patterns, crawl: { follow: { next: '.' } } } });
    await site.crawl(`${demo.url}/catalogue`);
    expect(site.lines().flatMap(({ data }) => data.products)).toHaveLength(60);
    expect(demo.requests.filter(({ method }) => method === 'POST')).toHaveLength(1);
  });
});

for (const render of [false, true]) {
  test(`links to files are passed over, and are no failures${render ? ', in a browser' : ''}`, async ({ serve }) => {
    const typed = (type: string, body: string) => ({ headers: { 'content-type': type }, body });
    const files: Site = {
      '/terms': typed('application/pdf', '%PDF-1.7'),
      '/logo': typed('image/svg+xml', '<svg xmlns="http://www.w3.org/2000/svg"></svg>'),
      '/backup': typed('application/octet-stream', 'PK\x03\x04'),
      ...(!render && {
        '/mislabelled': '%PDF-1.7',
        // These two never end, so they pass only if they are not waited for.
        '/film': (_, response) => response.writeHead(200, { 'content-type': 'video/mp4' }).write('.'),
        '/disk': (_, response) =>
          response.writeHead(200, { 'content-type': 'application/octet-stream', 'content-length': 1e9 }).write('.'),
      }),
    };
    const paths = Object.keys(files);
    const server = await serve({ '/': page('Home', ...paths), ...files });
    const site = project({ site: { ...WANDERER, render } });
    const state = `${site.folder}/state`;
    const summary = { end: 'complete', written: 1, failed: 0, skipped: { notHtml: paths.length } };
    expect(await site.crawl(`${server.url}/`, { state })).toMatchObject(summary);

    server.requests.length = 0;
    expect(await site.crawl(`${server.url}/`, { state })).toMatchObject(summary);
    expect(pathsOf(server)).toEqual([]);
    const { firstFailures } = await site.crawl(`${server.url}/terms`, { fresh: true });
    expect(firstFailures).toMatchObject([{ error: { code: 'not-html' } }]);
  });
}
