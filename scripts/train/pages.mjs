import { readdirSync, readFileSync } from 'node:fs';
import { basename, join } from 'node:path';
import { sum } from '../../dist/base/collections.js';
import { hashText } from '../../dist/base/random.js';
import { readableOutline } from '../../dist/dust/content/without-scripts.js';
import { parsePage } from '../../dist/page/parse/parse.js';
import { labelBlocks } from './labels.mjs';

export const FOLDS = 5;
/** A set counts as at least this many pages, so that a small one is not drowned by a large one. */
const LEAST_SET_PAGES = 150;
/** Keeps a page with a few true words from outweighing the others. */
const LEAST_TRUE_WORDS = 150;
/** A heading matters more to a reader than its few words say. */
const WORDS_PER_BLOCK = 1;
/** A page that does not hold this share of its true text, or has none, can teach nothing. */
const LEAST_FOUND = 0.5;

function labelled(file, { url, type, text }, setWeight) {
  const outline = readableOutline(parsePage(readFileSync(file)));
  const labels = labelBlocks(
    outline.blocks.map((block) => block.text),
    text,
  );
  const site = URL.parse(url)?.hostname.replace(/^www\./, '') ?? basename(file);
  const targets = labels.hits.map((hits, block) => hits / (labels.words[block] || 1));
  const sizes = outline.blocks.map(({ size }) => size && size + WORDS_PER_BLOCK);
  const trueSize = Math.max(LEAST_TRUE_WORDS, sum(sizes.map((size, block) => size * targets[block])));
  // A block weighs what it can add to, or take from, its page's F1.
  const weights = sizes.map((size) => (setWeight * size) / trueSize);
  return { type, text, site, fold: hashText(site) % FOLDS, outline, labels, targets, weights };
}

/** Reads `FOLDER/SET/truth.json` and the pages in `FOLDER/SET/pages/`. All pages of a site fall into one fold. */
export function readPages(folder) {
  return readdirSync(folder)
    .sort()
    .flatMap((set) => {
      const { pages } = JSON.parse(readFileSync(join(folder, set, 'truth.json'), 'utf8'));
      const names = Object.keys(pages).sort();
      const setWeight = Math.max(1, LEAST_SET_PAGES / names.length);
      return names.map((name) => ({ set, ...labelled(join(folder, set, 'pages', name), pages[name], setWeight) }));
    })
    .filter(({ labels }) => sum(labels.hits) > labels.trueWords * LEAST_FOUND);
}
