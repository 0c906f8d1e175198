import type { Page as BrowserPage, Response } from '@playwright/test';
import { memoised } from '../../base/collections.js';
import { keepSecretCookies } from '../../base/secrets.js';
import { LiveView, viewPage } from '../../browser/live-view.js';
import { ifInTime } from '../../browser/patience.js';
import type { LiveElement } from '../../browser/snapshot/freeze.js';
import { SheetFetcher } from '../../inputs/sheet-fetcher.js';
import type { Revision } from '../../jobs/draft/draft.js';
import { clientFor } from '../../net/access-client.js';
import { parsePage } from '../../page/parse/parse.js';
import { type ElementNode, elementOf, type Page, type PageNode } from '../../page/tree.js';
import { snapshotHtml } from '../../store/snapshots.js';
import { type Access, addressesOf } from '../../wrapper/access/access.js';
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

const sheets = new SheetFetcher();
const bodies = new WeakMap<Response, string>();

/** The page as a plain wrapper reads it. Nothing if opening the address would not give it, as when a form was posted. */
async function bodyOf(response: Response | undefined, access: Access): Promise<string | undefined> {
  if (response?.request().method() !== 'GET') return undefined;
  if (bodies.has(response)) return bodies.get(response);
  const body = await ifInTime(response.body(), BODY_PATIENCE_MS);
  if (!body) return undefined;
  const served = parsePage(body, { url: response.url(), contentType: response.headers()['content-type'] });
  const client = clientFor(access, {});
  client.cookies.fill({ cookies: await response.frame().page().context().cookies() });
  await sheets
    .addSheetsTo(served, { client, homes: addressesOf(access).filter((home) => /^https?:/.test(home)) })
    .finally(() => client.close());
  bodies.set(response, served.html);
  return served.html;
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
    definition.render ? undefined : bodyOf(response, definition),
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
