import { at } from '../base/collections.js';
import type { Warning } from '../wrapper/data.js';
import type { Snooze, WrapperDefinition } from '../wrapper/format.js';
import { fallsIn, type RecordCounts } from './record-counts.js';
import { NOT_JUDGED, type State } from './verdict.js';

/** A page is compared with this many of its earlier runs, and the report draws as many. */
export const RUNS_REMEMBERED = 30;
/** A site may be down for a run or two, and then the wrapper is not to blame. */
const RUNS_WITHOUT_ANSWER = 3;

/** What is remembered of one page. */
export interface Entry {
  wrapper: string;
  source: string;
  verdict: State;
  /** When it began to fail, or to be empty. */
  since?: string | undefined;
  records?: RecordCounts | undefined;
}

export interface Run {
  /** When it started, as an ISO date. */
  time: string;
  pages: Entry[];
}

/** One wrapper's latest runs, oldest first. */
export function runsOf(wrapper: string, history: readonly Run[]): Run[] {
  const runs = history.map(({ time, pages }) => ({ time, pages: pages.filter((page) => page.wrapper === wrapper) }));
  return runs.filter(({ pages }) => pages.length).slice(-RUNS_REMEMBERED);
}

/** The lower quartile of each list, so that one which swings is known to. A fall that still lasts is not usual. */
function usualCounts(earlier: readonly Entry[]): RecordCounts {
  const before = earlier.slice(0, earlier.findLastIndex(({ verdict }) => verdict === 'ok') + 1);
  return Object.fromEntries(
    Object.keys(before.at(-1)?.records ?? {}).map((path) => {
      const counts = before.flatMap(({ records }) => records?.[path] ?? []).sort((a, b) => a - b);
      return [path, at(counts, Math.floor(counts.length / 4))];
    }),
  );
}

/** A sampled link may be new in each run, so a run without the page counts by the wrapper's other pages. */
function silence({ source, verdict }: Entry, runs: readonly Run[]): Warning[] {
  const wasSilent = ({ pages }: Run): boolean => {
    const own = pages.filter((page) => page.source === source);
    return (own.length ? own : pages).every((page) => NOT_JUDGED.includes(page.verdict));
  };
  const streak = runs.length - runs.findLastIndex((run) => !wasSilent(run));
  if (!NOT_JUDGED.includes(verdict) || streak < RUNS_WITHOUT_ANSWER) return [];
  return [{ code: 'still-failing', pattern: '', message: `It could not be judged in the last ${streak} runs.` }];
}

const entriesOf = ({ source }: Entry, runs: readonly Run[]): Entry[] =>
  runs.flatMap(({ pages }) => pages.find((page) => page.source === source) ?? []);

/** What is wrong with a page in the light of its wrapper's earlier runs. */
export function problemsOverTime(entry: Entry, runs: readonly Run[]): Warning[] {
  const falls = fallsIn(entry.records ?? {}, usualCounts(entriesOf(entry, runs)), 'earlier runs had');
  return [...falls, ...silence(entry, runs)];
}

/** When a page that is not `ok` became so. A list may be empty for months before it breaks, so that counts apart. */
export function sinceOf(entry: Entry, runs: readonly Run[], now: string): string | undefined {
  if (entry.verdict === 'ok') return undefined;
  const last = entriesOf(entry, runs).at(-1);
  const isSame = (last?.verdict === 'empty') === (entry.verdict === 'empty');
  return (isSame && last?.since) || now;
}

/** The wrapper's snooze, unless it has run out by this time. */
export function snoozeAt(time: string, { snooze }: Pick<WrapperDefinition, 'snooze'> = {}): Snooze | undefined {
  return snooze && time < snooze.until ? snooze : undefined;
}
