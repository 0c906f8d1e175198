import { seededRandom } from '../../dist/base/random.js';
import { LEAF_SCALE, logistic } from '../../dist/dust/content/model/trees.js';

const TREES = 260;
const BINS = 32;
const LEAVES = 32;
const LEARNING_RATE = 0.05;
/** Weights are in pages, so a leaf needs the evidence of a good part of a page, and is shrunk until it has several. */
const LEAST_CURVATURE = 0.05;
const SHRINKAGE = 1;
/** Each tree sees this many rows, drawn by the size of their error, and this share of the features. */
const ROWS_PER_TREE = 24_000;
const FEATURE_SHARE = 0.2;

/** Cuts a feature's values into bins of equal weight. A value is in bin `b` or below if it is at most `edges[b]`. */
export function binned(values, weights) {
  const sample = [];
  const step = weights.reduce((total, weight) => total + weight) / (BINS * 200);
  for (let row = 0, due = 0; row < values.length; row++) {
    for (due += weights[row]; due > step; due -= step) sample.push(values[row]);
  }
  const sorted = Float64Array.from(sample).sort();
  // A feature that is nearly always the same would get one bin, so its other values are cut as well.
  const rare = sorted.filter((value) => value !== sorted[sorted.length >> 1]);
  const cuts = (list, count) =>
    Array.from({ length: count }, (_, i) => list[Math.floor(((i + 0.5) * list.length) / count)]);
  const rounded = [...cuts(sorted, BINS - 9), ...cuts(rare, rare.length && 8)].map((cut) => Number(cut.toPrecision(3)));
  const edges = [...new Set(rounded)].sort((a, b) => a - b);
  const bins = new Uint8Array(values.length);
  for (let row = 0; row < values.length; row++) {
    let [low, high] = [0, edges.length];
    while (low < high) {
      const middle = (low + high) >> 1;
      if (values[row] <= edges[middle]) high = middle;
      else low = middle + 1;
    }
    bins[row] = low;
  }
  return { edges, bins };
}

/** The sums of gradient and curvature in each bin of each feature. */
function histogramOf(rows, { columns, gradients, curvatures }) {
  const histogram = new Float64Array(columns.length * BINS * 2);
  for (let c = 0; c < columns.length; c++) {
    const { bins } = columns[c];
    for (let i = 0; i < rows.length; i++) {
      const row = rows[i];
      const cell = (c * BINS + bins[row]) * 2;
      histogram[cell] += gradients[row];
      histogram[cell + 1] += curvatures[row];
    }
  }
  return histogram;
}

/** A leaf, with its value and the split that would gain most. */
function leafOf(rows, histogram, { columns }) {
  let [gradient, curvature] = [0, 0];
  for (let bin = 0; bin < BINS; bin++) {
    gradient += histogram[bin * 2];
    curvature += histogram[bin * 2 + 1];
  }
  const worth = (g, h) => (g * g) / (h + SHRINKAGE);
  const value = Math.round((LEAF_SCALE * LEARNING_RATE * gradient) / (curvature + SHRINKAGE));
  const leaf = { rows, histogram, value, gain: 0, column: undefined, bin: 0, low: undefined, high: undefined };
  for (let c = 0; c < columns.length; c++) {
    for (let bin = 0, g = 0, h = 0; bin < columns[c].edges.length; bin++) {
      g += histogram[(c * BINS + bin) * 2];
      h += histogram[(c * BINS + bin) * 2 + 1];
      if (h < LEAST_CURVATURE || curvature - h < LEAST_CURVATURE) continue;
      const gain = worth(g, h) + worth(gradient - g, curvature - h) - worth(gradient, curvature);
      if (gain > leaf.gain) Object.assign(leaf, { gain, column: columns[c], bin });
    }
  }
  return leaf;
}

/** Grows best leaf first. */
function growTree(rows, sample) {
  const root = leafOf(rows, histogramOf(rows, sample), sample);
  const leaves = [root];
  while (leaves.length < LEAVES && leaves.sort((a, b) => a.gain - b.gain).at(-1).gain > 0) {
    const node = leaves.pop();
    const low = node.rows.filter((row) => node.column.bins[row] <= node.bin);
    const high = node.rows.filter((row) => node.column.bins[row] > node.bin);
    const smaller = low.length < high.length ? low : high;
    const counted = histogramOf(smaller, sample);
    for (let cell = 0; cell < counted.length; cell++) node.histogram[cell] -= counted[cell];
    [node.low, node.high] = [low, high].map((side) =>
      leafOf(side, side === smaller ? counted : node.histogram, sample),
    );
    leaves.push(node.low, node.high);
  }
  return root;
}

const stored = ({ low, high, column, bin, value }) =>
  low ? [column.index, column.edges[bin], stored(low), stored(high)] : value;

/**
 * Gradient-boosted trees for the logistic loss, from the given rows of binned columns.
 * Returns the trees, and the log-odds that they give to every row, those left out too.
 */
export function boost({ columns, targets, weights }, rows) {
  const random = seededRandom(1);
  const indexed = columns.map((column, index) => ({ ...column, index }));
  const [scores, chances, gradients, curvatures, needs] = Array.from(
    { length: 5 },
    () => new Float64Array(targets.length),
  );
  const trees = [];
  for (let round = 0; round < TREES; round++) {
    let totalNeed = 0;
    for (let i = 0; i < rows.length; i++) {
      const row = rows[i];
      chances[row] = logistic(scores[row]);
      needs[row] = weights[row] * (Math.abs(targets[row] - chances[row]) + chances[row] * (1 - chances[row]));
      totalNeed += needs[row];
    }
    const drawn = [];
    for (let i = 0; i < rows.length; i++) {
      const row = rows[i];
      const odds = Math.min(1, (needs[row] * ROWS_PER_TREE) / totalNeed);
      if (random() >= odds) continue;
      gradients[row] = (weights[row] / odds) * (targets[row] - chances[row]);
      curvatures[row] = (weights[row] / odds) * chances[row] * (1 - chances[row]);
      drawn.push(row);
    }
    const sample = { columns: indexed.filter(() => random() < FEATURE_SHARE), gradients, curvatures };
    const tree = growTree(drawn, sample);
    for (let row = 0; row < scores.length; row++) {
      let node = tree;
      while (node.low) node = node.column.bins[row] <= node.bin ? node.low : node.high;
      scores[row] += node.value / LEAF_SCALE;
    }
    trees.push(stored(tree));
  }
  return { trees, scores };
}
