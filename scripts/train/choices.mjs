// A conditional logit, fitted by coordinate descent. With one option to a choice it is logistic regression.
import { getOrAdd, mean } from '../../dist/base/collections.js';

/** For each role and sign: the choices that show it, each with the options that do and how strongly. */
function showings(choices) {
  const all = new Map();
  for (const choice of choices) {
    const own = new Map();
    for (const [option, { signs }] of choice.options.entries()) {
      for (const [sign, strength] of [['base', 1], ...Object.entries(signs)]) {
        if (!strength) continue;
        const { options, strengths } = getOrAdd(own, sign, () => ({ choice, options: [], strengths: [] }));
        options.push(option);
        strengths.push(strength);
      }
    }
    for (const [sign, shown] of own) getOrAdd(all, `${choice.role} ${sign}`, () => []).push(shown);
  }
  return all;
}

/** The slope and the curvature of the loss along one weight. */
function derivatives(shown) {
  let [slope, curvature] = [0, 0];
  for (const { choice, options, strengths } of shown) {
    const { odds, isRight, total, ofRight, weight } = choice;
    let [expected, squared, wanted] = [0, 0, 0];
    for (let i = 0; i < options.length; i++) {
      const part = odds[options[i]] * strengths[i];
      expected += part / total;
      squared += (part * strengths[i]) / total;
      if (isRight[options[i]]) wanted += part / ofRight;
    }
    slope += weight * (expected - wanted);
    curvature += weight * (squared - expected ** 2);
  }
  return [slope, curvature];
}

function move(shown, step) {
  for (const { choice, options, strengths } of shown) {
    const { odds, isRight } = choice;
    for (let i = 0; i < options.length; i++) odds[options[i]] *= Math.exp(step * strengths[i]);
    let [total, ofRight] = [1, 0];
    for (let i = 0; i < odds.length; i++) {
      total += odds[i];
      if (isRight[i]) ofRight += odds[i];
    }
    choice.total = total;
    choice.ofRight = ofRight;
  }
}

/**
 * Each choice is `{ role, weight, options: [{ signs, isRight }] }`, and to take none is right if no option is. Gives
 * each sign's weight in each role. It keeps the sign's direction, and is drawn to its `prior` and to its other roles.
 */
export function fitChoices(given, { good, bad, roles, prior = {}, pullToPrior, pullToOtherRoles, sweeps }) {
  const choices = given.map(({ role, weight, options }) => {
    const isRight = Uint8Array.from(options, (option) => option.isRight);
    const odds = new Float64Array(options.length).fill(1);
    return { role, weight, options, isRight, odds, total: odds.length + 1, ofRight: isRight.filter(Boolean).length };
  });
  const signs = ['base', ...good, ...bad];
  const weights = Object.fromEntries(signs.map((sign) => [sign, roles.map(() => 0)]));
  const all = showings(choices);
  const cells = signs.flatMap((sign) =>
    roles.map((role, index) => ({ sign, index, shown: all.get(`${role} ${sign}`) ?? [] })),
  );
  for (let sweep = 0; sweep < sweeps; sweep++) {
    for (const { sign, index, shown } of cells) {
      const own = weights[sign];
      const pull = sign === 'base' ? 0 : pullToOtherRoles;
      const [ofLoss, curvature] = derivatives(shown);
      const slope = ofLoss + pullToPrior * (own[index] - (prior[sign] ?? 0)) + pull * (own[index] - mean(own));
      const free = own[index] - Math.max(-1, Math.min(1, slope / (curvature + pullToPrior + pull)));
      const next = good.includes(sign) ? Math.max(free, 0) : bad.includes(sign) ? Math.min(free, 0) : free;
      if (next !== own[index]) move(shown, next - own[index]);
      own[index] = next;
    }
  }
  return Object.fromEntries(signs.map((sign) => [sign, weights[sign].map((weight) => Number(weight.toFixed(2)) + 0)]));
}
