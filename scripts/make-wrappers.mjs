// Makes everything in wrappers/ but each wrapper.yaml, from the demo shop. Run `npm run build` first.
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { MEMBER, startDemo } from '../demo/site.mjs';
import { writeAtomically } from '../dist/disk/files.js';
import { learnUrlRules } from '../dist/dust/urls/learn.js';
import { formatUrlRules } from '../dist/dust/urls/rule-file.js';
import { parseUrlTable } from '../dist/dust/urls/table.js';
import { cleanPage } from '../dist/jobs/clean/clean.js';
import { compileExtractor } from '../dist/jobs/extract.js';
import { learnFolder, writeFilters } from '../dist/jobs/learn.js';
import { learnFromPages } from '../dist/jobs/noise/learn.js';
import { captureInput } from '../dist/jobs/snapshot/capture.js';
import { writeExpected } from '../dist/store/expected-data.js';
import { readSnapshotPages } from '../dist/store/marked-snapshots.js';
import { saveSiteModel } from '../dist/store/site-model.js';
import { saveSnapshot } from '../dist/store/snapshots.js';
import { openWrapperFolder } from '../dist/store/wrapper-folder.js';

const HOME = fileURLToPath(new URL('../wrappers', import.meta.url));
/** The shop takes a new port on each run, and committed files must not. */
const ORIGIN = 'https://shop.example';
const SNAPSHOTS = {
  journal: { lacing: '/journal/lacing', waxing: '/journal/waxing' },
  members: { members: '/members' },
  offers: { offers: '/offers' },
  product: { 'fell-boot': '/products/1', 'scree-boot': '/products/4', 'yard-boot': '/products/2' },
  shop: { 'page-1': '/catalogue', 'page-2': '/catalogue?page=2', last: '/catalogue?page=3' },
  stock: { stock: '/live/stock' },
  workshop: { workshop: '/workshop' },
};

async function makeWrapper(demo, name) {
  const wrapper = openWrapperFolder(join(HOME, name));
  for (const [snapshot, path] of Object.entries(SNAPSHOTS[name])) {
    const capture = await captureInput(demo.url + path, wrapper.definition);
    const [html, url, styles] = [capture.html, capture.url, capture.styles].map((text) =>
      text?.replaceAll(demo.url, ORIGIN),
    );
    saveSnapshot(wrapper.folder, { ...capture, html, url, styles }, { name: snapshot, overwrite: true });
  }
  const { learned, problems } = await learnFolder(wrapper);
  if (problems.length) throw new Error(`${name}: ${problems[0].message}`);
  writeFilters(wrapper, learned);
  const extract = compileExtractor({ ...wrapper, learned });
  const pages = readSnapshotPages(wrapper.folder);
  for (const [snapshot, page] of pages) {
    const file = join(wrapper.folder, snapshot);
    writeExpected(file, extract(page).data);
    if (name === 'journal') writeAtomically(file.replace(/html$/, 'expected.txt'), `${cleanPage(page).text}\n`);
  }
  return [...pages.values()];
}

/** Each link to a product, with the product as its cluster. */
async function duplicatesTable(demo) {
  demo.set({ duplicateUrls: true });
  const rows = new Set();
  for (let id = 1; id <= 60; id++) {
    const html = await (await fetch(`${demo.url}/products/${id}`)).text();
    for (const [, href, product] of html.matchAll(/href="(\/products\/(\d+)[^"]*)"/g))
      rows.add(`${ORIGIN}${href.replaceAll('&amp;', '&')}\t${product}`);
  }
  return [...rows].join('\n');
}

process.env.SHOP_PASSWORD = MEMBER.password;
const demo = await startDemo();
try {
  const pages = [];
  for (const name of Object.keys(SNAPSHOTS)) pages.push(...(await makeWrapper(demo, name)));
  saveSiteModel(join(HOME, 'site.yaml'), learnFromPages(pages));
  const { rows } = parseUrlTable(await duplicatesTable(demo), 'the demo shop');
  writeAtomically(join(HOME, 'url-rules.yaml'), formatUrlRules(learnUrlRules(rows).rules));
} finally {
  await demo.close();
}
