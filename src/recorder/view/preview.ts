import type { LiveView } from '../../browser/live-view.js';
import type { Revision } from '../../jobs/draft/draft.js';
import { type Doubt, mostDoubtful } from '../../learner/explain/advice.js';
import type { Mark } from '../../learner/marks/marks.js';
import { overlaps, type Span } from '../../page/span.js';
import type { Page, PageNode } from '../../page/tree.js';
import { type Reading, readingOf } from '../editing/reading.js';
import { type PageViews, shownOf } from './page-views.js';

/** A mark that stands on the open page. */
export interface ShownMark {
  mark: Mark;
  view: LiveView;
  place: Span;
  isNegative: boolean;
}

/** What one revision of the wrapper makes of the open page. */
export interface Preview extends Reading {
  revision: Revision;
  pageViews: PageViews;
  shown: LiveView;
  /** The views that can take a mark, best first: snapshots before a view that would add one. */
  homes: LiveView[];
  marks(path: string): ShownMark[];
  question: (Doubt & { view: LiveView }) | undefined;
}

/** With `clean: true`, matches and marks stand in a twin of the page. This gives the page's own node. */
export function ownNode({ tree }: LiveView, node: PageNode): PageNode {
  return tree.nodes[node.order] ?? node;
}

/** The marks of an inferred record are the learner's, and stand at no entry of wrapper.yaml. */
export function isWritten({ entry }: Mark): boolean {
  return typeof entry.at(-1) === 'number';
}

export function previewOf(revision: Revision, pageViews: PageViews): Preview {
  const shown = shownOf(pageViews, revision);
  const snapshots = [...revision.pages.values()];
  const isSnapshot = ({ tree }: LiveView): boolean => snapshots.includes(tree);
  const marked = [pageViews.drawn, ...(pageViews.served ? [pageViews.served] : []), ...pageViews.marked].filter(
    isSnapshot,
  );
  const homes = [...marked.filter(({ tree }) => tree.rendered === shown.tree.rendered), shown, pageViews.drawn];
  const reading = readingOf(revision, shown.tree);
  const { found } = reading;

  const viewOf = (page: Page): LiveView | undefined => marked.find(({ tree }) => tree.html === page.html);
  const place = (mark: Mark, path: string, isNegative: boolean): ShownMark[] => {
    const view = viewOf(mark.page);
    // Of the several places of a value, the one that counts is the one that was learned.
    const isTaken = (span: Span): boolean => view === shown && found(path).some((one) => overlaps(one, span));
    const places = mark.places.length > 1 && !isNegative ? mark.places.filter(isTaken).slice(0, 1) : mark.places;
    return view && isWritten(mark) ? places.map((span) => ({ mark, view, place: span, isNegative })) : [];
  };
  const marks = (path: string): ShownMark[] => {
    const { positives = [], negatives = [] } = revision.marks.get(path) ?? {};
    return [
      ...positives.flatMap((one) => place(one, path, false)),
      ...negatives.flatMap((one) => place(one, path, true)),
    ];
  };

  // An answer goes into the first home, and only there does it settle the question.
  const [view = shown] = homes;
  const doubt = mostDoubtful((view === shown ? reading : readingOf(revision, view.tree)).matches, revision.marks);
  return { ...reading, revision, pageViews, shown, homes, marks, question: doubt && { ...doubt, view } };
}
