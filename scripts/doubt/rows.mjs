// A row is one candidate: its signs, and whether it is right.
import { readFileSync } from 'node:fs';
import { groupBy, maxBy } from '../../dist/base/collections.js';
import { isDenied } from '../../dist/filter/doubt/bounds.js';
import { ROLES, roleOf, WEIGHTS_BY_ROLE } from '../../dist/filter/doubt/chance.js';
import { learnWrapper } from '../../dist/learner/learn.js';
import { parsePage } from '../../dist/page/parse/parse.js';
import { textOfRun } from '../../dist/page/text.js';
import { allMatches, compileWrapper } from '../../dist/wrapper/match.js';
import { editedPages } from './edits.mjs';
import { BARE_VOTE } from './fit.mjs';

/** A text that shares this much of its words with a right one is a matter of taste, and teaches nothing. */
const NEAR_MISS = 0.8;

const wordsOf = (text) =>
  text
    .normalize('NFKC')
    .toLowerCase()
    .match(/[\p{L}\p{N}]+/gu) ?? [];
const bare = (text) => wordsOf(text).join('');

function likeness(a, b) {
  const [own, other] = [new Set(wordsOf(a)), new Set(wordsOf(b))];
  return (2 * [...own].filter((word) => other.has(word)).length) / (own.size + other.size);
}

/** Gives true, false, or nothing for a near miss. */
function judgeOf({ values, records }, pattern, page) {
  if (pattern.isRecord) {
    const textOf = ({ first, last }) => bare(textOfRun(first, last));
    const shown = textOf({ first: page.root, last: page.root });
    const texts = records.map((record) =>
      Object.values(record)
        .flat()
        .map(bare)
        .filter((text) => shown.includes(text)),
    );
    return (record) => {
      const held = textOf(record);
      return texts.some((own) => own.filter((text) => held.includes(text)).length * 2 >= own.length);
    };
  }
  const wanted = records ? records.flatMap((record) => record[pattern.name] ?? []) : values[pattern.name];
  const keys = new Set(wanted.map(bare));
  return ({ text }) =>
    keys.has(bare(text)) || (wanted.some((value) => likeness(value, text) >= NEAR_MISS) ? undefined : false);
}

function candidatesOn(page, truth, match, counts = () => true) {
  const counted = [...allMatches(match(page))].filter(({ pattern }) => counts(pattern));
  return [...groupBy(counted, ({ pattern }) => pattern)].map(([pattern, matches]) => {
    const judge = judgeOf(truth, pattern, page);
    return matches.flatMap(({ scope, tallies }) => {
      const assessed = tallies.filter(({ signs }) => signs.share !== undefined && !isDenied(signs));
      const values = groupBy(assessed, (tally) => (pattern.isRecord ? tally : tally.text)).values();
      return [...values]
        .map((places) => maxBy(places, ({ share, voters }) => share + voters.length))
        .map((tally) => ({ ...tally, pattern, scope, isRight: judge(tally) }))
        .filter(({ isRight }) => isRight !== undefined);
    });
  });
}

/** Learning runs the vote too. With fixed weights there, a fit does not depend on the one before it. */
export function voteByShareAlone() {
  for (const role of ROLES) WEIGHTS_BY_ROLE.set(role, new Map(Object.entries(BARE_VOTE)));
}

export function learn({ definition, taught }) {
  const pages = new Map([['snapshots/page.html', parsePage(readFileSync(taught.path))]]);
  return learnWrapper(definition, { pages }).learned;
}

/** The items of one list are no independent cases, so together they weigh the root of their number. */
export function rowsOf({ site, set, definition, tried, turn }, learned) {
  const match = compileWrapper({ definition, learned });
  const toRows = (columns, isEdited) =>
    columns.flatMap((column) =>
      column.map(({ signs, pattern, scope, isRight }) => {
        const weight = pattern.many || scope.first.parent ? column.length ** -0.5 : 1;
        return { site, set, role: roleOf(pattern, scope), signs, isRight, isEdited, weight };
      }),
    );
  return tried.flatMap((truth, index) => {
    const page = parsePage(readFileSync(truth.path));
    const columns = candidatesOn(page, truth, match);
    const right = columns.flat().filter(({ isRight, pattern, share }) => isRight && !pattern.isRecord && share > 0.5);
    const edited = (index === 0 || set === 'detail') && set !== 'drift' ? editedPages(page, right, turn + index) : [];
    // An edit takes values away, and the labels no longer say what a record is.
    const versions = edited.flatMap((html) => candidatesOn(parsePage(html), truth, match, ({ isRecord }) => !isRecord));
    return [...toRows(columns, false), ...toRows(versions, true)];
  });
}
