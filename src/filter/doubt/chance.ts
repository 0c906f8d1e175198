import { at } from '../../base/collections.js';
import type { Span } from '../../page/span.js';
import type { Target } from '../instance.js';
import { BAD_SIGNS, type Sign, type Signs } from './signs.js';
import { WEIGHTS } from './weights.js';

/** The model is a logistic regression, with a weight for each sign in each of these roles. */
export const ROLES = ['value', 'field', 'item', 'record'] as const;
export type Role = (typeof ROLES)[number];

/** What the chance decides. A candidate below `withheld` is rejected without a warning. */
export const LEAST_CHANCE = { withheld: 0.2, taken: 0.4, sure: 0.75 };

export function roleOf({ many, isRecord }: Target, scope: Span): Role {
  if (isRecord) return 'record';
  if (many) return 'item';
  return scope.first.parent ? 'field' : 'value';
}

const weightsIn = (role: Role): Map<string, number> =>
  new Map(Object.entries(WEIGHTS).map(([sign, weights]) => [sign, at(weights, ROLES.indexOf(role))]));
export const WEIGHTS_BY_ROLE = new Map(ROLES.map((role) => [role, weightsIn(role)]));

const weightOf = (sign: string, role: Role): number => WEIGHTS_BY_ROLE.get(role)?.get(sign) ?? 0;

export function chanceOf(signs: Signs, role: Role): number {
  let logOdds = weightOf('base', role);
  for (const sign in signs) {
    const strength = signs[sign as Sign];
    if (strength) logOdds += weightOf(sign, role) * strength;
  }
  return 1 / (1 + Math.exp(-logOdds));
}

/** What each sign adds to the log-odds, the weightiest first. */
export function effectsOf(signs: Signs, role: Role): { sign: Sign; effect: number }[] {
  return (Object.entries(signs) as [Sign, number][])
    .map(([sign, strength]) => ({ sign, effect: Math.round(weightOf(sign, role) * strength * 10) / 10 }))
    .filter(({ effect }) => effect !== 0)
    .sort((a, b) => Math.abs(b.effect) - Math.abs(a.effect));
}

/** The two weightiest reasons to doubt a value, in words. */
export function whyDoubted(signs: Signs, role: Role): string {
  const reasons = effectsOf(signs, role).flatMap(({ sign }) => BAD_SIGNS[sign as keyof typeof BAD_SIGNS] ?? []);
  return reasons.slice(0, 2).join(', and ') || 'little speaks for it';
}
