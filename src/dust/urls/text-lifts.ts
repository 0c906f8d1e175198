import { at, maxBy } from '../../base/collections.js';
import { ANY, holdsId, isBraced, kindOf, piecesOf, replaceIds, SEGMENT } from './pattern.js';

/** A change to the text of one part. */
export type TextLift = [pattern: string, template: string];

/** Git's shortest abbreviation of a hash. */
const SHORTEST_ABBREVIATION = 7;
const MOST_DROPPED_SEGMENTS = 3;
const SPACES = ['%20', '+', '_', '-'];

/** A stretch of a pattern that is carried over, or one with its replacement, where `{#` opens its own capture. */
type Stretch = string | [pattern: string, replacement: string];

function liftOf(...stretches: Stretch[]): TextLift {
  let [pattern, template, captures] = ['', '', 0];
  for (const stretch of stretches) {
    const [text, replacement] = typeof stretch === 'string' ? [stretch] : stretch;
    const carried = piecesOf(text).map((piece) => (isBraced(piece) ? `{${++captures}}` : piece));
    pattern += text;
    template += replacement?.replace('{#', `{${captures}`) ?? carried.join('');
  }
  return [pattern, template];
}

interface Difference {
  before: string[];
  from: string[];
  to: string[];
  after: string[];
}

/** Aligns two sequences from both ends, and leaves what differs in the middle. */
function differenceOf(from: string[], to: string[]): Difference {
  const shortest = Math.min(from.length, to.length);
  let [head, tail] = [0, 0];
  while (head < shortest && from[head] === to[head]) head++;
  while (head + tail < shortest && from.at(-1 - tail) === to.at(-1 - tail)) tail++;
  return {
    before: from.slice(0, head),
    from: from.slice(head, from.length - tail),
    to: to.slice(head, to.length - tail),
    after: from.slice(from.length - tail),
  };
}

export const wordsOf = (text: string): string[] => text.match(/[a-z\d%]+|./gis) ?? [];
const markAt = (word = ''): string => (/[a-z\d%]/i.test(word) ? '' : word);

/** Ways to turn one path or value into another that may hold for others too, the narrowest first. */
function textLifts(from: string, to: string): TextLift[] {
  if (from.toLowerCase() === to.toLowerCase()) return [[ANY, '{lowercase}']];
  for (const space of SPACES) {
    const other = SPACES.find((mark) => from.replaceAll(space, mark) === to);
    if (other) return [liftOf(ANY, [space, other], ANY)];
  }
  const difference = differenceOf(wordsOf(from), wordsOf(to));
  const changes = changesOf(difference);
  if (!changes) return [];
  const { before, after } = difference;
  const rest = after.length > 0 ? markAt(after[0]) + ANY : '';
  const inPlace = liftOf(before.map((word) => kindOf(word) ?? word).join(''), ...changes, rest);
  const anywhere = liftOf(ANY + markAt(before.at(-1)), ...changes, rest);
  return before.length > 1 || (before.length === 1 && before[0] !== '/') ? [inPlace, anywhere] : [inPlace];
}

/** Word by word around a number or an id, so that `/story/12/print` and `/news/12/all` give a rule for every number. */
function changesOf({ from, to }: Difference): Stretch[] | undefined {
  const isWordByWord = from.length === to.length && from.some(kindOf);
  const changes = isWordByWord
    ? from.map((word, index) => (word === to[index] ? (kindOf(word) ?? word) : changeOf(word, at(to, index))))
    : [changeOf(from.join(''), to.join(''))];
  return changes.every((change) => change !== undefined) ? changes : undefined;
}

function changeOf(from: string, to: string): Stretch | undefined {
  if (!from) return undefined;
  if (!holdsId(to) && !holdsId(from)) return [from, to];
  const abbreviates = kindOf(from) === '{id}' && to.length >= SHORTEST_ABBREVIATION && from.startsWith(to);
  return abbreviates ? ['{id}', `{#:${to.length}}`] : undefined;
}

/** Drops the words after a number that says it all, as in `id=12:fell-boot`. */
export function valueLifts(from: string, to: string): TextLift[] {
  const [, number, mark] = /^(\d+)([-:_])/.exec(from) ?? [];
  const slug = mark && number === /^\d+/.exec(to)?.[0] ? [liftOf('{digits}', [mark + ANY, ''])] : [];
  return [...textLifts(from, to), ...slug];
}

