import type { Tally } from '../tally.js';
import { chanceOf, LEAST_CHANCE, type Role } from './chance.js';
import type { Signs } from './signs.js';

// Labelled pages seldom show these cases, so they bound the fitted chance.

/** The page says that the candidate is something else, and neither its name nor its data says otherwise. */
export function isDenied({ noWord, stoodBeside, otherLabel, otherColumn, nameFor, dataFor }: Signs): boolean {
  return Boolean(noWord || (!dataFor && (stoodBeside || ((otherLabel || otherColumn) && !nameFor))));
}

const FEW_VOTES = 0.25;

function isSuspect({ signs, text, share }: Tally, role: Role): boolean {
  const { dataFor, headFor, nameFor, headerFor, sameLabel, otherName = 0 } = signs;
  if (dataFor) return false;
  const isInOtherTable = (role === 'item' || role === 'record') && signs.newColumn && signs.headerAgainst && !nameFor;
  const isSubheading = role === 'item' && signs.isLabel && /[:：]$/.test(text);
  const isOfOtherKind = role === 'field' && otherName > 0.5 && !sameLabel && !headerFor;
  const isInMenu = role === 'value' && signs.inMargin && signs.labelSilent && share < LEAST_CHANCE.sure;
  const isStray = share < FEW_VOTES && !(headFor || nameFor || headerFor || sameLabel);
  return Boolean(isInOtherTable || isSubheading || isOfOtherKind || isInMenu || isStray);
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
