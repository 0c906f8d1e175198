import { getOrAdd, groupBy } from '../../base/collections.js';
import type { Revision } from '../../jobs/draft/draft.js';
import type { ElementNode, Page } from '../../page/tree.js';
import { allMatches, compileWrapper, type Found, type Match } from '../../wrapper/match.js';
import { allPatterns, type Pattern } from '../../wrapper/patterns.js';

/** What is to be extracted: an element's text, a part of that text, or an attribute. */
export interface Finding {
  element: ElementNode;
  value?: string;
  attribute?: string;
}

/** What one revision of a wrapper finds on one page. */
export interface Reading {
  patterns: Pattern[];
  matches: Match[];
  found(path: string): Found[];
}

export function readingOf(revision: Revision, page: Page): Reading {
  const matches = compileWrapper(revision)(page);
  const byPath = groupBy(allMatches(matches), ({ pattern }) => pattern.path);
  const instances = new Map<string, Found[]>();
  return {
    patterns: allPatterns(revision.definition),
    matches,
    found: (path) => getOrAdd(instances, path, () => byPath.get(path)?.flatMap((one) => one.found) ?? []),
  };
}
