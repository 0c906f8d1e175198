import { load } from 'cheerio';
import { expect, MEMBER, test } from '../support/demo.js';

async function open(demo, path) {
  const $ = load(await (await fetch(demo.url + path)).text());
  const texts = (selector) => Array.from($(selector), (node) => $(node).text());
  return { texts, links: (selector) => Array.from($(selector), (node) => node.attribs.href) };
}

test('paging lists each product once', async ({ demo }) => {
  const pages = [];
  for (let path = '/catalogue'; path; ) {
    const { texts, links } = await open(demo, path);
    pages.push(texts('.name'));
    [path] = links('a.next');
  }
  expect(pages.map((names) => names.length)).toEqual([24, 24, 12]);
  expect(pages[0].slice(0, 2)).toEqual(['Fell boot', 'Yard boot']);
  expect(new Set(pages.flat()).size).toBe(60);
  expect((await fetch(`${demo.url}/catalogue?page=4`)).status).toBe(404);
});

test('the largest catalogue has a last page and two sitemaps of products', async ({ demo }) => {
  demo.set({ size: 100_000 });
  expect((await open(demo, '/catalogue?page=4167')).links('.name a').at(-1)).toBe('/products/100000');
  expect((await open(demo, '/sitemap.xml')).texts('loc')).toHaveLength(3);
  const sitemap = await (await fetch(`${demo.url}/sitemap-products-2.xml`)).text();
  expect(sitemap.match(/<loc>/g)).toHaveLength(50_000);
});

test('a redesign keeps no tag, class or value of the list, and a restyle keeps the values', async ({ demo }) => {
  const before = (await open(demo, '/catalogue')).texts('.name, li:not(.sponsored) .price, .colours li');
  const after = async (mode) =>
    (await open(demo, `/catalogue?mode=${mode}`)).texts('.tile-title, .tile-amount, .shade');
  expect((await after('restyle')).sort()).toEqual(before.sort());
  expect((await after('redesign')).map((value) => before.includes(value))).toEqual(before.map(() => false));
  expect((await open(demo, '/catalogue?mode=redesign')).texts('main li, .card, .price')).toEqual([]);
});

test('duplicate URLs are finite, and each gives the same page', async ({ demo }) => {
  demo.set({ duplicateUrls: true, size: 24 });
  const addresses = new Set((await open(demo, '/catalogue')).links('.name a'));
  const contents = new Set();
  for (const address of addresses) {
    const { texts, links } = await open(demo, address);
    contents.add(texts('main')[0]);
    for (const link of links('.related a')) addresses.add(link);
  }
  expect(contents.size).toBe(24);
  expect(addresses.size).toBeGreaterThan(24 * 3);
});

test('a wrong switch is refused, and a query stays text', async ({ demo }) => {
  expect(() => demo.set({ mood: 'empty' })).toThrow('no switch "mood"');
  expect(() => demo.set({ size: 0 })).toThrow('from 1 to 100000');
  expect((await fetch(`${demo.url}/catalogue?mode=odd`)).status).toBe(400);
  expect((await open(demo, '/search?q="><b>')).texts('.lead, b')).toEqual(['0 found for “"><b>”']);
});

test('the modes reach pages that a script draws', async ({ demo, page }) => {
  for (const [mode, path, status, shown] of [
    ['normal', '/live/catalogue?page=3', 200, 'a.previous[href="/live/catalogue?page=2"]'],
    ['redesign', '/live/catalogue', 200, '.tile'],
    ['swapped-columns', '/live/stock', 200, 'th:nth-child(3):text("Price")'],
    ['empty', '/live/catalogue', 200, '.no-results'],
    ['challenge', '/live/catalogue', 403, '#challenge-form'],
    ['login-wall', '/live/catalogue', 200, '#password'],
    ['unavailable', '/live/catalogue', 503, ':text("maintenance")'],
  ] as const) {
    demo.set({ mode });
    expect((await page.goto(demo.url + path))?.status(), mode).toBe(status);
    await expect(page.locator(shown).first()).toBeVisible();
  }
});

test('signing in needs the form, and lasts until the session expires', async ({ demo, page }) => {
  expect((await page.request.post(`${demo.url}/sign-in`, { form: MEMBER })).status()).toBe(403);
  await page.goto(`${demo.url}/members`);
  await page.getByLabel('Username').fill(MEMBER.username);
  await page.getByLabel('Password').fill(MEMBER.password);
  await page.keyboard.press('Enter');
  await expect(page.locator('.card')).toHaveCount(8);
  demo.expireSessions();
  await page.reload();
  await expect(page).toHaveURL(/sign-in/);
});

test('growing lists end with every product', async ({ demo, page }) => {
  demo.set({ size: 30 });
  await page.goto(`${demo.url}/load-more`);
  for (const count of [24, 30]) {
    await page.getByRole('button', { name: 'Load more' }).click();
    await expect(page.locator('.card')).toHaveCount(count);
  }
  await expect(page.locator('.more')).toHaveCount(0);
  await page.goto(`${demo.url}/endless`);
  await expect(async () => {
    await page.keyboard.press('End');
    expect(await page.locator('.card').count()).toBe(30);
  }).toPass();
});
