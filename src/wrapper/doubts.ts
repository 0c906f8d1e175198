import { percent, quote } from '../base/wording.js';
import { LEAST_CHANCE, roleOf, whyDoubted } from '../filter/doubt/chance.js';
import type { Tally } from '../filter/tally.js';
import { textOfRun } from '../page/text.js';
import type { Match } from './match.js';

/** What is said of one candidate. */
export interface Doubt {
  code: 'doubtful' | 'withheld';
  message: string;
  candidate: string;
  chance: number;
}

/** A record's fields have chances of their own, so it is doubted only where it is more likely wrong than right. */
export const isDoubtful = ({ chance, text }: Tally): boolean => chance < (text ? LEAST_CHANCE.sure : 0.5);

export function doubtOf({ first, last, text, signs, chance, outcome }: Tally, { pattern, scope }: Match): Doubt {
  const candidate = pattern.isRecord ? textOfRun(first, last) : text;
  const [code, verdict] =
    outcome === 'withheld' ? (['withheld', 'is withheld'] as const) : (['doubtful', 'may be wrong'] as const);
  const why = whyDoubted(signs, roleOf(pattern, scope));
  const message = `${quote(candidate)} ${verdict}, with a ${percent(chance)} chance of being right: ${why}.`;
  return { code, message, candidate, chance: Math.round(chance * 100) / 100 };
}

/** The values that were withheld, but for copies of what was taken. A record is missed only if it stands in the list. */
export function withheldIn({ pattern, tallies, found }: Match): Tally[] {
  if (tallies.length === found.length || (pattern.isRecord && pattern.many)) return [];
  const withheld = tallies.filter(({ outcome }) => outcome === 'withheld');
  const texts = new Set(withheld.length ? found.map(({ text }) => text) : []);
  return withheld.filter(({ text }) => !texts.has(text));
}
