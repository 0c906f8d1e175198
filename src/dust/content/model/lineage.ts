import { headlineOf } from '../headline.js';
import { inherit, type Outline, type Region, ratio } from '../outline.js';
import { type Role, roleSet } from '../roles.js';
import type { LexiconScores } from './lexicon.js';

/** The sizes, in words, of a section and a column. */
const SECTION_WORDS = 80;
const COLUMN_WORDS = 400;
/** So many regions in one slot are the records of a list. */
const LEAST_RECORDS = 3;

/** The roles that tell the trees more than the lexicon does. */
export const TELLING_ROLES = `main article body comments product card footer dialog navigation sidebar related
  form header list table code figure caption panel unseen button byline promotion reviews`.split(/\s+/) as Role[];
const TELLING_BITS = TELLING_ROLES.map((role) => roleSet(role));
const COMMENTS = roleSet('comments');
const COMMENTS_COLUMN = TELLING_ROLES.indexOf('comments');
const ARTICLE = roleSet('article');

/** What a region owes to those around it. */
export interface Lineage {
  depth: number;
  /** The lexicon's scores for the names on the way down: its own, their sum, the extremes, and a sum that fades. */
  own: number;
  path: number;
  worst: number;
  best: number;
  near: number;
  /**
   * For each of `TELLING_ROLES`, how small the nearest region with that role is, or 0 without one. A name such as
   * `has-sidebar` on most of the page says little.
   */
  roles: number[];
  /** The smallest regions of a section's and a column's size, and the smallest that holds the headline too. */
  section: Region;
  column: Region;
  withHeadline: Region;
  /** The outermost record of a list, and how many like it there are. */
  record: Region | undefined;
  records: number;
  /** 1 if the nearest `<article>` holds the headline, -1 if it is another, and 0 outside any. */
  article: number;
}

export function lineagesOf(outline: Outline, scores: LexiconScores): (region: Region) => Lineage {
  const { regions, keywordsOf, whole } = outline;
  const top = regions[0] as Region;
  const headline = headlineOf(outline)?.index ?? 0;
  const twins = new Map<number, number>();
  for (const { slot } of regions) twins.set(slot, (twins.get(slot) ?? 0) + 1);
  const start: Lineage = {
    ...{ depth: 0, own: 0, path: 0, worst: 0, best: 0, near: 0, roles: TELLING_BITS.map(() => 0) },
    ...{ section: top, column: top, withHeadline: top, record: undefined, records: 0, article: 0 },
  };
  return inherit(outline, start, (above, region): Lineage => {
    let own = 0;
    for (const { index } of region.labels) own += scores.names[index] ?? 0;
    // A reply to a reply is no more of a comment than the first, however deep the thread.
    const isInThread = (region.roles & COMMENTS) !== 0 && above.roles[COMMENTS_COLUMN] !== 0;
    const words = keywordsOf(region);
    const smallness = 1.01 - ratio(words, keywordsOf(whole));
    const hasHeadline = region.from <= headline && headline < region.to;
    const records = above.record || region.children < 2 ? 0 : (twins.get(region.slot) ?? 0);
    return {
      depth: above.depth + 1,
      own,
      path: above.path + (isInThread ? 0 : own),
      worst: Math.min(above.worst, own),
      best: Math.max(above.best, own),
      near: above.near / 2 + own,
      roles: region.roles
        ? above.roles.map((old, i) => (region.roles & (TELLING_BITS[i] ?? 0) ? smallness : old))
        : above.roles,
      section: words >= SECTION_WORDS ? region : above.section,
      column: words >= COLUMN_WORDS ? region : above.column,
      withHeadline: hasHeadline ? region : above.withHeadline,
      record: records >= LEAST_RECORDS ? region : above.record,
      records: records >= LEAST_RECORDS ? records : above.records,
      article: region.roles & ARTICLE ? (hasHeadline ? 1 : -1) : above.article,
    };
  });
}
