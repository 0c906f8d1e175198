import { WrapwrightError } from '../../base/problem.js';
import type { Draft } from '../../jobs/draft/draft.js';
import { shortSelector } from '../../learner/explain/selectors.js';
import { textKey } from '../../text/spaces.js';
import { addExample } from '../../wrapper/edit.js';
import { elementIn, liveOf } from '../view/page-views.js';
import type { Preview } from '../view/preview.js';
import { parentOf, removeMark, setSetting } from './edits.js';
import { type Intent, readSpot, type Spot } from './intent.js';
import { addField } from './new-field.js';
import { lostRecord } from './steady-record.js';

/** The spot in the first view that has it: a snapshot of this document if one does, and plain HTML before rendered. */
function atHome({ homes }: Preview, spot: Spot, isRecord: boolean): Spot {
  const live = liveOf(spot.view, spot.element);
  const wanted = textKey(readSpot(spot));
  for (const view of homes) {
    const element = elementIn(view, live);
    if (!element) continue;
    const text = textKey(readSpot({ view, element, attribute: spot.attribute }));
    if (isRecord || (spot.value === undefined ? text === wanted : text.includes(wanted)))
      return { ...spot, view, element };
  }
  return spot;
}

/** Writes what a click means into the draft, and gives the path of the pattern that it went into. */
export function applyIntent(draft: Draft, preview: Preview, intent: Intent): string {
  const { definition, marks } = preview.revision;
  const isRecord = intent.kind !== 'add' && intent.pattern.isRecord;
  const isExample = intent.kind === 'add' || intent.kind === 'mark';
  if (!isRecord && isExample && !readSpot(intent.spot)) {
    throw new WrapwrightError({
      code: 'example-empty',
      message: `This element has no ${intent.spot.attribute ?? 'text'}.`,
      next: 'The arrow keys move to its parent or child.',
    });
  }
  const home = atHome(preview, intent.spot, isRecord);
  const path = draft.edit((document, nameOf) => {
    const path = intent.kind === 'add' ? addField(document, preview, intent.spot, intent.parent) : intent.pattern.path;
    if (intent.kind !== 'add' && intent.replaces) {
      const { positives = [], negatives = [] } = marks.get(path) ?? {};
      removeMark(document, intent.replaces.mark, [...positives, ...negatives]);
    }
    if (intent.kind === 'unmark') return path;
    const { view, element, value } = home;
    const { url, rendered } = view.tree;
    if (url && definition.url === undefined && !definition.steps) setSetting(document, 'url', url);
    if (rendered && !definition.render) setSetting(document, 'render', true);
    const example = { page: nameOf(view.tree), select: shortSelector(element), value };
    addExample(document, path, example, intent.kind === 'reject' ? 'negatives' : 'examples');
    return path;
  });
  const item = isExample ? lostRecord(preview, draft.current, path, home) : undefined;
  if (item) {
    draft.amend((document, nameOf) =>
      addExample(document, parentOf(path), { page: nameOf(item.view.tree), select: shortSelector(item.element) }),
    );
  }
  return path;
}
