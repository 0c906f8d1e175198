// Fits the weights that give each value its chance of being right. The same pages give the same bytes.
//
//   npm run build && node scripts/train-doubt-model.mjs [--cross-validate]
//
// With --cross-validate it writes nothing, and prints the calibration on sites that were left out of the fit.
import { calibration, fit, weightsText } from './doubt/fit.mjs';
import { learn, rowsOf, voteByShareAlone } from './doubt/rows.mjs';
import { trials } from './doubt/trials.mjs';
import { train } from './train/command.mjs';
import { fittedWithoutSite } from './train/folds.mjs';

voteByShareAlone();
train({
  file: 'src/filter/doubt/weights.ts',
  readRows: () => trials().flatMap((trial) => rowsOf(trial, learn(trial))),
  text: (rows) => weightsText(fit(rows)),
  crossValidated: (rows) => calibration(rows, fittedWithoutSite(rows, fit)),
});
