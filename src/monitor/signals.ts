import { at, maxBy, spread } from '../base/collections.js';
import { count, percent, quote } from '../base/wording.js';
import { digitShare, fitsShape, outlineOf } from '../filter/shape.js';
import { isTaken, type Tally } from '../filter/tally.js';
import { describeNode } from '../page/markup.js';
import { pagingLinkOn } from '../page/meaning/paging.js';
import { dataAt } from '../page/meaning/structured-data.js';
import { nodesOf, overlaps } from '../page/span.js';
import { attribute, type Page, rawText } from '../page/tree.js';
import type { ValueFormat } from '../text/value-types.js';
import type { PatternBaseline } from '../wrapper/baseline.js';
import type { Found } from '../wrapper/match.js';
import { convertValue } from '../wrapper/values/convert.js';
import { notAmong, sightingsOf } from './known-values.js';
import { directionOf } from './paging.js';
import { isOnPage, meanVote, type Reading } from './readings.js';

/** Below this share of the vote that the snapshots had, values must prove themselves. */
const SAFE_VOTE = 0.6;
/** Below this share, a filter has lost most of its voters. */
const HEALTHY_VOTE = 0.5;
/** A field that fewer records have may go for a reason of its own, as old prices do when a sale ends. */
export const USUAL_FILL = 0.5;
/** A fall in the share of filled records counts below this part of it, if chance would explain it less often than this. */
const LEAST_FILL_KEPT = 2 / 3;
const MOST_CHANCE = 0.001;
/** A candidate with this much of the winner's vote is its rival. */
const RIVAL_VOTE = 0.75;
const MOST_VALUES_COMPARED = 12;
/** With this many values on either side, their shape is evidence however firm the vote is. */
const VALUES_FOR_A_SHAPE = 5;
/** A text this many times as long as the longest known item holds several. */
const RUN_TOGETHER = 3;
/** A shape has changed when this share of the values is odd. */
const LEAST_ODD = 0.75;

/** One pattern on one page, with what is expected of it. */
interface Case extends Reading {
  page: Page;
  baseline: PatternBaseline | undefined;
  format: ValueFormat;
  isFollowed: boolean;
}

interface Signal {
  code: string;
  message: string;
  /** It leaves the verdict as it is. */
  isEarly?: boolean;
}

const keptVote = (one: Case): number => meanVote(one) / (one.baseline?.vote || 1);

/** The Chernoff bound on the chance that `trials` at the rate `usual` give a share as low as `seen`. */
function chanceOfFall(seen: number, usual: number, trials: number): number {
  const divergence = (seen && seen * Math.log(seen / usual)) + (1 - seen) * Math.log((1 - seen) / (1 - usual));
  return Math.exp(-trials * divergence);
}

/** A field is empty that never was, or in far more records than it was. */
function absence(one: Case): Signal | undefined {
  const { pattern, matches, found, filled, baseline, isFollowed } = one;
  const { required, min } = pattern.definition;
  const signal = (expectation: string, isEarly?: boolean): Signal => {
    const seen = isOnPage(one) ? 'nothing found' : `${filled} of ${count(matches.length, 'record')}`;
    return { code: 'missing', message: `${seen}; ${expectation}`, isEarly };
  };
  if (required && filled < matches.length) return signal('it is required');
  if (min !== undefined && found.length < min)
    return { code: found.length ? 'too-few' : 'missing', message: `${found.length} found; min is ${min}` };
  if (filled === matches.length || required === false || min === 0) return undefined;
  // The last page has no next one, so such a link is missed only while the page shows one.
  const direction = isOnPage(one) && directionOf(pattern);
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
  if (!isLost && (seen >= fill * LEAST_FILL_KEPT || chanceOfFall(seen, usual, matches.length) > MOST_CHANCE))
    return undefined;
  return signal(`the snapshots have it in ${fill === 1 ? 'all' : percent(fill)}`, fill < USUAL_FILL);
}

function isOfType({ pattern, format }: Case, found: Found): boolean {
  const { type = 'text' } = pattern.definition;
  if (type === 'text' || type === 'html' || type === 'markdown') return true;
  const converted = convertValue(
    { text: found.text, nodes: pattern.definition.attribute && type !== 'url' ? [] : nodesOf(found) },
    type,
    format,
  );
  return 'value' in converted || converted.problem.code !== 'bad-value';
}

/** Whether a text looks like the snapshots' values. Under a firm vote, only one of another kind does not. */
function shapeTest(one: Case): (text: string) => boolean {
  const { shape, outlines, instances = 0 } = one.baseline ?? {};
  if (!shape || one.pattern.attribute) return () => true;
  const hasMany = Math.min(instances, one.found.length) >= VALUES_FOR_A_SHAPE;
  if (hasMany && outlines?.every((outline) => outline.includes('9')))
    return (text) => outlines.includes(outlineOf(text) ?? '');
  if (hasMany || keptVote(one) < SAFE_VOTE) return (text) => fitsShape(text, shape);
  // A list that has become one long text is read at the wrong level.
  const isRunTogether = one.pattern.many && instances > 1 && one.found.length === 1;
  if (isRunTogether) return (text) => text.length <= shape.length[1] * RUN_TOGETHER;
  const [least, most] = shape.digits;
  return (text) => (least === 1 ? digitShare(text) > 0 : most > 0 || digitShare(text) < 1);
}

