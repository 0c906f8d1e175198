import { randomUUID } from 'node:crypto';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { parseUrlTable } from '../../src/dust/urls/table.js';
import { folderWith } from '../support/cli.js';
import { drawn, expect, page, pathsOf, project, redirect, SHOP, test, text, WANDERER } from './support.js';

const upTo = (length: number) => Array.from({ length }, (_, index) => index + 1);

function dropping(parameter: string, url: string) {
  const rule = {
    context: { [parameter]: '{any}' },
    transformation: { [parameter]: null },
    domains: [new URL(url).host],
  };
  return join(folderWith({ 'rules.yaml': JSON.stringify({ version: 1, rules: [rule] }) }), 'rules.yaml');
}

test('addresses that redirect to one page give one line', async ({ serve }) => {
  let visits = 0;
  const server = await serve({
    '/': page('Home', '/old', '/older', '/new', '/moved', '/last'),
    '/old': redirect('/new'),
    '/older': redirect('/new'),
    '/new': (_, response) => response.end(page(`Visit ${++visits}`)),
    '/moved': redirect('/last'),
    '/last': page('Last'),
  });
  const site = project();
  await site.crawl(`${server.url}/`, { concurrency: 1, dust: false });
  expect(site.titles()).toEqual(['Home', 'Last', 'Visit 1']);
  expect(visits).toBe(2);
});

test('rules and clusters are saved, and the rules spare the next crawl', async ({ demo }) => {
  demo.set({ duplicateUrls: true });
  const site = project(SHOP);
  const [rules, table] = [join(site.folder, 'rules.yaml'), join(site.folder, 'urls.tsv')];
  const first = await site.crawl(`${demo.url}/catalogue`, { saveRules: rules, saveClusters: table });
  const { rows } = parseUrlTable(readFileSync(table, 'utf8'), table);
  expect([rows.length, new Set(rows.map(({ cluster }) => cluster)).size]).toEqual([63 + first.duplicates, 63]);

  const second = await site.crawl(`${demo.url}/catalogue`, { rules });
  expect(second.written).toBe(63);
  expect(second.duplicates).toBeLessThan(first.duplicates);
});

test('a rule that proves wrong is dropped, and what it skipped is fetched', async ({ serve }) => {
  // The colour makes no difference on the first 40 items, and does on the others.
  const hrefs = upTo(140).flatMap((item) => ['red', 'tan', 'moss'].map((colour) => `/item/${item}?colour=${colour}`));
  const server = await serve(
    drawn(({ pathname, searchParams }) => {
      const item = Number(pathname.split('/')[2]);
      return item ? page(`Item ${item}${item > 40 ? ` ${searchParams.get('colour')}` : ''}`) : page('Home', ...hrefs);
    }),
  );
  const site = project();
  const notices: string[] = [];
  await site.crawl(`${server.url}/`, { dust: true, onNotice: ({ code }) => notices.push(code) });
  expect(notices).toContain('rule-dropped');
  expect(site.titles()).toHaveLength(1 + 40 + 300);
  expect(new Set(site.titles()).size).toBe(341);
});

test('a given rule is checked before it is trusted', async ({ serve }) => {
  const server = await serve(drawn(({ search }) => page(`Item ${search}`, ...upTo(9).map((id) => `/?id=${id}`))));
  const summary = await project().crawl(`${server.url}/`, { rules: dropping('?id', server.url) });
  expect(summary).toMatchObject({ written: 10, rules: 0, skipped: { covered: 0 } });
});

test('a page that fails does not stand for those that were skipped for it', async ({ serve }) => {
  const hrefs = upTo(20).flatMap((item) => [`/${item}?via=stale`, `/${item}?via=good`]);
  const server = await serve(
    drawn(({ pathname, search }) => {
      if (pathname === '/') return page('Home', ...hrefs);
      return search === '?via=good' ? page(`Item ${pathname}`) : undefined;
    }),
  );
  const summary = await project().crawl(`${server.url}/`, { rules: dropping('?via', server.url) });
  expect(summary).toMatchObject({ written: 21, failed: 20 });
});

for (const name of ['sid', 's']) {
  test(`a site that puts a fresh session id in every link as ?${name} has an end`, async ({ serve }) => {
    const server = await serve(
      drawn(({ pathname }) => {
        const number = Number(pathname.slice(1));
        return page(`Page ${number}`, ...[1, 2, 3].map((step) => `/${(number + step) % 30}?${name}=${randomUUID()}`));
      }),
    );
    const summary = await project().crawl(`${server.url}/0`, { maxPages: 2000 });
    expect(summary).toMatchObject({ end: 'complete', written: 30 });
    expect(pathsOf(server).length).toBeLessThan(150);
  });
}

test('by default, tags and order are skipped, and a parameter that matters for a few pages is not', async ({
  serve,
}) => {
  const variants = [randomUUID(), randomUUID(), randomUUID()];
  const queries = ['', 'a=1&b=2', 'b=2&a=1', 'utm_source=mail', ...variants.map((id) => `variant=${id}`)];
  const hrefs = upTo(40).flatMap((item) => queries.map((query) => `/${item}?${query}`));
  const server = await serve(
    drawn(({ pathname, searchParams }) => {
      if (pathname === '/') return page('Home', ...hrefs);
      return page(`Item ${pathname} ${(pathname === '/40' && searchParams.get('variant')) || ''}`);
    }),
  );
  const summary = await project().crawl(`${server.url}/`);
  expect(summary).toMatchObject({ written: 1 + 40 + 3, rules: 2 });
  expect(summary.skipped.covered).toBeGreaterThan(60);
});

test("saving rules keeps a person's own, and a failed crawl keeps the learned ones", async ({ serve }) => {
  let isDown = false;
  const hrefs = upTo(20).flatMap((item) => ['a', 'b', 'c'].map((from) => `/${item}?from=${from}`));
  const server = await serve(
    drawn(({ pathname }) => (isDown ? undefined : page(`Item ${pathname}`, ...(pathname === '/' ? hrefs : [])))),
  );
  const [site, saveRules] = [project(), dropping('?partner', server.url)];
  await site.crawl(`${server.url}/`, { saveRules });
  const saved = readFileSync(saveRules, 'utf8');
  expect(saved).toMatch(/\?partner.*\?from/s);
  isDown = true;
  await site.crawl(`${server.url}/`, { saveRules });
  expect(readFileSync(saveRules, 'utf8')).toBe(saved);
});

test('equal data is no copy unless the main content agrees, whatever changes around it', async ({ serve }) => {
  let shown = 0;
  const story = (id: string) =>
    upTo(40)
      .map((nth) => `Boot ${id} went up hill ${id}x${nth} and came down dry.`)
      .join(' ');
  const hrefs = upTo(30).flatMap((id) => ['a', 'b', 'c'].map((from) => `/${id}?from=${from}`));
  const server = await serve(
    drawn(({ pathname }) => {
      if (pathname === '/') return page('Home', ...hrefs);
      return `<article><h1>Boot</h1><p>${story(pathname.slice(1))}</p></article><footer>Visitor ${++shown}</footer>`;
    }),
  );
  const site = project({
    site: { ...WANDERER, crawl: { follow: { links: '../item' } } },
    item: { patterns: { title: text('h1') } },
  });
  const summary = await site.crawl(`${server.url}/`, { concurrency: 1, dust: true });
  expect(new Set(site.lines().map(({ url }) => new URL(url).pathname)).size).toBe(31);
  // The first two copies come before fingerprints are asked for.
  expect(summary.written).toBe(33);
  expect(summary.skipped.covered).toBeGreaterThan(25);
});
