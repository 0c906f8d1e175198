import { at, maxBy, sum } from '../../base/collections.js';
import { isSameTemplate } from '../editing/templates.js';
import type { Visit } from './play-test.js';
import type { PlayedStep } from './playback.js';

/** The visits to pages of one template, which make one wrapper. */
export interface PageKind {
  visits: Visit[];
  /** The click that first led here from a page of another kind. */
  entry?: { from: Visit; click: PlayedStep } | undefined;
  followed: PageKind[];
}

/** The first of the visits with the most assertions. A wrapper's steps lead there. */
export const mainVisitOf = ({ visits }: PageKind): Visit =>
  maxBy(visits, ({ assertions }) => assertions.length) ?? at(visits, 0);

export const assertionsIn = ({ visits, followed }: PageKind): number =>
  sum(visits.map(({ assertions }) => assertions.length)) + sum(followed.map(assertionsIn));

function entryOf({ steps, afterSteps }: Visit, earlier: readonly Visit[]): PageKind['entry'] {
  const index = steps.slice(0, afterSteps).findLastIndex(({ from, to }) => from !== to);
  const from = earlier.find((visit) => visit.steps === steps && visit.afterSteps === index);
  const click = steps[index];
  return from && click?.link ? { from, click } : undefined;
}

/** Sorts visits by their templates. A kind that a link leads to is among the `followed` of the link's page. */
export function kindsOf(visits: readonly Visit[]): PageKind[] {
  const kinds: PageKind[] = [];
  for (const [index, visit] of visits.entries()) {
    const known = kinds.find((kind) => kind.visits.some(({ page }) => isSameTemplate(page, visit.page)));
    if (known) known.visits.push(visit);
    else if (visit.assertions.length || !index) kinds.push({ visits: [visit], followed: [] });
    const kind = known ?? kinds.find((one) => one.visits.includes(visit));
    const entry = kind && !kind.entry ? entryOf(visit, visits.slice(0, index)) : undefined;
    const parent = kinds.find((one) => entry && one.visits.includes(entry.from));
    const leadsTo = (from: PageKind, to: PageKind): boolean =>
      from === to || from.followed.some((one) => leadsTo(one, to));
    // A link back to the list, or on to a page of the same kind, makes no new wrapper.
    if (!kind || !parent || leadsTo(kind, parent)) continue;
    kind.entry = entry;
    parent.followed.push(kind);
  }
  return kinds.filter(({ entry }) => !entry);
}
