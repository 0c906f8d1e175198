// Fits the weights that give each value its chance of being right. The same pages give the same bytes.
//
//   node scripts/train-doubt-model.mjs [--cross-validate]
//
// With --cross-validate it writes nothing, and prints the calibration on sites that were left out of the fit.
import { execFileSync } from 'node:child_process';
import { fileURLToPath } from 'node:url';
import { parseArgs } from 'node:util';
import { trials } from './doubt/trials.mjs';
import { fittedWithoutSite } from './train/folds.mjs';

const inRoot = (path) => fileURLToPath(new URL(`../${path}`, import.meta.url));

const { values } = parseArgs({ options: { 'cross-validate': { type: 'boolean' } } });
const all = trials();
if (!all.length) {
  console.error('There are no labelled pages. docs/figures.md names the data sets.');
  process.exit(2);
}

const build = () => execFileSync(process.execPath, [inRoot('scripts/build.mjs')], { stdio: 'inherit' });
build();
const { writeAtomically } = await import('../dist/disk/files.js');
const { learn, rowsOf, voteByShareAlone } = await import('./doubt/rows.mjs');
const { calibration, fit, weightsText } = await import('./doubt/fit.mjs');

voteByShareAlone();
const rows = all.flatMap((trial) => rowsOf(trial, learn(trial)));
console.error(`${all.length} wrappers, ${rows.length} candidates`);
if (values['cross-validate']) {
  console.table(calibration(rows, fittedWithoutSite(rows, fit)));
} else {
  writeAtomically(inRoot('src/filter/doubt/weights.ts'), weightsText(fit(rows)));
  build();
}
