// What the models learn from: each page's options, with those marked that its labels make right.
import { basename } from 'node:path';
import { realSites } from '../../bench/support/data.mjs';
import { mean } from '../../dist/base/collections.js';
import { listOptions } from '../../dist/learner/propose/list/lists.js';
import { withoutStrays } from '../../dist/learner/propose/list/strays.js';
import { priceOptions } from '../../dist/learner/propose/thing/price.js';
import { skuOptions } from '../../dist/learner/propose/thing/sku.js';
import { thingSigns } from '../../dist/learner/propose/thing/subject.js';
import { textOfRun } from '../../dist/page/text.js';
import { isHidden } from '../../dist/page/visibility.js';
import { readPageFile } from '../../dist/store/page-files.js';
import { wordsOf } from '../../dist/text/words.js';

/** A list that fits the labels less well is no answer. */
const LEAST_FIT = 0.75;
const MOST_THINGS_A_SET = 40;

const textsOf = (records) => records.map(({ first, last }) => wordsOf(textOfRun(first, last, isHidden(first))));

/** The F1 of a list's records, each of which may take one labelled record. */
function fitOf(list, wanted, isSame) {
  if (list.length > wanted.length * 2 || list.length * 2 < wanted.length) return 0;
  const records = withoutStrays(list);
  const left = [...wanted];
  const hits = textsOf(records).filter((words) => {
    const index = left.findIndex((one) => isSame(words, one));
    return index >= 0 && left.splice(index, 1);
  });
  return (2 * hits.length) / (records.length + wanted.length);
}

const shareIn = (words, whole) => {
  const text = whole.join('');
  return mean(words.map((word) => Number(text.includes(word))));
};

function listChoice(page, { records, texts }) {
  const values = (record) =>
    Object.values(record)
      .flat()
      .filter((value) => !/^\S*\/\S*[a-z]\S*$/.test(value));
  const wanted = texts?.map(wordsOf) ?? records.map((record) => wordsOf(values(record).join(' ')));
  const isSame = texts
    ? (words, one) => shareIn(words, one) >= 0.85 && shareIn(one, words) >= 0.3
    : (words, one) => shareIn(one, words) >= 0.7;
  const fits = listOptions(page).map(({ option }) => fitOf(option, wanted, isSame));
  const least = Math.max(LEAST_FIT, ...fits.map((fit) => fit - 0.01));
  // Some pages have only the titles of their records labelled.
  return withThing(page, false, (index) => fits[index] >= least && !listOptions(page)[index].signs.isPartOfRecords);
}

const withThing = (page, isThing, isRight = () => false) => [
  { signs: thingSigns(page), isRight: isThing },
  ...listOptions(page).map(({ signs }, index) => ({ signs, isRight: isRight(index) })),
];

const valueChoice = (options, wanted, isRight) => [
  { signs: {}, isRight: !wanted.length },
  ...options.map(({ option, signs }) => ({ signs, isRight: wanted.some((value) => isRight(option, value)) })),
];

const aboutOneThing = (page) => ({ list: withThing(page, true) });

/** For each data set: how many pages of a site are read, and the choices that a page gives. */
export const SETS = {
  records: [1, (page, truth) => ({ list: listChoice(page, truth) })],
  layouts: [1, (page, truth) => ({ list: listChoice(page, truth) })],
  results: [1, (page, truth) => ({ list: listChoice(page, truth) })],
  detail: [1, aboutOneThing, MOST_THINGS_A_SET],
  recipes: [1, aboutOneThing, MOST_THINGS_A_SET / 2],
  products: [
    4,
    (page, { values }) => ({
      ...aboutOneThing(page),
      price: valueChoice(priceOptions(page), values.price, ({ amount }, value) => amount === Number(value)),
      sku: valueChoice(skuOptions(page), values.sku, ({ text }, value) => text === value),
    }),
  ],
};

/** `{ model, set, site, page, weight, options }` for each choice on the pages of a data set. */
export function choicesIn(set) {
  const [mostPages, choicesOn, mostSites] = SETS[set];
  return realSites(set)
    .slice(0, mostSites)
    .flatMap(({ name, pages, truth }) =>
      pages.slice(0, mostPages).flatMap((file, _, { length }) =>
        Object.entries(choicesOn(readPageFile(file), truth.pages[basename(file)])).map(([model, options]) => ({
          model,
          set,
          // A shop's sites in several countries are one site, as are the versions of a theme.
          site: name.replace(/\..*|-[\d.]+$/, (end) => (name.startsWith('yamada') ? end : '')),
          page: file,
          weight: 1 / Math.sqrt(length),
          options,
        })),
      ),
    );
}
