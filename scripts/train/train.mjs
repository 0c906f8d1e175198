import { blockFeatures } from '../../dist/dust/noise/content/features.js';
import { scoreByLexicon } from '../../dist/dust/noise/content/lexicon.js';
import { smoothingFeatures } from '../../dist/dust/noise/content/smoothing.js';
import { binned, boost, logistic } from './boosting.mjs';
import { startsOf } from './labels.mjs';
import { lexiconLearner } from './lexicon.mjs';
import { FOLDS } from './pages.mjs';

const ROUNDS = { first: 150, second: 150 };
/** Every so many pages are shown without their wording, as a page in an unknown language is. */
const UNREADABLE_EVERY = 8;

const folds = Array.from({ length: FOLDS }, (_, fold) => fold);

/** One row for each block of each page. */
function tableOf(pages) {
  const starts = startsOf(pages.map(({ sizes }) => sizes));
  const column = (valuesOf) => Float64Array.from(pages.flatMap(valuesOf));
  return {
    starts,
    targets: column((page) => page.targets),
    weights: column((page) => page.weights),
    folds: column((page) => page.sizes.map(() => page.fold)),
  };
}

function columnsOf(pages, table, featuresOf) {
  const values = new Map();
  for (const [p, page] of pages.entries()) {
    for (const [name, feature] of Object.entries(featuresOf(page, p))) {
      if (!values.has(name)) values.set(name, new Float64Array(table.targets.length));
      const column = values.get(name).subarray(table.starts[p]);
      for (let block = 0; block < page.sizes.length; block++) column[block] = feature(block);
    }
  }
  return [...values].map(([name, column]) => ({ name, ...binned(column, table.weights) }));
}

const rowsOutside = (table, fold) => Int32Array.from(table.folds.keys()).filter((row) => table.folds[row] !== fold);

/** For each page, the chances of its blocks by trees that have seen nothing of its site. */
function heldOutChances(pages, table, columns, rounds) {
  const scores = folds.map((fold) => boost(columns, table, rowsOutside(table, fold), rounds).scores);
  return pages.map(({ fold, sizes }, p) =>
    scores[fold].slice(table.starts[p], table.starts[p] + sizes.length).map(logistic),
  );
}

/**
 * Each stage learns from what the stage before says of sites that it has not seen, as it will be in use.
 * Returns a function that finishes the model, and one that gives each page's chances in cross-validation.
 */
export function prepare(pages) {
  const table = tableOf(pages);
  const lexiconFrom = lexiconLearner(pages);
  const lexicons = folds.map((fold) => lexiconFrom((page) => page.fold !== fold));
  const first = columnsOf(pages, table, ({ outline, fold }, p) => {
    const lexicon = p % UNREADABLE_EVERY ? lexicons[fold] : { ...lexicons[fold], words: new Map() };
    return blockFeatures(outline, scoreByLexicon(outline, lexicon));
  });
  const chances = heldOutChances(pages, table, first, ROUNDS.first);
  const second = [...first, ...columnsOf(pages, table, ({ outline }, p) => smoothingFeatures(outline, chances[p]))];
  return {
    table,
    first,
    second,
    chances,
    crossValidate: () => ({ first: chances, second: heldOutChances(pages, table, second, ROUNDS.second) }),
    finish() {
      const lexicon = lexiconFrom(() => true);
      const rows = rowsOutside(table, undefined);
      return {
        version: 1,
        lexicon: Object.fromEntries(Object.entries(lexicon).map(([part, terms]) => [part, Object.fromEntries(terms)])),
        features: second.map(({ name }) => name),
        first: boost(first, table, rows, ROUNDS.first).trees,
        second: boost(second, table, rows, ROUNDS.second).trees,
      };
    },
  };
}
