import { reach } from '../../src/browser/reach.js';
import { capturePage } from '../../src/browser/snapshot/capture.js';
import { freezePage } from '../../src/browser/snapshot/freeze.js';
import { replaySnapshot } from '../../src/browser/snapshot/replay.js';
import { resolveSelectors } from '../../src/browser/snapshot/resolve-selectors.js';
import { screenshotWithOutlines } from '../../src/browser/snapshot/screenshot.js';
import { captureInput } from '../../src/jobs/snapshot/capture.js';
import { LOOK_PROPERTIES, lookOf } from '../../src/page/frozen.js';
import { parsePage } from '../../src/page/parse/parse.js';
import { textOf } from '../../src/page/text.js';
import { attribute } from '../../src/page/tree.js';
import { absoluteUrl } from '../../src/page/urls.js';
import { readSnapshot, saveSnapshot } from '../../src/store/snapshots.js';
import { folderWith } from '../support/cli.js';
import { expect, test } from '../support/demo.js';
import { textsIn } from './support.js';

/** All that a wrapper can read in the body. */
function dataOf(html: string, looks = LOOK_PROPERTIES) {
  const { elements } = parsePage(html);
  return elements.slice(elements.findIndex(({ tag }) => tag === 'body')).map((element) => {
    const link = attribute(element, 'href') ?? attribute(element, 'src');
    const parts = [element.tag, attribute(element, 'class'), textOf(element), link && absoluteUrl(element, link)];
    return [...parts, ...looks.map((look) => lookOf(element, look))].join('|');
  });
}

test('each rendered demo page, its snapshot and its replay give the same data', async ({ demo, page }) => {
  const folder = folderWith();
  for (const path of ['live/catalogue', 'live/stock', 'products/1', 'offers', 'endless', 'load-more', 'workshop']) {
    await reach(page, `${demo.url}/${path}`, {});
    const live = dataOf(await freezePage(page));
    const { html, styles } = readSnapshot(saveSnapshot(folder, await capturePage(page)).file);
    expect(live.length, path).toBeGreaterThan(40);
    expect(dataOf(html), path).toEqual(live);
    await replaySnapshot(page, html, { styles });
    expect(dataOf(await freezePage(page)), path).toEqual(live);
  }
});

test('a plain snapshot keeps its data under its styles, runs nothing and asks for nothing', async ({ page, serve }) => {
  const site = await serve({
    '/site.css': {
      headers: { 'content-type': 'text/css' },
      body: '@import "more.css"; .menu{display:none} p{display:flex}',
    },
    '/more.css': { headers: { 'content-type': 'text/css' }, body: 'h1{color:rgb(1,2,3);background:url(dot.svg)}' },
    '/dot.svg': { headers: { 'content-type': 'image/svg+xml' }, body: '<svg xmlns="http://www.w3.org/2000/svg"/>' },
    '/': (request, response) => {
      const home = `http://${request.headers.host}`;
      response.setHeader('content-type', 'text/html');
      response.end(`<!doctype html><meta http-equiv="refresh" content="2;${home}/next"><link rel="prefetch" href="${home}/soon">
        <link rel="stylesheet" href="${home}/site.css"><style>.off{display:none}</style><h1>Boots</h1><a class="menu" href="a">Menu</a>
        <p><b>€</b><i>12</i></p><u class="off">off</u><img src="${home}/dot.svg" onerror="document.body.append('ran')">
        <noscript>No script</noscript><iframe src="${home}/frame"></iframe><script>document.body.append('ran')</script>
        <x-y><template shadowrootmode="closed"><style>h1{display:none}</style>in <slot></slot></template>shadow</x-y>`);
    },
  });
  const { html, styles } = readSnapshot(saveSnapshot(folderWith(), await captureInput(site.url)).file);
  site.requests.length = 0;
  await replaySnapshot(page, html.replace('content="2;', 'content="0;'), { styles });
  await expect(page.locator('h1')).toHaveCSS('color', 'rgb(1, 2, 3)');
  await expect(page.locator('h1')).toHaveCSS('background-image', /data:image\/svg/);
  await expect(page.locator('.menu')).toBeHidden();
  const replayed = await freezePage(page);
  expect(textsIn(replayed, 'body')).toEqual(['Boots €12 in shadow']);
  expect(dataOf(replayed, [])).toEqual(dataOf(html, []));
  expect(site.requests).toEqual([]);

  await page.locator('h1').evaluate((heading) => heading.toggleAttribute('hidden'));
  expect(textsIn(await freezePage(page), 'body')).toEqual(['€12 in shadow']);
});

test('styles stay inside their flattened shadow root or frame, and locators reach in', async ({ page }) => {
  await page.setContent(`<style>b{color:rgb(9,0,0);font-style:italic} .off{display:none}</style><b id="outer">Page</b>
    <button class="off">Go</button><button>Go</button><p></p>
    <x-y><template shadowrootmode="open"><style>:host b{color:rgb(0,9,0)}</style><b id="shadow">Shadow</b></template></x-y>
    <iframe name="f" srcdoc="<style>body b{color:rgb(0,0,9)}</style><b id=framed>Framed</b>"></iframe>
    <script>document.querySelector('p').appendChild(document.createElement('h2')).append('Moved')</script>`);
  const { html, styles } = await capturePage(page);
  const view = await replaySnapshot(page, html, { styles });
  const looks = await page
    .locator('b')
    .evaluateAll((all) => all.map((b) => `${getComputedStyle(b).color} ${getComputedStyle(b).fontStyle}`));
  expect(looks).toEqual(['rgb(9, 0, 0) italic', 'rgb(0, 9, 0) normal', 'rgb(0, 0, 9) normal']);

  const picture = (indexes: number[]) => screenshotWithOutlines(view, [{ indexes, colour: 'red', label: '<b>' }]);
  expect((await picture(await view.indexesOf(page.locator('b')))).equals(await picture([]))).toBe(false);
  expect(await freezePage(page)).toBe(html);

  const expected = {
    "getByRole('button', { name: 'Go' })": ['Go'],
    "locator('p').getByRole('heading')": ['Moved'],
    '//x-y/b': ['Shadow'],
    "locator('iframe[name=f]').contentFrame().locator('body').getByText('Framed')": ['Framed'],
    "getByText('Nowhere')": [],
  };
  const found = await resolveSelectors(html, Object.keys(expected), page);
  expect(found.map((indexes) => indexes.map((index) => textOf(view.tree.elements[index]!)))).toEqual(
    Object.values(expected),
  );
  await expect(resolveSelectors(html, ["locator('a[')"], page)).rejects.toThrow('bad-selector');
});
