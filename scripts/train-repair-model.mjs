// Fits the weights by which repair matches an old table to a new one. The same pages give the same bytes.
//
//   node scripts/train-repair-model.mjs [--cross-validate]
//
// With --cross-validate it writes nothing, and prints the calibration on sites that were left out of the fit.
import { execFileSync } from 'node:child_process';
import { fileURLToPath } from 'node:url';
import { parseArgs } from 'node:util';
import { trials } from './repair/trials.mjs';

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
const { learn } = await import('./doubt/rows.mjs');
const { casesOf } = await import('./repair/cases.mjs');
const { calibration, crossValidate, fit, useEqualWeights, weightsText } = await import('./repair/fit.mjs');

useEqualWeights();
const cases = all.flatMap((trial) => casesOf(trial, learn(trial)));
console.error(`${all.length} wrappers on ${cases.length} pages`);
if (values['cross-validate']) {
  console.table(calibration(crossValidate(cases)));
} else {
  writeAtomically(inRoot('src/repair/weights.ts'), weightsText(fit(cases)));
  build();
}
