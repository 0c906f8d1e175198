import type { Page as BrowserPage, Request, Route } from '@playwright/test';
import { escapeAttribute } from 'entities/escape';
import { editDocuments, removeFromPage, type ServedDocument, watchAdditions } from '../../browser/guard.js';
import { viewPage } from '../../browser/live-view.js';
import { ifInTime, wasInterrupted } from '../../browser/patience.js';
import { cutInjections } from '../../dust/injected/cut.js';
import type { Finding } from '../../dust/injected/finding.js';
import { domainOf } from '../../dust/injected/resources.js';
import type { Injection, Scanner } from '../../dust/injected/scan.js';
import { parsePage } from '../../page/parse/parse.js';
import { openScanner, type Site } from './scan.js';

/** A page that waits for the very request that is being judged cannot be looked at. */
const SWEEP_PATIENCE_MS = 3000;

/** The markup that would make a request of each type, so that a scan can judge an address. */
const REQUESTERS: Record<string, (url: string) => string> = {
  script: (url) => `<script src="${url}"></script>`,
  stylesheet: (url) => `<link rel="stylesheet" href="${url}">`,
  document: (url) => `<iframe src="${url}"></iframe>`,
};
const asPixel = (url: string): string => `<img src="${url}" width="1" height="1">`;

export interface NoiseBlocker {
  /** Looks at the page once more, and gives each thing that has been blocked, once. */
  findings(): Promise<Finding[]>;
}

/**
 * Keeps injected noise out of a Chromium page for the rest of its life; call it before `goto`. Findings are cut from
 * each document before it is parsed, those that scripts add are removed, and their requests are refused.
 */
export async function blockInjectedNoise(page: BrowserPage, site: Site): Promise<NoiseBlocker> {
  const blocker = new Blocker(page, openScanner(site));
  await editDocuments(page, (served) => blocker.cut(served));
  await page.route('**/*', (route) => blocker.judge(route));
  await watchAdditions(page, () => void blocker.sweep());
  await blocker.sweep();
  return { findings: () => blocker.findings() };
}

class Blocker {
  readonly #found = new Map<string, Finding>();
  readonly #refusedDomains = new Set<string>();
  /** The page at the last sweep. */
  #html = '';
  #sweeping: Promise<unknown> = Promise.resolve();
  #nextSweep: Promise<unknown> | undefined;
  /** Why the last sweep failed. Pages leave under a sweep, so it counts only when somebody waits for the result. */
  #fault: unknown;

  constructor(
    private readonly page: BrowserPage,
    private readonly scan: Scanner,
  ) {}

  async findings(): Promise<Finding[]> {
    await this.sweep();
    if (this.#fault && !this.page.isClosed() && !wasInterrupted(this.#fault)) throw this.#fault;
    return [...this.#found.values()];
  }

  cut({ url, contentType, body, isMain }: ServedDocument): Uint8Array {
    if (!isMain && !this.#isOnSite(url)) return body;
    const served = parsePage(body, { url, contentType });
    return cutInjections(served, body, (version) => this.#note(this.scan(version)), contentType);
  }

  /** One sweep runs at a time, and all who ask meanwhile share the next. */
  sweep(): Promise<unknown> {
    this.#nextSweep ??= this.#sweeping.then(() => {
      this.#nextSweep = undefined;
      this.#sweeping = this.#removeFindings().then(
        () => (this.#fault = undefined),
        (error: unknown) => (this.#fault = error),
      );
      return this.#sweeping;
    });
    return this.#nextSweep;
  }

  async judge(route: Route): Promise<void> {
    const isRefused = await this.#refuses(route.request());
    await ifInTime(isRefused ? route.abort('blockedbyclient') : route.fallback(), SWEEP_PATIENCE_MS);
  }

  async #refuses(request: Request): Promise<boolean> {
    const url = request.url();
    const asker = request.isNavigationRequest() ? request.frame().parentFrame() : request.frame();
    if (!asker || !this.#isOnSite(asker.url())) return false;
    const markup = (REQUESTERS[request.resourceType()] ?? asPixel)(escapeAttribute(url));
    const [suspect] = this.scan(parsePage(markup, { url: this.page.url() }));
    if (!suspect) return false;
    await ifInTime(this.sweep(), SWEEP_PATIENCE_MS);
    if (this.#refusedDomains.has(domainOf(url) ?? '')) return true;
    // New content brings images from new hosts, and the sweep has judged whatever stands in the page.
    if (suspect.finding.kind === 'tracker' || this.#html.includes(`//${new URL(url).host}`)) return false;
    this.#note([{ ...suspect, finding: { ...suspect.finding, path: '/html' } }]);
    return true;
  }

  /** What another site's frame loads is that site's affair. */
  #isOnSite(url: string): boolean {
    const domain = domainOf(url);
    return !domain || domain === domainOf(this.page.url());
  }

  async #removeFindings(): Promise<void> {
    const view = await viewPage(this.page);
    const injections = this.#note(this.scan(view.tree));
    this.#html = view.tree.html;
    for (const { element, attribute } of injections) {
      await removeFromPage(view, view.tree.elements.indexOf(element), attribute);
    }
  }

  #note(injections: Injection[]): Injection[] {
    for (const { finding } of injections) {
      if (!this.#found.has(finding.id)) this.#found.set(finding.id, finding);
      for (const domain of finding.domains) this.#refusedDomains.add(domain);
    }
    return injections;
  }
}
