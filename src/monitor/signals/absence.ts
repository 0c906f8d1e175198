import { count, percent, quote } from '../../base/wording.js';
import { pagingLinkOn } from '../../page/meaning/paging.js';
import { textOf } from '../../page/text.js';
import { attribute, rawText } from '../../page/tree.js';
import { withheldIn } from '../../wrapper/doubts.js';
import { recordsLeftOut } from '../../wrapper/left-out.js';
import { isMostlyList, listedText, straysAmong, visibleText } from '../layout.js';
import { isMost } from '../measures.js';
import { directionOf } from '../paging.js';
import { isList, isOnPage } from '../readings.js';
import type { Case, Signal } from './case.js';

/** A field that fewer records have may go for a reason of its own, as old prices do when a sale ends. */
export const USUAL_FILL = 0.5;
/** A fall counts if chance would explain it less often than this. */
const MOST_CHANCE = 0.001;

/** The Chernoff bound on the chance that `trials` at the rate `usual` give a share as low as `seen`. */
function chanceOfFall(seen: number, usual: number, trials: number): number {
  const divergence = (seen && seen * Math.log(seen / usual)) + (1 - seen) * Math.log((1 - seen) / (1 - usual));
  return Math.exp(-trials * divergence);
}

/** A field is empty that never was, or in far more records than it was. */
export function absence(one: Case): Signal | undefined {
  const { pattern, matches, found, filled, baseline, isFollowed } = one;
  const { required, min } = pattern.definition;
  const signal = (expectation: string, isEarly?: boolean): Signal => {
    const seen = isOnPage(one) ? 'nothing found' : `${filled} of ${count(matches.length, 'record')}`;
    const [withheld] = matches.flatMap(withheldIn).filter(({ text }) => text);
    const candidate = withheld ? `; ${quote(withheld.text)} is too doubtful to take` : '';
    return { code: 'missing', message: `${seen}; ${expectation}${candidate}`, isEarly };
  };
  if (required && filled < matches.length) return signal('it is required');
  if (min !== undefined && found.length < min)
    return { code: found.length ? 'too-few' : 'missing', message: `${found.length} found; min is ${min}` };
  if (filled === matches.length || required === false || min === 0) return undefined;
  // The last page has no next one, so such a link is missed only while the page shows one.
  const direction = isOnPage(one) && (directionOf(pattern) ?? baseline?.turns);
  if (direction) {
    const link = pagingLinkOn(one.page, direction);
    const isOptional = isFollowed || (baseline?.fill ?? 1) < 1;
    return (
      link && signal(`the page has such a link, to ${quote(attribute(link, 'href') ?? rawText(link))}`, isOptional)
    );
  }
  if (isFollowed) return undefined;
  if (!baseline) return filled ? undefined : signal('every pattern is expected to match');
  const { fill, instances } = baseline;
  if (isOnPage(one))
    return fill === 1 ? signal(`the snapshots have ${pattern.many ? count(instances, 'instance') : 'it'}`) : undefined;
  const seen = filled / matches.length;
  const isLost = fill === 1 && !filled;
  const usual = Math.min(fill, (instances + 1) / (instances + 2));
  if (!isLost && (isMost(seen, fill) || chanceOfFall(seen, usual, matches.length) > MOST_CHANCE)) return undefined;
  return signal(`the snapshots have it in ${fill === 1 ? 'all' : percent(fill)}`, fill < USUAL_FILL);
}

/** A good part of the list still stands on the page, and is no longer taken. */
export function lostRecords(one: Case): Signal | undefined {
  const { pattern, matches, found, baseline, layouts, page } = one;
  if (!pattern.isRecord || !isList(one) || !found.length || !baseline) return undefined;
  const signal = (evidence: string): Signal => ({
    code: 'records-missed',
    message: `${count(found.length, 'record')} taken; ${evidence}`,
  });
  // Where a person has rejected some records, any number of those may stand in the list.
  const strays = baseline.isWhole ? straysAmong(found) : matches.flatMap(recordsLeftOut).map(({ first }) => first);
  const [stray, second] = strays;
  if (stray && second && !isMost(found.length, found.length + strays.length))
    return signal(`${strays.length} more stand in the list, such as ${quote(textOf(stray))}`);
  const usual = baseline.instances / layouts.length;
  if (isMost(found.length, usual) || !layouts.every(isMostlyList)) return undefined;
  // A list that has merely shrunk takes its text with it.
  const listed = listedText(found);
  const hasMoved = layouts.every(
    (layout) =>
      !isMost(listed, layout.listed) && isMost(visibleText(page).length - listed - layout.text, layout.listed - listed),
  );
  return hasMoved ? signal(`the snapshots have ${Math.round(usual)}, and other text stands in their place`) : undefined;
}
