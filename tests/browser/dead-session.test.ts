import { readdirSync, readFileSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { learnSigns, NO_SIGNS, SessionWatch } from '../../src/browser/session/signs.js';
import { PageReader } from '../../src/inputs/page-reader.js';
import { initWrapper } from '../../src/jobs/init/init.js';
import { loadWrapper } from '../../src/jobs/library.js';
import { addSnapshot } from '../../src/jobs/snapshot/snapshot.js';
import { parsePage } from '../../src/page/parse/parse.js';
import { textOf } from '../../src/page/text.js';
import { folderWith, wrapwright } from '../support/cli.js';
import { expect, test } from '../support/server.js';

const LOGIN = { url: '/login', steps: [{ fill: '#p', value: 'open-sesame' }, { press: 'Enter' }] };

/** Shows its list to anybody, and greets a member, with no link to its sign-in page. */
function club() {
  const state = { id: 'a1b2c3d4e5f6a7b8c9d0', signIns: 0 };
  const site = ({ url, headers }, response) => {
    const isMember = headers.cookie?.includes(state.id);
    response.setHeader('content-type', 'text/html');
    if (url === '/login') return response.end('<form action=/in><input id=p type=password></form>');
    if (url.startsWith('/in')) {
      state.signIns++;
      return response.writeHead(302, { location: '/', 'set-cookie': `id=${state.id}` }).end();
    }
    if (url === '/print') return response.end('<p>Maps');
    const greeting = isMember ? `<a href="/out/${state.id}">Leave</a>` : 'Guest';
    return response.end(`<header>${greeting}</header><p>Maps${isMember ? ' and charts' : ''}`);
  };
  return { state, site };
}

for (const render of [false, true]) {
  test(`a ${render ? 'rendered' : 'plain'} wrapper signs in again when it gets the public page`, async ({ serve }) => {
    test.slow();
    const { state, site } = club();
    const [{ url }, folder] = [await serve(site), folderWith()];
    const run = async (...paths: string[]) => {
      const reader = new PageReader({ login: LOGIN, render }, { folder });
      const texts: string[] = [];
      for (const path of paths) texts.push(textOf((await reader.read(url + path)).root));
      await reader.close();
      return [...texts, state.signIns];
    };
    expect(await run('/list', '/print')).toEqual(['Leave Maps and charts', 'Maps', 1]);
    state.id = 'f0e1d2c3b4a5f6e7d8c9';
    expect(await run('/other', '/list')).toEqual(['Leave Maps and charts', 'Leave Maps and charts', 2]);
  });
}

for (const render of [false, true]) {
  test(`a saved session serves a ${render ? 'rendered' : 'plain'} wrapper's init and check until it ends`, async ({
    serve,
  }) => {
    let [id, status] = ['a1b2c3d4e5f6a7b8c9d0', 200];
    const { url } = await serve(({ headers }, response) => {
      const isMember = headers.cookie?.includes(id);
      const menu = isMember ? '<a href=/me>Ada</a>' : '<a href=/in>Sign in</a>';
      response.writeHead(isMember ? 200 : status, { 'content-type': 'text/html' });
      response.end(`<header>${menu}</header><main><ul><li>Maps<li>Logs${isMember ? '<li>Charts' : ''}</ul></main>`);
    });
    const cookies = [{ name: 'id', value: id, domain: '127.0.0.1' }];
    const cwd = folderWith({ 'session.json': JSON.stringify({ cookies }) });
    const [folder, storageState] = [join(cwd, 'w'), join(cwd, 'session.json')];
    const made = await initWrapper(folder, url, {
      examples: { item: ['Maps', 'Charts'] },
      render,
      settings: { storageState },
    });
    expect(made.data).toEqual({ item: ['Maps', 'Logs', 'Charts'] });
    expect(await (await loadWrapper(folder)).fetch(url, { storageState })).toMatchObject({ data: made.data });
    id = 'ended';
    const { code, stdout } = await wrapwright(['check', 'w', '--format', 'jsonl', '--storage-state', storageState], {
      cwd,
    });
    expect([code, JSON.parse(stdout).verdict]).toEqual([1, 'logged-out']);
    await expect(addSnapshot(folder, url, { settings: { storageState } })).rejects.toThrow(
      'the saved session has ended',
    );
    status = 404;
    await expect((await loadWrapper(folder)).fetch(url, { storageState })).rejects.toThrow(
      'the saved session has ended',
    );
  });
}

test.describe('the signs of a dead session', () => {
  const login = new URL('https://club.example/login');
  const at = (path: string, html: string) => parsePage(html, { url: `https://club.example${path}` });
  const suspects = (signs, page) => new SessionWatch(login).suspects(page, signs);

  test('are a link to the sign-in page, unless members see it too', () => {
    const page = at('/', '<a href="/login?back=/">Sign in</a>');
    expect([suspects(NO_SIGNS, page), suspects(learnSigns(NO_SIGNS, login, page, page), page)]).toEqual([true, false]);
  });

  test('hold for one page only, where just its rows differ', () => {
    const signs = learnSigns(NO_SIGNS, login, at('/', '<p>Maps<p>Charts'), at('/', '<p>Maps'));
    const pages = [at('/', '<p>Maps<p>Logs'), at('/', '<p>Logs<p>Charts'), at('/more', '<p>Logs')];
    expect(pages.map((page) => suspects(signs, page))).toEqual([true, false, false]);
  });

  test('are set aside after two needless sign-ins', () => {
    const [watch, page] = [new SessionWatch(login), at('/', '<a href=/login>Sign in</a>')];
    for (const signs of [{ ...NO_SIGNS }, { ...NO_SIGNS }]) watch.review(page, signs);
    expect(watch.suspects(page, NO_SIGNS)).toBe(false);
  });
});

test('what a wrapper sends is in no line and no file that check writes', async ({ serve }) => {
  const [cookie, token, password] = ['c9d8e7f6a5b4c3d2e1f0', 'T4k3nT0k3nT4k3nT0k3n', 'wet-socks'];
  const jwt = 'eyJhbGciOiJub25lIn0.eyJzdWIiOiJhZGEifQ.c2ln';
  const { url } = await serve({
    '/': { status: 403, body: `<p><a href="/${cookie}/${token}">Out</a><script>"${jwt}"</script>` },
  });
  const yaml = `version: 1\nurl: ${url.replace('//', `//me:${password}@`)}/?token=${token}\nheaders: { Cookie: "a=${cookie}" }
patterns: { name: { rule: { css: h1 } } }`;
  const cwd = folderWith({ 'w/wrapper.yaml': yaml });
  const { stdout, stderr } = await wrapwright(['check', 'w', '--format', 'jsonl', '--report', 'out'], { cwd });
  const files = readdirSync(join(cwd, 'out'), { recursive: true }).map((name) => join(cwd, 'out', String(name)));
  const written = files.filter((file) => statSync(file).isFile()).map((file) => readFileSync(file, 'utf8'));
  expect(JSON.parse(stdout)).toMatchObject({ source: `${url}/?token=***`, saved: expect.any(String) });
  expect([stdout, stderr, ...written].join()).not.toMatch(new RegExp([cookie, token, password, jwt].join('|')));
});
