import { joined, sum } from '../../base/collections.js';
import type { Nominee } from '../ballot.js';
import { isFullPath, type Window } from '../core-xpath.js';
import { familyOf } from '../doubt/families.js';
import type { Rule } from '../filter.js';
import type { Target } from '../instance.js';
import { merged } from './windows.js';

// Searching a whole page is most of the cost of a vote, so a voter is spared it where it could change little.

/** How many nodes before a value the elements that it fills may start. */
const LEVELS_AROUND = 10;
/** With no more of the weight than this, voters cannot get a candidate taken that all the others pass over. */
const MOST_SECONDING_WEIGHT = 1 / 3;

/** The choices of the rule at this place, on the whole page or in these windows of it. */
type AskRule = (place: number, windows?: readonly Window[]) => Nominee[];

const windowAround = ({ first, last }: Nominee): Window => ({ from: first.order - LEVELS_AROUND, to: last.last });

/** Much on a page looks like a value, and every text must be read to tell. So voters by looks only second others. */
function seconders(rules: readonly Rule[]): boolean[] {
  let spare = sum(rules.map(({ weight = 1 }) => weight)) * MOST_SECONDING_WEIGHT;
  return rules.map((rule) => {
    if (isFullPath(rule.path) || familyOf(rule) !== 'looks') return false;
    spare -= rule.weight ?? 1;
    return spare >= 0;
  });
}

/** Gives each rule's choices on a page. */
export function compilePageSearch(rules: readonly Rule[], { many }: Target): (ask: AskRule) => Nominee[][] {
  const onlySeconds = seconders(rules);
  const byPath = rules.findIndex(({ path }) => isFullPath(path));
  const best = onlySeconds.indexOf(false);
  return (ask) => {
    const searched: Nominee[][] = [];
    const search = (place: number): Nominee[] => {
      searched[place] ??= ask(place);
      return searched[place];
    };

    /** If the leader names one value and at most `dissenters` do not, no rival can win, and only those search. */
    const settledBy = (leader: number, dissenters: number): Nominee[][] | undefined => {
      const led = leader < 0 ? [] : search(leader);
      const lead = led[0];
      if (!lead || led.length > 1) return undefined;
      const windows = [windowAround(lead)];
      const agreeing = rules.map((_, place) =>
        place === leader ? led : ask(place, windows).filter(({ text }) => text === lead.text),
      );
      const dissents = (choices: Nominee[], place: number): boolean => !choices.length && !onlySeconds[place];
      if (agreeing.filter(dissents).length > dissenters) return undefined;
      return agreeing.map((choices, place) => (dissents(choices, place) ? search(place) : choices));
    };

    // A full path is followed without any search, so it leads first. It slips easily, so it needs all the others.
    const settled = many ? undefined : (settledBy(byPath, 0) ?? settledBy(best, 1));
    if (settled) return settled;
    const proposed = rules.map((_, place) => (onlySeconds[place] ? [] : search(place)));
    const windows = merged(joined(proposed).map(windowAround));
    return proposed.map((choices, place) =>
      onlySeconds[place] ? ask(place, windows.length ? windows : undefined) : choices,
    );
  };
}
