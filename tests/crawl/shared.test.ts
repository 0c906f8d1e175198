import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { BIN, folderWith, run, wrapwright } from '../support/cli.js';
import { expect, expectEachOnce, project, test, tree, until } from './support.js';

test('three workers crawl 10,000 pages, each once, though one is killed and Redis restarts', async ({
  serve,
  redis,
  start,
}) => {
  test.slow();
  const server = await serve(tree(10_000));
  const site = project();
  const workers = [1, 2, 3].map(() => start(['worker', '--queue', redis.url]));
  await until(() => workers.every(({ said }) => said.includes('Connected')));
  const crawl = start(site.args(`${server.url}/0`, '--queue', redis.url, '--concurrency', '48'));

  await until(() => site.size() > 1500);
  await workers[0].stop('SIGKILL');
  await until(() => site.size() > 4000);
  await redis.restart();
  expect(site.size()).toBeLessThan(10_000);

  expect(await crawl.ended, crawl.said).toBe(0);
  expectEachOnce(site, 10_000);
  for (const worker of workers.slice(1)) {
    expect(await worker.ended).toBe(0);
    expect(worker.said).toMatch(/Visited \d{3,} pages/);
  }
});

test('a shared crawl that is killed goes on, and keeps another crawl off its queue', async ({
  serve,
  redis,
  start,
}) => {
  const server = await serve(tree(300));
  const site = project();
  const args = site.args(`${server.url}/0`, '--queue', redis.url);
  const first = start([...args, '--delay', '20']);
  await until(() => site.size() > 10);
  await first.stop('SIGKILL');

  const other = site.crawl(`${server.url}/0`, { queue: redis.url, output: join(site.folder, 'other.jsonl') });
  await expect(other).rejects.toMatchObject({ code: 'queue-in-use' });
  expect(await site.crawl(`${server.url}/0`, { queue: redis.url })).toMatchObject({ end: 'complete' });
  expectEachOnce(site, 300);
});

test('Ctrl-C ends a crawl and a worker while Redis is away', async ({ serve, redis, start }) => {
  const server = await serve(tree(300));
  const site = project();
  const both = [
    start(site.args(`${server.url}/0`, '--queue', redis.url, '--delay', '200')),
    start(['worker', '--queue', redis.url]),
  ];
  await until(() => site.size() > 0 && both[1].said.includes('Connected'));
  await redis.stop();
  await until(() => both.every(({ said }) => said.includes('does not answer. Waiting for it.')));
  expect(await Promise.all(both.map(({ stop }) => stop('SIGINT'))), both[0].said + both[1].said).toEqual([130, 130]);
});

test('an idle worker ends quietly after Redis has been away for a while', async ({ redis, start }) => {
  const worker = start(['worker', '--queue', redis.url]);
  await until(() => worker.said.includes('Connected'));
  await sleep(1000);
  await redis.stop();
  // By then BullMQ has given up on its blocking call, and reconnects on its own.
  await sleep(4000);
  expect(await worker.stop('SIGTERM')).toBe(143);
  expect(worker.said).not.toContain('ECONNREFUSED');
});

test('a Redis that is not there is named, without its password', async ({ redis }) => {
  await redis.stop();
  const { code, stderr } = await wrapwright(['worker', '--queue', redis.url.replace('//', '//:hunter2@')]);
  expect(code).toBe(1);
  expect(stderr).toContain(`Redis at ${new URL(redis.url).host} cannot be used`);
  expect(stderr).not.toContain('hunter2');
});

test('without BullMQ, the message says what to install', async ({ redis }) => {
  const cwd = folderWith({
    'hide.cjs': `const Module = require('node:module');
      const { require: load } = Module.prototype;
      Module.prototype.require = function (name) { return load.call(this, name === 'bullmq' ? 'not-installed' : name); };`,
  });
  const args = ['--require', './hide.cjs', BIN, 'worker', '--queue', redis.url];
  const { code, stderr } = await run(process.execPath, args, { cwd });
  expect(stderr).toContain('npm install bullmq ioredis');
  expect(code).toBe(2);
});
