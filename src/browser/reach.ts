import type { BrowserContext, BrowserContextOptions, Page as BrowserPage } from '@playwright/test';
import { getOrAdd } from '../base/collections.js';

import { describeError } from '../base/problem.js';
import { httpUrl, type RequestOptions } from '../net/http.js';
import { proxiesOf } from '../net/proxy.js';
import { givenState } from '../net/storage-state.js';

import { isTraced } from '../page/trace.js';
import { type Access, DEFAULT_TIMEOUT_MS, expandHeaders, type Step } from '../wrapper/access/access.js';
import type { Params } from '../wrapper/access/params.js';
import { activityOf } from './activity.js';
import { recordAnswers } from './answers.js';
import { navigate } from './navigate.js';
import { waitUntilDrawn } from './ready.js';
import { gateRequests } from './request-gate.js';
import { Session } from './session/login.js';
import { StepRunner } from './steps.js';

export interface ReachOptions extends Pick<RequestOptions, 'allowRedirect' | 'homes'> {
  /** The wrapper's folder, where a login session is kept. */
  folder?: string;
  /** False for a link that was followed: `steps` are skipped. */
  starting?: boolean;
  /** Takes the page as it stands when a step fails, `ready` never shows or it stays logged out. For judging a page. */
  lenient?: boolean;
  /** The row that fills the steps. By default the one of the run's settings. */
  params?: Params | undefined;
}

/** How the page that is open in the end was answered. */
export interface Reached {
  url: string;
  status: number;
  headers: Record<string, string>;
}

const sessions = new WeakMap<BrowserContext, Map<string, Session>>();

/**
 * What only a new context can be given: pass it to `browser.newContext`. `reach` sees to the rest. A context has one
 * proxy, which the scheme of `address` chooses.
 */
export function contextOptions(access: Access, address = ''): BrowserContextOptions {
  const { locale, viewport, settings = {} } = access;
  const userAgent = expandHeaders(access, process.env)['user-agent'];
  return {
    locale: locale ?? settings.locale,
    viewport,
    userAgent,
    proxy: proxiesOf(access)[/^http:/i.test(address) ? 'http' : 'https'],
    httpCredentials: settings.httpCredentials,
    storageState: givenState(settings),
  };
}

/** The sign-in that the pages of a context share, if the wrapper has one. */
export function sessionOf(
  context: BrowserContext,
  access: Access,
  base: string,
  folder?: string,
  isPlain = false,
): Session | undefined {
  const { login, timeout = DEFAULT_TIMEOUT_MS } = access;
  if (!login) return undefined;
  const isGiven = access.settings?.storageState !== undefined;
  const cookieHeader = expandHeaders(access, process.env).cookie;
  const known = getOrAdd(sessions, context, () => new Map());
  return getOrAdd(
    known,
    JSON.stringify(login),
    () => new Session(login, { base, folder, timeout, isGiven, isPlain, cookieHeader }),
  );
}

/** Opens an address in the caller's page as the wrapper says: signed in, with its headers, steps, `ready` and `each`. */
export async function reach(
  page: BrowserPage,
  address: string,
  access: Access,
  options: ReachOptions = {},
): Promise<Reached> {
  const url = httpUrl(address);
  const { folder, allowRedirect, lenient, starting = true, params = access.settings?.params } = options;
  const session = sessionOf(page.context(), access, url.href, folder);
  const homes = [...(options.homes?.map((home) => httpUrl(home)) ?? [url]), ...(session ? [session.url] : [])];
  const activity = await activityOf(page);
  recordAnswers(page, access);
  await gateRequests(page, {
    headers: expandHeaders(access, process.env),
    homes,
    // A crawl's bounds neither stop a sign-in nor hide that the session has run out.
    allowRedirect: allowRedirect && ((to, from) => session?.needsRedirect(page, url, to) || allowRedirect(to, from)),
  });
  if (access.viewport) await page.setViewportSize(access.viewport);
  const runner = new StepRunner(page, timeoutOf(access), params);
  try {
    await (session ? session.open(page, url) : navigate(page, url, timeoutOf(access)));
    // An error page has nothing to fill in or wait for.
    if ((activity.response?.status() ?? 200) < 400) await prepare(page, access, runner, starting);
  } catch (error) {
    const { code, message } = describeError(error);
    if (!lenient || !(isTraced(code) || code === 'logged-out')) throw error;
    if (isTraced(code)) runner.traces.push({ code, message });
  }
  await runner.finish();
  const { response } = activity;
  const shown = page.url().startsWith('chrome-error:') ? (response?.url() ?? url.href) : page.url();
  return { url: shown, status: response?.status() ?? 200, headers: response?.headers() ?? {} };
}

function timeoutOf(access: Access): number {
  return access.timeout ?? DEFAULT_TIMEOUT_MS;
}

async function prepare(page: BrowserPage, access: Access, runner: StepRunner, starting: boolean): Promise<void> {
  const { ready, each = [] } = access;
  const steps = starting ? stepsAfterOpening(access) : [];
  // A form that is filled before its script has run loses what was typed.
  if (steps.length || !ready) runner.traces.push(...(await waitUntilDrawn(page, { timeout: timeoutOf(access) })));
  await runner.run(steps, 'steps', ready);
  if (!runner.traces.some(({ code }) => code === 'no-results')) await runner.run(each, 'each');
}

/** In a wrapper without `url`, a leading `goto` is the first address, and the one that is asked for replaces it. */
function stepsAfterOpening(access: Access): Step[] {
  const { steps = [], url } = access;
  return url === undefined && /^(https?:|\$\{)/i.test(steps[0]?.goto ?? '') ? steps.slice(1) : steps;
}
