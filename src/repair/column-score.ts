import { distinct, jaccard, mean, memoised, spread, sum } from '../base/collections.js';
import { digitShare } from '../filter/shape.js';
import type { Page } from '../page/tree.js';
import { isHidden } from '../page/visibility.js';
import { textKey } from '../text/spaces.js';
import type { Pattern } from '../wrapper/patterns.js';
import type { Cell, Column } from './columns.js';
import { bagIn, cosine, isCellInMargin, sampleOf, stemsIn, tokensOf } from './traits.js';

const MOST_KNOWN_VALUES = 60;
/** Texts that share fewer of their words are not the same value, reworded. */
const LEAST_SHARED_WORDS = 0.25;
/** One short value has no others to bear it out. */
const LEAST_SHARED_BY_A_LONE_VALUE = 0.6;
const WORTH_OF_REWORDED = 0.85;
/** Two dates are this alike in form and size, however they are written. */
const LIKENESS_OF_DATES = 0.8;
/** Values with fewer characters in all may recur by chance. */
const TELLING_CHARACTERS = 12;

/** What speaks for a column. Each is measured from 0 to 1. */
const WEIGHTS = {
  /** It holds the old values, perhaps reworded. */
  known: 3,
  words: 1,
  form: 1,
  /** Its values have the old length and share of digits. */
  size: 1,
  /** Its values differ from each other as much as the old ones did. */
  variety: 0.5,
  names: 1,
  /** The page calls it what the wrapper does. */
  namesake: 1,
  role: 1,
  /** It has as many values for each parent instance. */
  amount: 0.6,
  /** For a record's field: it is in a far smaller or larger share of the records. */
  gaps: -1,
  /** The old voters still name it. */
  vote: 1,
  /** Its texts stood on the old pages too, and were no values there. */
  fixture: -2,
  /** It is hidden where the old values were shown, or the other way round. */
  unseen: -1,
  /** It stands in a menu or the like, and the old values did not. */
  margin: -1.5,
};

export type Likeness = Record<keyof typeof WEIGHTS, number>;

/** What a pattern was on the snapshots. */
export interface Memory {
  pattern: Pattern;
  cells: Column;
  /** How many parent instances the cells come from. */
  scopes: number;
}

const ratio = (a: number, b: number): number => Math.min(a, b) / Math.max(a, b);

const shareOf = (column: Column, test: (cell: Cell) => boolean): number => mean(sampleOf(column).map(test).map(Number));
const isUnseen = ({ first }: Cell): boolean => isHidden(first);

const textsOn = memoised(
  ({ nodes }: Page): ReadonlySet<string> =>
    new Set(nodes.flatMap((node) => (node.isText && !isHidden(node) ? textKey(node.data) : []))),
);

/** Tells the texts that stood on the old pages too, and were no values there. */
export const fixtureTest = memoised(({ cells }: Memory): ((cell: Cell) => boolean) => {
  const values = new Set(cells.map(({ text }) => textKey(text)));
  const pages = distinct(cells.map(({ first }) => first.page));
  return memoised(({ text }: Cell): boolean => {
    const key = textKey(text);
    return !values.has(key) && digitShare(text) < 0.5 && pages.some((page) => textsOn(page).has(key));
  });
});

function statisticsOf(column: Column): { length: number; digits: number; variety: number } {
  const texts = sampleOf(column).map(({ text }) => text);
  return {
    length: Math.exp(mean(texts.map(({ length }) => Math.log(length + 3)))),
    digits: mean(texts.map(digitShare)),
    variety: distinct(texts).length / texts.length,
  };
}

