import type { Page as BrowserPage } from '@playwright/test';
import type { LiveView } from './live-view.js';
import { ifInTime } from './patience.js';
import { chromiumSession } from './support.js';

const ANSWER_PATIENCE_MS = 30_000;
/** Scripts add elements in bursts, and each report costs a look at the whole page. */
const BURST_MS = 30;
/** The body that is handed on is whole and no longer compressed. */
const STALE_HEADER = /^(content-length|content-encoding|transfer-encoding)$/i;

export interface ServedDocument {
  url: string;
  contentType: string;
  body: Uint8Array;
  /** False for a frame's document. */
  isMain: boolean;
}

let watchers = 0;

/**
 * Lets `edit` change each HTML document before the browser parses it. A Playwright route would have to fetch the
 * document itself, past the user's own routes, and would miss those that a redirect leads to.
 */
export async function editDocuments(page: BrowserPage, edit: (document: ServedDocument) => Uint8Array): Promise<void> {
  const session = await chromiumSession(page, 'Blocking injected noise');
  const { frameTree } = await session.send('Page.getFrameTree');
  session.on('Fetch.requestPaused', (paused) => {
    const { requestId, request, frameId, responseStatusCode: status, responseHeaders = [] } = paused;
    const contentType = responseHeaders.find(({ name }) => /^content-type$/i.test(name))?.value ?? '';
    const replace = async (responseCode: number): Promise<unknown> => {
      const served = await session.send('Fetch.getResponseBody', { requestId });
      const body = Buffer.from(served.body, served.base64Encoded ? 'base64' : 'utf8');
      const edited = edit({ url: request.url, contentType, body, isMain: frameId === frameTree.frame.id });
      if (edited === body) return undefined;
      return session.send('Fetch.fulfillRequest', {
        requestId,
        responseCode,
        responseHeaders: responseHeaders.filter(({ name }) => !STALE_HEADER.test(name)),
        body: Buffer.from(edited).toString('base64'),
      });
    };
    const answer = async (): Promise<unknown> => {
      const isPage = status && (status < 300 || status >= 400) && /^text\/html/i.test(contentType);
      const replaced = isPage && (await ifInTime(replace(status), ANSWER_PATIENCE_MS));
      return replaced || session.send('Fetch.continueRequest', { requestId });
    };
    // The page may have dropped the request, or closed, before it is answered.
    void ifInTime(answer(), ANSWER_PATIENCE_MS);
  });
  await session.send('Fetch.enable', { patterns: [{ resourceType: 'Document', requestStage: 'Response' }] });
}

function reportAdditions({ binding, burstMs }: { binding: string; burstMs: number }): void {
  let isDue = false;
  const report = (): void => {
    isDue = false;
    (window as unknown as Record<string, () => void>)[binding]?.();
  };
  new MutationObserver((changes) => {
    if (isDue || !changes.some(({ addedNodes }) => [...addedNodes].some((node) => node instanceof Element))) return;
    isDue = true;
    setTimeout(report, burstMs);
  }).observe(document, { childList: true, subtree: true });
}

/** Calls back soon after elements are added to this document or to a later one. */
export async function watchAdditions(page: BrowserPage, onAddition: () => void): Promise<void> {
  const options = { binding: `__wrapwrightAdded${watchers++}`, burstMs: BURST_MS };
  await page.exposeFunction(options.binding, onAddition);
  await page.addInitScript(reportAdditions, options);
  await page.evaluate(reportAdditions, options);
}

/** Removes an element of the view from the open page, or only one of its attributes. */
export async function removeFromPage(view: LiveView, index: number, attribute: string | undefined): Promise<void> {
  for (const { elements } of await view.handlesOf([index])) {
    await elements.evaluate(
      ([element], name) => (name ? element?.removeAttribute(name) : element?.remove()),
      attribute,
    );
    await elements.dispose();
  }
}
