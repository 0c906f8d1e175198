import { gzipSync } from 'node:zlib';
import type { CrawlOptions } from '../../src/crawl/index.js';
import { work } from '../../src/crawl/queue/worker.js';
import type { Handler } from '../support/server.js';
import { drawn, expect, link, page, pathsOf, project, redirect, SHOP, test, text, tree, WANDERER } from './support.js';

type Via = { via: Partial<CrawlOptions> };

const QUEUES = {
  'on one machine': test.extend<Via>({ via: {} }),
  'through Redis': test.extend<Via>({
    async via({ redis }, use) {
      const leaving = new AbortController();
      const workers = [1, 2].map(() => work(redis.url, { signal: leaving.signal }));
      await use({ queue: redis.url });
      leaving.abort();
      await Promise.all(workers);
    },
  }),
};

/** Gives the first requests to `trouble`, and the others the page. */
function atFirst(times: number, trouble: Handler, title: string): Handler {
  let asked = 0;
  return (request, response) => (++asked > times ? response.end(page(title)) : trouble(request, response));
}

for (const [name, test] of Object.entries(QUEUES)) {
  test.describe(name, () => {
    test('follows paging and details, and writes each page once with its wrapper and referrer', async ({
      demo,
      via,
    }) => {
      const site = project(SHOP);
      const summary = await site.crawl(`${demo.url}/catalogue`, via);
      expect(summary).toMatchObject({ end: 'complete', written: 63, failed: 0, duplicates: 0, waiting: 0 });
      expect(pathsOf(demo)).toHaveLength(63);
      const lines = site.lines();
      expect(new Set(lines.map(({ url }) => url)).size).toBe(63);
      expect(lines[0]).toMatchObject({ wrapper: 'list', referrer: null });
      expect(lines.find(({ url }) => url.endsWith('/products/1'))).toEqual({
        source: `${demo.url}/products/1`,
        url: `${demo.url}/products/1`,
        data: { name: lines[0].data.product[0].name, price: expect.stringMatching(/^£/), related: expect.any(Array) },
        wrapper: 'product',
        referrer: `${demo.url}/catalogue`,
        fetchedAt: expect.stringMatching(/^\d{4}-.*Z$/),
      });
    });

    test('tries again what may pass, and lists the rest with its reasons', async ({ serve, via }) => {
      const troubles = {
        '/busy': atFirst(1, (_, response) => response.writeHead(429).end(), 'Busy'),
        '/flaky': atFirst(1, (_, response) => response.writeHead(500).end(), 'Flaky'),
        '/reset': atFirst(1, (request) => request.socket.resetAndDestroy(), 'Reset'),
        '/broken': { status: 500 },
        '/cut': ((request) => request.socket.resetAndDestroy()) as Handler,
        '/endless': ((_, response) => response.write('<p>')) as Handler,
        '/bomb': { headers: { 'content-encoding': 'gzip' }, body: gzipSync(Buffer.alloc(51 * 2 ** 20), { level: 1 }) },
        '/loop': redirect('/loop'),
        '/blank': '',
        '/gone': { status: 404 },
      };
      const server = await serve({ '/': page('Home', ...Object.keys(troubles)), ...troubles });
      const site = project({ site: { ...WANDERER, timeout: 3000 } });
      const summary = await site.crawl(`${server.url}/`, { ...via, retries: 1 });
      expect(summary).toMatchObject({ end: 'complete', written: 4, failed: 7 });
      expect(site.titles()).toEqual(['Busy', 'Flaky', 'Home', 'Reset']);
      expect(site.failures().map(({ source, error }) => [source.replace(server.url, ''), error.code])).toEqual([
        ['/broken', 'http-status'],
        ['/cut', 'connection-reset'],
        ['/endless', 'timeout'],
        ['/bomb', 'too-large'],
        ['/loop', 'too-many-redirects'],
        ['/blank', 'empty-page'],
        ['/gone', 'http-status'],
      ]);
      const asked = (path: string) => pathsOf(server).filter((each) => each === path).length;
      expect(['/broken', '/gone', '/blank'].map(asked)).toEqual([2, 1, 1]);
    });

    test('leaves an endless calendar after a run of empty months', async ({ serve, via }) => {
      const server = await serve(
        drawn(({ pathname }) => {
          const month = Number(pathname.slice(1));
          return page(`Month ${month}`, `/${month + 1}`) + (month === 8 ? '<li>Boot fair</li>' : '');
        }),
      );
      const patterns = { title: text('h1'), events: { ...text('li'), many: true, required: false }, next: link('a') };
      const site = project({ calendar: { patterns, crawl: { follow: { next: '.' } } } });
      const summary = await site.crawl(`${server.url}/1`, { ...via, maxEmptyPages: 20 });
      expect(summary).toMatchObject({ ok: true, written: 28, skipped: { endless: 1 } });
    });

    test("keeps to a host's concurrency", async ({ serve, via }) => {
      let [open, most] = [0, 0];
      const server = await serve((request, response) => {
        most = Math.max(most, ++open);
        setTimeout(() => {
          open--;
          tree(30)(request, response);
        }, 20);
      });
      await project().crawl(`${server.url}/0`, { ...via, concurrency: 2, robots: false });
      expect([most, server.requests.length]).toEqual([2, 30]);
    });

    test("keeps to a host's delay", async ({ serve, via }) => {
      // Without the delay, all ten would be asked for at once. With it, the second is not due before the test ends.
      const server = await serve(tree(11));
      const urls = Array.from({ length: 10 }, (_, number) => `${server.url}/${number + 1}`);
      const stop = new AbortController();
      const manners = { delay: 600_000, concurrency: 10, robots: false };
      const onProgress = ({ written }: { written: number }) => written && stop.abort();
      const summary = await project().crawl(server.url, { ...via, ...manners, urls, onProgress, signal: stop.signal });
      expect([summary.written, server.requests.length]).toEqual([1, 1]);
    });

    test('stays on its hosts through redirects, and sends no credentials to another', async ({ serve, via }) => {
      const [allowed, other] = [await serve({ '/a': page('Allowed') }), await serve({ '/b': page('Other') })];
      const home = await serve({
        '/': page('Home', '/to-allowed', '/to-other', `${other.url}/b`, 'mailto:a@shop.example', 'file:///nothing'),
        '/to-allowed': redirect(`${allowed.url}/a`),
        '/to-other': redirect(`${other.url}/b`),
      });
      const site = project({ site: { ...WANDERER, headers: { authorization: 'Bearer secret' } } });
      const summary = await site.crawl(`${home.url}/`, { ...via, hosts: [allowed.url] });
      expect(site.titles()).toEqual(['Allowed', 'Home']);
      expect(summary).toMatchObject({ failed: 0, skipped: { otherHost: 2 } });
      expect(other.requests).toEqual([]);
      expect(new Set(home.requests.map(({ headers }) => headers.authorization))).toEqual(new Set(['Bearer secret']));
      expect(new Set(allowed.requests.map(({ headers }) => headers.authorization))).toEqual(new Set([undefined]));
    });

    test('saves most duplicate fetches on the demo shop, and loses no record', async ({ demo, via }) => {
      demo.set({ duplicateUrls: true, size: 120 });
      const site = project(SHOP);
      const names = () => new Set(site.lines().flatMap(({ data }) => data.name ?? []));
      await site.crawl(`${demo.url}/catalogue`, { dust: false });
      const [every, addresses] = [names(), pathsOf(demo).length];
      demo.requests.length = 0;

      const summary = await site.crawl(`${demo.url}/catalogue`, { ...via, dust: true });
      expect(names()).toEqual(every);
      expect(summary.written).toBe(125);
      expect(pathsOf(demo).length - 125).toBeLessThan((addresses - 125) / 2);
    });

    test('stops at a variable that is not set', async ({ serve, via }) => {
      const server = await serve(tree(1));
      const site = project({ site: { ...WANDERER, headers: { 'x-key': `\${WRAPWRIGHT_UNSET}` } } });
      await expect(site.crawl(`${server.url}/0`, via)).rejects.toMatchObject({ code: 'missing-variable' });
    });
  });
}
