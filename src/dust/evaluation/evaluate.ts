import { at, distinct, mean, sum } from '../../base/collections.js';
import { seededRandom } from '../../base/random.js';
import { wordsOf } from '../../text/words.js';
import { assignFolds, crossValidate } from './classification.js';
import { classesOfClusters, cluster } from './clustering.js';
import { cosineMatrix, principalCoordinates } from './vector-space.js';

interface LabelledPage {
  name: string;
  label: string;
  /** Pages of one group, such as a site, are never split between training and testing. */
  group: string;
  /** All the visible text, and the main content alone. */
  raw: string;
  cleaned: string;
}

export interface Scores {
  /** The mean of the classes' F1. */
  fScore: number;
  accuracy: number;
  /** A row for each true class, and a column for each class that was given. */
  confusion: number[][];
}

export interface Outcome {
  words: number;
  clustering: Scores;
  classification: Scores;
  /** Each page on the first two principal coordinates, and the share of the spread that each of them holds. */
  points: [number, number][];
  shares: [number, number];
}

export interface Evaluation {
  seed: number;
  folds: number;
  classes: string[];
  /** `label` is an index into `classes`. */
  pages: { name: string; label: number }[];
  raw: Outcome;
  cleaned: Outcome;
}

function score(actual: number[], predicted: number[]): Scores {
  const labels = distinct(actual);
  const confusion = labels.map((row) =>
    labels.map((column) => actual.filter((label, i) => label === row && predicted[i] === column).length),
  );
  const right = confusion.map((row, i) => at(row, i));
  const f1 = confusion.map((row, i) => (2 * at(right, i)) / (sum(row) + sum(confusion.map((other) => at(other, i)))));
  return { fScore: mean(f1), accuracy: sum(right) / actual.length, confusion };
}

const firstTwo = ([first = 0, second = 0]: readonly number[]): [number, number] => [first, second];

/** The paper's evaluation: clusters and classifies the same pages before and after cleaning, with the same folds. */
export function evaluateCleaning(pages: readonly LabelledPage[], seed: number): Evaluation {
  const classes = distinct(pages.map(({ label }) => label));
  const actual = pages.map(({ label }) => classes.indexOf(label));
  const groups = pages.map(({ group }) => group);
  const folds = assignFolds(actual, groups, seededRandom(seed));
  const outcomeOf = (version: 'raw' | 'cleaned'): Outcome => {
    const documents = pages.map((page) => wordsOf(page[version]));
    const cosines = cosineMatrix(documents);
    const { points, shares } = principalCoordinates(cosines);
    return {
      words: sum(documents.map(({ length }) => length)),
      clustering: score(actual, classesOfClusters(cluster(points, classes.length, seededRandom(seed)), actual)),
      classification: score(actual, crossValidate(cosines, actual, folds)),
      points: points.map(firstTwo),
      shares: firstTwo(shares),
    };
  };
  return {
    seed,
    folds: distinct(folds).length,
    classes,
    pages: pages.map(({ name, label }) => ({ name, label: classes.indexOf(label) })),
    raw: outcomeOf('raw'),
    cleaned: outcomeOf('cleaned'),
  };
}
