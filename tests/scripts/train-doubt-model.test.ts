import { expect, test } from '@playwright/test';
import { chanceOf, WEIGHTS_BY_ROLE } from '../../dist/filter/doubt/chance.js';
import { calibration, fit, weightsText } from '../../scripts/doubt/fit.mjs';
import { voteByShareAlone } from '../../scripts/doubt/rows.mjs';
import { fittedWithoutSite } from '../../scripts/train/folds.mjs';
import { seededRandom } from '../../src/base/random.js';

const random = seededRandom(5);
const rows = Array.from({ length: 3000 }, (_, index) => {
  const signs = { nameFor: Number(random() < 0.5), noDigit: Number(random() < 0.3) };
  const isRight = random() < 1 / (1 + Math.exp(-(2.5 * signs.nameFor - 2 * signs.noDigit)));
  return { site: `site ${index % 20}`, role: 'value', signs, isRight, weight: 1 };
});

test('the fit finds the weights behind its rows, and gives the same bytes again', () => {
  const weights = fit(rows);
  expect(weights.nameFor[0]).toBeCloseTo(2.5, 0);
  expect(weights.noDigit[0]).toBeCloseTo(-2, 0);
  expect(weightsText(fit(rows))).toBe(weightsText(weights));
});

test('on sites that were left out, values are right as often as their chance says', () => {
  const bands = calibration(rows, fittedWithoutSite(rows, fit)).filter(
    ({ values }: { values: number }) => values > 300,
  );
  expect(bands.length).toBeGreaterThan(2);
  for (const { chance, right } of bands) expect(Math.abs(chance - right)).toBeLessThan(0.05);
});

test('the rows of a fit are made without the weights of the fit before it', () => {
  const fitted = [...WEIGHTS_BY_ROLE];
  voteByShareAlone();
  const chance = chanceOf({ share: 1 / 3, dataFor: 1 }, 'value');
  for (const [role, weights] of fitted) WEIGHTS_BY_ROLE.set(role, weights);
  expect(chance).toBeCloseTo(0.5);
});
