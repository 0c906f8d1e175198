// Does repair leave a field that has gone, and does its time grow with the columns no faster than they do?
//
//   node bench/repair.mjs [N]    takes only every Nth site, which is quicker but too coarse for the aim
import { mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { basename, join } from 'node:path';
import { jaccard } from '../dist/base/collections.js';
import { occurrencesOf } from '../dist/filter/search/text-index.js';
import { learnWrapper, repairWrapper } from '../dist/index.js';
import { parsePage } from '../dist/page/parse/parse.js';
import { nodesOf } from '../dist/page/span.js';
import { wordsOf } from '../dist/text/words.js';
import { realSites, scratchFolder } from './support/data.mjs';
import { inTurn, measureWrapwright, printRatio } from './support/measure.mjs';

const SETS = ['drift', 'detail', 'recipes', 'records'];
const ROWS = 12;
const WORDS = 'alder ash beech birch elm hazel holly larch lime maple oak pine rowan spruce willow yew fell'.split(' ');

async function learned(html, patterns) {
  const folder = scratchFolder();
  mkdirSync(join(folder, 'snapshots'));
  writeFileSync(join(folder, 'snapshots/old.html'), html);
  writeFileSync(join(folder, 'wrapper.yaml'), JSON.stringify({ version: 1, patterns }));
  await learnWrapper(folder);
  return folder;
}

const valuesOf = ({ values, records }, name) => (records ? records.flatMap((one) => one[name]) : values[name]) ?? [];

/** The page without these texts, wherever they stand alone. A table keeps its cells. */
function without(page, texts) {
  const nodes = texts.flatMap((text) => occurrencesOf(page, text)).flatMap(({ span }) => nodesOf(span));
  const cuts = nodes.flatMap((node) => {
    const whole = node.isText && node.parent.children.length === 1 ? node.parent : node;
    if (!whole.isText) return { start: whole.start, end: whole.end, text: whole.tag === 'td' ? '<td></td>' : '' };
    const start = page.html.indexOf(whole.data, whole.parent.start);
    return start < 0 ? [] : { start, end: start + whole.data.length, text: '' };
  });
  let [html, done] = ['', 0];
  for (const { start, end, text } of cuts.sort((a, b) => a.start - b.start))
    if (start >= done) [html, done] = [html + page.html.slice(done, start) + text, end];
  return html + page.html.slice(done);
}

/** For each field of a site: what repair offers once its values are deleted from another page, unless it is those. */
async function offersOn({ name: site, pages, truth }) {
  const first = pages.find((path) => basename(path) === 'old.html') ?? pages[0];
  const second = pages.find((path) => path !== first) ?? first;
  const [old, now] = [first, second].map((path) => truth.pages[basename(path)]);
  const fields = Object.entries(truth.fields).filter(
    ([name, { attribute }]) => !attribute && valuesOf(old, name).length,
  );
  const patterns = Object.fromEntries(
    fields.map(([name, field]) => [name, { ...field, examples: [{ value: valuesOf(old, name), all: true }] }]),
  );
  const wrapper = old.records ? { record: { many: true, patterns } } : patterns;
  const folder = await learned(readFileSync(first), wrapper).catch(() => undefined);
  const page = parsePage(readFileSync(second));
  const offers = [];
  for (const [name] of folder ? fields.filter(([name]) => valuesOf(now, name).length) : []) {
    const file = join(folder, 'new.html');
    writeFileSync(file, without(page, valuesOf(now, name)));
    const repair = await repairWrapper(folder, file).catch((error) => {
      if (!error.code) throw error;
    });
    const isOffered = repair?.patterns.some(
      ({ pattern, outcome }) => pattern.split('.').at(-1) === name && outcome !== 'left',
    );
    const { data } = repair?.after ?? {};
    const texts = isOffered ? (data.record ?? [data]).flatMap((record) => record[name] ?? []) : [];
    const [got, deleted] = [texts, valuesOf(now, name)].map((own) => new Set(wordsOf(own.join(' '))));
    const isSomethingElse = got.size > 0 && jaccard(got, deleted) < 0.3 && ![...got].every((word) => deleted.has(word));
    if (isSomethingElse) console.log(`  ${site} ${name}: ${texts.join(' | ').slice(0, 80)}`);
    offers.push(isSomethingElse);
  }
  return offers;
}

/** A table becomes rows of plain boxes without headers. */
async function tableRepair(width) {
  const times = (length, make) => Array.from({ length }, (_, index) => make(index));
  const cell = (row, column) => `${WORDS[(row * 5 + column) % 17]} ${WORDS[(row + column ** 2) % 13]} ${row}${column}`;
  const rows = (outer, inner) =>
    times(
      ROWS,
      (row) => `<${outer}>${times(width, (column) => `<${inner}>${cell(row, column)}</${inner}>`).join('')}</${outer}>`,
    ).join('');
  const patterns = Object.fromEntries(
    times(width, (column) => [`c${column}`, { examples: [{ value: [cell(0, column), cell(1, column)] }] }]),
  );
  const headers = times(width, (column) => `<th>Plot ${column}`).join('');
  const cwd = await learned(`<table><tr>${headers}${rows('tr', 'td')}</table>`, { row: { many: true, patterns } });
  writeFileSync(join(cwd, 'new.html'), `<main><h1>Plots</h1><div>${rows('div', 'span')}</div></main>`);
  return () => measureWrapwright(['repair', '.', 'new.html'], { cwd });
}

const { narrow, wide } = await inTurn({ narrow: await tableRepair(8), wide: await tableRepair(80) }, { rounds: 1 });
printRatio('repair of 80 columns: CPU time against 8', wide.cpuMs, narrow.cpuMs, { atMost: 12 });

const every = Number(process.argv[2] ?? 1);
const offers = [];
for (const site of SETS.flatMap(realSites).filter((_, index) => index % every === 0))
  offers.push(...(await offersOn(site)));
if (offers.length) {
  const wrong = offers.filter(Boolean).length;
  printRatio('deleted fields for which repair offers something else', wrong, offers.length, {
    atMost: 0.01,
    unit: 'fields',
  });
}
