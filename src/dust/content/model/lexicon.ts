import type { Outline, OutlineBlock } from '../outline.js';

/** A short text such as "Reply" or "Add to cart" tells the kind of page. */
const MOST_CONTROL_WORDS = 3;

/** Replies are noise under an article and content in a forum; so are cards, beside an article and in a listing. */
export const PAGE_KINDS = ['article', 'forum', 'listing', 'product'] as const;
type PageKind = (typeof PAGE_KINDS)[number];

/**
 * The weights of logistic regressions: how much each name in the markup and each word of the text speaks for content,
 * and how much each speaks for a kind of page.
 */
export interface Lexicon {
  names: ReadonlyMap<string, number>;
  words: ReadonlyMap<string, number>;
  /** A weight for each of `PAGE_KINDS`. */
  kinds: ReadonlyMap<string, readonly number[]>;
}

/** Log-odds. */
export interface LexiconScores {
  /** By label. */
  names: number[];
  /** By block. */
  words: number[];
  kinds: Record<PageKind, number>;
}

/** The block's words, with its numbers as one word, and its first word again with a mark. */
export function termsOf({ opening }: OutlineBlock): string[] {
  const terms: string[] = [];
  for (const word of opening) terms.push(isNumber(word) ? '0' : word);
  if (terms.length) terms.push(`^${terms[0]}`);
  return terms;
}

function isNumber(word: string): boolean {
  return word.charCodeAt(0) <= 57;
}

/** The names that a page uses, and the words of its short texts. */
export function pageTermsOf({ labels, blocks }: Outline): Set<string> {
  const terms = new Set<string>();
  for (const { names } of labels) for (const name of names) terms.add(name);
  for (const { opening } of blocks)
    if (opening.length <= MOST_CONTROL_WORDS) for (const word of opening) terms.add(word);
  return terms;
}

function score(terms: readonly string[], weights: ReadonlyMap<string, number>): number {
  let total = 0;
  for (const term of terms) total += weights.get(term) ?? 0;
  return total / Math.sqrt(terms.length || 1);
}

export function scoreByLexicon(outline: Outline, lexicon: Lexicon): LexiconScores {
  const terms = pageTermsOf(outline);
  const known = [...terms].map((term) => lexicon.kinds.get(term)).filter((weights) => weights !== undefined);
  const kind = (name: PageKind): number => {
    const column = PAGE_KINDS.indexOf(name);
    return known.reduce((total, weights) => total + (weights[column] ?? 0), 0) / Math.sqrt(terms.size || 1);
  };
  return {
    names: outline.labels.map(({ names }) => score(names, lexicon.names)),
    words: outline.blocks.map((block) => score(termsOf(block), lexicon.words)),
    kinds: { article: kind('article'), forum: kind('forum'), listing: kind('listing'), product: kind('product') },
  };
}
