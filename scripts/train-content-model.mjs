// Trains the model of `wrapwright clean`. The same pages give the same bytes.
// Run it after any change to what the model sees.
//
//   node scripts/train-content-model.mjs [FOLDER] [--output FILE] [--cross-validate]
//
// FOLDER holds SET/pages/NAME and SET/truth.json, which is {"pages": {"NAME": {"url", "type", "text"}}}.
// By default it is the `noise-train` data set in ../shared/bench.
import { execFileSync } from 'node:child_process';
import { existsSync } from 'node:fs';
import { fileURLToPath } from 'node:url';
import { parseArgs } from 'node:util';
import { dataSet } from '../bench/support/data.mjs';

const inRoot = (path) => fileURLToPath(new URL(`../${path}`, import.meta.url));
const MODEL = inRoot('src/dust/content/model/content.model.json');

const { values, positionals } = parseArgs({
  allowPositionals: true,
  options: { output: { type: 'string' }, 'cross-validate': { type: 'boolean' } },
});
const folder = positionals[0] ?? dataSet('noise-train');
if (!folder || !existsSync(folder)) {
  console.error('There are no training pages. Name a folder of them, as the top of this script describes.');
  process.exit(2);
}

// The trainer sees pages through the built product, and the product reads the model from its build.
const build = () => execFileSync(process.execPath, [inRoot('scripts/build.mjs')], { stdio: 'inherit' });
if (!values.output) build();
const { writeAtomically } = await import('../dist/disk/files.js');
const { readPages } = await import('./train/pages.mjs');
const { crossValidate, modelText, tableOf } = await import('./train/train.mjs');

const pages = readPages(folder);
const table = tableOf(pages);
console.error(`${pages.length} pages, ${table.targets.length} blocks, ${table.columns.length} features`);
if (values['cross-validate']) {
  console.table(crossValidate(pages, table));
} else {
  const text = modelText(table);
  writeAtomically(values.output ?? MODEL, text);
  if (!values.output) build();
  console.error(`Wrote ${Buffer.byteLength(text)} bytes to ${values.output ?? MODEL}`);
}
