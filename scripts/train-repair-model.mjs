// Fits the weights by which repair matches an old table to a new one. The same pages give the same bytes.
//
//   npm run build && node scripts/train-repair-model.mjs [--cross-validate]
//
// With --cross-validate it writes nothing, and prints the calibration on sites that were left out of the fit.
import { learn } from './doubt/rows.mjs';
import { casesOf } from './repair/cases.mjs';
import { calibration, crossValidate, fit, useEqualWeights, weightsText } from './repair/fit.mjs';
import { trials } from './repair/trials.mjs';
import { train } from './train/command.mjs';

useEqualWeights();
train({
  file: 'src/repair/weights.ts',
  readRows: () => trials().flatMap((trial) => casesOf(trial, learn(trial))),
  text: (cases) => weightsText(fit(cases)),
  crossValidated: (cases) => calibration(crossValidate(cases)),
});
