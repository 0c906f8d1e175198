import { countBy, getOrAdd, sum } from '../../dist/base/collections.js';

/** Fewer words in a row than this agree by chance. */
const SEED_WORDS = 3;
/** A phrase that stands more often than this says nothing of where it belongs. */
const MOST_PLACES = 30;

const wordsOf = (text) => text.toLowerCase().match(/[\p{L}\p{N}_]+/gu) ?? [];

/** The F1 of two texts as bags of words. */
export function wordF1(text, trueText) {
  const [got, wanted] = [wordsOf(text), wordsOf(trueText)];
  const [gotCounts, wantedCounts] = [got, wanted].map((words) => countBy(words, (word) => word));
  const hits = sum([...gotCounts].map(([word, count]) => Math.min(count, wantedCounts.get(word) ?? 0)));
  return (2 * hits) / (got.length + wanted.length);
}

/** Where each list starts when all are joined. */
function startsOf(lists) {
  const starts = [0];
  for (const { length } of lists) starts.push(starts.at(-1) + length);
  return starts;
}

/** Every longest run of words that the page and the truth share. */
function sharedRuns(page, truth) {
  const seedAt = (words, i) => words.slice(i, i + SEED_WORDS).join(' ');
  const places = new Map();
  for (let j = 0; j + SEED_WORDS <= truth.length; j++) getOrAdd(places, seedAt(truth, j), () => []).push(j);
  const runs = [];
  for (let i = 0; i + SEED_WORDS <= page.length; i++) {
    for (const j of places.get(seedAt(page, i))?.slice(0, MOST_PLACES) ?? []) {
      if (i && j && page[i - 1] === truth[j - 1]) continue;
      let length = SEED_WORDS;
      while (i + length < page.length && page[i + length] === truth[j + length]) length++;
      runs.push({ i, j, length });
    }
  }
  return runs;
}

/**
 * How many words of each block belong to the true text. Each true word is given to one place on the page, longest
 * runs first, so a heading is content while its copy in a table of contents is not.
 */
export function labelBlocks(texts, trueText) {
  const blocks = texts.map(wordsOf);
  const [page, truth] = [blocks.flat(), wordsOf(trueText)];
  const taken = new Uint8Array(page.length);
  const placeOf = new Int32Array(truth.length).fill(-1);
  const pair = (i, j) => {
    taken[i] = 1;
    placeOf[j] = i;
  };
  for (const { i, j, length } of sharedRuns(page, truth).sort((a, b) => b.length - a.length)) {
    const free = Array.from({ length }, (_, k) => k).filter((k) => !taken[i + k] && placeOf[j + k] < 0);
    if (free.length >= SEED_WORDS) for (const k of free) pair(i + k, j + k);
  }

  const starts = startsOf(blocks);
  const short = new Map();
  for (const [b, words] of blocks.entries()) {
    if (words.length && words.length < SEED_WORDS) getOrAdd(short, words.join(' '), () => []).push(starts[b]);
  }
  // A block too short for a seed takes the true words that are left, where they are nearest to the word before.
  let near = placeOf.find((i) => i >= 0) ?? 0;
  for (let j = 0; j < truth.length; j++) {
    for (let length = SEED_WORDS - 1; length && placeOf[j] < 0; length--) {
      if (placeOf[j + length - 1] !== -1) continue;
      const free = short.get(truth.slice(j, j + length).join(' '))?.filter((i) => !taken[i]) ?? [];
      const [nearest] = free.sort((a, b) => Math.abs(a - near) - Math.abs(b - near));
      for (let k = 0; nearest !== undefined && k < length; k++) pair(nearest + k, j + k);
    }
    if (placeOf[j] >= 0) near = placeOf[j];
  }
  const hits = blocks.map(({ length }, b) => taken.subarray(starts[b], starts[b] + length).reduce((a, t) => a + t, 0));
  return { hits, words: blocks.map(({ length }) => length), trueWords: truth.length };
}
