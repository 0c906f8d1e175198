import { onDemand } from '../../../base/on-demand.js';
import type { Outline } from '../outline.js';
import type stored from './content.model.json';
import { featuresOf } from './features.js';
import { type Lexicon, scoreByLexicon } from './lexicon.js';
import { compileTrees, logistic, type Tree } from './trees.js';

/** What scripts/train-content-model.mjs writes. Train again after any change to what the model sees. */
const storedModel = onDemand<typeof stored>('../dust/content/model/content.model.json');

interface Model {
  lexicon: Lexicon;
  /** Room for one block's features. */
  row: Float64Array;
  judge(row: Float64Array): number;
}

/** What the model makes of a page. */
export interface Opinion {
  /** The log-odds that each block is main content. */
  scores: number[];
  /** The chance that the page is a discussion, whose replies are its content. */
  forum: number;
}

/** The log-odds of a block that the trees need not see. */
export const SURE_NOISE = -6;

let model: Model | undefined;

function loadModel(): Model {
  const { names, words, kinds, features, trees } = storedModel();
  const asMap = <T>(terms: Record<string, T>): Map<string, T> => new Map(Object.entries(terms));
  return {
    lexicon: { names: asMap(names), words: asMap(words), kinds: asMap(kinds) },
    row: new Float64Array(features),
    judge: compileTrees(trees as Tree[]),
  };
}

export function opinionOf(outline: Outline): Opinion {
  model ??= loadModel();
  const { lexicon, row, judge } = model;
  const lexical = scoreByLexicon(outline, lexicon);
  const describe = featuresOf(outline, lexical);
  // Neighbouring blocks share most of their groups, which then stand in the row already.
  let before: number[][] = [];
  const scores = outline.blocks.map((block) => {
    const groups = describe(block);
    if (!groups) return SURE_NOISE;
    let column = 0;
    for (let g = 0; g < groups.length; g++) {
      const group = groups[g] as number[];
      if (group !== before[g]) for (let i = 0; i < group.length; i++) row[column + i] = group[i] as number;
      column += group.length;
    }
    before = groups;
    return judge(row);
  });
  return { scores, forum: logistic(lexical.kinds.forum) };
}
