import { compareText, getOrAdd } from '../../dist/base/collections.js';
import { seededRandom, shuffled } from '../../dist/base/random.js';
import { PAGE_KINDS, pageTermsOf, termsOf } from '../../dist/dust/noise/content/lexicon.js';
import { logistic } from './boosting.mjs';

const EPOCHS = 4;
/** Damps the first steps of a rare term. */
const CAUTION = 0.05;

/** A term must stand on `leastSites` sites, so that the lexicon knows the web and no site in it. */
const BLOCK_SETTINGS = { leastSites: 10, step: 0.25, leastWeight: 0.05 };
const PAGE_SETTINGS = { leastSites: 12, step: 0.8, leastWeight: 0.35 };
const KINDS_BY_TYPE = { collection: 'listing' };

/** Each part of the lexicon is the same regression over a tree: the log-odds are the sum of the terms on a path. */
const REGRESSIONS = {
  names: {
    ...BLOCK_SETTINGS,
    treeOf: ({ outline: { regions, homes }, targets, weights }) => ({
      parents: regions.map(({ parent }) => parent?.index ?? -1),
      lists: regions.map(({ names }) => names),
      homes: homes.map(({ index }) => index),
      targets,
      weights,
    }),
  },
  words: {
    ...BLOCK_SETTINGS,
    leastSites: 25,
    treeOf: ({ outline: { words }, targets, weights }) => ({
      parents: words.map(() => -1),
      lists: words.map((own) => [termsOf(own)]),
      homes: [...words.keys()],
      targets,
      weights,
    }),
  },
  ...Object.fromEntries(PAGE_KINDS.map((kind) => [kind, { ...PAGE_SETTINGS, treeOf: (page) => kindTree(page, kind) }])),
};

function kindTree({ outline, type }, kind) {
  const targets = [Number((KINDS_BY_TYPE[type] ?? type) === kind)];
  return {
    parents: [-1],
    lists: [[pageTermsOf(outline)]],
    homes: [0],
    targets,
    weights: [targets[0] && kind !== 'article' ? 4 : 1],
  };
}

function vocabularyOf(trees, leastSites) {
  const sites = new Map();
  for (const { lists, page } of trees) {
    for (const term of new Set(lists.flat(2))) getOrAdd(sites, term, () => new Set()).add(page.site);
  }
  return [...sites.keys()].filter((term) => sites.get(term).size >= leastSites).sort(compareText);
}

/** AdaGrad, one page a step. */
function regress(trees, size, step) {
  const [weights, squares, gradients] = Array.from({ length: 3 }, () => new Float64Array(size));
  const random = seededRandom(1);
  for (let epoch = 0; epoch < EPOCHS; epoch++) {
    for (const { parents, homes, nodes, ids, values, ...labels } of shuffled(trees, random)) {
      const [scores, errors] = [new Float64Array(parents.length), new Float64Array(parents.length)];
      for (let i = 0; i < ids.length; i++) scores[nodes[i]] += weights[ids[i]] * values[i];
      for (let node = 0; node < parents.length; node++) if (parents[node] >= 0) scores[node] += scores[parents[node]];
      for (let block = 0; block < homes.length; block++) {
        errors[homes[block]] += labels.weights[block] * (labels.targets[block] - logistic(scores[homes[block]]));
      }
      for (let node = parents.length - 1; node >= 0; node--)
        if (parents[node] >= 0) errors[parents[node]] += errors[node];
      for (let i = 0; i < ids.length; i++) gradients[ids[i]] += errors[nodes[i]] * values[i];
      for (const id of ids) {
        squares[id] += gradients[id] ** 2;
        weights[id] += (step * gradients[id]) / (CAUTION + Math.sqrt(squares[id]));
        gradients[id] = 0;
      }
    }
  }
  return weights;
}

function partLearner({ treeOf, leastSites, step, leastWeight }, pages) {
  const trees = pages.map((page) => ({ ...treeOf(page), page }));
  const vocabulary = vocabularyOf(trees, leastSites);
  const idOf = new Map(vocabulary.map((term, id) => [term, id]));
  const sparse = trees.map(({ lists, ...tree }) => {
    const [nodes, ids, values] = [[], [], []];
    for (const [node, own] of lists.entries()) {
      for (const terms of own) {
        for (const term of terms.filter((known) => idOf.has(known))) {
          nodes.push(node);
          ids.push(idOf.get(term));
          values.push(1 / Math.sqrt(terms.length));
        }
      }
    }
    return { ...tree, nodes, ids, values };
  });
  return (isUsed) => {
    const weights = regress(
      sparse.filter(({ page }) => isUsed(page)),
      vocabulary.length,
      step,
    );
    const entries = vocabulary.map((term, id) => [term, Number(weights[id].toFixed(2))]);
    return new Map(entries.filter(([, weight]) => Math.abs(weight) >= leastWeight));
  };
}

/** Prepares the pages once. The result learns a lexicon from those that pass a test. */
export function lexiconLearner(pages) {
  const parts = Object.entries(REGRESSIONS).map(([part, regression]) => [part, partLearner(regression, pages)]);
  return (isUsed) => Object.fromEntries(parts.map(([part, learn]) => [part, learn(isUsed)]));
}
