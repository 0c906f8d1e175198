// What a scan costs beside parsing, how that grows, and on real pages what it finds and wrongly reports.
import { readFileSync } from 'node:fs';
import { scannerFor } from '../dist/dust/injected/scan.js';
import { learnSiteModel } from '../dist/dust/site-model.js';
import { parsePage } from '../dist/page/parse/parse.js';
import { realSites } from './support/data.mjs';
import { inTurn, measureCall, printRatio } from './support/measure.mjs';

const LEARNED_PAGES = 5;
const SCANNED_PAGES = 5;
const SITES_FOR_EACH_SNIPPET = 4;
/** A finding may hold this much of the page besides the snippet. */
const SPARE_CHARACTERS = 200;
const UNPARSED = /<!--.*?-->|<(script|style|noscript|textarea|iframe|select|form)\b.*?<\/\1\s*>/gis;
const SNIPPETS = JSON.parse(readFileSync(new URL('../tests/support/injections.json', import.meta.url), 'utf8'));

/** Learns the first pages of each site, and keeps at least one back. */
function learnSites(set) {
  return realSites(set)
    .filter(({ pages }) => pages.length > 1)
    .map(({ pages: files }) => {
      const pages = files.slice(0, LEARNED_PAGES + SCANNED_PAGES).map((file) => parsePage(readFileSync(file)));
      const learned = pages.splice(0, Math.min(LEARNED_PAGES, pages.length - 1));
      return { scan: scannerFor(learnSiteModel(learned)), others: pages.map(({ html }) => html) };
    });
}

/** Puts the snippet after a closed block, `share` of the way through the page. */
function isFound(scan, html, snippet, share) {
  const ends = [...html.replace(UNPARSED, (raw) => ' '.repeat(raw.length)).matchAll(/<\/(div|table|ul|p)>/gi)];
  const end = ends[Math.floor(ends.length * share)];
  const at = end ? end.index + end[0].length : html.length;
  return scan(parsePage(html.slice(0, at) + snippet + html.slice(at))).some(
    ({ span }) =>
      span?.start < at + snippet.length && span.end > at && span.end - span.start <= snippet.length + SPARE_CHARACTERS,
  );
}

function printShare(label, outcomes) {
  const hits = outcomes.filter(Boolean).length;
  console.log(`${label.padEnd(56)} ${(hits / outcomes.length).toFixed(3)}  (${hits} of ${outcomes.length})`);
}

const card = (n) => `<li class="card"><a href="/p/${n}"><img src="/p/${n}.jpg"></a><p>Boot ${n}</p></li>`;
const listOf = (length, item) => `<ul class="list">${Array.from({ length }, (_, n) => item(n)).join('')}</ul>`;
const scanList = scannerFor(learnSiteModel([parsePage(listOf(10, card))]));
const hacked = (length) => listOf(length, (n) => card(n) + (n % 10 ? '' : SNIPPETS[n % SNIPPETS.length].html));
const [usual, tenfold] = [hacked(2000), hacked(20_000)];
const growth = await inTurn(
  {
    usual: () => measureCall(() => scanList(parsePage(usual)).length),
    tenfold: () => measureCall(() => scanList(parsePage(tenfold)).length),
  },
  { rounds: 3, warmUps: 1 },
);
printRatio('noise scan: ten times the records and findings', growth.tenfold.cpuMs, growth.usual.cpuMs);

const detail = learnSites('detail');
if (detail.length) {
  const everyPage = (work) =>
    measureCall(() => detail.flatMap(({ scan, others }) => others.map((html) => work(html, scan))));
  const { parse, both } = await inTurn(
    {
      parse: () => everyPage((html) => parsePage(html).nodes.length),
      both: () => everyPage((html, scan) => scan(parsePage(html)).length),
    },
    { rounds: 3 },
  );
  printRatio('noise scan: parsing and scanning / parsing alone', both.cpuMs, parse.cpuMs);

  const trials = SNIPPETS.flatMap(({ html }) => Array(SITES_FOR_EACH_SNIPPET).fill(html));
  const found = trials.map((snippet, n) => {
    const { scan, others } = detail[n % detail.length];
    return isFound(scan, others[n % others.length], snippet, ((n * 7) % 37) / 37);
  });
  printShare(`noise scan: found, of ${SNIPPETS.length} snippets in detail`, found);
  for (const [set, sites] of Object.entries({ detail, sites: learnSites('sites'), recipes: learnSites('recipes') })) {
    const alarms = sites.flatMap(({ scan, others }) => others.map((html) => scan(parsePage(html)).length > 0));
    printShare(`noise scan: untouched pages with a finding, in ${set}`, alarms);
  }
}
