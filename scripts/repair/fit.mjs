// Fits both models of repair: which column a field has become, and which list the records have.
import { groupBy, maxBy, mean, sum } from '../../dist/base/collections.js';
import { assign, chancesOf, isTyped, restsOnOrder } from '../../dist/repair/assign.js';
import { logOddsOfList, weighList } from '../../dist/repair/lists.js';
import { confidenceOf } from '../../dist/repair/proposal.js';
import { BAD_LIST_SIGNS, BAD_SIGNS, GOOD_LIST_SIGNS, GOOD_SIGNS, ROLES } from '../../dist/repair/signs.js';
import { COLUMN_WEIGHTS, LIST_WEIGHTS } from '../../dist/repair/weights.js';
import { fitChoices } from '../train/choices.mjs';
import { fittedWithoutSite } from '../train/folds.mjs';

const SETTINGS = { pullToPrior: 0.03, pullToOtherRoles: 0.3, weightOfGone: 0.6, sweeps: 40 };
/** Known values also share their words, and few pages have a column that only `constant` tells from the right one. */
const PRIOR = { known: 3, onlyKnown: 3, constant: -6 };
const COLUMNS = { good: Object.keys(GOOD_SIGNS), bad: Object.keys(BAD_SIGNS), roles: ROLES, prior: PRIOR };
const LISTS = { good: GOOD_LIST_SIGNS, bad: BAD_LIST_SIGNS, roles: ['list'] };
/** What the other columns choose is a sign too, so the signs and the weights are worked out in turn. */
const ROUNDS = 2;
/** Of a field's options, only the likeliest teach anything. */
const MOST_OPTIONS = { field: 12, decoy: 2, inList: 3 };

const MARKUP = ['vote', 'samePlace', 'otherPlace', 'stated', 'current'];
const NAMES = ['names', 'namesake', 'sameLabel', 'otherLabel'];
const VALUES = ['known', 'onlyKnown', 'reworded'];
/** Each case is also met without some kinds of evidence in turn, as a harder redesign would leave it. */
const LOSSES = [
  [...MARKUP, 'order'],
  [...MARKUP, ...NAMES, 'length'],
  [...MARKUP, ...VALUES, 'length', 'order'],
  [...MARKUP, ...NAMES, ...VALUES, 'words', 'endings'],
];

function without(signs, lost) {
  const left = {};
  for (const sign in signs) if (!lost.includes(sign)) left[sign] = signs[sign];
  // The snapshot's list may have been much longer.
  if (lost.includes('length')) Object.assign(left, { fewer: Math.min(1, (signs.fewer ?? 0) + 0.6), more: 0 });
  return left;
}

const ofAnyLength = (lost) => lost.filter((sign) => sign !== 'length');
const hasRight = ({ options }) => options.some(({ isRight }) => isRight);

function copyOf(fields, lost, gone, most) {
  return fields.map((field) => ({
    ...field,
    isGone: field === gone,
    options: field.options
      .filter(({ holdsValue }) => field !== gone || !holdsValue)
      .filter(({ isRight }, rank) => isRight || rank < (field.isDecoy ? MOST_OPTIONS.decoy : most))
      .map((option) => ({
        ...option,
        position: lost.includes('order') && !isTyped(option) ? 1 - option.position : option.position,
        signs: without(option.signs, field.role === 'values' ? lost : ofAnyLength(lost)),
      })),
  }));
}

/** The fields of a case as they are, and some of them once more with their values gone from the page. */
function fieldChoices({ fields, lists, ...source }, lost, turn) {
  const going = fields.filter(hasRight).filter((_, index) => (index + turn) % 2 === 0);
  const versions = [undefined, ...going].map((gone) => copyOf(fields, lost, gone, MOST_OPTIONS.field));
  for (const version of versions) assign(version);
  return versions.flatMap((table, index) =>
    table
      .filter(({ isDecoy, isGone }) => (index ? isGone : !isDecoy))
      .map((field) => ({ ...source, ...field, lost, isGuess: () => restsOnOrder(field, table) })),
  );
}

function listChoices({ fields, lists, ...source }, lost) {
  const options = lists.map((list) => {
    const fills = list.fields.map(({ fill }) => fill);
    return {
      ...list,
      signs: weighList(without(list.signs, lost), copyOf(list.fields, lost, undefined, MOST_OPTIONS.inList), fills),
    };
  });
  const others = options.filter(({ holdsValue }) => !holdsValue);
  return [options, ...(hasRight({ options }) ? [others] : [])].map((own, isGone) => {
    const chances = chancesOf(own.map(({ signs }) => logOddsOfList(signs)));
    const weighed = own.map((option, index) => ({ ...option, values: index, chance: chances[index] }));
    return { ...source, name: 'list', role: 'list', isGone: Boolean(isGone), lost, options: weighed };
  });
}

