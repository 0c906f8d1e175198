// `extract` as a whole process: against cheerio, with threads, at start-up, and at ten times the size.
import { copyFileSync, mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { availableParallelism } from 'node:os';
import { basename, join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { loadWrapper } from '../dist/jobs/load-wrapper.js';
import { shortSelector } from '../dist/learner/explain/selectors.js';
import { parsePage } from '../dist/page/parse/parse.js';
import { compileWrapper } from '../dist/wrapper/match.js';
import { realSites, scratchFolder } from './support/data.mjs';
import { inTurn, measureNode, measureWrapwright, printRatio } from './support/measure.mjs';

const SCRAPER = fileURLToPath(new URL('support/cheerio-scraper.mjs', import.meta.url));
const PAGES_A_RUN = 300;
const LEAST_PAGES_OF_A_SITE = 50;
/** Starting may not get slower than it is in version 0.1.0. */
const START_UP_OF_0_1 = 4.1;
const rounds = { rounds: 3 };

function wrapperOn(page, patterns) {
  const folder = scratchFolder();
  mkdirSync(join(folder, 'snapshots'));
  copyFileSync(page, join(folder, 'snapshots/page.html'));
  writeFileSync(join(folder, 'wrapper.yaml'), JSON.stringify({ version: 1, patterns }));
  return folder;
}

const numbers = (length) => Array.from({ length }, (_, index) => index);

function listPage(records) {
  const file = join(scratchFolder(), 'list.html');
  const rows = numbers(records).map(
    (n) =>
      `<li class="row"><h3>Boot ${n}</h3><span class="price">£${n}.50</span><a href="/boots/${n}">Details</a></li>\n`,
  );
  writeFileSync(file, `<!doctype html><h1>Boots</h1><ul>${rows.join('')}</ul>`);
  return file;
}

function listPatterns(examples) {
  const field = (write) => ({ examples: [{ value: numbers(examples).map(write) }] });
  return { boot: { many: true, patterns: { name: field((n) => `Boot ${n}`), price: field((n) => `£${n}.50`) } } };
}

function sites() {
  const real = realSites('detail').filter(({ pages }) => pages.length >= LEAST_PAGES_OF_A_SITE);
  if (!real.length) return [{ pages: [listPage(300)], patterns: { heading: { examples: [{ value: 'Boots' }] } } }];
  return real.map(({ pages, truth }) => {
    const { values } = truth.pages[basename(pages[0])];
    const fields = Object.entries(truth.fields).map(([name, field]) => [
      name,
      { ...field, examples: [{ value: values[name], all: true }] },
    ]);
    return { pages, patterns: Object.fromEntries(fields) };
  });
}

/** What a person would write: one short selector for each field. */
async function selectorsFor(folder, page) {
  const matches = compileWrapper(await loadWrapper(folder))(parsePage(readFileSync(page)));
  return JSON.stringify(
    Object.fromEntries(matches.map(({ pattern, found }) => [pattern.name, shortSelector(found[0].first)])),
  );
}

async function againstCheerio() {
  const runs = [];
  for (const { pages, patterns } of sites()) {
    const folder = wrapperOn(pages[0], patterns);
    await measureWrapwright(['learn', folder]);
    const selectors = await selectorsFor(folder, pages[0]);
    const inputs = numbers(PAGES_A_RUN).map((index) => pages[index % pages.length]);
    const contenders = {
      ours: () => measureWrapwright(['extract', folder, ...inputs, '--jobs', '1']),
      cheerio: () => measureNode([SCRAPER, 'parse5', selectors, ...inputs]),
      slim: () => measureNode([SCRAPER, 'htmlparser2', selectors, ...inputs]),
    };
    runs.push({ folder, inputs, ...(await inTurn(contenders, rounds)) });
  }
  const cpu = (name) => runs.reduce((total, run) => total + run[name].cpuMs, 0);
  const label = `extract, ${runs.length * PAGES_A_RUN} pages, CPU`;
  printRatio(`${label} / cheerio`, cpu('ours'), cpu('cheerio'), { atMost: 0.5 });
  printRatio(`${label} / cheerio on htmlparser2`, cpu('ours'), cpu('slim'), { atMost: 0.9 });
  return runs[0];
}

async function withThreads({ folder, inputs }) {
  const many = numbers(10).flatMap(() => inputs);
  const run = (...flags) => measureWrapwright(['extract', folder, ...many, ...flags]);
  const { all, one } = await inTurn({ all: () => run(), one: () => run('--jobs', '1') }, rounds);
  if (all.stdout !== one.stdout) throw new Error('Threads changed the output.');
  printRatio(`${many.length} pages on ${availableParallelism()} cores / on one, wall time`, all.wallMs, one.wallMs);
}

async function atStartUp(folder, page) {
  // Node reads these certificates at every start, which flatters the ratio.
  const env = { NODE_EXTRA_CA_CERTS: undefined };
  const contenders = {
    ours: () => measureWrapwright(['extract', folder, page], { env }),
    empty: () => measureNode(['-e', ''], { env }),
  };
  const { ours, empty } = await inTurn(contenders, { rounds: 21, warmUps: 1 });
  printRatio('extract on one small file / an empty Node, wall time', ours.wallMs, empty.wallMs, {
    atMost: START_UP_OF_0_1,
  });
}

async function atTenTimes(label, small, large) {
  const { base, tenfold } = await inTurn(
    { base: () => measureWrapwright(small), tenfold: () => measureWrapwright(large) },
    rounds,
  );
  printRatio(`${label}, CPU`, tenfold.cpuMs, base.cpuMs, { atMost: 11 });
  printRatio(`${label}, memory`, tenfold.peakMb, base.peakMb, { atMost: 11, unit: 'MB' });
}

const smallPage = listPage(20);
const list = wrapperOn(smallPage, listPatterns(2));
await measureWrapwright(['learn', list]);
await atStartUp(list, smallPage);
await withThreads(await againstCheerio());
await atTenTimes(
  'extract, 100,000 records (10 MB) / 10,000',
  ['extract', list, listPage(10_000)],
  ['extract', list, listPage(100_000)],
);
const learning = (records, examples) => ['learn', wrapperOn(listPage(records), listPatterns(examples))];
await atTenTimes('learn, 10,000 records / 1,000', learning(1000, 2), learning(10_000, 2));
await atTenTimes('learn, 1,000 examples / 100', learning(1000, 100), learning(1000, 1000));
