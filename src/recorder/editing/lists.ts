import { at, distinct, memoised, spread } from '../../base/collections.js';
import type { LiveView } from '../../browser/live-view.js';
import type { Draft } from '../../jobs/draft/draft.js';
import { correctionsOf } from '../../learner/propose/corrections.js';
import { patternOf } from '../../learner/propose/examples.js';
import { proposeList } from '../../learner/propose/list/fields.js';
import { rankedLists } from '../../learner/propose/list/lists.js';
import { isInFrame } from '../../learner/propose/measures.js';
import type { Proposal } from '../../learner/propose/proposal.js';
import { keyBefore } from '../../page/meaning/keys.js';
import type { Span } from '../../page/span.js';
import { textOfRun } from '../../page/text.js';
import { elementOf, isElement } from '../../page/tree.js';
import { listsAround, recordAround } from '../../structure/lists.js';
import { textKey } from '../../text/spaces.js';
import { addExample } from '../../wrapper/edit.js';
import { elementIn, liveOf } from '../view/page-views.js';
import type { Preview } from '../view/preview.js';
import { addPattern } from './edits.js';
import type { Spot } from './intent.js';
import { setWayTo } from './marking.js';
import { readingOf } from './reading.js';

const MOST_LISTS_OFFERED = 3;

type Records = readonly Span[];

/** A list that one click takes, in the view that its examples would go into. */
export interface OfferedList {
  view: LiveView;
  proposal: Proposal;
}

const listsSeen = memoised(rankedLists);
const proposalOf = memoised(proposeList);
const keyOf = memoised((records: Records) => records.map(({ first, last }) => textKey(textOfRun(first, last))).join());

/** The drawn records in the first view that has them all, with the same texts. */
function offerOf({ homes, pageViews: { drawn } }: Preview, records: Records): OfferedList | undefined {
  const start = records.find(({ first }) => !first.isText) ?? at(records, 0);
  for (const view of homes) {
    const twin = view === drawn ? undefined : elementIn(view, liveOf(drawn, start.first));
    const there = twin ? listsAround(twin).flatMap((list) => [list.records, ...list.groups]) : [];
    const same =
      view === drawn ? records : there.find((own) => own.length === records.length && keyOf(own) === keyOf(records));
    const proposal = same && proposalOf(same);
    if (proposal) return { view, proposal };
  }
  return undefined;
}

/** Menus, the headers of a table, and the labelled facts of one thing repeat too. */
function holdsData(records: Records): boolean {
  const first = elementOf(at(records, 0).first);
  const labels = spread(records, 5).map(({ last }) => keyBefore(elementOf(last).children.findLast(isElement) ?? last));
  const areFacts = labels.every(Boolean) && distinct(labels).length === labels.length;
  return !isInFrame(first) && first.tag !== 'th' && !areFacts;
}

/** The page's lists, the main one first, as long as the wrapper finds none there. */
export const listsOffered = memoised((preview: Preview): OfferedList[] => {
  if (preview.patterns.some(({ many, path }) => many && preview.found(path).length)) return [];
  return listsSeen(preview.pageViews.drawn.tree)
    .filter(holdsData)
    .slice(0, MOST_LISTS_OFFERED)
    .flatMap((records) => offerOf(preview, records) ?? []);
});

/** The best list that has a record around a spot. */
export function listAt(preview: Preview, { view, element }: Spot): OfferedList | undefined {
  const { drawn } = preview.pageViews;
  const own = elementIn(drawn, liveOf(view, element));
  if (!own) return undefined;
  const records = listsSeen(drawn.tree).find((list) => recordAround(list, own) >= 0) ?? listsAround(own)[0]?.records;
  return records && offerOf(preview, records);
}

/** Adds the list with all its columns as ordinary examples, and gives its path. */
export function takeList(draft: Draft, { view: { tree }, proposal }: OfferedList): string {
  const before = draft.current;
  const [name, snapshot] = draft.edit((document, nameOf) => {
    setWayTo(document, before, tree);
    const page = nameOf(tree);
    return [addPattern(document, proposal.name, patternOf(proposal, page)), page];
  });
  const corrections = correctionsOf({ ...proposal, name }, readingOf(draft.current, tree).matches, tree, snapshot);
  if (!corrections.length) return name;
  draft.amend((document) => {
    for (const { path, example, list } of corrections) addExample(document, path, example, list);
  });
  return name;
}
