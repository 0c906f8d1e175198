import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import type { BrowserContext, Page } from '@playwright/test';
import { reach } from '../../src/browser/reach.js';
import { freezePage } from '../../src/browser/snapshot/freeze.js';
import { replaySnapshot } from '../../src/browser/snapshot/replay.js';
import { selectAll } from '../../src/page/css.js';
import { parsePage } from '../../src/page/parse/parse.js';
import { tracesOf } from '../../src/page/trace.js';
import { absoluteUrl } from '../../src/page/urls.js';
import type { Step } from '../../src/wrapper/access/access.js';
import { ROOT } from '../support/cli.js';
import { expect, test } from '../support/server.js';
import { textsIn } from './support.js';

const SCROLL: Step = { scroll: 'end' };
const NEXT: Step = { click: '#next', until: 'gone' };
/** Each tenth row is followed by an equal one, which in a pager starts the next page. */
const partsOf = (count: number) => Array.from({ length: count }, (_, n) => `Part ${n % 10 || !n ? n + 1 : n}`);
const library = (path: string) => ({
  headers: { 'content-type': 'text/javascript' },
  body: readFileSync(join(ROOT, 'node_modules', path)),
});

async function collect(page: Page, url: string, selector: string, ...each: Step[]) {
  await reach(page, url, { each });
  const html = await freezePage(page);
  expect(tracesOf(parsePage(html))).toEqual([]);
  return textsIn(html, selector);
}

for (const [name, options, step] of [
  ['scrolls', {}, SCROLL],
  ['has pages that scroll', { pagination: true }, { click: '[aria-label="Next Page"]', until: 'gone' }],
] as const) {
  test(`reads 200 rows from an ag-grid that ${name}, and from its snapshot`, async ({ page, serve }) => {
    const rowData = partsOf(200).map((part) => ({ part, shelf: 'A', last: part }));
    // The grid does not draw the last column until it comes into view.
    const columnDefs = ['part', 'shelf', 'shelf', 'shelf', 'last'].map((field) => ({ field, width: 600 }));
    const settings = JSON.stringify({ ...options, rowData, columnDefs });
    const site = await serve({
      '/': `<!doctype html><div id="grid" style="height: 600px"></div><script src="/grid.js"></script>
        <script>agGrid.createGrid(grid, ${settings})</script>`,
      '/grid.js': library('ag-grid-community/dist/ag-grid-community.min.js'),
    });
    expect(await collect(page, site.url, '.ag-row [col-id=part]', step)).toEqual(partsOf(200));
    await replaySnapshot(page, await freezePage(page), {});
    expect(textsIn(await freezePage(page), '.ag-row [col-id=last]')).toEqual(partsOf(200));
  });
}

test('reads 200 rows from DataTables', async ({ page, serve }) => {
  const settings = {
    data: partsOf(200).map((part) => [part, 'A']),
    order: [],
    columns: [{ title: 'Part' }, { title: 'Shelf' }],
  };
  const site = await serve({
    '/': `<!doctype html><table></table><script src="/table.js"></script>
      <script>new DataTable('table', ${JSON.stringify(settings)})</script>`,
    '/table.js': library('datatables.net/js/dataTables.min.js'),
  });
  const rows = await collect(page, site.url, 'table tr > :first-child', { click: '.next', until: 'gone' });
  expect(rows).toEqual(['Part', ...partsOf(200)]);
});

const pager = (draw: string, { start = '', count = 25 } = {}) => `<ul id="list">${start}</ul><p id="info"></p>
  <a id="next" href="#">Next</a><script>
  const all = ${JSON.stringify(partsOf(count))}; let at = 0;
  const items = (from, to) => all.slice(from, to).map((part) => '<li>' + part + '</li>').join('');
  const draw = () => { info.textContent = 'From ' + at; next.className = at + 10 < all.length ? '' : 'disabled'; ${draw} };
  next.onclick = () => { at += 10; draw(); return false }; draw()</script>`;

