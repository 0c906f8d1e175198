import type { Revision } from '../../jobs/draft/draft.js';
import { covers, spanOf } from '../../page/span.js';
import { ancestors, contains, type ElementNode, elementOf } from '../../page/tree.js';
import { allPatterns, type Pattern } from '../../wrapper/patterns.js';
import { elementIn, liveOf } from '../view/page-views.js';
import { isWritten, ownNode, type Preview } from '../view/preview.js';
import { parentOf } from './edits.js';
import type { Spot } from './intent.js';

/** Of a record that has just formed around a list: the largest element that holds one item of that list. */
function itemAround(preview: Preview, element: ElementNode, [list]: readonly Pattern[]): ElementNode | undefined {
  const items = list ? preview.found(list.name) : [];
  const most = list?.many ? items.length - 1 : 1;
  const holdsFew = (above: ElementNode): boolean => items.filter(({ first }) => contains(above, first)).length <= most;
  return items.length > 1 ? ancestors(element).findLast(holdsFew) : undefined;
}

/**
 * A record without examples is inferred from its fields' marks, so marks that lie in different items can turn it into
 * the whole list, and two in one item can split it. This gives the item that the person saw around the mark at `path`,
 * if the learner has lost it. As an example of the record, it holds the record steady.
 */
export function lostRecord(before: Preview, after: Revision, path: string, spot: Spot): Spot | undefined {
  const record = allPatterns(after.definition).find((pattern) => pattern.path === parentOf(path));
  const element = elementIn(before.shown, liveOf(spot.view, spot.element));
  if (!record?.many || record.definition.rule || !element) return undefined;
  const instance = before.found(record.path).find((one) => covers(one, spanOf(element)));
  // No selector names a run of siblings.
  if (instance?.isRun) return undefined;
  const isNew = !before.patterns.some((pattern) => pattern.path === record.path);
  const seen = isNew ? itemAround(before, element, record.children) : instance && ownNode(before.shown, instance.first);
  const item = seen && elementIn(spot.view, liveOf(before.shown, elementOf(seen)));
  if (!item) return undefined;
  const marks = after.marks.get(record.path)?.positives.filter(({ page }) => page.html === item.page.html) ?? [];
  const isKept = marks.some((mark) => isWritten(mark) || mark.places.some(({ first }) => first.order === item.order));
  return isKept ? undefined : { view: spot.view, element: item };
}
