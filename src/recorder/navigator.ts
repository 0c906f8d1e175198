import type { Page as BrowserPage } from '@playwright/test';
import { WrapwrightError } from '../base/problem.js';
import { isUrl } from '../inputs/sources.js';
import type { Draft } from '../jobs/draft/draft.js';
import { addressOf } from '../page/meaning/paging.js';
import type { Page } from '../page/tree.js';
import type { Drafts } from './drafts.js';
import { linkFieldTo } from './editing/examples.js';
import type { Spot } from './editing/intent.js';
import { atHome } from './editing/marking.js';
import { isForeign, isSameTemplate } from './editing/templates.js';
import { shownOf } from './view/page-views.js';
import type { Preview } from './view/preview.js';
import type { SiteWindow } from './view/site-window.js';

/** Moves between pages, and keeps the wrapper that takes the marks in step with the page that is shown. */
export class Navigator {
  draft: Draft;
  /** The address or snapshot that each wrapper was last opened on. */
  readonly #sources = new Map<Draft, string>();
  /** The last page of its own template that each was shown with. */
  readonly #pages = new Map<Draft, Page>();

  constructor(
    readonly drafts: Drafts,
    readonly siteWindow: SiteWindow,
  ) {
    this.draft = drafts.first;
  }

  /** Opens an address, or a snapshot by its name. A link that is followed gets no `steps`. */
  async open(source: string, starting = true): Promise<void> {
    const { draft, siteWindow } = this;
    this.#sources.set(draft, source);
    await (draft.current.pages.has(source)
      ? siteWindow.replay(source, draft.current)
      : siteWindow.visit(source, draft.current, starting));
    await siteWindow.look(draft.current);
    this.#remember();
  }

  /** Reads a tab that has changed, or that is turned to. A page of another wrapper's template turns to that wrapper. */
  async look(page: BrowserPage = this.siteWindow.page): Promise<void> {
    const { siteWindow } = this;
    if (page !== siteWindow.page) siteWindow.turnTo(page);
    await siteWindow.look(this.draft.current);
    const others = this.drafts.all.filter((draft) => draft !== this.draft);
    const owner = others.length && !this.#fits(this.draft) && others.find((draft) => this.#fits(draft));
    if (owner) {
      this.#turnTo(owner);
      await siteWindow.look(owner.current);
    }
    this.#remember();
  }

  async reopen(draft: Draft): Promise<void> {
    const source = this.#sources.get(draft);
    if (!source || draft === this.draft) return;
    this.#turnTo(draft);
    await this.open(source);
  }

  /** Opens the page behind a link, with the wrapper that reads such pages. */
  async follow(preview: Preview, link: Spot): Promise<void> {
    const { view, element } = atHome(preview, { ...link, attribute: 'href' });
    const address = addressOf(element);
    const path = address && isUrl(address) && linkFieldTo(this.draft, view.tree, address);
    if (!address || !path) {
      const next = 'Choose a link to a web page. For a button that turns the page, choose Next page.';
      throw new WrapwrightError({ code: 'not-a-link', message: 'This has no address to follow.', next });
    }
    // A snapshot's styles can be read only while its page is open.
    await this.drafts.save((page) => this.siteWindow.stylesOf(page));
    this.#turnTo(await this.drafts.behind(this.draft, address, path));
    await this.open(address, false);
  }

  /** Gives the open page a wrapper of its own, which is followed if a page of the present one links here. */
  async branchOff(): Promise<void> {
    const { draft, siteWindow } = this;
    const [address, last] = [siteWindow.page.url(), this.#pages.get(draft)];
    let path: string | undefined;
    for (const page of [...draft.current.pages.values(), ...(last ? [last] : [])])
      for (const asked of siteWindow.addresses) path ??= linkFieldTo(draft, page, asked);
    this.#turnTo(await this.drafts.behind(draft, address, path));
    this.#sources.set(this.draft, address);
    await siteWindow.look(this.draft.current);
    this.#remember();
  }

  #turnTo(draft: Draft): void {
    if (draft !== this.draft) this.drafts.leave(this.draft);
    this.draft = draft;
  }

  #shownFor({ current }: Draft): Page | undefined {
    const { pageViews } = this.siteWindow;
    return pageViews && shownOf(pageViews, current).tree;
  }

  #fits(draft: Draft): boolean {
    const [shown, last] = [this.#shownFor(draft), this.#pages.get(draft)];
    const known = [...draft.current.pages.values(), ...(last ? [last] : [])];
    return !shown || known.some((page) => isSameTemplate(page, shown));
  }

  #remember(): void {
    const shown = this.#shownFor(this.draft);
    if (shown && !isForeign(shown, this.draft.current)) this.#pages.set(this.draft, shown);
  }
}
