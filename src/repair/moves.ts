import { distinct } from '../base/collections.js';
import { holderOf, landmarkOf } from '../monitor/layout.js';
import type { Judgement } from '../monitor/verdict.js';
import type { Span } from '../page/span.js';
import { elementOf, type Page } from '../page/tree.js';
import { instancesOf, type LearnedWrapper, type Match } from '../wrapper/match.js';
import { isSure } from './proposal.js';
import { propose } from './search.js';

/** Where a pattern stood on the snapshots, and where it seems to stand now. */
export interface Move {
  pattern: string;
  was: string | undefined;
  /** Left out if nothing on the page is like it. */
  now?: string | undefined;
  instances: readonly Span[];
}

/** The first instance's place, as in `li.card > h2.name`. */
function placeOf([instance]: readonly Span[]): string | undefined {
  return instance && holderOf(elementOf(instance.first));
}

/** The structure that has changed under each broken pattern. `old` is what the wrapper matches on its snapshots. */
export function movesOn(wrapper: LearnedWrapper, page: Page, judgement: Judgement, old: readonly Match[]): Move[] {
  return propose(wrapper, page, judgement, old).map((proposal) => {
    const { path } = proposal.pattern;
    const instances = isSure(proposal) ? proposal.column : [];
    return { pattern: path, was: placeOf(instancesOf(old, path)), now: placeOf(instances), instances };
  });
}

/** The named elements that one page has and the other lacks, in page order. */
export function landmarksOnlyOn(page: Page, other: Page): string[] {
  const shared = new Set(other.elements.map(landmarkOf));
  return distinct(page.elements.map(landmarkOf)).filter((landmark) => /[.#]/.test(landmark) && !shared.has(landmark));
}
