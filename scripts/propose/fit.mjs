// Conditional logistic regression: the chance of an option is its share of e^score among the options of its page.
import { distinct, maxBy } from '../../dist/base/collections.js';
import { scoreOf } from '../../dist/learner/propose/choice.js';

const ROUNDS = 400;
const STEP = 0.15;
const PULL_TO_ZERO = 0.15;

/** So few pages could give a sign the wrong direction by chance. These keep theirs. */
const FOR = new Set(
  `logShare logPlaces evenText evenMarkup links figures headings inMain belowHeader sameMake
  sameOpening named nearHeading nearBuy agrees logRepeats reduced earliness`.split(/\s+/),
);
const AGAINST = new Set(
  `few lacksTitles oneText empty largest onlyLinks inMargin beforeHeading cells leftOut holdsRecords
  liesInRecords isPartOfRecords former other inSentence inLink inTeaser disagrees undercut`.split(/\s+/),
);

function dot(values, weights) {
  let sum = 0;
  for (let i = 0; i < values.length; i++) sum += values[i] * weights[i];
  return sum;
}

/** Adds the slope of one choice's log-likelihood. Any of its right options will do. */
function addSlope(slope, weights, { weight, options }) {
  const scores = options.map(({ values }) => dot(values, weights));
  const top = Math.max(...scores);
  const odds = scores.map((score) => Math.exp(score - top));
  let [all, right] = [0, Number.MIN_VALUE];
  for (const [index, { isRight }] of options.entries()) {
    all += odds[index];
    if (isRight) right += odds[index];
  }
  for (const [index, { values, isRight }] of options.entries()) {
    const pull = weight * ((isRight ? odds[index] / right : 0) - odds[index] / all);
    if (Math.abs(pull) > 1e-5) for (let i = 0; i < values.length; i++) slope[i] += pull * values[i];
  }
}

export function fit(choices) {
  const names = distinct(choices.flatMap(({ options }) => options.flatMap(({ signs }) => Object.keys(signs))));
  const rows = choices
    .filter(({ options }) => options.some(({ isRight }) => isRight))
    .map(({ weight, options }) => ({
      weight,
      options: options.map(({ signs, isRight }) => ({
        isRight,
        values: Float64Array.from(names, (name) => Number(signs[name] ?? 0)),
      })),
    }));
  const [weights, momentum, spread] = [0, 0, 0].map(() => new Float64Array(names.length));
  // Adam, with a step that shrinks to nothing.
  for (let round = 1; round <= ROUNDS; round++) {
    const slope = weights.map((weight) => -PULL_TO_ZERO * weight);
    for (const row of rows) addSlope(slope, weights, row);
    for (const [i, own] of slope.entries()) {
      momentum[i] = 0.9 * momentum[i] + 0.1 * own;
      spread[i] = 0.95 * spread[i] + 0.05 * own ** 2;
      weights[i] += (STEP * (1 - round / ROUNDS) * momentum[i]) / (Math.sqrt(spread[i]) + 1e-8);
      if (weights[i] < 0 ? FOR.has(names[i]) : AGAINST.has(names[i])) weights[i] = 0;
    }
  }
  return Object.fromEntries(names.map((name, i) => [name, Number(weights[i].toFixed(2)) + 0]));
}

export const pickBy = (weights, { options }) => maxBy(options, ({ signs }) => scoreOf(signs, weights));
