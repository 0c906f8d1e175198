import { existsSync, readdirSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from '../support/server.js';
import { BOOTS, HATS, shopWith } from './support.js';

const NAMES = `patterns:
  name:
    many: true # every product
    examples:
      - { value: [Fell boot, Yard boot] }`;
const snapshotsIn = (cwd: string) => readdirSync(join(cwd, 'shop/snapshots')).sort();

test('a second snapshot names the first in its examples, and the filters stay fresh', async () => {
  const { cli, cwd, read } = shopWith(NAMES);
  await cli('learn', 'shop');
  await cli('snapshot', 'shop', 'hats.html');
  await cli('snapshot', 'shop', 'hats.html');
  expect(snapshotsIn(cwd)).toEqual(['hats-2.html', 'hats.html', 'page-1.html']);
  expect(read('shop/wrapper.yaml')).toBe(`version: 1\n${NAMES.replace('{ ', '{ page: snapshots/page-1.html, ')}\n`);
  expect(await cli('extract', 'shop', 'boots.html')).toMatchObject({ code: 0, stderr: '' });
});

test('overwrites only when asked, and never a snapshot that holds examples', async () => {
  const { cli, read } = shopWith(NAMES.replace('{ ', '{ page: page-1, '), { 'shop/snapshots/other.html': BOOTS });
  const add = (...flags: string[]) => cli('snapshot', 'shop', 'hats.html', '--name', ...flags);
  expect(await add('other')).toMatchObject({ code: 2, stderr: expect.stringContaining('snapshot-exists') });
  expect((await add('other', '--overwrite')).code).toBe(0);
  expect(read('shop/snapshots/other.html')).toContain('Beret');
  expect((await add('Page-1.html', '--overwrite')).stderr).toContain('snapshot-holds-examples');
  expect(read('shop/snapshots/page-1.html')).toBe(BOOTS);
});

test('--refresh adds one dated copy of each address', async ({ serve }) => {
  const { url, requests } = await serve({ '/list': HATS });
  const stored = `<!-- wrapwright snapshot 1 url=${url}/list -->\n${BOOTS}`;
  const { cli, cwd, read } = shopWith('patterns: {}', {
    'shop/snapshots/list.html': stored,
    'shop/snapshots/list-2020-01-01.html': stored,
  });
  expect((await cli('snapshot', 'shop', '--refresh')).code).toBe(0);
  const added = snapshotsIn(cwd).filter((name) => /^list-(?!2020)\d{4}-\d\d-\d\d\.html$/.test(name));
  expect([added.length, requests.length]).toEqual([1, 1]);
  expect(read(`shop/snapshots/${added[0]}`)).toContain('Beret');
  expect(read('shop/snapshots/list.html')).toBe(stored);
  expect((await cli('snapshot', 'shop', '--refresh', 'page-1')).stderr).toContain('"page-1" has no address');
  expect((await cli('snapshot', 'shop', '--refresh', 'lst')).stderr).toContain('Did you mean "list"?');
});

test('warns when the address leads to another page, but not for a final slash', async ({ serve }) => {
  const to = (location: string) => ({ status: 302, headers: { location } });
  const { url } = await serve({ '/gone': to('/boots'), '/boots': BOOTS, '/hats': to('/hats/'), '/hats/': HATS });
  const { cli } = shopWith('patterns: {}');
  expect((await cli('snapshot', 'shop', `${url}/gone`)).stderr).toContain(`/gone led to ${url}/boots,`);
  expect((await cli('snapshot', 'shop', `${url}/hats`)).stderr).toMatch(/^Wrote /);
});

test('a sign-in page that stands in the way is stored by neither init nor snapshot', async ({ serve }) => {
  const { url } = await serve({
    '/members': { status: 302, headers: { location: '/sign-in' } },
    '/sign-in': '<h1>Sign in</h1><form><input name="user"><input type="password"></form>',
  });
  const { cli, cwd } = shopWith('patterns: {}');
  const refusal = { code: 1, stderr: expect.stringContaining(`led to ${url}/sign-in, which asks for a login`) };
  expect(await cli('snapshot', 'shop', `${url}/members`)).toMatchObject(refusal);
  expect(await cli('init', 'new', `${url}/members`)).toMatchObject(refusal);
  expect(await cli('init', 'new', `${url}/members`, '--no-render', '--example', 'name=Cap')).toMatchObject(refusal);
  expect([snapshotsIn(cwd), existsSync(join(cwd, 'new'))]).toEqual([['page-1.html'], false]);
  expect((await cli('snapshot', 'shop', `${url}/sign-in`)).code).toBe(0);
});

test("a token is stored neither in the address nor in the page's links", async ({ serve }) => {
  const query = 'colour=moss-green&token=hunter2hunter2';
  const { url } = await serve({ '/hats': `${HATS}<a href="?page=2&amp;${query.replace('&', '&amp;')}">Next</a>` });
  const { cli, read } = shopWith('patterns: {}');
  expect((await cli('snapshot', 'shop', `${url}/hats?${query}`, '--name', 'hats')).stderr).toContain('secret-in-url');
  const stored = read('shop/snapshots/hats.html');
  expect(stored).toContain(`url=${url}/hats?colour=moss-green&token=*** -->`);
  expect(stored).toContain('href="?page=2&amp;colour=moss-green&amp;token=***"');
});

test('--refresh goes on after a page that fails, and takes a token from "url"', async ({ serve }) => {
  const { url, requests } = await serve({ '/hats': HATS });
  const at = (path: string) => `<!-- wrapwright snapshot 1 url=${url}${path} -->\n${BOOTS}`;
  const { cli } = shopWith(`url: ${url}/hats?key=1\npatterns: {}`, {
    'shop/snapshots/a.html': '',
    'shop/snapshots/b.html': at('/gone'),
    'shop/snapshots/c.html': at('/hats?token=***'),
    'shop/snapshots/d.html': at('/hats?key=***'),
  });
  const { code, stderr } = await cli('snapshot', 'shop', '--refresh');
  expect(code).toBe(1);
  expect(stderr).toMatch(/not-html.*answered 404.*stored without its token.*Wrote shop.snapshots.d-/s);
  expect(requests.map((request) => request.url)).toEqual(['/gone', '/hats?key=1']);
});

test('--retire removes the files and examples, and carries over what had no other example', async () => {
  const { cli, cwd, read, dataOf } = shopWith(NAMES.replace('{ ', '{ page: page-1, '), {
    'shop/snapshots/hats.html': HATS,
    'shop/snapshots/page-1.expected.json': '{}',
    'shop/snapshots/page-1.styles.css': '',
  });
  expect((await cli('snapshot', 'shop', '--retire', 'shop/snapshots/page-1.html')).code).toBe(0);
  expect(snapshotsIn(cwd)).toEqual(['hats.html']);
  expect(read('shop/wrapper.yaml')).toContain(
    'examples:\n      - { page: snapshots/hats.html, value: [Cap, Beret] }\n',
  );
  expect(await dataOf('boots.html')).toEqual({ name: ['Fell boot', 'Yard boot', 'Moor boot'] });
  const last = await cli('snapshot', 'shop', '--retire', 'hats');
  expect(last).toMatchObject({ code: 1, stderr: expect.stringContaining('holds the only examples of name') });
  expect(snapshotsIn(cwd)).toEqual(['hats.html']);
});

test('--retire refuses to change the data of a snapshot that stays', async () => {
  const { cli, cwd } = shopWith(
    `patterns:
  name:
    many: true
    examples: [{ page: page-1, value: [Fell boot, Yard boot] }, { page: table, value: [Scarf, Glove] }]`,
    {
      'shop/snapshots/hats.html': HATS,
      'shop/snapshots/table.html': '<table><tr><td class="model">Scarf<td>1<tr><td class="model">Glove<td>2</table>',
    },
  );
  const refused = await cli('snapshot', 'shop', '--retire', 'page-1');
  expect(refused).toMatchObject({ code: 1, stderr: expect.stringContaining('name on snapshots/hats.html') });
  expect(snapshotsIn(cwd)).toEqual(['hats.html', 'page-1.html', 'table.html']);
});
