import { count } from '../base/wording.js';
import { pagingLinkOn } from '../page/meaning/paging.js';
import type { Page } from '../page/tree.js';
import type { Baseline } from '../wrapper/baseline.js';
import type { Warning } from '../wrapper/data.js';
import type { Match } from '../wrapper/match.js';
import { ENOUGH_VALUES } from './measures.js';
import { isList, readingsOf } from './readings.js';
import { baselineFor } from './templates.js';

/** How many items each list of a page has, by its pattern's path. */
export type RecordCounts = Record<string, number>;

export function recordCountsOf(matches: readonly Match[]): RecordCounts {
  const lists = [...readingsOf(matches).values()].filter(isList);
  return Object.fromEntries(lists.map(({ pattern, found }) => [pattern.path, found.length]));
}

/** The lists that have lost half of their items, and more than chance takes. `source` says who had them, as in "the snapshots have". */
export function fallsIn(counts: RecordCounts, usual: RecordCounts, source: string): Warning[] {
  return Object.entries(usual).flatMap(([pattern, had]) => {
    const has = counts[pattern] ?? had;
    if (has > had / 2 || had - has <= ENOUGH_VALUES) return [];
    const message = `${count(has, 'record')}; ${source} ${had}. If that is right, set "min" in wrapper.yaml`;
    return { code: 'fewer-records', pattern, message };
  });
}

/** The last of several pages is short for a good reason. */
export function fallsSinceSnapshots(matches: readonly Match[], page: Page, stored: Baseline | undefined): Warning[] {
  if (!stored) return [];
  const [counts, baseline] = [recordCountsOf(matches), baselineFor(page, readingsOf(matches), stored)];
  const snapshots = Object.keys(baseline.layouts).length;
  const usual = Object.keys(counts).map((path) => {
    const { instances = 0, fill = 0 } = baseline.patterns[path] ?? {};
    return [path, Math.floor((instances * fill) / snapshots)];
  });
  const falls = fallsIn(counts, Object.fromEntries(usual), 'the snapshots have');
  return falls.length && !pagingLinkOn(page, 'previous') ? falls : [];
}