/** Most values have another length, other digits or another type. */
function shapeChange(one: Case): Signal | undefined {
  if (one.pattern.isRecord) return undefined;
  const sample = spread(one.found, MOST_VALUES_COMPARED);
  const fits = shapeTest(one);
  const odd = sample.filter((found) => !fits(found.text) || !isOfType(one, found));
  const [first] = odd;
  if (!first || odd.length < sample.length * LEAST_ODD) return undefined;
  const [known] = one.baseline?.known ?? one.baseline?.outlines ?? [];
  const seen = sample.length > 1 ? `values such as ${quote(first.text)}` : quote(first.text);
  const usual = known === undefined ? 'which is not of the usual kind' : `where the snapshots have ${quote(known)}`;
  return {
    code: 'shape-changed',
    message: `${seen}, ${isOfType(one, first) ? usual : `which is no ${one.pattern.definition.type}`}`,
  };
}

/** A value of the snapshots is on the page, and was not extracted. */
function knownValueMissed(one: Case): Signal | undefined {
  const { known = [] } = one.baseline ?? {};
  if (!one.found.length || keptVote(one) >= SAFE_VOTE) return undefined;
  const texts = one.found.map(({ text }) => text);
  const lacking = notAmong(texts, known);
  const missed = sightingsOf(one.page, lacking);
  const [first] = missed;
  if (!first || missed.length < known.length / 3) return undefined;
  const message = `${quote(first.value)} is on the page, in ${describeNode(first.span.first)}, and was not extracted`;
  return { code: 'known-value-missed', message };
}

const isStated = ({ filter, voters }: Tally): boolean => voters.some((voter) => 'data' in at(filter.voters, voter));

/** A longer or shorter form of the winner is no rival, and none outweighs the page's structured data. */
function rivalOf(winner: Found, tallies: readonly Tally[]): Tally | undefined {
  if (tallies.filter(isTaken).some(isStated)) return undefined;
  const isAkin = ({ text }: Tally): boolean => text.includes(winner.text) || winner.text.includes(text);
  const others = tallies.filter((tally) => tally.outcome === 'outvoted' && !isAkin(tally) && !overlaps(tally, winner));
  const rival = maxBy(others, ({ share }) => share);
  return rival && rival.share >= winner.share * RIVAL_VOTE ? rival : undefined;
}

/** The voters are split between the value that was taken and another. */
function disagreement(one: Case): Signal | undefined {
  if (one.pattern.many || one.pattern.isRecord || keptVote(one) >= SAFE_VOTE) return undefined;
  const splits = one.matches.flatMap(({ found: [winner], tallies }) => {
    const rival = winner && rivalOf(winner, tallies);
    const isKnown = rival && !notAmong(one.baseline?.known ?? [], [winner.text]).length;
    return rival && !isKnown ? [[winner, rival]] : [];
  });
  const [first] = splits;
  if (!first || splits.length < one.filled / 2) return undefined;
  const sides = first.map(({ text, share }) => `${quote(text)} (${percent(share)})`);
  return { code: 'voters-disagree', message: `the voters are split between ${sides.join(' and ')}` };
}

/** The page states a value for machines where the snapshots did, and a weak vote has taken another. */
function contradiction(one: Case): Signal | undefined {
  const { found, matches, page, baseline } = one;
  if (!found.length || keptVote(one) >= HEALTHY_VOTE) return undefined;
  const taken = matches.flatMap(({ tallies }) => tallies.filter(isTaken));
  const known = baseline?.known ?? [];
  const texts = found.map(({ text }) => text);
  if (taken.some(isStated) || notAmong(texts, known).length < known.length) return undefined;
  const [stated] = at(taken, 0).filter.voters.flatMap((voter) => ('data' in voter ? dataAt(page, voter.data) : []));
  const message =
    stated && `${quote(at(found, 0).text)} was taken, and the page's structured data says ${quote(stated.text)}`;
  return message ? { code: 'voters-disagree', message } : undefined;
}

function lostVoters(one: Case): Signal | undefined {
  if (!one.found.length || keptVote(one) >= HEALTHY_VOTE) return undefined;
  const message = `only ${percent(meanVote(one))} of the voters still agree; the next change may break it`;
  return { code: 'weak-vote', message, isEarly: true };
}

/** The most telling sign that a pattern is broken or about to be, if there is one. */
export function signalOf(one: Case): Signal | undefined {
  const absent = absence(one);
  if (absent && !absent.isEarly) return absent;
  return (
    shapeChange(one) ?? knownValueMissed(one) ?? disagreement(one) ?? contradiction(one) ?? absent ?? lostVoters(one)
  );
}
