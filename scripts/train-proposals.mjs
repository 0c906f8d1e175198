// Fits the weights by which `init --auto` chooses a list, a price and a code. The same pages give the same bytes.
//
//   npm run build && node scripts/train-proposals.mjs [--cross-validate]
//
// With --cross-validate it writes nothing, and counts the right choices on sites that were left out of the fit.
import { groupBy } from '../dist/base/collections.js';
import { choicesIn, SETS } from './propose/choices.mjs';
import { fit, pickBy } from './propose/fit.mjs';
import { train } from './train/command.mjs';
import { fittedWithoutSite } from './train/folds.mjs';

const byModel = (choices) => [...groupBy(choices, ({ model }) => model)];

function crossValidated([model, choices]) {
  const [weights, weightsWithout] = [fit(choices), fittedWithoutSite(choices, fit)];
  return [...groupBy(choices, ({ set }) => set)].map(([set, own]) => {
    const right = (weightsFor) => own.filter((one) => pickBy(weightsFor(one.site), one).isRight).length;
    const offered = own.filter(({ options }) => options.some(({ isRight }) => isRight)).length;
    return { model, set, pages: own.length, offered, fitted: right(() => weights), leftOut: right(weightsWithout) };
  });
}

function weightsText([model, choices]) {
  const lines = Object.entries(fit(choices)).flatMap(([sign, weight]) => (weight ? `    ${sign}: ${weight},\n` : []));
  return `  ${model}: {\n${lines.join('')}  },\n`;
}

train({
  file: 'src/learner/propose/weights.ts',
  readRows: () => Object.keys(SETS).flatMap(choicesIn),
  text: (choices) => `// Written by scripts/train-proposals.mjs.

/** The log-odds that each sign adds to a list, a price or a code being the one to propose. */
export const WEIGHTS = {
${byModel(choices).map(weightsText).join('')}};
`,
  crossValidated: (choices) => byModel(choices).flatMap(crossValidated),
});
