import type { Problem } from '../base/problem.js';
import { count, oneLine, quote, shorten } from '../base/wording.js';
import type { Cell } from './columns.js';
import type { Comparison, RowChange, Tally } from './comparison.js';
import type { JoinCount } from './join.js';
import { differingPairs } from './pairing.js';

const LONGEST_VALUE = 160;
/** How much of a long text stands before its first difference. */
const LEAD_IN = 40;

function showCell(cell: Cell | undefined): string {
  if (Array.isArray(cell)) return shorten(`[${cell.slice(0, LONGEST_VALUE).map(showCell).join(', ')}]`, LONGEST_VALUE);
  return typeof cell === 'string' ? quote(cell, LONGEST_VALUE) : String(cell ?? 'nothing');
}

/** Two long texts from shortly before where they part, so that what is shown of them differs. */
export function fromDifference(a: string, b: string, longest = LONGEST_VALUE): [string, string] {
  let same = 0;
  while (same < a.length && a[same] === b[same]) same++;
  return same > longest - LEAD_IN ? [`…${a.slice(same - LEAD_IN)}`, `…${b.slice(same - LEAD_IN)}`] : [a, b];
}

/** The old and the new value. Of long lists, only the items that differ. */
export function showBoth(old: Cell | undefined, now: Cell | undefined): [string, string] {
  if (typeof old === 'string' && typeof now === 'string') {
    const [before, after] = fromDifference(old, now);
    return [showCell(before), showCell(after)];
  }
  if (!Array.isArray(old) || !Array.isArray(now) || JSON.stringify([old, now]).length < LONGEST_VALUE)
    return [showCell(old), showCell(now)];
  const pairs = differingPairs(old, now, (a, b) => JSON.stringify(a) === JSON.stringify(b));
  const part = (list: Cell[], side: 0 | 1): string => {
    const items = pairs.flatMap((pair) => (pair[side] === undefined ? [] : [list[pair[side]] ?? null]));
    return `${count(list.length, 'item')}${items.length ? `, with ${showCell(items)}` : ''}`;
  };
  return [part(old, 0), part(now, 1)];
}

export function showKey({ key }: Pick<RowChange, 'key'>): string {
  return key === null ? '(no key)' : shorten(oneLine([key].flat().join(', ')), LONGEST_VALUE);
}

/** A person knows a record by its name, or else its first text, and not by its link. */
export function titleOf({ row, key }: RowChange, counted: readonly string[]): string | undefined {
  const isTitle = (cell: Cell | undefined): cell is string =>
    typeof cell === 'string' && cell !== key && !/^https?:/.test(cell);
  const names = [...counted.filter((name) => /(^|\.)(name|title)$/.test(name)), ...counted];
  const title = names.map((name) => row[name]).find(isTitle);
  return title && shorten(oneLine(title));
}

/** A heading, and a line for each field that changed. */
export function describeChange(change: RowChange, counted: readonly string[]): string[] {
  const title = titleOf(change, counted);
  const fields = Object.entries(change.change === 'changed' ? change.fields : {});
  return [
    `${change.change.padEnd(7)}  ${showKey(change)}${title ? `  ${title}` : ''}`,
    ...fields.map(([name, field]) => `${oneLine(name)}: ${showBoth(field?.old, field?.new).join(' → ')}`),
  ];
}

export function describeTally({ added, removed, changed, unchanged, unseen }: Tally): string {
  const amounts = Object.entries({ added, removed, changed, unchanged, ...(unseen > 0 && { 'not seen': unseen }) });
  return `${amounts.map(([word, amount]) => `${amount.toLocaleString('en')} ${word}`).join(', ')}.`;
}

export function describeJoin({ pattern, links, unmatched, example }: JoinCount): string {
  const joined = `Joined ${pattern}: ${(links - unmatched).toLocaleString('en')} of ${count(links, 'link')} matched a page`;
  if (!unmatched) return `${joined}.`;
  const such = example ? `, such as ${quote(example, LONGEST_VALUE)}` : '';
  return `${joined}; ${unmatched.toLocaleString('en')} unmatched${such}.`;
}

/** What a reader of the changes must know about them. Ask when they have all been taken. */
export function caveatsOf({ tally, gaps, keyNames, oneSidedNames, before, after }: Comparison): Problem[] {
  const key = keyNames.join(', ');
  const { unseen, partlyKnown, keyless, repeated } = tally;
  const unmatched = (run: string, joins: readonly JoinCount[]): Problem[] =>
    joins
      .filter((join) => join.example)
      .map((join) => ({
        code: 'unmatched-links',
        message: `In the ${run} run: ${describeJoin(join)} The fields of missing pages are not compared.`,
      }));
  const caveats: (Problem | false)[] = [
    gaps.after.length > 0 && {
      code: 'incomplete-run',
      message: [
        `The new run is incomplete, so it cannot show what has gone: ${count(unseen, 'old record')} not seen.`,
        ...gaps.after,
      ].join(' '),
    },
    gaps.before.length > 0 && {
      code: 'incomplete-run',
      message: ['The old run is incomplete, so an added record may not be new.', ...gaps.before].join(' '),
    },
    partlyKnown > 0 && {
      code: 'unknown-values',
      message: `In ${count(partlyKnown, 'record')}, a value is not compared, as one run withheld it or lacks its page.`,
    },
    keyless > 0 && {
      code: 'missing-key',
      message: `The key ${key} is missing in ${count(keyless, 'row')} of the two runs. They are compared by all their fields.`,
      next: 'Choose a --key that every record has.',
    },
    repeated.count > 0 && {
      code: 'repeated-key',
      message: `The key ${key} repeats for ${count(repeated.count, 'value')}: ${repeated.keys.map(showCell).join(', ')}.`,
      next: 'Equal rows were paired first. Give --key again, with a column that tells them apart.',
    },
    oneSidedNames.length > 0 && {
      code: 'one-sided-columns',
      message: `Only one run has ${oneSidedNames.join(', ')}, which cannot be compared.`,
    },
  ];
  return [
    ...caveats.filter((caveat) => caveat !== false),
    ...unmatched('old', before.joins),
    ...unmatched('new', after.joins),
  ];
}
