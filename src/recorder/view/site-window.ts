import { join } from 'node:path';
import type { BrowserContext, Page as BrowserPage, Frame, Response } from '@playwright/test';
import { bundle } from '../../browser/in-page/bundle.js';
import { drawnChildren, registry } from '../../browser/in-page/registry.js';
import { LiveView } from '../../browser/live-view.js';
import { ifInTime } from '../../browser/patience.js';
import { reach } from '../../browser/reach.js';
import { type Capture, capturePage, RESOURCE_PATIENCE_MS } from '../../browser/snapshot/capture.js';
import { replaySnapshot } from '../../browser/snapshot/replay.js';
import type { Revision } from '../../jobs/draft/draft.js';
import type { Page } from '../../page/tree.js';
import { readSnapshot } from '../../store/snapshots.js';
import { keyName } from '../in-page/keys.js';
import { createOverlay, type LayerName } from '../in-page/overlay.js';
import { OVERLAY_STYLE } from '../in-page/overlay-style.js';
import { listen, type Order, obey } from '../in-page/pointer.js';
import { TEXT_HELPERS } from '../in-page/text.js';
import { type PageMessage, pageMessageSchema } from '../messages.js';
import type { Outlines } from './outlines.js';
import { lookAt, type PageViews } from './page-views.js';

/** A frame that does not answer, as an advertisement's may not, goes without outlines. */
const FRAME_PATIENCE_MS = 2000;
const SETUP = { binding: '__wrapwrightRecorder', css: OVERLAY_STYLE };

const obeyInPage = bundle(obey, [listen, createOverlay, keyName, registry, drawnChildren, ...TEXT_HELPERS]);

/** The window with the site in it. It shows one page at a time: the tab that was last pointed at. */
export class SiteWindow {
  page: BrowserPage;
  /** Nothing from when a new document comes until it has been looked at. */
  pageViews: PageViews | undefined;
  /** The name of the snapshot that is shown, if the page is not live. */
  snapshot: string | undefined;
  onMessage: (message: PageMessage, frame: Frame) => void = () => {};
  /** By address, because the first request of a new tab belongs to no page yet. */
  readonly #documents = new Map<string, Response>();
  readonly #seen = new WeakSet<BrowserPage>();
  #navigations = 0;

  private constructor(page: BrowserPage) {
    this.page = page;
  }

  static async open(context: BrowserContext): Promise<SiteWindow> {
    const siteWindow = new SiteWindow(await context.newPage());
    await context.exposeBinding(SETUP.binding, ({ frame }, sent: unknown) => {
      const { data } = pageMessageSchema.safeParse(sent);
      if (data) siteWindow.onMessage(data, frame);
    });
    // Listeners that are added before the page's scripts run hear each event first.
    await context.addInitScript(obeyInPage, { setup: SETUP });
    context.on('response', (response) => {
      if (response.request().isNavigationRequest()) siteWindow.#documents.set(response.url(), response);
    });
    context.on('framenavigated', (frame) => {
      if (frame !== siteWindow.page.mainFrame()) return;
      siteWindow.turnTo(siteWindow.page);
      siteWindow.onMessage({ type: 'changed' }, frame);
    });
    return siteWindow;
  }

  /** Forgets what was seen. */
  turnTo(page: BrowserPage): void {
    this.page = page;
    this.pageViews = undefined;
    this.snapshot = undefined;
    this.#navigations++;
    this.#seen.add(page);
  }

  /** Whether a tab has not been shown yet. */
  isNew(page: BrowserPage): boolean {
    return !this.#seen.has(page);
  }

  /** The address of the open page, and those that redirected to it. */
  get addresses(): string[] {
    const addresses = [this.page.url()];
    for (let asked = this.#response?.request().redirectedFrom(); asked; asked = asked.redirectedFrom())
      addresses.push(asked.url());
    return addresses;
  }

  get #response(): Response | undefined {
    return this.#documents.get(this.page.url().replace(/#.*/, ''));
  }

  /** Opens an address as the wrapper says, with its login and steps, but stays on the first page of a list. */
  async visit(url: string, { definition, folder }: Revision, starting: boolean): Promise<void> {
    await this.order({ isMarking: false });
    const each = definition.each?.filter(({ until }) => !until);
    await reach(this.page, url, { ...definition, each }, { folder, starting, lenient: true });
  }

  async replay(name: string, { folder, pages }: Revision): Promise<void> {
    const { html, styles } = readSnapshot(join(folder, name));
    const { live, tree } = await replaySnapshot(this.page, html, { styles });
    this.pageViews = { drawn: new LiveView(this.page, pages.get(name) ?? tree, live), marked: [] };
    this.snapshot = name;
  }

  /** Reads a live page afresh. */
  async look(revision: Revision): Promise<void> {
    if (this.snapshot || !/^https?:/.test(this.page.url())) return;
    const navigations = this.#navigations;
    const pageViews = await lookAt(this.page, this.#response, revision, this.pageViews);
    if (navigations === this.#navigations) this.pageViews = pageViews;
  }

  /** What a snapshot needs to look the same offline. Nothing once its page is no longer shown. */
  async stylesOf(page: Page): Promise<Pick<Capture, 'styles'> | undefined> {
    if (page.url !== this.pageViews?.drawn.tree.url) return undefined;
    const capture = await ifInTime(capturePage(this.page), 2 * RESOURCE_PATIENCE_MS);
    return capture && { styles: capture.styles };
  }

  /** Gives every frame an order, which may be its own. */
  async order(order: Order | ((frame: Frame) => Order), frames = this.page.frames()): Promise<void> {
    const give = (frame: Frame): Promise<void> =>
      frame.evaluate(obeyInPage, { setup: SETUP, order: typeof order === 'function' ? order(frame) : order });
    // A lazy frame has no address, and no document to ask, until it is scrolled to.
    await Promise.all(frames.filter((frame) => frame.url()).map((frame) => ifInTime(give(frame), FRAME_PATIENCE_MS)));
  }

  async draw(layer: LayerName, outlines: Outlines, isMarking?: boolean, frames?: Frame[]): Promise<void> {
    await this.order((frame) => ({ isMarking, draw: [layer, JSON.stringify(outlines.get(frame) ?? [])] }), frames);
  }
}
