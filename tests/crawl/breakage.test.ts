import { cpSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { folderWith, ROOT, wrapwright } from '../support/cli.js';
import { drawn, expect, links, page, pathsOf, project, test, text } from './support.js';

const upTo = (length: number) => Array.from({ length }, (_, index) => index + 1);

/** A list of `size` items, each drawn by `item`. */
const shelf = (size: number, item: (number: number) => string) =>
  drawn(({ pathname }) =>
    pathname === '/' ? page('Home', ...upTo(size).map((number) => `/${number}`)) : item(Number(pathname.slice(1))),
  );

const shelfProject = (title: object = { ...text('h1'), required: true }) =>
  project({
    list: { patterns: { title: text('h1'), links: links('a') }, crawl: { follow: { links: '../item' } } },
    item: { patterns: { title } },
  });

/** The example wrappers of the demo shop, which were learned. */
function shopProject() {
  const site = project({ shop: {} });
  for (const name of ['shop', 'product'])
    cpSync(join(ROOT, 'wrappers', name), join(site.folder, name), { recursive: true });
  return site;
}

test('a redesign pauses the wrapper, and after a repair the crawl goes on with the affected pages', async ({
  demo,
}) => {
  const site = shopProject();
  const url = `${demo.url}/sitemap-products-1.xml`;
  const args = ['crawl', 'product', url, '--output', site.output, '--concurrency', '1'];
  const inFolder = { cwd: site.folder };
  demo.set({ mode: 'restyle' });
  const paused = await wrapwright(args, inFolder);
  expect(paused).toMatchObject({ code: 1, stderr: expect.stringContaining('product  wrapper-paused') });
  expect([site.size(), pathsOf(demo).length]).toEqual([0, 11]);

  const [, advice] = /wrapwright (repair .*)/.exec(paused.stderr) ?? [];
  expect(await wrapwright(advice.split(' '), inFolder)).toMatchObject({ stdout: expect.stringContaining('+') });
  expect(await wrapwright(args, inFolder)).toMatchObject({ code: 0 });
  expect(site.lines().filter(({ data }) => data.name && data.price && data.code)).toHaveLength(60);
});

test('a list that breaks is paused, though it gives only one page to judge', async ({ demo }) => {
  demo.set({ mode: 'redesign' });
  const summary = await shopProject().crawl(`${demo.url}/catalogue`);
  expect(summary).toMatchObject({ end: 'stopped', written: 0, paused: [{ verdict: 'changed' }] });
  expect(readFileSync(summary.paused[0].sample ?? '', 'utf8')).toContain('class="tile"');
});

test('a challenge pauses the crawl, which goes on once it is lifted', async ({ demo }) => {
  const site = shopProject();
  const url = `${demo.url}/catalogue`;
  await site.crawl(url, { maxPages: 8 });
  demo.set({ mode: 'challenge' });
  const { paused, written } = await site.crawl(url);
  expect([written, paused.map(({ verdict }) => verdict)]).toEqual([8, ['blocked', 'blocked']]);
  demo.set({ mode: 'normal' });
  expect(await site.crawl(url)).toMatchObject({ end: 'complete', written: 63, failed: 0 });
});

test('no page of a broken stretch reaches the output', async ({ serve }) => {
  const server = await serve(
    shelf(100, (number) => (number <= 30 ? page(`Item ${number}`) : `<h2>Item ${number}</h2>`)),
  );
  const site = shelfProject();
  expect(await site.crawl(`${server.url}/`)).toMatchObject({ end: 'stopped', written: 31, waiting: 70 });
  expect(pathsOf(server).length).toBeLessThan(50);
  expect(await site.crawl(`${server.url}/`, { pause: false })).toMatchObject({ end: 'complete', written: 101 });
});

test('odd pages are written with their warnings, and a lone challenge fails', async ({ serve }) => {
  const item = (number: number) => (number % 5 ? page(`Item ${number}`) : `<h2>Item ${number}</h2>`);
  const server = await serve(shelf(50, (number) => (number === 7 ? page('Just a moment…') : item(number))));
  const site = shelfProject();
  expect(await site.crawl(`${server.url}/`)).toMatchObject({ end: 'complete', written: 50, suspect: 10, paused: [] });
  expect(site.lines().flatMap(({ warnings = [] }) => warnings)).toHaveLength(10);
  expect(site.failures()).toMatchObject([{ source: `${server.url}/7`, error: { code: 'blocked' } }]);
});

test('a field that many pages have always lacked does not pause the crawl by chance', async ({ serve }) => {
  const lacks = (number: number) => (number < 100 ? number % 3 === 0 : number % 3 !== 0);
  const server = await serve(
    shelf(140, (number) => (lacks(number) ? `<h2>Item ${number}</h2>` : page(`Item ${number}`))),
  );
  expect(await shelfProject().crawl(`${server.url}/`, { concurrency: 1 })).toMatchObject({
    end: 'complete',
    written: 141,
  });
});

test('values of a new shape never pause a wrapper', async ({ serve }) => {
  const item = (price: string) => `<h1>Boot</h1><p>Price: <b class="price">${price}</b></p>`;
  const server = await serve(shelf(30, (number) => item(`ask our staff in aisle ${'x'.repeat(number)}`)));
  const site = shelfProject({ type: 'number', rule: { css: '.price' } });
  folderWith({ 'item/snapshots/one.html': item('12.50') });
  expect(await site.crawl(`${server.url}/`)).toMatchObject({ end: 'complete', written: 31 });
  expect(site.lines()[1].warnings).toContainEqual(expect.objectContaining({ code: 'shape-changed' }));
});
