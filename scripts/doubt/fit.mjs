// Logistic regression by coordinate descent. A sign's weight keeps its direction, and is drawn to that of its other roles.
import { groupBy, mean, sum } from '../../dist/base/collections.js';
import { ROLES } from '../../dist/filter/doubt/chance.js';
import { BAD_SIGNS, GOOD_SIGNS } from '../../dist/filter/doubt/signs.js';
import { fitChoices } from '../train/choices.mjs';

const SIGNS = ['base', ...Object.keys(GOOD_SIGNS), ...Object.keys(BAD_SIGNS)];
const SWEEPS = 300;
/** Where the pages do not say otherwise, the model is the bare vote. */
export const BARE_VOTE = { base: -2, share: 6 };
export const SETTINGS = { pullToBareVote: 1, pullToOtherRoles: 1.5, weightOfEdited: 0.7 };

const logistic = (logOdds) => 1 / (1 + Math.exp(-logOdds));
const strengthOf = ({ signs }, sign) => (sign === 'base' ? 1 : (signs[sign] ?? 0));

/** Most candidates have the same signs as many others, and are fitted as one. */
function merged(rows) {
  const keyOf = (row) => `${row.role} ${row.isRight} ${SIGNS.map((sign) => Math.round(strengthOf(row, sign) * 10))}`;
  const weightOf = ({ weight, isEdited }) => weight * (isEdited ? SETTINGS.weightOfEdited : 1);
  return [...groupBy(rows, keyOf).values()].map((alike) => ({ ...alike[0], weight: sum(alike.map(weightOf)) }));
}

export function fit(rows) {
  const choices = merged(rows).map(({ role, weight, signs, isRight }) => ({
    role,
    weight,
    options: [{ signs, isRight }],
  }));
  return fitChoices(choices, {
    good: Object.keys(GOOD_SIGNS),
    bad: Object.keys(BAD_SIGNS),
    roles: ROLES,
    prior: BARE_VOTE,
    pullToPrior: SETTINGS.pullToBareVote,
    pullToOtherRoles: SETTINGS.pullToOtherRoles,
    sweeps: SWEEPS,
  });
}

export const chanceBy = (weights, row) =>
  logistic(sum(SIGNS.map((sign) => weights[sign][ROLES.indexOf(row.role)] * strengthOf(row, sign))));

const BANDS = [0.98, 0.95, 0.85, 0.6, 0.4, 0.2, 0];

/** Of the values with about the same chance, how many are right: on real pages, and apart from those on edited ones. */
export function calibration(rows, weightsWithout) {
  const values = rows
    .filter(({ role }) => role !== 'record')
    .map((row) => ({ ...row, chance: chanceBy(weightsWithout(row.site), row) }));
  const bands = groupBy(values, ({ chance }) => BANDS.find((least) => chance >= least));
  const meanOf = (own, key) => Number(mean(own.map((row) => Number(row[key]))).toFixed(3));
  return BANDS.map((from) => {
    const byPage = groupBy(bands.get(from) ?? [], ({ isEdited }) => Boolean(isEdited));
    const [real, edited] = [byPage.get(false) ?? [], byPage.get(true) ?? []];
    return {
      from,
      values: real.length,
      chance: meanOf(real, 'chance'),
      right: meanOf(real, 'isRight'),
      edited: edited.length,
      editedRight: meanOf(edited, 'isRight'),
    };
  });
}

export function weightsText(weights) {
  const lines = Object.entries(weights).map(([sign, own]) => `  ${sign}: [${own.join(', ')}],\n`);
  return `// Written by scripts/train-doubt-model.mjs.
import type { Sign } from './signs.js';

/** The log-odds that each sign adds for a page's value, a record's field, a list's item and a record. */
export const WEIGHTS: Partial<Record<Sign | 'base', readonly number[]>> = {
${lines.join('')}};
`;
}
