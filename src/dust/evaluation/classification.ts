import { Matrix, solve } from 'ml-matrix';
import { at, countBy, distinct, groupBy } from '../../base/collections.js';
import { type Random, shuffled } from '../../base/random.js';

const MOST_FOLDS = 5;
const RIDGE = 1;

/** The fold of each document. A group stays together, and each class is dealt out over the folds. */
export function assignFolds(actual: readonly number[], groups: readonly string[], random: Random): number[] {
  const folds = new Map<string, number>();
  for (const members of groupBy(actual.keys(), (i) => at(actual, i)).values()) {
    for (const group of shuffled(distinct(members.map((i) => at(groups, i))), random)) {
      if (!folds.has(group)) folds.set(group, folds.size % MOST_FOLDS);
    }
  }
  return groups.map((group) => folds.get(group) as number);
}

/** Predicts each document's class from the other folds, by ridge regression on the cosines, one class against the rest. */
export function crossValidate(cosines: Matrix, actual: readonly number[], folds: readonly number[]): number[] {
  const classes = distinct(actual).length;
  const predicted = actual.map(() => 0);
  for (const [fold, held] of groupBy(actual.keys(), (i) => at(folds, i))) {
    const training = [...actual.keys()].filter((i) => folds[i] !== fold);
    const sizes = countBy(training, (i) => actual[i]);
    const targets = Matrix.zeros(training.length, classes);
    const system = cosines.selection(training, training);
    for (const [row, i] of training.entries()) {
      targets.set(row, at(actual, i), 1);
      // Each class weighs the same, or the one that lost most pages to the held fold would seldom be predicted.
      system.set(row, row, system.get(row, row) + (RIDGE * (sizes.get(actual[i]) ?? 0) * classes) / training.length);
    }
    const scores = cosines.selection(held, training).mmul(solve(system, targets));
    for (const [row, i] of held.entries()) predicted[i] = scores.maxRowIndex(row)[1];
  }
  return predicted;
}
