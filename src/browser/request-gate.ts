import type { Page as BrowserPage } from '@playwright/test';
import { isAtHome, type RequestOptions } from '../net/http.js';
import { ifInTime } from './patience.js';
import { chromiumSession } from './support.js';

interface GateRules extends Pick<RequestOptions, 'allowRedirect'> {
  headers: Record<string, string>;
  /** The addresses whose hosts get the headers. */
  homes: readonly URL[];
}

const ANSWER_PATIENCE_MS = 30_000;
const rulesByPage = new WeakMap<BrowserPage, GateRules>();

/**
 * Adds headers to the page's requests to its homes, and asks before a redirect is followed. Playwright's own routes
 * cannot do either: they carry added headers through every redirect, to any host. The latest rules hold.
 */
export async function gateRequests(page: BrowserPage, rules: GateRules): Promise<void> {
  const { cookie, ...headers } = rules.headers;
  if (cookie) await addCookieHeader(page, cookie, rules.homes);
  const isGated = rulesByPage.has(page);
  const hasHeaders = Object.keys(headers).length > 0;
  if (!isGated && !hasHeaders && !rules.allowRedirect) return;
  rulesByPage.set(page, { ...rules, headers });
  if (isGated) return;

  const session = await chromiumSession(page, 'Sending the "headers" of a wrapper to its own site only');
  const { frameTree } = await session.send('Page.getFrameTree');
  let latestPage: URL | undefined;
  session.on('Fetch.requestPaused', ({ requestId, request, resourceType, frameId, redirectedRequestId }) => {
    const answer = async (): Promise<unknown> => {
      const { headers, homes, allowRedirect } = rulesByPage.get(page) ?? rules;
      const [url, from] = [new URL(request.url), latestPage];
      if (resourceType === 'Document' && frameId === frameTree.frame.id) {
        latestPage = url;
        if (redirectedRequestId && from && allowRedirect && !(await allowRedirect(url, from))) {
          return session.send('Fetch.failRequest', { requestId, errorReason: 'BlockedByClient' });
        }
      }
      if (!homes.some((home) => isAtHome(url, home))) return session.send('Fetch.continueRequest', { requestId });
      const own = Object.entries(request.headers).filter(([name]) => !(name.toLowerCase() in headers));
      const all = [...own, ...Object.entries(headers)].map(([name, value]) => ({ name, value }));
      return session.send('Fetch.continueRequest', { requestId, headers: all });
    };
    // The page may have dropped the request, or closed, before it is answered.
    void ifInTime(answer(), ANSWER_PATIENCE_MS);
  });
  await session.send('Fetch.enable');
}

/** The browser writes the Cookie header itself, from its jar. */
async function addCookieHeader(page: BrowserPage, header: string, homes: readonly URL[]): Promise<void> {
  const pairs = [...header.matchAll(/([^=;\s]+)=([^;]*)/g)];
  const cookies = homes.flatMap(({ origin }) =>
    pairs.map(([, name = '', value = '']) => ({ name, value, url: origin })),
  );
  await page.context().addCookies(cookies);
}
