import { kindClasses, kindOf } from '../../structure/kinds.js';
import type { Tally } from '../tally.js';
import { chanceOf, LEAST_CHANCE, type Role } from './chance.js';
import type { Signs } from './signs.js';

// Labelled pages seldom show these cases, so they bound the fitted chance.

/** The page says that the candidate is something else, and neither its name nor its data says otherwise. */
export function isDenied({
  noWord,
  stoodBeside,
  subheading,
  otherLabel,
  otherColumn,
  nameFor,
  dataFor,
}: Signs): boolean {
  return Boolean(noWord || (!dataFor && (stoodBeside || subheading || ((otherLabel || otherColumn) && !nameFor))));
}

const FEW_VOTES = 0.25;

function isStray({ signs: { dataFor, headFor, nameFor, headerFor, sameLabel }, share }: Tally): boolean {
  return share < FEW_VOTES && !(dataFor || headFor || nameFor || headerFor || sameLabel);
}

function isSuspect({ signs, share }: Tally, role: Role): boolean {
  const { dataFor, nameFor, headerFor, sameLabel, otherName = 0, dataAgainst = 0 } = signs;
  if (dataFor) return false;
  const isInOtherTable = (role === 'item' || role === 'record') && signs.newColumn && signs.headerAgainst && !nameFor;
  const isUnstatedNote = role === 'item' && dataAgainst > 0.5 && (signs.firstClass || signs.oddItem);
  const isOfOtherKind = role === 'field' && otherName > 0.5 && !sameLabel && !headerFor;
  const isInMenu = role === 'value' && signs.inMargin && signs.labelSilent && share < LEAST_CHANCE.sure;
  return Boolean(isInOtherTable || isUnstatedNote || isOfOtherKind || isInMenu);
}

/** An example must come out again, and a price that now reads "Free" has still its place and its name. */
function isLikeExample({ signs: { unanimous, nameFor, positionFor, oddItem, isLabel }, share }: Tally): boolean {
  const isInPlace = share >= LEAST_CHANCE.sure || positionFor === 1;
  return Boolean((unanimous || (nameFor === 1 && isInPlace)) && !oddItem && !isLabel);
}

/** An author without a profile has lost the link that most voters go by, and has still the examples' own class. */
function isNamedLikeExample({ signs: { nameFor, fits, behind }, first, filter }: Tally): boolean {
  const isNamed = fits ? nameFor : nameFor === 1;
  return Boolean(isNamed && !behind && kindClasses(first).length && filter.traits?.includes(kindOf(first)));
}

export function boundedChance(tally: Tally, role: Role): number {
  if (isDenied(tally.signs)) return 0;
  const chance = chanceOf(tally.signs, role);
  // A few stray votes name something beside nearly every list, which is not worth a warning.
  if (isStray(tally)) return Math.min(chance, LEAST_CHANCE.withheld / (role === 'item' ? 2 : 1));
  if (isSuspect(tally, role)) return Math.min(chance, LEAST_CHANCE.withheld);
  // Where only one rule fitted the examples, nothing but the markup can confirm what it finds.
  if (tally.filter.voters.length === 1 && tally.signs.otherMarkup) return Math.min(chance, LEAST_CHANCE.taken);
  const isVouchedFor = isLikeExample(tally) || (role === 'field' && isNamedLikeExample(tally));
  return isVouchedFor ? Math.max(chance, LEAST_CHANCE.taken) : chance;
}
