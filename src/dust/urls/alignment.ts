import { at, distinct, jaccard } from '../../base/collections.js';

/** One place of an alignment: each URL's token there, or `''` for a gap. */
export type Column = string[];

export type PlaceKind = 'invariant' | 'variant' | 'irrelevant';

/** Two different runs of one kind are likelier a variant than two things that each URL lacks. */
const SAME_KIND_SCORE = 0.1;

/** Runs of letters, runs of digits and single marks. */
export function tokenise(url: string): string[] {
  return url.match(/[a-z]+|\d+|./gis) ?? [];
}

export function wildcardOf(token: string): string | undefined {
  if (/^[a-z]/i.test(token)) return '{letters}';
  return /^\d/.test(token) ? '{digits}' : undefined;
}

export function placeKindOf(column: Column): PlaceKind {
  if (column.includes('')) return 'irrelevant';
  return distinct(column).length === 1 ? 'invariant' : 'variant';
}

/** Progressive multiple alignment: each URL in turn is aligned with the consensus of those before it. */
export function alignUrls(urls: readonly string[]): Column[] {
  return urls.reduce<Column[]>((consensus, url, rows) => alignWith(consensus, rows, tokenise(url)), []);
}

/** Needleman and Wunsch's method with free gaps, scored by the Jaccard similarity of token sets. */
function alignWith(consensus: readonly Column[], rows: number, tokens: readonly string[]): Column[] {
  const places = consensus.map((column) => new Set(column.filter(Boolean)));
  const placeKinds = places.map(([token = '']) => wildcardOf(token));
  const singles = tokens.map((token) => new Set([token]));
  const kinds = tokens.map(wildcardOf);
  const similarity = (i: number, j: number): number => {
    if (at(places, i).has(at(tokens, j))) return jaccard(at(places, i), at(singles, j));
    return kinds[j] && kinds[j] === placeKinds[i] ? SAME_KIND_SCORE / at(places, i).size : -1;
  };

  const width = tokens.length + 1;
  const scores = new Float64Array((places.length + 1) * width);
  const best = (i: number, j: number): number => at(scores, i * width + j);
  for (let i = places.length - 1; i >= 0; i--) {
    for (let j = tokens.length - 1; j >= 0; j--) {
      scores[i * width + j] = Math.max(best(i + 1, j + 1) + similarity(i, j), best(i + 1, j), best(i, j + 1));
    }
  }

  const columns: Column[] = [];
  for (let i = 0, j = 0; i < places.length || j < tokens.length; ) {
    const bothLeft = i < places.length && j < tokens.length;
    if (bothLeft && best(i, j) === best(i + 1, j + 1) + similarity(i, j)) {
      columns.push([...at(consensus, i++), at(tokens, j++)]);
    } else if (i < places.length && best(i, j) === best(i + 1, j)) {
      columns.push([...at(consensus, i++), '']);
    } else {
      columns.push([...new Array<string>(rows).fill(''), at(tokens, j++)]);
    }
  }
  return columns;
}
