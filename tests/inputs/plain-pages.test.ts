import { PageReader } from '../../src/inputs/page-reader.js';
import type { VisitOptions } from '../../src/inputs/visit.js';
import { compileExtractor } from '../../src/jobs/extract.js';
import { loadWrapper } from '../../src/jobs/load-wrapper.js';
import { captureInput } from '../../src/jobs/snapshot/capture.js';
import { parsePage } from '../../src/page/parse/parse.js';
import { textOf } from '../../src/page/text.js';
import { snapshotHtml } from '../../src/store/snapshots.js';
import { folderWith, wrapwright } from '../support/cli.js';
import { expect, test } from '../support/server.js';

const css = (body: string) => ({ headers: { 'content-type': 'text/css' }, body });
const link = (href: string, more = '') => `<link rel=stylesheet href="${href}" ${more}>`;
const paths = (requests) => requests.map(({ url }) => url).sort();

async function readAll(addresses: string[], options?: VisitOptions, access = {}) {
  const reader = new PageReader(access, { retryDelay: 1 });
  return Promise.all(addresses.map((address) => reader.read(address, options))).finally(() => reader.close());
}

test.describe('linked style sheets', () => {
  test('hide and show text, are fetched once, and leave what matters in a snapshot', async ({ serve }) => {
    const cdn = await serve({ '/kit.css': css('.out, .wide, .unused { display: none } .in { color: green }') });
    const head = `${link(`${cdn.url}/kit.css`)}${link('css/site.css')}${link('/print.css', 'media=print')}
      <link rel=preload href=/late.css onload="this.rel='stylesheet'"><style>@import "/own.css" screen; .back{display:inline}</style>`;
    const body =
      '<b class=in>In stock</b> <b class=out>Sold out</b> <b class=wide>Oak</b> <i>1</i><u>2</u><s>3</s> <s class=back>4</s>';
    const site = await serve({
      '/a': head + body,
      '/b': head + body,
      '/css/site.css': css('@import url(parts.css) layer(parts); @media (width > 50em) { .wide { display: inline } }'),
      '/css/parts.css': css('@import "site.css"; i, b.wide[class] { display: none }'),
      '/late.css': css('u { visibility: hidden }'),
      '/own.css': css('s { display: none }'),
    });
    const pages = await readAll([`${site.url}/a`, `${site.url}/b`], {}, { headers: { 'X-Key': 'k' } });
    const stored = snapshotHtml({ html: pages[0].html, url: pages[0].url });
    for (const page of [...pages, parsePage(stored.replaceAll('\n', '\r\n'))])
      expect(textOf(page.root)).toBe('In stock Oak 4');
    expect(stored).not.toMatch(/green|print\.css":/);
    expect(snapshotHtml({ html: stored })).toBe(stored);
    expect(paths(site.requests)).toEqual(['/a', '/b', '/css/parts.css', '/css/site.css', '/late.css', '/own.css']);
    expect(cdn.requests.map(({ headers }) => headers['x-key'])).toEqual([undefined]);
  });

  test('do not hide what a script shows as soon as it runs', async ({ serve }) => {
    const { url } = await serve({
      '/': `<html class=no-js>${link('/site.css')}<p v-cloak>Oak<p class=price>9<p x-cloak>Elm<p x-cloak x-show=open>Menu<p class=off>Gone`,
      '/site.css': css('[v-cloak], [x-cloak], .no-js .price, .off { display: none }'),
    });
    expect(textOf((await readAll([url]))[0].root)).toBe('Oak 9 Elm');
  });

  test('one that is missing, no CSS or not allowed hides nothing', async ({ serve }) => {
    const { url, requests } = await serve({
      '/': `${link('/gone.css')}${link('/page.css')}${link('/private.css')}<p>Oak`,
      '/page.css': '<style>a{} p{display:none}</style>',
    });
    const [page] = await readAll([url], { allowSheet: ({ pathname }) => pathname !== '/private.css' });
    expect(textOf(page.root)).toBe('Oak');
    expect(paths(requests)).toEqual(['/', '/gone.css', '/page.css']);
  });

  test('a snapshot asks for each once, and a scan for none, nor for the target of a refresh', async ({ serve }) => {
    const stranger = await serve({ '/ad.css': css('p { color: teal }'), '/win': '<p>Prize' });
    const foreign = stranger.url.replace('127.0.0.1', 'localhost');
    const injected = `${link(`${foreign}/ad.css`)}<p>Oak`;
    const { url } = await serve({
      '/': injected,
      '/hijacked': `<meta http-equiv=refresh content="0; url=${foreign}/win">${injected}`,
    });
    const cwd = folderWith({ 'own.html': '<p>Oak' });
    await wrapwright(['noise', 'learn', 'own.html', '-o', 'site.yaml'], { cwd });
    const { stdout, stderr } = await wrapwright(['noise', 'scan', 'site.yaml', url, `${url}/hijacked`], { cwd });
    expect([stdout, stranger.requests]).toEqual([expect.stringContaining('/win'), []]);
    expect(stderr).toContain(/ \[(.+)\]$/m.exec(stdout)?.[1]);
    expect((await captureInput(url)).styles).toContain('teal');
    expect(paths(stranger.requests)).toEqual(['/ad.css']);
  });

  test('one that the site fails to send is warned of', async ({ serve }) => {
    const { url } = await serve({ '/': `${link('/site.css')}<p>Oak`, '/site.css': { status: 503 } });
    const wrapper = await loadWrapper(
      folderWith({ 'wrapper.yaml': 'version: 1\npatterns: { name: { rule: { css: p } } }' }),
    );
    const [page] = await readAll([url]);
    expect(compileExtractor(wrapper)(page)).toMatchObject({
      data: { name: 'Oak' },
      warnings: [{ code: 'style-sheet-missing' }],
    });
  });
});

test.describe('a refresh', () => {
  const meta = (content: string, body = '') => `<meta http-equiv=Refresh content="${content}">${body}`;
  const SITE = {
    '/new': '<p>New',
    '/now': meta("0;URL='new'"),
    '/header': { headers: { refresh: '0; /now' }, body: '' },
    '/notice': meta('5; url=/new', 'We have moved. <a href=new>Go on</a>'),
    '/later': meta('5; url=/new', '<p>Old'),
    '/itself': meta('0; url=#top', '<p>Old'),
    '/no-script': `<noscript>${meta('0; url=/new')}</noscript><p>Old`,
    '/download': meta('0; url=/a.zip', '<p>Old'),
    '/a.zip': { headers: { 'content-type': 'application/zip' }, body: 'PK' },
    '/ping': meta('0; url=/pong'),
    '/pong': meta('0; url=/ping'),
  };

  test('is followed where the page only forwards', async ({ serve }) => {
    const { url } = await serve(SITE);
    const textsAt = async (names) =>
      (await readAll(names.map((name) => `${url}/${name}`))).map(({ root }) => textOf(root));
    expect(await textsAt(['now', 'header', 'notice'])).toEqual(['New', 'New', 'New']);
    expect(await textsAt(['later', 'itself', 'no-script', 'download'])).toEqual(['Old', 'Old', 'Old', 'Old']);
  });

  test('keeps to the bounds and the limit of redirects', async ({ serve }) => {
    const { url } = await serve(SITE);
    await expect(readAll([`${url}/now`], { allowRedirect: () => false })).rejects.toThrow('redirect-refused');
    await expect(readAll([`${url}/ping`])).rejects.toThrow('too-many-redirects');
  });
});
