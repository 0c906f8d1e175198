import type { Document } from 'yaml';
import { WrapwrightError } from '../../base/problem.js';
import type { Edit, Revision } from '../../jobs/draft/draft.js';
import { shortSelector } from '../../learner/explain/selectors.js';
import type { Page } from '../../page/tree.js';
import { textKey } from '../../text/spaces.js';
import { addExample } from '../../wrapper/edit.js';
import { elementIn, liveOf } from '../view/page-views.js';
import type { Preview } from '../view/preview.js';
import { removeMark, setSetting } from './edits.js';
import { type Intent, readSpot, type Spot } from './intent.js';
import { addField } from './new-field.js';
import { readingOf } from './reading.js';

/** The spot in the first view that has it: a snapshot of this document if one does, and plain HTML before rendered. */
export function atHome({ homes }: Preview, spot: Spot, isRecord = false): Spot {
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

/** Sets the keys that a wrapper lacks for reading a page as it was marked. */
export function setWayTo(
  document: Document,
  { definition }: Revision,
  { url, rendered }: Pick<Page, 'url' | 'rendered'>,
): void {
  if (url && definition.url === undefined && !definition.steps) setSetting(document, 'url', url);
  if (rendered && !definition.render) setSetting(document, 'render', true);
}

/** What only a script has drawn lies in nothing that was found in the served page. */
function addFieldAt(document: Document, preview: Preview, spot: Spot, parent: string): string {
  const element = elementIn(preview.shown, liveOf(spot.view, spot.element));
  const reading = element ? preview : readingOf(preview.revision, spot.view.tree);
  return addField(document, reading, { ...spot, element: element ?? spot.element }, parent);
}

/** The edit that a click means. It gives the path of the pattern that the mark went into. */
export function editOf(preview: Preview, intent: Intent): Edit<string> {
  const { marks } = preview.revision;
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
  return (document, nameOf) => {
    const path =
      intent.kind === 'add' ? addFieldAt(document, preview, intent.spot, intent.parent) : intent.pattern.path;
    if (intent.kind !== 'add' && intent.replaces) {
      const { positives = [], negatives = [] } = marks.get(path) ?? {};
      removeMark(document, intent.replaces.mark, [...positives, ...negatives]);
    }
    if (intent.kind === 'unmark') return path;
    const { view, element, value } = home;
    setWayTo(document, preview.revision, view.tree);
    const example = { page: nameOf(view.tree), select: shortSelector(element), value };
    addExample(document, path, example, intent.kind === 'reject' ? 'negatives' : 'examples');
    return path;
  };
}
