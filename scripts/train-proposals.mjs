// Fits the weights by which `init --auto` chooses a list, a price and a code. The same pages give the same bytes.
//
//   npm run build && node scripts/train-proposals.mjs [--cross-validate]
//
// With --cross-validate it writes nothing, and prints the share of right choices on sites that were left out of the fit.
import { fileURLToPath } from 'node:url';
import { parseArgs } from 'node:util';
import { groupBy, mean } from '../dist/base/collections.js';
import { writeAtomically } from '../dist/disk/files.js';
import { choicesIn, SETS } from './propose/choices.mjs';
import { fit, pickBy } from './propose/fit.mjs';
import { fittedWithoutSite } from './train/folds.mjs';

const { values } = parseArgs({ options: { 'cross-validate': { type: 'boolean' } } });
const models = [...groupBy(Object.keys(SETS).flatMap(choicesIn), ({ model }) => model)];
if (!models.length) {
  console.error('There are no labelled pages. docs/figures.md names the data sets.');
  process.exit(2);
}

function crossValidated([model, choices]) {
  const [weights, weightsWithout] = [fit(choices), fittedWithoutSite(choices, fit)];
  return [...groupBy(choices, ({ set }) => set)].map(([set, own]) => {
    const right = (weightsFor) => Number(mean(own.map((one) => +pickBy(weightsFor(one.site), one).isRight)).toFixed(3));
    return { model, set, pages: own.length, fitted: right(() => weights), leftOut: right(weightsWithout) };
  });
}

function weightsText([model, choices]) {
  const lines = Object.entries(fit(choices)).flatMap(([sign, weight]) => (weight ? `    ${sign}: ${weight},\n` : []));
  return `  ${model}: {\n${lines.join('')}  },\n`;
}

if (values['cross-validate']) {
  console.table(models.flatMap(crossValidated));
} else {
  writeAtomically(
    fileURLToPath(new URL('../src/learner/propose/weights.ts', import.meta.url)),
    `// Written by scripts/train-proposals.mjs.

/** The log-odds that each sign adds to a list, a price or a code being the one to propose. */
export const WEIGHTS = {
${models.map(weightsText).join('')}};
`,
  );
}