/** Keeps a value up to its first mark, as where only a wiki page's namespace matters. */
export function prefixLifts(from: string, to: string): TextLift[] {
  const [prefix, mark] = wordsOf(from);
  return mark && markAt(mark) && to.startsWith(prefix + mark) ? [liftOf(ANY + mark, [ANY, ''])] : [];
}

export function pathLifts(from: string, to: string): TextLift[] {
  return [
    ...pathParameterLifts(from, to),
    ...textLifts(from, to),
    ...bothEndsLifts(from, to),
    ...idSegmentLifts(segmentDifference(from, to)),
  ];
}

/** Changes what stands before and after a page's name, as from `/amp/fell-boot.html` to `/fell-boot`. */
function bothEndsLifts(from: string, to: string): TextLift[] {
  const [fromPieces, toPieces] = [from.split(/([/.])/), to.split(/([/.])/)];
  const name = maxBy(
    fromPieces.filter((piece) => /\w/.test(piece) && toPieces.includes(piece)),
    ({ length }) => length,
  );
  if (!name) return [];
  const endsOf = (pieces: string[]): [string, string] => [
    pieces.slice(0, pieces.indexOf(name)).join(''),
    pieces.slice(pieces.indexOf(name) + 1).join(''),
  ];
  const [[head, tail], [newHead, newTail]] = [endsOf(fromPieces), endsOf(toPieces)];
  if (head === newHead || tail === newTail || holdsId([head, tail, newHead, newTail].join(' '))) return [];
  return [liftOf([head, newHead], ANY, [tail, newTail])];
}

/** Drops `;jsessionid=…` and its like. */
function pathParameterLifts(from: string, to: string): TextLift[] {
  const differing = (from.match(/;[\w.-]+=[^/;]+/g) ?? []).filter((parameter) => !to.includes(parameter));
  return differing.map((parameter) => liftOf(ANY, [parameter.replace(/=.*/, `=${SEGMENT}`), ''], ANY));
}

function segmentDifference(from: string, to: string): Difference {
  return differenceOf(from.split('/').slice(1), to.split('/').slice(1));
}

function shapeOf(segments: readonly string[]): string {
  return segments.map((text) => `/${kindOf(text) ?? replaceIds(text, () => '{id}')}`).join('');
}

/** Drops a session id that stands in the path. */
function idSegmentLifts({ before, from, to, after }: Difference): TextLift[] {
  const last = from.at(-1) ?? '';
  if (!holdsId(last) || last.includes(';') || from.length > MOST_DROPPED_SEGMENTS || to.length > 1) return [];
  const id: Stretch = [shapeOf(from), ''];
  const rest = after.length > 0 ? `/${ANY}` : '';
  return [liftOf(shapeOf(before), id, rest), liftOf(ANY, id, rest)];
}

/** Drops the words of a path that only decorate it: a slug beside a number, or the category before a product. */
export function slugLifts(fromPath: string, toPath: string): TextLift[] {
  const { before, from, to, after } = segmentDifference(fromPath, toPath);
  const [segment, other = ''] = [from[0], to[0]];
  if (!segment || from.length > MOST_DROPPED_SEGMENTS || to.length > 1) return [];
  const [head, tail] = [shapeOf(before), shapeOf(after)];
  const shares = (number: RegExp): boolean =>
    from.length === 1 && number.test(segment) && number.exec(segment)?.[0] === number.exec(other)?.[0];
  if (shares(/^\d+(?=-|$)/)) return [liftOf(`${head}/{digits}`, [`-${SEGMENT}`, ''], tail)];
  if (shares(/(?<=^|-)\d+(?=(\.\w+)?$)/)) {
    return [liftOf(`${head}/`, [`${ANY}-`, ''], `{digits}${/\.\w+$/.exec(segment)?.[0] ?? ''}${tail}`)];
  }
  const dropped: Stretch = [`${shapeOf(from.slice(0, -1))}/${SEGMENT}`, ''];
  // Something must be left to name the page: a number, or else the last segment.
  if ((head + tail).includes('{')) return [liftOf(head, dropped, tail)];
  const name = after.findLastIndex(Boolean);
  return name < 0 ? [] : [liftOf(head, dropped, shapeOf(after.with(name, SEGMENT)))];
}
