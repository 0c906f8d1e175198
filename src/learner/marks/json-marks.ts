import { at, sum } from '../../base/collections.js';
import { readSpan } from '../../filter/candidates.js';
import { jsonOf } from '../../page/json/embedded.js';
import { dataAt, dataKeys } from '../../page/meaning/structured-data.js';
import type { Page, PageNode } from '../../page/tree.js';
import { textKey } from '../../text/spaces.js';
import { isGroup, type Pattern } from '../../wrapper/patterns.js';
import { splitAround } from '../cuts/candidates.js';
import { locateMarks, type Snapshots } from './locate.js';
import type { Mark } from './marks.js';

/** What a value counts for that stands only inside a word or a number, as 12 does in 2012, or inside a stated text. */
const BY_CHANCE = 0.5;

const withFields = (pattern: Pattern): Pattern[] => [pattern, ...pattern.children.flatMap(withFields)];

function fitOf({ page, value, places }: Mark, pattern: Pattern, isInRecord: boolean): number {
  if (places.length) {
    const standsAlone = places.some(
      (place) => place.isWhole || splitAround(readSpan(place, pattern), value)?.standsAlone,
    );
    return standsAlone ? 1 : BY_CHANCE;
  }
  // Structured data is read by its keys alone, and so gives no records.
  if (isInRecord) return 0;
  const isStated = (key: string): boolean =>
    dataAt(page, key, pattern.many).some(({ text }) => textKey(text) === textKey(value));
  return dataKeys(page).some(isStated) ? 1 : BY_CHANCE;
}

/** How well each snapshot holds the examples of a pattern and its fields, and whether it could hold them no better. */
function fitsOn(top: Pattern, snapshots: Snapshots): { fitOn: (page: Page) => number; isPerfect: boolean } {
  const located = withFields(top).map((pattern) => ({ pattern, ...locateMarks(pattern, snapshots) }));
  const fits = located.flatMap(({ pattern, marks }) =>
    marks.positives.map((mark) => ({ page: mark.page, fit: fitOf(mark, pattern, pattern !== top) })),
  );
  return {
    fitOn: (page) => sum(fits.map((one) => (one.page === page ? one.fit : 0))),
    isPerfect: located.every(({ faults }) => !faults.length) && fits.every(({ fit }) => fit === 1),
  };
}

function viewOf({ pages, select }: Snapshots, choose: (page: Page) => Page): Snapshots {
  const views = new Map([...pages].map(([name, page]) => [name, choose(page)]));
  const within = (view: Page | undefined, node: PageNode): PageNode[] =>
    view && view.isJson === node.page.isJson ? [at(view.nodes, node.order)] : [];
  return {
    pages: views,
    select: (name, selector) => select(name, selector).flatMap((node) => within(views.get(name), node)),
  };
}

/** Each snapshot as it is seen, or its JSON if that holds the pattern's examples better. */
function bestView(pattern: Pattern, snapshots: Snapshots, marked: ReadonlySet<Page>): Snapshots {
  const visible = viewOf(snapshots, (page) => page);
  const seen = fitsOn(pattern, visible);
  if (seen.isPerfect) return visible;
  const inJson = fitsOn(
    pattern,
    viewOf(snapshots, (page) => (marked.has(page) ? jsonOf(page) : page)),
  );
  return viewOf(snapshots, (page) =>
    marked.has(page) && inJson.fitOn(jsonOf(page)) > seen.fitOn(page) ? jsonOf(page) : page,
  );
}

/** Where each pattern's examples are to be looked for. A record's fields are where the record is. */
export function viewsFor(
  patterns: readonly Pattern[],
  snapshots: Snapshots,
  marked: ReadonlySet<Page>,
): [Pattern, Snapshots][] {
  return patterns.flatMap((pattern) => {
    if (isGroup(pattern)) return viewsFor(pattern.children, snapshots, marked);
    const view = bestView(pattern, snapshots, marked);
    return withFields(pattern).map((one): [Pattern, Snapshots] => [one, view]);
  });
}
