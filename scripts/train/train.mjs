import { groupBy, mean, sum } from '../../dist/base/collections.js';
import { judgementOf, keptBlocks } from '../../dist/dust/content/judge.js';
import { featuresOf } from '../../dist/dust/content/model/features.js';
import { scoreByLexicon } from '../../dist/dust/content/model/lexicon.js';
import { SURE_NOISE } from '../../dist/dust/content/model/model.js';
import { logistic } from '../../dist/dust/content/model/trees.js';
import { plainText } from '../../dist/dust/content/plain-text.js';
import { binned, boost } from './boosting.mjs';
import { wordF1 } from './labels.mjs';
import { lexiconLearner } from './lexicon.mjs';
import { FOLDS } from './pages.mjs';

/** Every so many pages are shown without their wording, as a page in an unknown language is. */
const UNREADABLE_EVERY = 8;

const folds = Array.from({ length: FOLDS }, (_, fold) => fold);

/**
 * One row for each block that the trees judge. They learn from what the lexicon says of sites that it has not seen,
 * as it will be in use.
 */
export function tableOf(pages) {
  const lexiconFrom = lexiconLearner(pages);
  const lexicons = folds.map((fold) => lexiconFrom((page) => page.fold !== fold));
  const mostRows = sum(pages.map(({ targets }) => targets.length));
  const [rows, features] = [[], []];
  const forums = pages.map(({ outline, fold }, page) => {
    const lexicon = { ...lexicons[fold], ...(page % UNREADABLE_EVERY === 0 && { words: new Map() }) };
    const scores = scoreByLexicon(outline, lexicon);
    const describe = featuresOf(outline, scores);
    for (const block of outline.blocks) {
      let feature = 0;
      for (const group of describe(block) ?? []) {
        for (const value of group) {
          features[feature] ??= new Float64Array(mostRows);
          features[feature++][rows.length] = value;
        }
      }
      if (feature) rows.push({ page, block: block.index, fold });
    }
    return logistic(scores.kinds.forum);
  });
  const column = (name) => Float64Array.from(rows, ({ page, block }) => pages[page][name][block]);
  const [targets, weights] = [column('targets'), column('weights')];
  const columns = features.map((values) => binned(values.subarray(0, rows.length), weights));
  return { rows, forums, targets, weights, columns, lexicon: lexiconFrom(() => true) };
}

/** For each page, the opinion of a model that has seen nothing of its site. */
function heldOutOpinions(pages, table) {
  const rowsOutside = (fold) => Int32Array.from(table.rows.keys()).filter((row) => table.rows[row].fold !== fold);
  const scores = folds.map((fold) => boost(table, rowsOutside(fold)).scores);
  const opinions = pages.map(({ targets }, page) => ({
    scores: targets.map(() => SURE_NOISE),
    forum: table.forums[page],
  }));
  for (const [row, { page, block, fold }] of table.rows.entries()) opinions[page].scores[block] = scores[fold][row];
  return opinions;
}

/** The mean word F1 of each set and each type of page, on held-out sites. */
export function crossValidate(pages, table) {
  const results = heldOutOpinions(pages, table).flatMap((opinion, index) => {
    const { outline, text, set, type } = pages[index];
    const f1 = wordF1(plainText(keptBlocks(judgementOf(outline, opinion))), text);
    return [set, `${set}: ${type}`].map((group) => ({ group, f1 }));
  });
  return [...groupBy(results, ({ group }) => group)].map(([group, members]) => ({
    group,
    pages: members.length,
    f1: Number(mean(members.map(({ f1 }) => f1)).toFixed(3)),
  }));
}

/** The text of the model's file, with a line for each term and tree. */
export function modelText(table) {
  const { trees } = boost(table, Int32Array.from(table.targets.keys()));
  const lines = (items) => `\n${items.join(',\n')}\n`;
  const terms = (weights) => lines([...weights].map((entry) => entry.map((part) => JSON.stringify(part)).join(':')));
  const parts = Object.entries(table.lexicon).map(([part, weights]) => `"${part}":{${terms(weights)}}`);
  const forest = `"trees":[${lines(trees.map((tree) => JSON.stringify(tree)))}]`;
  return `{${lines(['"version":1', `"features":${table.columns.length}`, ...parts, forest])}}\n`;
}
