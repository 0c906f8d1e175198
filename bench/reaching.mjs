// Many searches in one run against a process for each, and how collecting rows scales.
import { once } from 'node:events';
import { writeFileSync } from 'node:fs';
import { createServer } from 'node:http';
import { join } from 'node:path';
import { Renderer } from '../dist/browser/renderer.js';
import { scratchFolder } from './support/data.mjs';
import { measureCall, measureWrapwright, printRatio } from './support/measure.mjs';

const TERMS = Array.from({ length: 20 }, (_, n) => `term${n}`);
const WRAPPER = `version: 1
render: true
steps: [{ fill: input, value: "\${term}" }, { press: Enter }]
ready: li
patterns: { hit: { many: true, rule: { css: li } } }
`;

const PAGES = {
  '/': () => '<form action="/find"><input name="q"></form>',
  '/find': (query) => `<ul><li>${query.get('q')}<li>Another</ul>`,
  '/rows': (query) => `<div id="box" style="height: 700px; overflow: auto">
    <ul id="list" style="position: relative; margin: 0; height: ${query.get('n') * 14}px"></ul></div><script>
    (box.onscroll = () => {
      const shown = Array.from({ length: 52 }, (_, n) => n + Math.floor(box.scrollTop / 14));
      list.innerHTML = shown.filter((n) => n < ${query.get('n')})
        .map((n) => '<li style="position: absolute; height: 14px; top: ' + n * 14 + 'px">Row ' + n).join('');
    })()</script>`,
};

async function compareSearches(site) {
  const cwd = scratchFolder();
  writeFileSync(join(cwd, 'wrapper.yaml'), WRAPPER);
  writeFileSync(join(cwd, 'terms.csv'), ['term', ...TERMS].join('\n'));
  const search = (...flags) => measureWrapwright(['extract', '.', site, ...flags], { cwd });
  const together = await search('--params', 'terms.csv');
  const apart = await measureCall(async () => {
    let lines = '';
    for (const term of TERMS) lines += (await search('--param', `term=${term}`)).stdout;
    return lines;
  });
  if (together.stdout !== apart.result) throw new Error('The two ways gave different data.');
  printRatio('20 searches through a form / 20 processes', together.wallMs, apart.wallMs, { atMost: 0.33 });
}

async function compareRows(site) {
  const renderer = new Renderer({ each: [{ scroll: 'end' }] });
  const collect = async (rows) => {
    const { wallMs, result } = await measureCall(() => renderer.visit(`${site}/rows?n=${rows}`));
    if (result.html.match(/>Row \d+</g).length !== rows) throw new Error(`Not all of ${rows} rows were collected.`);
    return wallMs;
  };
  try {
    await collect(100);
    printRatio('10,000 rows of a virtual list / 1,000', await collect(10_000), await collect(1000), { atMost: 12 });
  } finally {
    await renderer.close();
  }
}

const server = createServer((request, response) => {
  const { pathname, searchParams } = new URL(request.url, 'http://localhost');
  // A session makes the searches take turns, as on most sites.
  response.writeHead(200, { 'content-type': 'text/html', 'set-cookie': 'session=1' });
  response.end(`<!doctype html>${PAGES[pathname]?.(searchParams) ?? ''}`);
});
await once(server.listen(0, '127.0.0.1'), 'listening');
try {
  const site = `http://127.0.0.1:${server.address().port}`;
  await compareRows(site);
  await compareSearches(site);
} finally {
  server.close().closeAllConnections();
}