/** Most of the time goes on waiting, so the cases of one kind run side by side. */
async function collectAll(context: BrowserContext, serve, pages: Record<string, string>, step: Step) {
  const read = async ([name, html]: string[]) => [
    name,
    await collect(await context.newPage(), (await serve({ '/': html })).url, 'li', step),
  ];
  return Object.fromEntries(await Promise.all(Object.entries(pages).map(read)));
}

const PAGERS = {
  'replaces its list': pager(`list.outerHTML = '<ul id="list">' + items(at, at + 10) + '</ul>'`),
  'rewrites its rows in place': pager(
    `[...list.children].forEach((li, n) => all[at + n] ? li.textContent = all[at + n] : li.remove())`,
    { start: '<li></li>'.repeat(10) },
  ),
  'hides its rows': pager(
    `list.innerHTML ||= items(0); [...list.children].forEach((li, n) => li.hidden = n < at || n >= at + 10)`,
  ),
  'draws all its rows anew with more': pager('list.innerHTML = items(0, at + 10)'),
  'drops the oldest rows as it adds more': pager('list.innerHTML = items(Math.max(0, at - 5), at + 10)'),
  'says that it is loading': pager(
    `list.innerHTML = '<li>Loading…'; setTimeout(() => list.innerHTML = items(at, at + 10), at === 10 ? 1700 : 0)`,
  ),
  'ends on an empty page': pager(
    `if (at < 30) { next.className = ''; list.innerHTML = items(at, at + 10) } else list.remove()`,
  ),
  'leads back to its first page': pager(
    `at %= 30; info.textContent = ''; next.className = ''; list.innerHTML = items(at, at + 10)`,
  ),
};

test('reads a pager however it draws its rows', async ({ context, serve }) => {
  const wanted = Object.fromEntries(Object.keys(PAGERS).map((name) => [name, partsOf(25)]));
  expect(await collectAll(context, serve, PAGERS, NEXT)).toEqual(wanted);
});

test('keeps pages that are equal, unless the pager only counts on', async ({ context, serve }) => {
  const lettered = (letters: string) =>
    pager(
      `const letter = '${letters}'[at / 10]; if (letter !== '-') list.innerHTML = '<li>' + letter + '1<li>' + letter + 2`,
      { count: 40 },
    );
  const pages = Object.fromEntries(['aabc', 'abbb', 'abc-'].map((letters) => [letters, lettered(letters)]));
  const rowsOf = (letters: string) => [...letters].flatMap((letter) => [`${letter}1`, `${letter}2`]);
  expect(await collectAll(context, serve, pages, NEXT)).toEqual({
    aabc: rowsOf('aabc'),
    abbb: rowsOf('abbb'),
    'abc-': rowsOf('abc'),
  });
});

test('reads a pager of links, keeps its header once, and resolves each link against its own page', async ({
  page,
  serve,
}) => {
  const site = await serve((request, response) => {
    const from = Number.parseInt(request.url?.slice(1), 10) || 0;
    const rows = partsOf(25)
      .slice(from, from + 10)
      .map((part) => `<tr><td><a href="part">${part}</a>`);
    const link = from < 20 ? `<a id="next" href="/${from + 10}/">Next</a>` : '';
    response
      .setHeader('content-type', 'text/html')
      .end(`<h1>From ${from}</h1><table><tr><th>Part${rows.join('')}</table>${link}`);
  });
  expect(await collect(page, site.url, 'h1, tr', NEXT)).toEqual(['From 20', 'Part', ...partsOf(25)]);
  const folders = partsOf(25).map((_, n) => `${site.url}/${['', '10/', '20/'][Math.floor(n / 10)]}part`);
  const linksIn = (html: string) => selectAll(parsePage(html).root, 'td a').map((link) => absoluteUrl(link, 'part'));
  const html = await freezePage(page);
  await replaySnapshot(page, html, {});
  expect([linksIn(html), linksIn(await freezePage(page))]).toEqual([folders, folders]);
});

