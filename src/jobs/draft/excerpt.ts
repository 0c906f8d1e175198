import { at } from '../../base/collections.js';
import { perPage } from '../../page/derived.js';
import { parsePage } from '../../page/parse/parse.js';
import { childElements, contains, type ElementNode, type Page, type PageNode } from '../../page/tree.js';

/** How many nodes are kept on each side of the one that is looked at. That is more than a window shows. */
const REACH = 700;
/** Nearby nodes share an excerpt, and with it what has been worked out about it. */
const STEP = 300;
const FEWEST_ITEMS = 12;
/** A list keeps its first items, which may be headers. */
const FIRST_ITEMS = 2;

/** A page with its long lists cut short. */
export interface Excerpt {
  page: Page;
  /** For each of its elements, the one of the whole page. */
  originals: readonly ElementNode[];
}

type Cut = [from: ElementNode, upTo: ElementNode];

function cutsIn(page: Page, isWanted: (item: ElementNode) => boolean): Cut[] {
  const cuts: Cut[] = [];
  const waiting = [page.root];
  for (const parent of waiting) {
    const items = childElements(parent);
    let from: ElementNode | undefined;
    for (const [index, item] of items.entries()) {
      if (items.length >= FEWEST_ITEMS && index >= FIRST_ITEMS && index < items.length - 1 && !isWanted(item)) {
        from ??= item;
        continue;
      }
      if (from) cuts.push([from, item]);
      from = undefined;
      if (item.last - item.order > 2 * REACH) waiting.push(item);
    }
  }
  return cuts.sort(([a], [b]) => a.order - b.order);
}

function without(whole: Page, cuts: readonly Cut[]): Excerpt | undefined {
  const ends = [0, ...cuts.map(([, upTo]) => upTo.start)];
  const page = parsePage(ends.map((end, index) => whole.html.slice(end, cuts[index]?.[0].start)).join(''));
  const originals = whole.elements.filter(
    ({ order }) => !cuts.some(([from, upTo]) => from.order <= order && order < upTo.order),
  );
  // Where the parser has moved elements, cutting the markup gives another tree.
  const isAlike =
    originals.length === page.elements.length && originals.every(({ tag }, i) => at(page.elements, i).tag === tag);
  return isAlike ? { page, originals } : undefined;
}

/** Whether an excerpt could save much. */
export const isLong = ({ nodes }: Page): boolean => nodes.length > 4 * REACH;

const latestOf = perPage((): { key?: string; excerpt?: Excerpt | undefined } => ({}));

/** Keeps the items that hold `kept`, and those near `focus`. Nothing for a page without long lists. */
export function excerptOf(page: Page, kept: readonly PageNode[], focus: PageNode | undefined): Excerpt | undefined {
  if (!isLong(page)) return undefined;
  const middle = Math.round((focus?.order ?? 0) / STEP) * STEP;
  const isNear = ({ order, last }: ElementNode): boolean => last >= middle - REACH && order <= middle + REACH;
  const cuts = cutsIn(page, (item) => isNear(item) || kept.some((node) => contains(item, node)));
  const key = cuts.map((ends) => ends.map(({ order }) => order)).join();
  const latest = latestOf(page);
  if (latest.key !== key) Object.assign(latest, { key, excerpt: cuts.length ? without(page, cuts) : undefined });
  return latest.excerpt;
}