/** How far a column and the old values are the same texts. A pattern that takes one value needs to match only one. */
function compileKnown({ cells, pattern }: Memory, isLone: boolean): (column: Column) => number {
  const old = spread(cells, MOST_KNOWN_VALUES);
  const telling = Math.min(
    1,
    sum(distinct(old.map(({ text }) => text)).map(({ length }) => length)) / TELLING_CHARACTERS,
  );
  const leastShared = isLone ? LEAST_SHARED_BY_A_LONE_VALUE : LEAST_SHARED_WORDS;
  const sharedWith = memoised((cell: Cell) =>
    old.map((other) => {
      if (textKey(other.text) === textKey(cell.text)) return 1;
      // Numbers, dates and addresses that have parts in common are still different values.
      const isWorded = !pattern.attribute && digitShare(other.text) < 0.5 && tokensOf(other).size > 0;
      const shared = isWorded ? jaccard(tokensOf(cell), tokensOf(other)) : 0;
      return shared < leastShared ? 0 : WORTH_OF_REWORDED * Math.sqrt(shared);
    }),
  );
  return (column) => {
    const rows = spread(column, MOST_KNOWN_VALUES).map(sharedWith);
    const precision = mean(rows.map((row) => Math.max(...row)));
    if (!precision || isLone) return precision * telling;
    const recall = mean(old.map((_, index) => Math.max(...rows.map((row) => row[index] ?? 0))));
    return Math.sqrt(precision * recall) * telling;
  };
}

/** Measures columns in `scopes` parent instances against what a pattern was. */
export function compileLikeness(
  memory: Memory,
  scopes: number,
  voteFor: (cell: Cell) => number,
): (column: Column) => Likeness {
  const { pattern, cells } = memory;
  const old = statisticsOf(cells);
  const known = compileKnown(memory, !pattern.many && scopes === 1);
  const [oldWords, oldNames] = [bagIn(cells, 'words'), bagIn(cells, 'names')];
  const [wasUnseen, wasInMargin] = [shareOf(cells, isUnseen), shareOf(cells, isCellInMargin)];
  const [oldRoles, oldForm] = [bagIn(cells, 'role'), bagIn(cells, 'form')];
  const wasSubject = (oldRoles.has('main') || oldRoles.has('title')) && !oldRoles.has('link');
  const ownName = stemsIn(pattern.name);
  const isFixture = fixtureTest(memory);
  return (column) => {
    const { length, digits, variety } = statisticsOf(column);
    const names = bagIn(column, 'names');
    const fixture = shareOf(column, isFixture);
    const amount = ratio(column.length / scopes, cells.length / memory.scopes);
    const roles = bagIn(column, 'role');
    // The old page's subject may be on this one as a link to that page.
    const isTeaser = wasSubject && roles.has('link') && !roles.has('main') && !roles.has('title');
    const asDates = LIKENESS_OF_DATES * Math.min(1, oldForm.get('date') ?? 0, bagIn(column, 'form').get('date') ?? 0);
    return {
      known: isTeaser ? 0 : known(column) * (1 - fixture),
      words: isTeaser ? 0 : cosine(oldWords, bagIn(column, 'words')),
      form: Math.max(asDates, cosine(oldForm, bagIn(column, 'form'))),
      size: Math.max(asDates, ratio(length, old.length) ** 0.7 * (1 - Math.abs(digits - old.digits))),
      variety: 1 - Math.abs(variety - old.variety),
      names: cosine(oldNames, names),
      namesake: Math.max(0, ...ownName.map((stem) => names.get(stem) ?? 0)),
      role: cosine(oldRoles, roles),
      amount: Math.sqrt(amount),
      gaps: !pattern.many && scopes > 1 ? 1 - amount : 0,
      vote: mean(sampleOf(column).map(voteFor)),
      unseen: Math.abs(shareOf(column, isUnseen) - wasUnseen),
      margin: Math.max(0, shareOf(column, isCellInMargin) - wasInMargin),
      fixture,
    };
  };
}

/** What the cells say for themselves, whichever and however many they are. */
export function kinshipOf(likeness: Likeness): number {
  return scoreOf({ ...likeness, known: 0, words: 0, amount: 0, variety: 0 });
}

export function scoreOf(likeness: Likeness): number {
  return sum(Object.entries(WEIGHTS).map(([trait, weight]) => weight * likeness[trait as keyof Likeness]));
}
