// A case is one wrapper on one page: the options of each field and the lists, with their signs and whether they are right.
import { readFileSync } from 'node:fs';
import { groupBy, maxBy } from '../../dist/base/collections.js';
import { parsePage } from '../../dist/page/parse/parse.js';
import { spanOf } from '../../dist/page/span.js';
import { shareOverlapping } from '../../dist/repair/cells.js';
import { compareLists, fillOf } from '../../dist/repair/lists.js';
import { compareTables, elect, votersOf } from '../../dist/repair/match-tables.js';
import { decoysBeside, oldColumns } from '../../dist/repair/old-table.js';
import { textKey } from '../../dist/text/spaces.js';
import { wordsOf } from '../../dist/text/words.js';
import { compileWrapper, instancesOf } from '../../dist/wrapper/match.js';
import { patternTree } from '../../dist/wrapper/patterns.js';

const OPTIONS_KEPT = 32;
const bare = (text) => wordsOf(text.normalize('NFKC')).join('');
const reversed = (word) => [...word].reverse().join('');
const renamed = (html) => html.replace(/(?<= (?:class|id)=")[^"]+/g, (names) => names.replace(/[a-z]+/gi, reversed));

/** The labels leave out a row such as "Parent Directory", which looks like a record. */
function givesRecords(cells, wanted, keyOf) {
  const textOf = (texts) => texts.map(keyOf).filter(Boolean).join('\n');
  const byRecord = [...groupBy(cells, ({ scope }) => scope).values()];
  const got = byRecord.map((own) => textOf(own.map(({ text }) => text))).filter(Boolean);
  const all = wanted.map(textOf).filter(Boolean).join();
  return [got, got.slice(1), got.slice(0, -1)].some((some) => some.join() === all);
}

function givesValues(cells, wanted, keyOf) {
  const textOf = (texts) => [...new Set(texts.map(keyOf))].sort().join('\n');
  return textOf(cells.map(({ text }) => text)) === textOf(wanted);
}

/** The options that give the labelled values to the letter, or else but for punctuation. */
function rightOptions({ old, options }, { records, values }) {
  if (!old.pattern) return [];
  const [gives, wanted] = records
    ? [givesRecords, records.map((record) => record[old.name])]
    : [givesValues, values[old.name]];
  const [exact, near] = [textKey, bare].map((keyOf) => options.filter(({ cells }) => gives(cells, wanted, keyOf)));
  return exact.length ? exact : near;
}

/** Plain data. `holdsValue` marks the options that would go if the field left the page. */
function labelled(matching, truth) {
  const { old, role, isDecoy, values, position } = matching;
  const right = rightOptions(matching, truth);
  const overlap = (a, b) => Math.max(shareOverlapping(a.cells, b.cells), shareOverlapping(b.cells, a.cells));
  const options = matching.options.map((option) => ({
    values: option.values,
    holds: option.holds,
    position: option.position,
    signs: Object.fromEntries(Object.entries(option.signs).filter(([, strength]) => strength)),
    isRight: right.includes(option),
    holdsValue: right.some((one) => one.values === option.values || overlap(one, option) > 0.3),
    text: `${option.cells.length}: ${option.cells
      .slice(0, 3)
      .map(({ text }) => text.slice(0, 40))
      .join(' | ')}`,
  }));
  return { name: old.name, role, isDecoy, values, position, fill: fillOf(old), options };
}

function caseOfRecords(wrapper, matches, root, truth) {
  const [record] = patternTree(wrapper.definition);
  const voters = votersOf(wrapper, () => true);
  const oldRecords = instancesOf(matches, record.path);
  const shown = record.children.filter(({ name }) => truth.records.some((one) => one[name]?.length));
  const olds = oldColumns(shown, oldRecords).filter(({ cells }) => cells.length);
  if (!olds.length) return [];
  const found = compareLists(
    olds,
    { records: oldRecords, scopes: 1 },
    [root],
    elect(record, [root], voters).cells,
    voters,
  );
  const countRight = ({ records }) =>
    Math.abs(records.length - truth.records.length - 1) <= 2
      ? compareTables(olds, records, voters).filter((field) => rightOptions(field, truth).length).length
      : 0;
  const counts = new Map(found.map((list) => [list, countRight(list)]));
  const best = maxBy(found, (list) => counts.get(list));
  const isRight = (list) => counts.get(list) * 2 > olds.length && counts.get(list) === counts.get(best);
  const lists = found.map((list) => ({
    signs: list.signs,
    fields: list.fields.map((field) => labelled(field, truth)),
    isRight: isRight(list),
    holdsValue:
      Math.max(shareOverlapping(best.records, list.records), shareOverlapping(list.records, best.records)) > 0,
    text: `${list.records.length} of ${truth.records.length}, ${counts.get(list)} right`,
  }));
  const table = best && isRight(best) ? [...olds, ...decoysBeside(olds, oldRecords)] : [];
  const fields = compareTables(table, best?.records, voters, OPTIONS_KEPT).map((field) => labelled(field, truth));
  return { lists, fields };
}

function caseOfPage(wrapper, matches, root, truth) {
  const oldPages = [{ ...matches[0].scope, children: matches }];
  const shown = patternTree(wrapper.definition).filter(({ name }) => truth.values[name]?.length);
  const olds = oldColumns(shown, oldPages).filter(({ cells }) => cells.length);
  const voters = votersOf(wrapper, () => true);
  const fields = compareTables([...olds, ...decoysBeside(olds, oldPages)], [root], voters, OPTIONS_KEPT);
  return { lists: [], fields: fields.map((field) => labelled(field, truth)) };
}

/** Where a data set has no redesign, the second page gets other class names. */
export function casesOf({ id, set, site, definition, taught, tried }, learned) {
  const wrapper = { definition, learned };
  const matches = compileWrapper(wrapper)(parsePage(readFileSync(taught.path)));
  return tried.flatMap((truth) => {
    const page = parsePage(readFileSync(truth.path));
    const { root } = set === 'records' ? parsePage(renamed(page.html)) : page;
    const own = (truth.records ? caseOfRecords : caseOfPage)(wrapper, matches, spanOf(root), truth);
    return own.fields ? { id, path: truth.path, set, site, ...own } : [];
  });
}
