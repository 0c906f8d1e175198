import type { Tally } from '../tally.js';
import { chanceOf, LEAST_CHANCE, type Role } from './chance.js';
import type { Signs } from './signs.js';

// Labelled pages seldom show these cases, so they bound the fitted chance.

/** The page says that the candidate is something else, and neither its name nor its data says otherwise. */
export function isDenied({ noWord, stoodBeside, otherLabel, otherColumn, nameFor, dataFor }: Signs): boolean {
  return Boolean(noWord || (!dataFor && (stoodBeside || ((otherLabel || otherColumn) && !nameFor))));
}

/**
 * It is in a second table with other headers, is a subheading in a list, has another class than most of its column, or
 * has only a few votes for its place.
 */
function isSuspect({ signs, text }: Tally, role: Role): boolean {
  const { isLabel, dataFor, nameFor, otherName = 0, sameLabel, headerFor, headerAgainst, onlyPlace = 0 } = signs;
  if ((role === 'item' || role === 'record') && signs.newColumn && headerAgainst && !nameFor) return true;
  if (role === 'item' && isLabel && !dataFor && /[:：]$/.test(text)) return true;
  if (role === 'field' && otherName > 0.5 && !sameLabel && !headerFor) return true;
  return onlyPlace > LEAST_CHANCE.sure;
}

/** An example must come out again, and a price that now reads "Free" has still its place and its name. */
function isLikeExample({ signs: { unanimous, nameFor, oddItem, isLabel }, share }: Tally): boolean {
  return Boolean((unanimous || (nameFor === 1 && share >= LEAST_CHANCE.sure)) && !oddItem && !isLabel);
}

export function boundedChance(tally: Tally, role: Role): number {
  if (isDenied(tally.signs)) return 0;
  const chance = chanceOf(tally.signs, role);
  if (isSuspect(tally, role)) return Math.min(chance, LEAST_CHANCE.withheld);
  return isLikeExample(tally) ? Math.max(chance, LEAST_CHANCE.taken) : chance;
}
