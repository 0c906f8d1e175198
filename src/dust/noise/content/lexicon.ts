import { at } from '../../../base/collections.js';
import type { Outline } from './outline.js';

/** The first words of a block tell a notice from prose; later ones only tell its topic. */
const MOST_WORDS = 30;
/** A label such as "Reply" or "Add to cart" tells the kind of page. */
const MOST_LABEL_WORDS = 3;

/** Replies are noise under an article and content in a forum; so are cards, beside an article and in a listing. */
export const PAGE_KINDS = ['article', 'forum', 'listing', 'product'] as const;
export type PageKind = (typeof PAGE_KINDS)[number];

/**
 * The weights of logistic regressions: how much each name in the markup and each word of the text speaks for content,
 * and how much each speaks for a kind of page.
 */
export type Lexicon = Record<'names' | 'words' | PageKind, ReadonlyMap<string, number>>;

export interface LexiconScores {
  /** By region. */
  names: number[];
  /** By block. */
  words: number[];
  kinds: [PageKind, number][];
}

/** The block's words, with its numbers as one word and its opening word marked. */
export function termsOf(words: readonly string[]): string[] {
  const terms = words.slice(0, MOST_WORDS).map((word) => (word < ':' ? '0' : word));
  return terms.length ? [`^${terms[0]}`, ...terms] : terms;
}

/** The names and the labels that a page uses. */
export function pageTermsOf({ regions, words }: Outline): string[] {
  const terms = new Set<string>();
  for (const own of new Set(regions.flatMap(({ names }) => names))) for (const name of own) terms.add(name);
  for (const own of words) if (own.length <= MOST_LABEL_WORDS) for (const word of own) terms.add(`'${word}`);
  return [...terms];
}

function score(terms: readonly string[], weights: ReadonlyMap<string, number>): number {
  let total = 0;
  for (let i = 0; i < terms.length; i++) total += weights.get(at(terms, i)) ?? 0;
  return total / Math.sqrt(terms.length || 1);
}

export function scoreByLexicon(outline: Outline, lexicon: Lexicon): LexiconScores {
  const pageTerms = pageTermsOf(outline);
  return {
    kinds: PAGE_KINDS.map((kind) => [kind, score(pageTerms, lexicon[kind])]),
    names: outline.regions.map(({ names }) => names.reduce((total, own) => total + score(own, lexicon.names), 0)),
    words: outline.words.map((words) => score(termsOf(words), lexicon.words)),
  };
}
