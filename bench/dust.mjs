// URL rules: how learning grows from 100,000 to 1,000,000 URLs, and `apply` against normalize-url.
// With real sites, also the accuracy of our rules, the paper's and normalize-url.
// `--small` measures 10,000 against 100,000.
import { readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import normalizeUrl from 'normalize-url';
import { distinct, mean, sum } from '../dist/base/collections.js';
import { seededRandom } from '../dist/base/random.js';
import { compileUrlRules } from '../dist/dust/urls/canonicaliser.js';
import { learnUrlRules } from '../dist/dust/urls/learn.js';
import { parseUrlTable } from '../dist/dust/urls/table.js';
import { loadUrlRules } from '../dist/jobs/dust/apply.js';
import { dataSet, scratchFolder } from './support/data.mjs';
import { inTurn, measureCall, measureWrapwright, printRatio } from './support/measure.mjs';

const SIZES = process.argv.includes('--small') ? [10_000, 100_000] : [100_000, 1_000_000];
const TENFOLD = 12;
const FEWEST_DUPLICATES = 5;
const APPLIED_URLS = 50_000;
const folder = scratchFolder();

/** A shop whose pages have up to four addresses, disguised in five ways. */
function shopRows(size) {
  const random = seededRandom(1);
  const hex = () => Math.floor(random() * 2 ** 48).toString(16);
  const maybe = (text) => (random() < 0.3 ? text : '');
  const rows = [];
  for (let cluster = 0; rows.length < size; cluster++) {
    const [path, ...query] = [
      [`/product/${cluster}/`],
      ['/item/', `id=${cluster}`, 'colour=red'],
      [`/list/${Math.floor(cluster / 30)}/`, `page=${cluster % 30}`],
    ][cluster % 3];
    for (let copies = 1 + Math.floor(random() * 4); copies > 0; copies--) {
      const parameters = [...query, maybe(`sid=${hex()}${hex()}`), maybe(`ref=r${Math.floor(random() * 40)}`)];
      const search = (maybe('reversed') ? parameters.reverse() : parameters).filter(Boolean).join('&');
      rows.push({
        url: `https://${maybe('www.')}shop.example${path}${maybe('index.html')}${search && '?'}${search}`,
        cluster,
      });
    }
  }
  return rows.slice(0, size);
}

async function learnOn(size) {
  const [table, rules] = [join(folder, 'urls.tsv'), join(folder, 'rules.yaml')];
  writeFileSync(
    table,
    shopRows(size)
      .map(({ url, cluster }) => `${url}\t${cluster}\n`)
      .join(''),
  );
  const figures = await measureWrapwright(['dust', 'learn', table, '--output', rules]);
  console.log(`${size} URLs: ${/On this table, (.*)/.exec(figures.stderr)[1]}`);
  return { ...figures, rules };
}

/** normalize-url throws on escapes that are not UTF-8. */
function peerKey(url) {
  try {
    return normalizeUrl(url);
  } catch {
    return undefined;
  }
}

/** Plays a crawler that has fetched a site's known URLs and goes on to the unseen ones. */
function printAccuracy(label, sites, learn) {
  const scores = sites.map(([known, unseen]) => {
    const key = learn(known);
    const fetched = new Map(known.map(({ url, cluster }) => [key(url), cluster]));
    const score = { saved: 0, wrong: 0, urls: unseen.length };
    for (const { url, cluster } of unseen) {
      if (!fetched.has(key(url))) fetched.set(key(url), cluster);
      else score[fetched.get(key(url)) === cluster ? 'saved' : 'wrong']++;
    }
    return { ...score, duplicates: unseen.length - distinct(unseen.map(({ cluster }) => cluster)).length };
  });
  const removed = mean(scores.filter((s) => s.duplicates >= FEWEST_DUPLICATES).map((s) => s.saved / s.duplicates));
  const wrong = (100 * sum(scores.map((s) => s.wrong))) / sum(scores.map((s) => s.urls));
  const worst = Math.max(...scores.map((s) => (100 * s.wrong) / s.urls));
  console.log(`${label}: removed ${removed.toFixed(3)}, wrong ${wrong.toFixed(3)}%, worst site ${worst.toFixed(2)}%`);
}

/** @param {{ key: (url: string) => string, urls: string[] }[]} sites */
async function compareApply(label, sites) {
  const over = (keyFor) => () =>
    measureCall(() => {
      for (const site of sites) for (const url of site.urls) keyFor(site, url);
    });
  const { ours, peer } = await inTurn(
    { ours: over(({ key }, url) => key(url)), peer: over((_, url) => normalizeUrl(url)) },
    { rounds: 5, warmUps: 1 },
  );
  printRatio(`apply, ${label}: CPU against normalize-url`, ours.cpuMs, peer.cpuMs, { atMost: 1 });
}

const [small, large] = [await learnOn(SIZES[0]), await learnOn(SIZES[1])];
printRatio('dust learn, ten times the URLs: CPU', large.cpuMs, small.cpuMs, { atMost: TENFOLD });
printRatio('dust learn, ten times the URLs: memory', large.peakMb, small.peakMb, { atMost: TENFOLD, unit: 'MB' });

const shop = loadUrlRules(large.rules);
await compareApply('generated shop', [{ key: shop.key, urls: shopRows(APPLIED_URLS).map(({ url }) => url) }]);

const real = dataSet('dust');
if (real) {
  const rowsIn = (...path) => parseUrlTable(readFileSync(join(real, ...path), 'utf8'), path.join('/')).rows;
  const sites = readdirSync(real).map((site) => [rowsIn(site, 'train.tsv'), rowsIn(site, 'test.tsv')]);
  const learner = (options) => (known) => compileUrlRules(learnUrlRules(known, options).rules).key;
  const urlsOf = (rows) => rows.map(({ url }) => url).filter(peerKey);
  await compareApply(
    'real sites',
    sites.map(([known, unseen]) => ({ key: learner()(known), urls: urlsOf(unseen) })),
  );
  printAccuracy('Wrapwright', sites, learner());
  printAccuracy('whole-URL rules', sites, learner({ lifts: false }));
  printAccuracy('whole-URL rules, support 10', sites, learner({ lifts: false, minSupport: 10 }));
  printAccuracy('normalize-url', sites, () => (url) => peerKey(url) ?? url);
}

// A regular expression for this pattern takes time of the fourth power on such a path.
const { key } = compileUrlRules([
  {
    context: { path: '{any}a{any}a{segment}a{any}{digits}' },
    transformation: { path: '/' },
    domains: ['shop.example'],
  },
]);
const onLength = (length) => () => measureCall(() => key(`https://shop.example/${'a'.repeat(length)}`));
const { short, long } = await inTurn(
  { short: onLength(100_000), long: onLength(1_000_000) },
  { rounds: 5, warmUps: 1 },
);
printRatio('apply, a hostile URL ten times as long: CPU', long.cpuMs, short.cpuMs, { atMost: 2 * TENFOLD });
