import { maxBy, mean, sum } from '../base/collections.js';
import { captionOf, differs, factOf, headerOf, isOtherCaption, keyOf } from '../page/meaning/keys.js';
import { asLabel } from '../page/meaning/labels.js';
import type { Span } from '../page/span.js';
import { textOf } from '../page/text.js';
import { closest } from '../page/tree.js';
import { textKey } from '../text/spaces.js';
import { HAS_WORD } from '../text/words.js';
import { siteOf } from './features/attributes.js';
import type { Filter, Voter } from './filter.js';
import type { Target } from './instance.js';
import { digitShare, fitsShape, isNumeric } from './shape.js';
import { isStated, isTaken, type Tally } from './tally.js';

/** Below this share of the vote, nothing is better than a guess. */
const LEAST_SHARE = 0.25;
/** Below this share, a single value must also look like the examples. */
const SAFE_SHARE = 0.5;
/** Below this share, a value without a digit cannot stand for examples that are mostly digits. */
const CERTAIN_SHARE = 0.9;
/** An item of a list needs this much of the vote that the list's best item has. */
const LEAST_SHARE_OF_BEST = 0.45;
/** A voter that stands alone is believed if this much of what it names looks like the examples. */
const LEAST_FITTING = 0.9;

/** Whether a voter goes by what the instance is, so that it cannot slip to a neighbour. */
function isTelling(voter: Voter, { first }: Tally): boolean {
  // A piece of a title may be mentioned anywhere, but only the page's subject is its headline.
  if ('data' in voter) return closest(first, ({ tag }) => tag === 'h1') !== undefined;
  const [feature] = Object.keys(voter.tree);
  return feature === undefined
    ? /^\.\/\/(h1|time|address)$/.test(voter.path)
    : /^(class|id|@itemprop|column)$/.test(feature);
}

/** The guards that make a filter return nothing rather than a neighbour. They set the outcome of what they reject. */
export function compileGuards(
  { voters, shape, key, caption, site, otherColumns, never = [] }: Filter,
  target: Target,
): (tallies: readonly Tally[], scope: Span) => void {
  const { many } = target;
  const byOwnName = voters.map(
    (voter) => 'tree' in voter && /^(class|id|@itemprop|@rel)$/.test(Object.keys(voter.tree)[0] ?? ''),
  );
  const byColumn = voters.map((voter) => 'tree' in voter && Object.keys(voter.tree)[0] === 'column');
  const isNamed = (tally: Tally): boolean => tally.voters.some((index) => byOwnName[index]);
  const isHeaded = (tally: Tally): boolean => tally.voters.some((index) => byColumn[index]);
  const hasOtherKey = (tally: Tally, scope: Span): boolean => {
    const { first, share } = tally;
    if (share === 1 || isNamed(tally)) return false;
    const header = otherColumns && headerOf(first, scope);
    if (header && otherColumns.includes(asLabel(textOf(header)))) return true;
    if (site !== undefined) return differs(siteOf(first), site);
    if (caption !== undefined) return isOtherCaption(captionOf(first, scope), caption);
    if (key === undefined) return false;
    return differs(keyOf(first, scope, target) ?? (target.attribute ? undefined : factOf(first, scope)?.label), key);
  };
  /** In a list, a name outweighs the header of a second table, but not that of the next column. */
  const offColumn = (others: readonly Tally[], headed: readonly Tally[], scope: Span): readonly Tally[] => {
    if (!many) return headed.length === 1 ? others : [];
    if (!headed.length || !others.length) return [];
    const headerRows = new Set(headed.map(({ first }) => headerOf(first, scope)?.parent));
    return others.filter((tally) => {
      const header = headerOf(tally.first, scope);
      return header && (!isNamed(tally) || headerRows.has(header.parent));
    });
  };
  const beside = new Set(never.map(textKey));
  const fits = ({ text }: Tally): boolean => shape !== undefined && fitsShape(text, shape);
  const hasWrongShape = (tally: Tally): boolean =>
    shape !== undefined &&
    (!HAS_WORD.test(tally.text) ||
      (tally.share < CERTAIN_SHARE && isNumeric(shape) && !digitShare(tally.text) && !isNamed(tally)) ||
      (tally.share < SAFE_SHARE && !many && !fits(tally)));

  /** After a redesign one telling voter may be all that is left. */
  const survivors = (tallies: readonly Tally[]): Set<Tally> => {
    const named = voters.map((voter, index) =>
      tallies.filter((tally) => tally.voters.includes(index) && isTelling(voter, tally)),
    );
    const believed = named.find(
      (own) => own.length > 0 && (many || own.length === 1) && mean(own.map(fits).map(Number)) >= LEAST_FITTING,
    );
    return new Set(believed);
  };

  return (tallies, scope) => {
    for (const tally of tallies) {
      const isNeighbour = isTaken(tally) && tally.share < 1 && beside.has(textKey(tally.text));
      if (isNeighbour && !isStated(tally)) tally.outcome = 'stood-beside';
    }
    // A voter that lands on the example's old neighbour has found its place empty, which is a vote for nothing.
    const forNothing = many ? 0 : sum(tallies.map(({ outcome, share }) => (outcome === 'stood-beside' ? share : 0)));
    const best = maxBy(tallies, ({ share }) => share)?.share ?? 0;
    const lastLeft = best < LEAST_SHARE && !tallies.some(isStated) ? survivors(tallies) : undefined;
    // When columns move, the voters by position all follow the wrong one. A header that is still there decides.
    const headed = tallies.filter((tally) => isTaken(tally) && isHeaded(tally));
    const others = tallies.filter((tally) => isTaken(tally) && !isHeaded(tally));
    for (const tally of offColumn(others, headed, scope)) tally.outcome = 'other-key';
    const isDecided = !many && headed.length === 1;
    for (const tally of tallies) {
      if (!isTaken(tally)) continue;
      const standsAlone =
        (isDecided && fits(tally)) ||
        lastLeft?.has(tally) ||
        (isStated(tally) && (!many || tally.voters.length > 1 || best < SAFE_SHARE));
      const least = standsAlone ? 0 : Math.max(LEAST_SHARE, many ? best * LEAST_SHARE_OF_BEST : 0);
      if (tally.share < Math.min(least + forNothing * 2, SAFE_SHARE)) tally.outcome = 'too-few-votes';
      else if (!isStated(tally) && hasOtherKey(tally, scope)) tally.outcome = 'other-key';
      else if (!isStated(tally) && hasWrongShape(tally)) tally.outcome = 'wrong-shape';
    }
  };
}