const virtual = (rows: string[], draw: string) => `<div id="box" style="height: 300px; overflow: auto">
  <ul id="list" style="position: relative; height: ${rows.length * 30}px; margin: 0"></ul></div><script>
  const all = ${JSON.stringify(rows)};
  const shown = () => [...all.keys()].slice(Math.floor(box.scrollTop / 30)).slice(0, 11);
  const place = (n) => 'position: absolute; height: 30px; top: ' + n * 30 + 'px';
  const fill = (text) => list.innerHTML = shown().map((n) => '<li style="' + place(n) + '">' + text(n)).join('');
  (box.onscroll = () => { ${draw} })()</script>`;
const RECYCLE = `for (const n of shown()) { const li = list.children[n % 11] ?? list.appendChild(document.createElement('li'));
  li.style.cssText = place(n); li.textContent = all[n] }`;

test('reads a virtual list that recycles its rows, holds only equal ones, or fills them late', async ({
  context,
  serve,
}) => {
  const [recycled, equal, late] = [partsOf(60), Array(60).fill('Nail'), partsOf(40)];
  const fillLate = `fill(() => '…'); clearTimeout(box.timer); box.timer = setTimeout(fill, 600, (n) => all[n])`;
  const pages = { recycled: virtual(recycled, RECYCLE), equal: virtual(equal, RECYCLE), late: virtual(late, fillLate) };
  expect(await collectAll(context, serve, pages, SCROLL)).toEqual({ recycled, equal, late });
});

test('reads a virtual list in a frame, and a feed that cuts off its top', async ({ page, serve }) => {
  const site = await serve({
    '/': '<iframe src="/list" height="400"></iframe>',
    '/list': virtual(partsOf(40), RECYCLE),
    '/feed': `<!doctype html><style>li { height: 100px }</style><ul id="list"></ul><script>const all = ${JSON.stringify(partsOf(60))};
      const more = () => { for (const part of all.splice(0, 10)) list.insertAdjacentHTML('beforeend', '<li>' + part);
        while (list.children.length > 20) list.firstChild.remove() };
      onscroll = () => scrollY + innerHeight > document.body.offsetHeight - 50 && more(); more()</script>`,
  });
  expect(await collect(page, site.url, 'li', SCROLL)).toEqual(partsOf(40));
  expect(await collect(page, `${site.url}/feed`, 'li', SCROLL)).toEqual(partsOf(60));
});

test('a list that is changed by hand afterwards is frozen as it is', async ({ page, serve }) => {
  const html = `${pager('list.innerHTML = items(at, at + 10)')}<button onclick="list.innerHTML = items(0, 1)">One</button>`;
  await collect(page, (await serve({ '/': html })).url, 'li', NEXT);
  await page.click('button');
  expect(textsIn(await freezePage(page), 'li')).toEqual(['Part 1']);
});

test('a list that is cut short fails, and `most` leaves a trace', async ({ page, serve }) => {
  const asking = (path: string) => pager(`at ? fetch('${path}') : list.innerHTML = items(0, 10)`, { count: 15 });
  const site = await serve({
    '/': pager('list.innerHTML = items(at, at + 10)'),
    '/failing': asking('/500'),
    '/500': { status: 500 },
    '/hanging': asking('/never'),
    '/never': () => undefined,
  });
  await expect(reach(page, `${site.url}/failing`, { each: [NEXT] })).rejects.toThrow(/cut-short.*status 500/s);
  await expect(reach(page, `${site.url}/hanging`, { each: [NEXT], timeout: 3000 })).rejects.toThrow(
    /cut-short.*no answer/s,
  );
  await reach(page, site.url, { each: [{ ...NEXT, most: 1 }] });
  const html = await freezePage(page);
  expect(textsIn(html, 'li')).toEqual(partsOf(20));
  expect(tracesOf(parsePage(html))).toEqual([
    { code: 'stopped-early', message: expect.stringContaining('after 1 round') },
  ]);
});
