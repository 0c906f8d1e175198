import { existsSync, readFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { parse } from 'csv-parse/sync';
import { jsonLines, wrapwright } from '../support/cli.js';
import { expect, runSpecs, test } from './support.js';

test('five clicks record the list, its paging and two detail fields, and a crawl gives every product', async ({
  record,
  demo,
}) => {
  test.slow();
  demo.set({ size: 50 });
  const { page, panel, click, rows, button, folder, ...hands } = await record(`${demo.url}/catalogue`);

  await button('Take 24 records').click();
  await expect(rows('product').first()).toContainText('Fell boot');
  await button('Next page').click();
  await expect(button('next')).toContainText('next page');
  await button('Follow').click();
  await expect(panel.getByRole('status')).toContainText('Marks now go to shop-details');
  await click(page.locator('h1'));
  await click(page.locator('.specification td').first());
  await expect(panel.getByRole('row', { name: 'code' })).toContainText('TT-1001');

  expect(await hands.finish()).toMatchObject([{ problems: [] }, { problems: [] }]);
  expect(hands.wrapper().render).toBeUndefined();
  expect(hands.wrapper().crawl.follow).toEqual({ next: '.', 'product.link': '../shop-details' });
  const cwd = dirname(folder);
  expect(await wrapwright(['crawl', 'shop', '--output', 'out.jsonl', '--delay', '0'], { cwd })).toMatchObject({
    code: 0,
  });
  const pages = jsonLines(readFileSync(join(cwd, 'out.jsonl'), 'utf8')).map(({ data }) => data);
  const [listed, details] = [pages.flatMap(({ product = [] }) => product), pages.filter(({ code }) => code)];
  expect(details.map(({ code }) => code).sort()).toEqual(Array.from({ length: 50 }, (_, i) => `TT-${1001 + i}`));
  expect(listed.map(({ name }) => name).sort()).toEqual(details.map(({ heading }) => heading).sort());
  expect(await runSpecs(cwd)).toMatchObject({ code: 0 });
});

const PAGED_TABLE = `<h1>Depots</h1><table><thead><tr><th>Town<th>Pairs<th>Shelf</thead><tbody></tbody></table>
<div class="controls"><button id="on"><span>Onward</span></button></div><script>
const towns = 'Kendal Keswick Penrith Alston Brough Shap Orton Tebay Dent Hawes =Muker'.split(' ');
let from = 0;
const draw = () => {
  const row = (town, i) => '<tr><td>' + town + '<td>' + (from + i + 1) * 7 + '<td>S' + (from + i);
  document.querySelector('tbody').innerHTML = towns.slice(from, from + 4).map(row).join('');
  on.disabled = from + 4 >= towns.length;
};
on.onclick = () => { from += 4; draw(); };
draw();</script>`;

test('a table that a button pages is taken whole, pruned, renamed and saved as CSV', async ({ record, serve }) => {
  const site = await serve({ '/': PAGED_TABLE });
  const { page, panel, click, rows, button, folder, ...hands } = await record(site.url);
  await button('Take 4 records').click();
  await expect(rows('row').first()).toHaveText('1Kendal7S0');
  await button('Delete row.shelf').click();
  await button('row.town').click();
  await panel.getByLabel('Name', { exact: true }).fill('depot');
  await panel.keyboard.press('Enter');
  await button('+ Next page').click();
  await expect(panel.getByText('Click the link or button')).toBeVisible();
  await click(page.locator('#on span'));
  await expect(panel.getByRole('status')).toContainText('until it is gone');

  await button('Save row as CSV').click();
  await expect(panel.getByRole('status')).toContainText('row.csv');
  const saved = parse(readFileSync(join(folder, 'row.csv')), { columns: true });
  expect(saved.at(-1)).toMatchObject({ 'row.depot': 'Alston', 'row.pairs': '28' });

  await hands.finish();
  const { data } = JSON.parse((await wrapwright(['extract', folder])).stdout);
  expect(data.row.map(({ pairs }) => pairs)).toEqual(Array.from({ length: 11 }, (_, i) => 7 * (i + 1)));
  expect(data.row.at(-1)).toEqual({ depot: '=Muker', pairs: 77 });
});

test('a mark on another template waits for an answer, and each page turns to its wrapper', async ({ record, demo }) => {
  const { page, panel, click, rows, button, folder, ...hands } = await record(`${demo.url}/catalogue`, {
    'shop/wrapper.yaml': 'version: 1\nheaders: { x-shelf: top }\npatterns: {}\n',
  });
  await click(page.locator('.name a').first());
  await expect(rows('name')).toHaveCount(24);
  const before = hands.text();
  await page.goto(`${demo.url}/products/2`);
  await expect(rows('name')).toHaveCount(0);
  await click(page.locator('.price'));
  await expect(panel.getByRole('alert')).toContainText('unlike those of shop');
  expect(hands.text()).toBe(before);

  await button('Mark in a new wrapper').click();
  await expect(panel.getByRole('row', { name: 'price' })).toContainText('£153.50');
  expect(hands.wrapper().crawl.follow).toEqual({ 'card.link': '../shop-details' });
  expect(hands.wrapper('shop-details').headers).toEqual({ 'x-shelf': 'top' });
  await page.goto(`${demo.url}/catalogue?page=2`);
  await expect(button('shop')).toHaveAttribute('aria-pressed', 'true');
  await expect(rows('card').first()).toContainText('Upland boot');
  await button('shop-details').click();
  await page.waitForURL(/products\/2/);
});

test('a link to another site gets no headers, and is not followed until something is marked', async ({
  record,
  serve,
}) => {
  const other = await serve({ '/a': '<h1>Fell</h1>' });
  const items = ['a', 'b', 'c'].map(
    (path) => `<li class="maker"><a href="${other.url}/${path}">Maker ${path}</a>, Kendal ${path}`,
  );
  const site = await serve({ '/': `<ul>${items.join('')}</ul>` });
  const { page, panel, click, button, folder, ...hands } = await record(site.url, {
    'shop/wrapper.yaml': 'version: 1\nheaders: { x-shelf: top }\npatterns: {}\n',
  });
  await click(page.locator('a').first());
  await button('Take the whole list').click();
  await button('+ Follow').click();
  await expect(panel.getByText("Click a record's link")).toBeVisible();
  await click(page.locator('a').first());
  await expect(panel.getByRole('status')).toContainText('shop-details');
  expect(other.requests.map(({ headers }) => headers['x-shelf'])).not.toContain('top');
  expect(await hands.finish()).toHaveLength(1);
  expect(hands.wrapper().crawl).toBeUndefined();
  expect(existsSync(`${folder}-details`)).toBe(false);
});
