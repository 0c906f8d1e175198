import { setTimeout as sleep } from 'node:timers/promises';
import type { Page as BrowserPage } from '@playwright/test';
import { quote } from '../base/wording.js';
import { fetchError } from '../net/http-problems.js';
import type { Trace } from '../page/trace.js';
import { phraseIn, startsWithPhrase } from '../text/phrases.js';
import { activityOf, LONGEST_REACTION_MS, POLL_MS } from './activity.js';
import { locate, type Selector } from './locate.js';
import { ifInTime, inTime, reasonOf, wasInterrupted } from './patience.js';

const LONGEST_NOTICE = 160;
/** A page without a notice must have been idle for this long, before it counts as a search without results. */
const SILENCE_MS = 1000;
/** Once `ready` shows, a request that stays open for longer is taken for a long poll. */
const LONGEST_REQUEST_WHEN_READY_MS = 3000;

/** What a page shows at one moment. */
export interface Sight {
  at: number;
  text: string;
  /** How many visible matches `ready` has, and the text of the first and the last. Nothing if it has none. */
  ready: string | undefined;
}

export interface Waiting {
  ready?: Selector | undefined;
  timeout: number;
  /** The page before the latest step that acted on it. */
  before?: Sight | undefined;
  /** Whether a step has typed or chosen something. */
  hasSearched?: boolean;
}

export async function sightOf(page: BrowserPage, ready: Selector | undefined, timeout: number): Promise<Sight> {
  const at = Date.now();
  // biome-ignore lint/performance/useDomNodeTextContent: only what is visible counts here
  const text = page.evaluate(() => document.body?.innerText ?? '').catch(() => '');
  const matches = ready && (await matchesOf(page, ready, timeout));
  return { at, text: (await ifInTime(text, timeout)) ?? '', ready: matches };
}

/** Playwright's calls that read all matches at once run among the page's scripts, which can break them. */
async function matchesOf(page: BrowserPage, ready: Selector, timeout: number): Promise<string | undefined> {
  const visible = locate(page, ready).locator('visible=true');
  const number = await inTime(visible.count(), timeout).catch((error: unknown) => {
    if (wasInterrupted(error)) return 0;
    throw notReady(page, ready, `(${reasonOf(error)})`);
  });
  if (!number) return undefined;
  const ends = [visible.first(), visible.last()].map((end) => end.textContent({ timeout: SILENCE_MS }).catch(() => ''));
  return [number, ...(await Promise.all(ends))].join('\n');
}

/** Waits until the page has been drawn, or is seen to have nothing to list. */
export async function waitUntilDrawn(page: BrowserPage, waiting: Waiting): Promise<Trace[]> {
  const { ready, timeout, before, hasSearched } = waiting;
  const activity = await activityOf(page);
  const start = Date.now();
  const since = before?.at ?? 0;
  const longestRequest = ready && !before ? LONGEST_REQUEST_WHEN_READY_MS : undefined;
  for (let idleSince = start; ; await sleep(POLL_MS)) {
    const hasRested = await activity.settle(start + timeout - Date.now(), { longestRequest });
    if (!ready && !before) return hasRested ? [] : [stillArriving(timeout)];
    const now = await sightOf(page, ready, timeout);
    const isLate = Date.now() - start >= timeout;
    const isNew = ready ? now.ready !== undefined && now.ready !== before?.ready : hasChanged(now, before);
    if (isNew) return hasRested ? [] : [stillArriving(timeout)];
    const isDue = await activity.isDue(since);
    const failure = activity.failureSince(since);
    if (!ready || now.ready !== undefined) {
      // What stood there before the step may be its right result too, unless the step's own request is lost.
      if (isDue && !isLate && (hasSearched || Date.now() - start < LONGEST_REACTION_MS)) continue;
      const loss = failure ?? (activity.isFetching(since) && 'no answer');
      if (!hasSearched || !loss || hasChanged(now, before)) return [];
      throw fetchError(page.url(), ['not-ready', `shows no result of the search (${loss})`, 'Try again later.']);
    }
    if (isDue) idleSince = Date.now();
    const evidence = !isDue && !failure && whyEmpty(now, waiting, Date.now() - idleSince);
    if (evidence) return [{ code: 'no-results', message: `no items; ${evidence}` }];
    if (isLate) throw notReady(page, ready, failure ? `(a request failed: ${failure})` : `within ${timeout} ms`);
  }
}

function linesOf({ text }: Sight): string[] {
  return text.split('\n').flatMap((line) => (line.length <= LONGEST_NOTICE && line.trim()) || []);
}

const isLoading = (sight: Sight): boolean => linesOf(sight).some((line) => startsWithPhrase(line, 'loading'));

function hasChanged(now: Sight, before: Sight | undefined): boolean {
  return now.text !== before?.text && !isLoading(now);
}

function whyEmpty(now: Sight, { before, hasSearched }: Waiting, idleFor: number): string | undefined {
  const earlier = new Set(before && linesOf(before));
  const notices = linesOf(now).filter((line) => phraseIn(line, 'noItems'));
  const isSilent = idleFor >= SILENCE_MS && !isLoading(now);
  const notice = notices.find((line) => isSilent || !earlier.has(line));
  if (notice) return `the page says ${quote(notice)}`;
  if (!isSilent || !before || !hasSearched) return undefined;
  if (before.ready !== undefined && now.text.length < before.text.length) return 'the search cleared the list';
  return now.text === before.text ? 'the search showed nothing' : undefined;
}

function stillArriving(timeout: number): Trace {
  const message = `The page was still growing after ${timeout} ms. Raise "timeout" in wrapper.yaml.`;
  return { code: 'stopped-early', message };
}

function notReady(page: BrowserPage, { written }: Selector, why: string): Error {
  const next = 'Check `ready` against the page, or raise `timeout`.';
  return fetchError(page.url(), ['not-ready', `did not show ${quote(written)} ${why}`, next]);
}
