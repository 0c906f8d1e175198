import { reach } from '../../src/browser/reach.js';
import { freezePage } from '../../src/browser/snapshot/freeze.js';
import { loadWrapper } from '../../src/jobs/library.js';
import { parsePage } from '../../src/page/parse/parse.js';
import { tracesOf } from '../../src/page/trace.js';
import { folderWith } from '../support/cli.js';
import { expect, test } from '../support/server.js';
import { textsIn } from './support.js';

const SEARCH = { steps: [{ fill: '#q', value: '${term}' }, { click: '#go' }], ready: 'li' };
const form = (onClick: string) => `<input id="q"><button id="go">Go</button><ul id="list"><li>Anvil<li>Kiln</ul>
  <script>go.onclick = () => { ${onClick} }</script>`;

test('waits for a list that arrives bit by bit, on a page with a Map of its own', async ({ page, serve }) => {
  const site = await serve({
    '/': `<ul id="list"><li>0</ul><script>function Map() {} function Set() {} let n = 0;
      const timer = setInterval(() => { list.innerHTML += '<li>' + ++n; if (n === 5) clearInterval(timer) }, 250)</script>`,
  });
  await reach(page, site.url, { ready: 'li' });
  expect(textsIn(await freezePage(page), 'li').join('')).toBe('012345');
});

test('after a search, `ready` is not met by the rows from before', async ({ page, serve }) => {
  const site = await serve({
    '/': form(`setTimeout(() => list.innerHTML = '<li>' + q.value, 1800)`),
    '/broken': form(`fetch('/500')`),
    '/500': { status: 500 },
  });
  await reach(page, site.url, SEARCH, { params: { term: 'Dowel' } });
  expect(textsIn(await freezePage(page), 'li')).toEqual(['Dowel']);
  await expect(reach(page, `${site.url}/broken`, SEARCH, { params: { term: 'a' } })).rejects.toThrow(/not-ready.*500/s);
});

test('a search without results is empty, and a step that fails is a change', async ({ page, serve }) => {
  const site = await serve({
    '/': form(`list.outerHTML = '<p>Keine Treffer</p>'`),
    '/silent': form(`list.innerHTML = ''`),
  });
  const wrapper = await loadWrapper(
    folderWith({
      'wrapper.yaml': 'version: 1\nrender: true\nready: li\npatterns: { part: { many: true, rule: { css: li } } }',
    }),
  );
  for (const path of ['/', '/silent']) {
    await reach(page, site.url + path, SEARCH, { params: { term: 'Dowel' } });
    expect((await wrapper.check(page)).verdict).toBe('empty');
  }
  await reach(page, site.url, { steps: [{ click: 'li' }] }, { lenient: true });
  expect(tracesOf(parsePage(await freezePage(page)))).toMatchObject([{ code: 'step-failed' }]);
  expect(await wrapper.check(page)).toMatchObject({ verdict: 'changed', problems: [{ code: 'step-failed' }] });
});

test('a cell is only text in a selector', async ({ page, serve }) => {
  const name = `O'Neil "x" >> b, (a|b) \\ \${HOME}`;
  const site = await serve({
    '/': `<b>0</b><button title="${name.replaceAll('"', '&quot;')}" onclick="document.all[3].textContent++">${name}</button>`,
  });
  const selectors = [
    'text=${name}',
    '[title="${name}"]',
    '[title=${name}]',
    "//button[@title='${name}']",
    "getByRole('button', { name: '${name}' })",
  ];
  await reach(page, site.url, { steps: selectors.map((click) => ({ click })) }, { params: { name } });
  await expect(page.locator('b')).toHaveText('5');
});
