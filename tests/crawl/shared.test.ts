import { once } from 'node:events';
import { type AddressInfo, connect as connectTo, createServer } from 'node:net';
import { join } from 'node:path';
import { connect } from '../../src/crawl/queue/redis.js';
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

test("BullMQ's copies of the client are quiet while Redis is away, and give up when it is closed", async ({
  redis,
}) => {
  const connection = await connect(redis.url);
  const copy = connection.redis.duplicate();
  const event = (name: string) => new Promise((happened) => copy.once(name, happened));
  await copy.ping();
  const [printed, print] = [[] as unknown[], console.error];
  console.error = (...words) => printed.push(words);
  try {
    await redis.stop();
    for (let tries = 0; tries < 2; tries++) await event('reconnecting');
    connection.close();
    await event('end');
  } finally {
    console.error = print;
  }
  expect(printed).toEqual([]);
});

test('a Redis that is too old is told so', async ({ redis }) => {
  const front = createServer((client) => {
    const server = connectTo(Number(new URL(redis.url).port), '127.0.0.1');
    client.pipe(server);
    server.on('data', (bytes) => client.write(String(bytes).replace(/redis_version:\d\.\d/, 'redis_version:6.0')));
  });
  await once(front.listen(0, '127.0.0.1').unref(), 'listening');
  const { port } = front.address() as AddressInfo;
  await expect(connect(`redis://127.0.0.1:${port}`)).rejects.toThrow(/has version 6\.0.* needs 6\.2 or later/);
});

test('a Redis behind TLS is greeted by its name', async () => {
  let greeting = '';
  const front = createServer((client) =>
    client.once('data', (bytes) => {
      greeting += bytes.toString('latin1');
      client.destroy();
    }),
  );
  await once(front.listen(0, 'localhost').unref(), 'listening');
  await expect(connect(`rediss://localhost:${(front.address() as AddressInfo).port}`)).rejects.toThrow('no-queue');
  expect(greeting).toContain('localhost');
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
