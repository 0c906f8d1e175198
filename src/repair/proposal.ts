import { at, distinct, groupBy, maxBy, sum } from '../base/collections.js';
import type { Pattern } from '../wrapper/patterns.js';
import { effectOf } from './assign.js';
import { type Cell, shareOverlapping } from './cells.js';
import type { Candidate, Matching } from './match-tables.js';
import { isAloneOfItsType, isSubject, profileOf } from './profile.js';
import { BAD_SIGNS, GOOD_SIGNS, type Role, type Sign } from './signs.js';

/** The least chance of being right for each confidence, and for a guess that is worth naming. */
export const LEAST_CHANCE = { high: 0.97, medium: 0.6, guess: 0.15 };
/** A reason names only signs that are this strong. */
const LEAST_STRENGTH_NAMED = 0.4;
const IDENTIFYING: readonly Sign[] = ['known', 'reworded', 'words', 'vote', 'namesake', 'sameLabel', 'sameType'];
/** These tie a place to the old one. All the others only say that it looks alike. */
const TYING: readonly Sign[] = ['known', 'reworded', 'vote', 'sameLabel', 'stated'];
/** While the rest of a page stands, a value that is missing has more often gone than moved to a lookalike. */
const LEAST_CHANCE_OF_A_LOOKALIKE = 0.9;
const TELLING_APART: readonly Sign[] = [
  'claimed',
  'otherPlace',
  'otherMagnitude',
  'fixture',
  'cut',
  'fragment',
  'hidden',
  'inMargin',
];

export type Confidence = 'high' | 'medium' | 'low';

/** Where a pattern now stands. With low confidence, the column is only a guess. */
export interface Proposal {
  pattern: Pattern;
  column: readonly Cell[];
  /** That the column is right, from 0 to 1. */
  chance: number;
  /** The evidence in words. */
  reason: string;
  /** More than its form says that the column is one of the old table's. */
  isRecognised?: boolean;
  /** Of a field that stays unrepaired: what its filters give here is almost surely something else. */
  isMisread?: boolean;
  /** Of a field that stays unrepaired: it was so rare that this page may well not have it. */
  mayBeAbsent?: boolean;
}

export function confidenceOf({ chance }: Pick<Proposal, 'chance'>): Confidence {
  return chance >= LEAST_CHANCE.high ? 'high' : chance >= LEAST_CHANCE.medium ? 'medium' : 'low';
}

export const isSure = (proposal: Pick<Proposal, 'chance'>): boolean => confidenceOf(proposal) !== 'low';

const NOTHING_LIKE_IT = 'nothing on the page is like the old values';

function weightiest({ signs }: Candidate, role: Role, wordings: Partial<Record<Sign, string>>): string {
  const strong = (Object.entries(signs) as [Sign, number][]).filter(([, strength]) => strength >= LEAST_STRENGTH_NAMED);
  const words = strong
    .map(([sign, strength]) => ({ words: wordings[sign], effect: Math.abs(effectOf(sign, strength, role)) }))
    .sort((a, b) => b.effect - a.effect)
    .flatMap(({ words, effect }) => (words && effect ? words : []));
  return distinct(words).slice(0, 2).join(', and ');
}

const chanceOf = (options: readonly Candidate[]): number => sum(options.map(({ chance }) => chance));

/** Whether two columns are the same values, perhaps with a little more or less of each. */
const areOnePlace = (a: Candidate, b: Candidate): boolean =>
  a.values === b.values ||
  (!a.isCut && !b.isCut && shareOverlapping(a.cells, b.cells) > 0.8 && shareOverlapping(b.cells, a.cells) > 0.8);

/** A field's likeliest column. Doubt about its extent alone lowers the confidence, and does not make it a guess. */
export function proposalOf({ old, role, options, current, restsOnOrder }: Matching, restStands: boolean): Proposal {
  const pattern = old.pattern as Pattern;
  const alike = maxBy(groupBy(options, ({ values }) => values).values(), chanceOf);
  if (!alike) return { pattern, column: [], chance: 0, reason: NOTHING_LIKE_IT };
  const best = at(alike, 0);
  const ofPlace = chanceOf(options.filter((option) => areOnePlace(option, best)));
  const shows = (signs: readonly Sign[]): boolean =>
    signs.some((sign) => (best.signs[sign] ?? 0) >= LEAST_STRENGTH_NAMED);
  const fitted = Math.max(chanceOf(alike), Math.min(ofPlace, LEAST_CHANCE.medium));
  const areTitles = [best, old].every(({ cells }) => isSubject(profileOf(cells)));
  const isLookalike = restStands && role !== 'field' && !shows(TYING) && fitted < LEAST_CHANCE_OF_A_LOOKALIKE;
  const chance = restsOnOrder || isLookalike ? Math.min(fitted, 1 / 2) : fitted;
  if (restsOnOrder) {
    const reason = 'only their order tells it from another column';
    return { pattern, column: best.cells, chance, reason };
  }
  if (isSure({ chance })) {
    const reason = weightiest(best, role, GOOD_SIGNS) || 'it is the place most like the old one';
    return { pattern, column: best.cells, chance, reason, isRecognised: shows(IDENTIFYING) };
  }
  // The pages that the weights are fitted on have too few prices and dates to teach this.
  const isNamedOtherwise = profileOf(best.cells).label.size > 0 && !shows(['sameLabel', 'namesake']);
  const isAlike = role === 'value' && shows(['sameType']) && !shows(TELLING_APART) && !isNamedOtherwise;
  if (isAlike && [...best.cells, ...old.cells].every(isAloneOfItsType)) {
    const reason = 'it is the only value of its type, as on the snapshots';
    return { pattern, column: best.cells, chance: LEAST_CHANCE.medium, reason };
  }
  if (role === 'value' && areTitles && chance >= 1 / 2 && !shows(TELLING_APART)) {
    const reason = 'it is the title of the page, as on the snapshots';
    return { pattern, column: best.cells, chance: LEAST_CHANCE.medium, reason };
  }
  const doubts = weightiest(best, role, BAD_SIGNS);
  const isContested = chanceOf(options) - ofPlace >= ofPlace / 2 && ofPlace > LEAST_CHANCE.guess / 3;
  const ifUndoubted = chance < LEAST_CHANCE.guess ? NOTHING_LIKE_IT : 'too little speaks for the likeliest place';
  const ifAlone = doubts ? `the field may be gone; of the likeliest place, ${doubts}` : ifUndoubted;
  const forCurrent = chanceOf(options.filter(({ cells }) => shareOverlapping(current, cells) > 0.5));
  return {
    pattern,
    column: best.cells,
    chance,
    reason: isContested ? 'several places are equally like the old one' : ifAlone,
    isRecognised: shows(['claimed']) && shows(['sameType']),
    isMisread: current.length > 0 && forCurrent < LEAST_CHANCE.guess,
  };
}
