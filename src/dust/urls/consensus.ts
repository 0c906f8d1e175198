import { at, compareText, distinct } from '../../base/collections.js';
import { type Column, placeKindOf, wildcardOf } from './alignment.js';
import type { Rewrite } from './rule.js';

/** Of two spellings, the shorter is canonical, so that rules from different clusters agree. */
export function compareSpellings(a: string, b: string): number {
  return a.length - b.length || compareText(a, b);
}

/** The paper's rule for one cluster: invariant runs are carried over, a variant takes one value, and the rest is dropped. */
export function wholeUrlRewrite(consensus: readonly Column[]): Rewrite {
  let [pattern, template, captures] = ['', '', 0];
  for (const column of consensus) {
    const kind = placeKindOf(column);
    const tokens = distinct(column.filter(Boolean)).sort(compareSpellings);
    const first = at(tokens, 0);
    if (kind === 'invariant') {
      const wildcard = wildcardOf(first);
      pattern += wildcard ?? first;
      template += wildcard ? `{${++captures}}` : first;
    } else {
      captures++;
      pattern += `{${tokens.join('|')}${kind === 'irrelevant' ? '|' : ''}}`;
      if (kind === 'variant') template += first;
    }
  }
  return { context: { url: pattern }, transformation: { url: template } };
}
