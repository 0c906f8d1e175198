import { LiveView } from '../../browser/live-view.js';
import type { Change, Draft } from '../../jobs/draft/draft.js';
import { type Excerpt, excerptOf } from '../../jobs/draft/excerpt.js';
import type { Page } from '../../page/tree.js';
import type { Spot } from '../editing/intent.js';
import { elementIn, liveOf } from './page-views.js';
import { type Preview, previewOf } from './preview.js';

/**
 * What a change makes of the part of a long page around a spot. Learning takes time in proportion to a page, and this
 * takes the same on any. Nothing if the page is short, or the part would mislead.
 */
export function sketchOf(draft: Draft, change: Change, { shown, revision }: Preview, spot: Spot): Preview | undefined {
  const focus = elementIn(shown, liveOf(spot.view, spot.element));
  if (!focus || ![...change.pages.values()].includes(shown.tree)) return undefined;
  const marked = [...revision.marks.values()]
    .flatMap(({ positives, negatives }) => [...positives, ...negatives])
    .flatMap(({ places }) => places[0]?.first ?? []);
  const excerpts = new Map<Page, Excerpt>();
  for (const page of change.pages.values()) {
    const own = marked.filter((node) => node.page.html === page.html);
    const excerpt = excerptOf(page, own, page === shown.tree ? focus : undefined);
    if (excerpt) excerpts.set(page, excerpt);
  }
  const part = excerpts.get(shown.tree);
  const sketch = part && draft.sketch(change, excerpts);
  if (!sketch || sketch.faults.length > revision.faults.length) return undefined;
  const live = part.originals.map((element) => liveOf(shown, element));
  return previewOf(sketch, { drawn: new LiveView(shown.page, part.page, live), marked: [] });
}