const asTheyAre = (cases, make) => cases.flatMap((one, turn) => make(one, [], turn));
const withLosses = (cases, make) => cases.flatMap((one, turn) => make(one, LOSSES[turn % LOSSES.length], turn + 1));

/** The themes of one family share their content, and weigh less for that. */
function fitted(cases, make, model) {
  const sizes = groupBy(cases, ({ site }) => site);
  const choices = [...asTheyAre(cases, make), ...withLosses(cases, make)]
    .filter((choice) => choice.isGone || hasRight(choice))
    .map((choice) => {
      const share = sizes.get(choice.site).length ** -0.25;
      return { ...choice, weight: share * (choice.isGone ? SETTINGS.weightOfGone : 1) };
    });
  return fitChoices(choices, { ...model, ...SETTINGS });
}

/** The same start for every fit, so that none depends on the one before it. */
export function useEqualWeights() {
  const each = (signs, weight) => signs.map((sign) => [sign, ROLES.map(() => weight)]);
  const equal = [...each(COLUMNS.good, 2), ...each(COLUMNS.bad, -2), ...each(['base'], -4)];
  Object.assign(COLUMN_WEIGHTS, Object.fromEntries(equal));
}

const ofRecords = (cases) => cases.filter(({ lists }) => lists.length);

/** Fits the weights, and puts them to use in this process. */
export function fit(cases) {
  useEqualWeights();
  let columns;
  for (let round = 0; round < ROUNDS; round++) {
    columns = fitted(cases, fieldChoices, COLUMNS);
    Object.assign(COLUMN_WEIGHTS, columns);
  }
  const lists = fitted(ofRecords(cases), listChoices, LISTS);
  Object.assign(LIST_WEIGHTS, lists);
  return { COLUMN_WEIGHTS: columns, LIST_WEIGHTS: lists };
}

/** What the weights in use choose in each case, with its chance. Options with the same values are one choice. */
export function answers(cases) {
  const all = [...asTheyAre(cases, fieldChoices), ...asTheyAre(ofRecords(cases), listChoices)];
  return all.map((choice) => {
    const alike = [...groupBy(choice.options, ({ values }) => values).values()];
    const chanceOf = (options) => sum(options.map(({ chance }) => chance));
    const best = maxBy(alike, chanceOf) ?? [];
    const chance = Math.min(chanceOf(best), choice.isGuess?.() ? 1 / 2 : 1);
    return { ...choice, best, chance, isRight: best.some(({ isRight }) => isRight) };
  });
}

/** The answers for each site, by weights that were fitted without it. */
export function crossValidate(cases) {
  const weightsWithout = fittedWithoutSite(cases, fit);
  return [...groupBy(cases, ({ site }) => site)].flatMap(([site, own]) => {
    Object.assign(COLUMN_WEIGHTS, weightsWithout(site).COLUMN_WEIGHTS);
    Object.assign(LIST_WEIGHTS, weightsWithout(site).LIST_WEIGHTS);
    return answers(own);
  });
}

/** For each confidence: how often a field that is on the page is right, and how many that are gone get a place. */
export function calibration(given) {
  const fields = groupBy(
    given.filter(({ role }) => role !== 'list'),
    confidenceOf,
  );
  return ['high', 'medium', 'low'].map((confidence) => {
    const own = fields.get(confidence) ?? [];
    const present = own.filter(({ isGone }) => !isGone);
    const right = Number(mean(present.map(({ isRight }) => Number(isRight))).toFixed(3));
    return { confidence, present: present.length, right, gone: own.length - present.length };
  });
}

export function weightsText({ COLUMN_WEIGHTS, LIST_WEIGHTS }) {
  const lines = (weights) => Object.entries(weights).map(([sign, own]) => `  ${sign}: [${own.join(', ')}],\n`);
  return `// Written by scripts/train-repair-model.mjs.
import type { ListSigns, Sign } from './signs.js';

/** The log-odds that each sign adds for a page's value, a page's list of values, and a field of records. */
export const COLUMN_WEIGHTS: Partial<Record<Sign | 'base', readonly number[]>> = {
${lines(COLUMN_WEIGHTS).join('')}};

export const LIST_WEIGHTS: Partial<Record<keyof ListSigns | 'base', readonly number[]>> = {
${lines(LIST_WEIGHTS).join('')}};
`;
}
