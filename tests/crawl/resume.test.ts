import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { appendFileSync, cpSync, existsSync, readdirSync, readFileSync, symlinkSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import Libsql from 'libsql';
import { readCrawlRun } from '../../src/store/crawl-files.js';
import { BIN, folderWith, jsonLines, ROOT, run, wrapwright } from '../support/cli.js';
import type { Site } from '../support/server.js';
import { expect, expectEachOnce, page, pathsOf, project, test, text, tree, until, WANDERER } from './support.js';

test('10,000 pages end up in the output once each, though the crawl is killed five times', async ({ serve, start }) => {
  test.slow();
  const site = project();
  let crawl: ReturnType<typeof start>;
  const pages = tree(10_000);
  const server = await serve((request, response) => {
    if (server.requests.length % 1700 === 0 && server.requests.length <= 5 * 1700) crawl.stop('SIGKILL');
    pages(request, response);
  });
  const exitCodes = [];
  for (let runs = 0; runs < 6; runs++) {
    crawl = start(site.args(`${server.url}/0`, '--state', join(site.folder, 'state')));
    exitCodes.push(await crawl.ended);
  }
  expect(exitCodes).toEqual([null, null, null, null, null, 0]);
  expectEachOnce(site, 10_000);
  expect(crawl.said).toMatch(/Going on after \d{4} pages/);
});

test('Ctrl-C stops a crawl in good order, and meanwhile no other can use its files', async ({ serve, start }) => {
  const server = await serve(tree(40));
  const site = project();
  const crawl = start(site.args(`${server.url}/0`, '--delay', '600000', '--no-robots'));
  await until(() => site.size() === 1);
  await expect(site.crawl(`${server.url}/0`)).rejects.toMatchObject({ code: 'state-in-use' });
  const other = { state: join(site.folder, 'other'), output: join(site.folder, 'link.jsonl') };
  symlinkSync(site.output, other.output);
  await expect(site.crawl(`${server.url}/1`, other)).rejects.toMatchObject({ code: 'output-in-use' });
  expect(await crawl.stop('SIGINT')).toBe(130);
  expect(crawl.said).toContain('10 addresses are still waiting. The same command goes on');

  await expect(site.crawl(`${server.url}/1`)).rejects.toMatchObject({ code: 'other-crawl' });
  await site.crawl(`${server.url}/0`);
  expectEachOnce(site, 40);
  expect(pathsOf(server)).toHaveLength(40);
  expect(readdirSync(site.folder).filter((name) => name.includes('lock'))).toEqual([]);
});

// A limit on the size of files stands in for a full disk. Long lines make the output reach it before the state.
for (const { file, size, filler } of [
  { file: 'crawl.sqlite', size: 700, filler: 'boots' },
  { file: 'out.jsonl', size: 8, filler: 'boots '.repeat(20_000) },
]) {
  test(`a crawl goes on after there was no room for ${file}`, async ({ serve }) => {
    const server = await serve(tree(size, `<p>${filler}</p>`));
    const site = project({ site: { ...WANDERER, patterns: { ...WANDERER.patterns, filler: text('p') } } });
    const args = [process.execPath, BIN, ...site.args(`${server.url}/0`)];
    const full = await run('bash', ['-c', 'ulimit -f 250; exec "$@"', 'bash', ...args]);
    expect(full).toMatchObject({ code: 1, stderr: expect.stringContaining(`${file}  cannot-write`) });
    expect(site.lines().length).toBeLessThan(size);

    await site.crawl(`${server.url}/0`);
    expectEachOnce(site, size);
  });
}

test('lines that were not saved are cut off, and another file is left alone', async ({ serve }) => {
  const server = await serve(tree(20));
  const site = project();
  expect(await site.crawl(`${server.url}/0`, { maxPages: 5 })).toMatchObject({ end: 'limit', written: 5 });
  const saved = readFileSync(site.output, 'utf8');

  writeFileSync(site.output, 'mine\n'.repeat(1000));
  await expect(site.crawl(`${server.url}/0`)).rejects.toMatchObject({ code: 'output-changed' });
  expect(site.size()).toBe(1000);

  writeFileSync(site.output, saved);
  appendFileSync(site.output, '{"source":"half a li');
  await site.crawl(`${server.url}/0`);
  expectEachOnce(site, 20);
  expect(pathsOf(server)).toHaveLength(20);
});

test('a finished crawl runs anew, unless its state folder was named', async ({ serve }) => {
  const server = await serve(tree(3));
  const site = project();
  const state = join(site.folder, 'state');
  const fetchedBy = async (options = {}) => {
    server.requests.length = 0;
    await site.crawl(`${server.url}/0`, options);
    expectEachOnce(site, 3);
    return pathsOf(server).length;
  };
  expect([await fetchedBy(), await fetchedBy()]).toEqual([3, 3]);
  expect([await fetchedBy({ state }), await fetchedBy({ state }), await fetchedBy({ state, fresh: true })]).toEqual([
    3, 0, 3,
  ]);
});

test('failed pages are listed, exit with 1, and can be tried again', async ({ serve }) => {
  const pages: Site = { '/': page('Home', '/late') };
  const server = await serve(pages);
  const site = project();
  const first = await wrapwright(site.args(`${server.url}/`));
  expect(first).toMatchObject({ code: 1, stdout: '', stderr: expect.stringContaining('/late answered 404') });
  expect(site.failures()).toEqual([
    {
      source: `${server.url}/late`,
      error: { code: 'http-status', message: expect.any(String) },
      wrapper: 'site',
      referrer: `${server.url}/`,
    },
  ]);

  Object.assign(pages, { '/late': page('Late', '/later'), '/later': page('Later') });
  expect(await wrapwright(site.args(`${server.url}/`, '--retry-failed'))).toMatchObject({ code: 0 });
  expect(site.titles()).toEqual(['Home', 'Late', 'Later']);
  expect(pathsOf(server)).toEqual(['/', '/late', '/late', '/later']);
  expect(existsSync(`${site.output}.state/failed.jsonl`)).toBe(false);
});

for (const version of [1, 2]) {
  test(`a state of version ${version} is resumed`, async ({ serve }) => {
    // The sample was made on site.example, for which this proxy answers.
    const proxy = await serve(tree(12));
    const site = project({ site: { ...WANDERER, proxy: proxy.url } });
    cpSync(join(ROOT, `tests/samples/v${version}/crawl`), site.folder, { recursive: true });
    expect(site.size()).toBe(4);
    expect(readCrawlRun(site.output)?.pages).toBe(version === 1 ? undefined : 4);
    await site.crawl('http://site.example/0', { robots: false });
    expectEachOnce(site, 12);
    expect(proxy.requests).toHaveLength(8);
  });
}

test('a state that is newer or damaged is refused', async ({ serve }) => {
  const { url } = await serve(tree(1));
  const site = project();
  const folder = folderWith({ 'newer/crawl.sqlite': '', 'damaged/crawl.sqlite': 'No database. '.repeat(100) });
  const newer = new Libsql(join(folder, 'newer/crawl.sqlite'));
  newer.exec('PRAGMA user_version = 99');
  newer.close();
  await expect(site.crawl(url, { state: join(folder, 'newer') })).rejects.toMatchObject({ code: 'newer-format' });
  await expect(site.crawl(url, { state: join(folder, 'damaged') })).rejects.toMatchObject({ code: 'bad-state' });
});

test('a wrapper that follows nothing says so, and an output named as another format is refused', async ({ serve }) => {
  const { url } = await serve(tree(3));
  const site = project({ site: { patterns: WANDERER.patterns } });
  const lone = await wrapwright(site.args(`${url}/0`));
  expect(lone).toMatchObject({ code: 0, stderr: expect.stringContaining('nothing-followed') });
  await expect(site.crawl(url, { output: join(site.folder, 'out.csv') })).rejects.toMatchObject({ code: 'bad-output' });
});

test('a second Ctrl-C ends a crawl that one page keeps busy', async ({ serve, start }) => {
  const server = await serve({ '/': page(`${'word '.repeat(12)}${'a'.repeat(50)}!`) });
  const site = project({ site: { patterns: { title: { ...text('h1'), match: '^((?:\\w+ ?)+)$' } } } });
  const crawl = start(site.args(`${server.url}/`));
  await until(() => pathsOf(server).length > 0);
  let hasEnded = false;
  await until(() => {
    crawl.stop('SIGINT').then(() => {
      hasEnded = true;
    });
    return hasEnded;
  });
  expect(site.size()).toBe(0);
});

test('a page that never ends, or takes all memory, is one failed page of a fleet', async ({ serve }) => {
  test.slow();
  const server = await serve({
    '/first': page('First'),
    '/': page('Start', '/huge', '/endless', '/last'),
    '/huge': page('Huge') + '<b>a</b>'.repeat(1_500_000),
    '/endless': page(`${'word '.repeat(12)}${'a'.repeat(50)}!`),
    '/last': page('Last'),
  });
  const patterns = { ...WANDERER.patterns, title: { ...text('h1'), match: '^((?:\\w+ ?)+)$' } };
  const { folder } = project({
    a: { url: `${server.url}/first`, patterns: { title: text('h1') } },
    b: { ...WANDERER, url: `${server.url}/`, patterns, timeout: 8000 },
  });
  const args = ['--max-old-space-size=64', BIN, 'crawl', '.', '--output', 'data', '--fresh', '--concurrency', '1'];
  const { code, stderr } = await run(process.execPath, args, { cwd: folder });
  const linesIn = (file: string) => jsonLines(readFileSync(join(folder, 'data', file), 'utf8'));
  expect(code, stderr).toBe(1);
  expect(
    linesIn('b.jsonl').map(({ data }) => data.title),
    stderr,
  ).toEqual(['Start', 'Last']);
  expect(linesIn('b.jsonl.state/failed.jsonl').map(({ error }) => error.code)).toEqual(['out-of-memory', 'too-slow']);
  expect(pathsOf(server).filter((path) => path === '/first')).toHaveLength(1);
});

test('without a binary of SQLite, the message says so', async () => {
  const site = project();
  const cwd = folderWith({
    'hide.cjs': `const Module = require('node:module');
      const { _load: load } = Module;
      Module._load = (name, ...more) => load(name.startsWith('@libsql/') ? '@libsql/none' : name, ...more);`,
  });
  const said = await run(process.execPath, ['--require', './hide.cjs', BIN, ...site.args('http://127.0.0.1:1/')], {
    cwd,
  });
  expect(said).toMatchObject({ code: 1, stderr: expect.stringMatching(/no-sqlite\nThis job needs SQLite/) });
});

test('a crawl goes on when nobody reads its messages', async ({ serve }) => {
  const { url } = await serve(tree(5));
  const site = project();
  await site.crawl(`${url}/0`, { maxPages: 1 });
  const crawl = spawn(process.execPath, [BIN, ...site.args(`${url}/0`)]);
  crawl.stderr.destroy();
  expect(await once(crawl, 'exit')).toEqual([0, null]);
  expectEachOnce(site, 5);
});
