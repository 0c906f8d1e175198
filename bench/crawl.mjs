// Pages a second against Crawlee's CheerioCrawler on the demo shop, and memory at ten times the pages.
// Also counts the duplicate fetches that are saved. Name `speed`, `memory` or `duplicates` to run one part.
import { deepStrictEqual, equal } from 'node:assert';
import { once } from 'node:events';
import { cpSync, mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { createServer } from 'node:http';
import { join } from 'node:path';
import { startDemo } from '../demo/site.mjs';
import { scratchFolder } from './support/data.mjs';
import { inTurn, measureNode, measureWrapwright, printRatio, ROOT } from './support/measure.mjs';

const PRODUCTS = 3000;
const CONCURRENCY = '16';
const WANDERER = `version: 1
patterns:
  title: { rule: { css: h1 } }
  links: { rule: { css: a }, attribute: href, many: true }
crawl: { follow: { links: . } }
`;

const folder = scratchFolder();
const linesOf = (file) => readFileSync(join(folder, file), 'utf8').trimEnd().split('\n');
const dataOf = (file) =>
  new Map(
    linesOf(file)
      .map(JSON.parse)
      .map(({ url, data }) => [url, data]),
  );
const crawl = (wrapper, url, ...flags) =>
  measureWrapwright(['crawl', wrapper, url, '--output', 'ours.jsonl', '--concurrency', CONCURRENCY, ...flags], {
    cwd: folder,
  });

function copyWrappers() {
  for (const name of ['shop', 'product']) cpSync(join(ROOT, 'wrappers', name), join(folder, name), { recursive: true });
}

async function speed() {
  copyWrappers();
  const demo = await startDemo({ size: PRODUCTS });
  const url = `${demo.url}/catalogue`;
  const crawlee = (env) =>
    measureNode([join(ROOT, 'bench/crawl/crawlee.mjs'), url, 'peer.jsonl', CONCURRENCY], { cwd: folder, env });
  const { ours, onDisk, inMemory } = await inTurn(
    {
      ours: () => crawl('shop', url),
      onDisk: () => crawlee({}),
      inMemory: () => crawlee({ CRAWLEE_PERSIST_STORAGE: 'false' }),
    },
    { rounds: Number(process.env.ROUNDS ?? 3) },
  );
  await demo.close();
  deepStrictEqual(dataOf('ours.jsonl'), dataOf('peer.jsonl'));

  const pages = linesOf('ours.jsonl').length;
  const compare = (label, peer, time, atLeast) =>
    printRatio(label, (pages * 1000) / ours[time], (pages * 1000) / peer[time], { atLeast, unit: 'pages/s' });
  compare('pages a second, against Crawlee', onDisk, 'wallMs', 2);
  compare('pages a CPU second, against Crawlee', onDisk, 'cpuMs', 2);
  compare('pages a second, against Crawlee in memory', inMemory, 'wallMs');
  compare('pages a CPU second, against Crawlee in memory', inMemory, 'cpuMs');
}

/** Small pages that each link to ten more, so that most addresses are waiting for most of the crawl. */
async function peakAt(size) {
  const server = createServer(({ url }, response) => {
    const number = Number(url.slice(1));
    const children = Array.from({ length: 10 }, (_, nth) => number * 10 + nth + 1).filter((child) => child < size);
    response.end(`<h1>Page ${number}</h1>${children.map((child) => `<a href="/${child}">more</a>`).join('')}`);
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  const { peakMb } = await crawl('wanderer', `http://127.0.0.1:${server.address().port}/0`, '--fresh');
  server.close();
  equal(linesOf('ours.jsonl').length, size);
  return peakMb;
}

async function memory() {
  mkdirSync(join(folder, 'wanderer'));
  writeFileSync(join(folder, 'wanderer/wrapper.yaml'), WANDERER);
  const [small, large] = [await peakAt(10_000), await peakAt(100_000)];
  printRatio('peak memory, 100,000 pages against 10,000', large, small, { atMost: 1.25, unit: 'MB' });
}

/** Follows the related products too, whose links wear five disguises. */
async function duplicates() {
  const wrappers = {
    list: '{ link: { rule: { css: ".card:not(.sponsored) .name a" }, attribute: href, many: true }, next: { rule: { css: a.next }, attribute: href } }\ncrawl: { follow: { link: ../item, next: . } }',
    item: '{ name: { rule: { css: h1 } }, related: { rule: { css: .related a }, attribute: href, many: true } }\ncrawl: { follow: { related: . } }',
  };
  for (const [name, rest] of Object.entries(wrappers)) {
    mkdirSync(join(folder, name));
    writeFileSync(join(folder, name, 'wrapper.yaml'), `version: 1\npatterns: ${rest}\n`);
  }
  const demo = await startDemo({ size: 500, duplicateUrls: true });
  const fetchesWith = async (...flags) => {
    demo.requests.length = 0;
    await crawl('list', `${demo.url}/catalogue`, '--fresh', '--allow-fewer', ...flags);
    return demo.requests.filter(({ url }) => /^\/(catalogue|products)/.test(url)).length;
  };
  const byDefault = await fetchesWith();
  const pages = linesOf('ours.jsonl').length;
  const withDust = await fetchesWith('--dust');
  equal(linesOf('ours.jsonl').length, pages);
  const all = (await fetchesWith('--no-dust')) - pages;
  await demo.close();
  printRatio('duplicate fetches by default, against --no-dust', byDefault - pages, all, {
    unit: 'fetches',
  });
  printRatio('duplicate fetches with --dust, against --no-dust', withDust - pages, all, {
    atMost: 0.5,
    unit: 'fetches',
  });
}

const [part] = process.argv.slice(2);
for (const [name, measure] of Object.entries({ speed, memory, duplicates }))
  if (!part || part === name) await measure();
