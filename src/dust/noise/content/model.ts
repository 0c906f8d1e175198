import { onDemand } from '../../../base/on-demand.js';
import type stored from './content.model.json';
import { blockFeatures, type Feature, type Features } from './features.js';
import { type Lexicon, scoreByLexicon } from './lexicon.js';
import type { Outline } from './outline.js';
import { smoothingFeatures } from './smoothing.js';
import { compileTrees, logistic, type Tree } from './trees.js';

/** The first pass is so sure of a block below this chance that the second need not look at it. */
export const LEAST_DOUBT = 0.01;

/** What scripts/train-content-model.mjs writes. The trees name features by their place in `features`. */
const storedModel = onDemand<typeof stored>('../dust/noise/content/content.model.json');

interface Model {
  lexicon: Lexicon;
  featureNames: string[];
  first(row: Float64Array): number;
  second(row: Float64Array): number;
}

let model: Model | undefined;

function loadModel(): Model {
  const { lexicon, features, first, second } = storedModel();
  const parts = Object.entries(lexicon).map(([part, terms]) => [part, new Map(Object.entries(terms))]);
  return {
    lexicon: Object.fromEntries(parts),
    featureNames: features,
    first: compileTrees(first as Tree[]),
    second: compileTrees(second as Tree[]),
  };
}

/** The chance that each block is main content. */
export function contentChances(outline: Outline): number[] {
  if (!outline.blocks.length) return [];
  model ??= loadModel();
  const { lexicon, featureNames, first, second } = model;
  const row = new Float64Array(featureNames.length);
  const judge = (features: Features, trees: Model['first']): Feature => {
    const columns = featureNames.flatMap((name) => features[name] ?? []);
    return (block) => {
      for (let i = 0; i < columns.length; i++) row[i] = (columns[i] as Feature)(block);
      return logistic(trees(row));
    };
  };
  const own = blockFeatures(outline, scoreByLexicon(outline, lexicon));
  const chances = [...outline.blocks.keys()].map(judge(own, first));
  const smooth = judge({ ...own, ...smoothingFeatures(outline, chances) }, second);
  return chances.map((chance, block) => (chance < LEAST_DOUBT ? chance : smooth(block)));
}
