import { compareText, getOrAdd } from '../../dist/base/collections.js';
import { seededRandom, shuffled } from '../../dist/base/random.js';
import { PAGE_KINDS, pageTermsOf, termsOf } from '../../dist/dust/content/model/lexicon.js';
import { logistic } from '../../dist/dust/content/model/trees.js';

const EPOCHS = 4;
/** Damps the first steps of a rare term. */
const CAUTION = 0.05;

/** A term must stand on `leastSites` sites, so that the lexicon knows the web and no site in it. */
const NAMES = { leastSites: 8, mostTerms: 2400, step: 0.25 };
const WORDS = { leastSites: 25, mostTerms: 2000, step: 0.25 };
const KINDS = { leastSites: 12, mostTerms: 400, step: 0.8 };
/** Most pages are articles, so a page of another kind counts as several. */
const RARE_KIND_WEIGHT = 4;
const KINDS_BY_TYPE = { collection: 'listing' };

// Each regression runs over a tree, whose nodes hold lists of terms. An example's log-odds are the sum along its path.

const namesTree = ({ outline: { regions, blocks }, targets, weights }) => ({
  parents: regions.map(({ parent }) => parent?.index ?? -1),
  lists: regions.map(({ labels }) => labels.map(({ names }) => names)),
  homes: blocks.map(({ home }) => home.index),
  targets,
  weights,
});

const wordsTree = ({ outline: { blocks }, targets, weights }) => ({
  parents: blocks.map(() => -1),
  lists: blocks.map((block) => [termsOf(block)]),
  homes: [...blocks.keys()],
  targets,
  weights,
});

function kindTree({ outline, type }, kind) {
  const isKind = (KINDS_BY_TYPE[type] ?? type) === kind;
  const weight = isKind && kind !== 'article' ? RARE_KIND_WEIGHT : 1;
  return {
    parents: [-1],
    lists: [[[...pageTermsOf(outline)]]],
    homes: [0],
    targets: [Number(isKind)],
    weights: [weight],
  };
}

/** Each term that enough sites use, with their number. */
function vocabularyOf(trees, leastSites) {
  const sites = new Map();
  for (const { lists, page } of trees) {
    for (const term of new Set(lists.flat(2))) getOrAdd(sites, term, () => new Set()).add(page.site);
  }
  const common = [...sites].filter(([, { size }]) => size >= leastSites);
  return common.map(([term, { size }]) => ({ term, sites: size })).sort((a, b) => compareText(a.term, b.term));
}

/** AdaGrad, one page a step. Terms whose step is 0 stay out. */
function regress(trees, steps) {
  const [terms, squares, gradients] = Array.from({ length: 3 }, () => new Float64Array(steps.length));
  const random = seededRandom(1);
  for (let epoch = 0; epoch < EPOCHS; epoch++) {
    for (const { parents, homes, nodes, ids, values, targets, weights } of shuffled(trees, random)) {
      const [scores, errors] = [new Float64Array(parents.length), new Float64Array(parents.length)];
      for (let i = 0; i < ids.length; i++) scores[nodes[i]] += terms[ids[i]] * values[i];
      for (let node = 0; node < parents.length; node++) if (parents[node] >= 0) scores[node] += scores[parents[node]];
      for (let i = 0; i < homes.length; i++) errors[homes[i]] += weights[i] * (targets[i] - logistic(scores[homes[i]]));
      for (let node = parents.length - 1; node >= 0; node--)
        if (parents[node] >= 0) errors[parents[node]] += errors[node];
      for (let i = 0; i < ids.length; i++) gradients[ids[i]] += errors[nodes[i]] * values[i];
      for (let i = 0; i < ids.length; i++) {
        const id = ids[i];
        if (!gradients[id]) continue;
        squares[id] += gradients[id] * gradients[id];
        terms[id] += (steps[id] * gradients[id]) / (CAUTION + Math.sqrt(squares[id]));
        gradients[id] = 0;
      }
    }
  }
  return terms;
}

function sparse({ lists, ...tree }, idOf) {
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
  return { ...tree, nodes: Int32Array.from(nodes), ids: Int32Array.from(ids), values: Float64Array.from(values) };
}

/** Fits every term, then fits again with those that mattered most. */
function partLearner(pages, treeOf, { leastSites, mostTerms, step }) {
  const trees = pages.map((page) => ({ ...treeOf(page), page }));
  const vocabulary = vocabularyOf(trees, leastSites);
  const idOf = new Map(vocabulary.map(({ term }, id) => [term, id]));
  const prepared = trees.map((tree) => sparse(tree, idOf));
  return (isUsed) => {
    const used = prepared.filter(({ page }) => isUsed(page));
    const steps = new Float64Array(vocabulary.length).fill(step);
    const worth = regress(used, steps).map((weight, id) => Math.abs(weight) * Math.log(vocabulary[id].sites));
    const least = worth.toSorted().at(-mostTerms) ?? 0;
    const weights = regress(
      used,
      worth.map((value) => (value >= least ? step : 0)),
    );
    return new Map(
      vocabulary.map(({ term }, id) => [term, Number(weights[id].toFixed(2))]).filter(([, weight]) => weight),
    );
  };
}

/** Prepares the pages once. The result learns a lexicon from those that pass a test. */
export function lexiconLearner(pages) {
  const [names, words] = [partLearner(pages, namesTree, NAMES), partLearner(pages, wordsTree, WORDS)];
  const kinds = PAGE_KINDS.map((kind) => partLearner(pages, (page) => kindTree(page, kind), KINDS));
  return (isUsed) => {
    const byKind = kinds.map((learn) => learn(isUsed));
    const terms = [...new Set(byKind.flatMap((weights) => [...weights.keys()]))].sort(compareText);
    return {
      names: names(isUsed),
      words: words(isUsed),
      kinds: new Map(terms.map((term) => [term, byKind.map((weights) => weights.get(term) ?? 0)])),
    };
  };
}
