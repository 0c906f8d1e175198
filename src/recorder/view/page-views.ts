import type { Page as BrowserPage, Response } from '@playwright/test';
import { memoised } from '../../base/collections.js';
import { keepSecretCookies } from '../../base/secrets.js';
import { LiveView, viewPage } from '../../browser/live-view.js';
import { ifInTime } from '../../browser/patience.js';
import type { LiveElement } from '../../browser/snapshot/freeze.js';
import type { Revision } from '../../jobs/draft/draft.js';
import { markupOf, parsePage } from '../../page/parse/parse.js';
import { type ElementNode, elementOf, type Page, type PageNode } from '../../page/tree.js';
import { snapshotHtml } from '../../store/snapshots.js';
import { alignPages } from './align.js';

const BODY_PATIENCE_MS = 3000;

/** The open page, as the trees that a mark on it can go into. Each is exactly what its snapshot would hold. */
export interface PageViews {
  /** As the browser draws it. For a snapshot that is shown again, the snapshot. */
  drawn: LiveView;
  /** As plain HTTP gives it, for a wrapper that does not render. */
  served?: LiveView;
  /** Earlier views of the same document that are snapshots, the latest first. */
  marked: LiveView[];
}

const indexesIn = memoised((page: Page) => new Map(page.elements.map((element, index) => [element, index])));

export function liveOf(view: LiveView, node: PageNode): LiveElement | undefined {
  return view.live[indexesIn(view.tree).get(elementOf(node)) ?? -1];
}

export function elementIn(view: LiveView, live: LiveElement | undefined): ElementNode | undefined {
  return live && view.tree.elements[view.indexOf(live) ?? -1];
}

/** The view that the wrapper reads. */
export function shownOf({ drawn, served }: PageViews, { definition }: Revision): LiveView {
  return (!definition.render && served) || drawn;
}

/** Nothing if opening the address would not give this page, as when a form was posted to it. */
async function bodyOf(response: Response | undefined): Promise<string | undefined> {
  if (response?.request().method() !== 'GET') return undefined;
  const body = await ifInTime(response.body(), BODY_PATIENCE_MS);
  return body && markupOf(body, response.headers()['content-type']);
}

/** Looks at a live page. `response` is what its document came in. */
export async function lookAt(
  page: BrowserPage,
  response: Response | undefined,
  { definition, pages }: Revision,
  before: PageViews | undefined,
): Promise<PageViews> {
  const [frozen, cookies, body] = await Promise.all([
    viewPage(page),
    page.context().cookies(),
    definition.render ? undefined : bodyOf(response),
  ]);
  keepSecretCookies(cookies);
  const views = before ? [before.drawn, ...(before.served ? [before.served] : []), ...before.marked] : [];
  const snapshots = [...pages.values()];
  const treeOf = (source: string): Page => {
    const html = snapshotHtml({ html: source, url: page.url() });
    const known = [...snapshots, ...views.map(({ tree }) => tree), frozen.tree];
    return known.find((tree) => tree.html === html) ?? parsePage(html);
  };
  const drawn = new LiveView(page, treeOf(frozen.tree.html), frozen.live);
  // An undo can turn rendering off again, so the page as it was served is kept.
  const servedTree = body === undefined ? before?.served?.tree : treeOf(body);
  const served = servedTree && viewOfServed(servedTree, drawn);
  const isEarlier = ({ tree }: LiveView): boolean => tree !== drawn.tree && tree !== served?.tree;
  return { drawn, served, marked: views.filter((view) => isEarlier(view) && snapshots.includes(view.tree)) };
}

function viewOfServed(tree: Page, drawn: LiveView): LiveView {
  const twins = alignPages(tree, drawn.tree);
  const live = tree.elements.map((element) => {
    const twin = twins.get(element);
    return twin && liveOf(drawn, twin);
  });
  return new LiveView(drawn.page, tree, live);
}
