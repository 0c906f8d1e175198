import type { Page } from '../../page/tree.js';
import type { ValueFormat } from '../../text/value-types.js';
import type { Layout, PatternBaseline } from '../../wrapper/baseline.js';
import { meanVote, type Reading } from '../readings.js';

/** One pattern on one page, with what the snapshots of the page's template lead one to expect. */
export interface Case extends Reading {
  page: Page;
  baseline: PatternBaseline | undefined;
  layouts: readonly Layout[];
  format: ValueFormat;
  isFollowed: boolean;
  /** The other fields of its record, or the page's other patterns. */
  siblings(): Case[];
}

export interface Signal {
  code: string;
  message: string;
  /** It leaves the verdict as it is. */
  isEarly?: boolean;
}

/** Whether it has lost half of the vote that it had on the snapshots. */
export const hasWeakVote = (one: Case): boolean =>
  one.found.length > 0 && meanVote(one) < (one.baseline?.vote || 1) / 2;
