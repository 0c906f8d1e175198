import { at, distinct, mean, minBy } from '../base/collections.js';
import { type Cut, compileCut } from '../filter/cut.js';
import { fitsShape, outlineOf, shapeOf } from '../filter/shape.js';
import { textKey } from '../page/text.js';

const SEPARATOR = /[,;|/•·]/;
const MOST_WORDS_COUNTED = 12;
const LONGEST_ANCHOR = 40;
const WORDS_NAMED = 3;
const MOST_EXAMPLES_TRIED = 3;

/** How unlikely each way to mark a value's start or end is to hold on other pages. */
const COSTS = {
  edge: 0,
  label: 0,
  valueOutline: 0.1,
  optional: 0.4,
  firstMarkAfter: 0.4,
  markAndDigit: 0.45,
  firstMarkBefore: 0.5,
  wordAfter: 0.5,
  markAndWord: 0.6,
  oneWord: 0.6,
  lastMark: 0.7,
  spacedMark: 0.75,
  wordBefore: 0.8,
  outlineAfter: 0.8,
  outlineBefore: 0.9,
  digit: 0.9,
  noEnd: 1,
  noStart: 1.5,
  wordCount: 2.5,
  wholeText: 3,
  listAfterLabel: 0.1,
  listWithItsLabel: 1,
  listOfWords: 2,
};

/** What a cut gains by giving a likely value on every unmarked lookalike. */
const LOOKALIKE_GAIN = 4;
/** What makes a value likely: the examples' shape, their outline, and the outline of what follows them. */
const LIKENESS = { shape: 0.5, outline: 0.2, sequel: 0.3 };

/** A text, and the values that are wanted out of it. */
export interface CutExample {
  text: string;
  values: string[];
}

interface Surroundings {
  before: string;
  value: string;
  after: string;
  /** Whether the value starts and ends at the edges of words. */
  standsAlone: boolean;
}

/** A piece of a regular expression, and how unlikely it is to hold on other pages. */
type Option = [source: string, cost: number];

const literal = (text: string): string => text.replace(/[\\^$.*+?()[\]{}|/]/g, '\\$&').replace(/\s+/g, '\\s*');
const wordCount = (text: string): number => text.trim().split(/\s+/).length;
const wholeWord = (word: string): string => (/^[a-z]+$/i.test(word) ? `\\b${word}\\b` : word);
const joinsWord = (a = '', b = ''): boolean => /^(\p{N}{2}|[\p{Ll}\p{Lu}]\p{Ll}|\p{Lu}{2})$/u.test(a + b);

/** Finds a value in a text, whatever its white space and Unicode form. */
export function splitAround(text: string, value: string): Surroundings | undefined {
  const offsets: number[] = [];
  let keyed = '';
  for (const { 0: character, index } of text.matchAll(/\P{M}\p{M}*/gu)) {
    keyed += character <= '~' && character.length === 1 ? character.trim() : textKey(character);
    while (offsets.length < keyed.length) offsets.push(index);
  }
  const key = textKey(value);
  let first: Surroundings | undefined;
  for (let found = key ? keyed.indexOf(key) : -1; found >= 0; found = keyed.indexOf(key, found + 1)) {
    const start = at(offsets, found);
    const part = text.slice(start, offsets[found + key.length]).trimEnd();
    const [before, after] = [text.slice(0, start), text.slice(start + part.length)];
    const standsAlone = !joinsWord(before.at(-1), part[0]) && !joinsWord(part.at(-1), after[0]);
    if (standsAlone) return { before, value: part, after, standsAlone };
    first ??= { before, value: part, after, standsAlone };
  }
  return first;
}

/** The ways to say where a value starts, given the text before it. */
function starts(before: string): Option[] {
  if (!before) return [['^', COSTS.edge]];
  const [, word = '', marks = ''] =
    /(\p{L}*\s*)([^\p{L}\p{N}\s][^\p{L}\p{N}]*)?$/u.exec(before.slice(-LONGEST_ANCHOR)) ?? [];
  const anchored: Option[] = [];
  if (wordCount(before) <= MOST_WORDS_COUNTED) anchored.push([`^(?:\\S+\\s+){${wordCount(before)}}`, COSTS.wordCount]);
  if (word.trim()) {
    const isLabel = marks.includes(':') || before.trim() === word.trim();
    anchored.push([
      wholeWord(word.trim()) + literal(word.slice(word.trim().length) + marks),
      isLabel ? COSTS.label : COSTS.wordBefore,
    ]);
  }
  if (marks) {
    const sign = literal(marks.trim().slice(-1));
    const mark = marks.endsWith(' ') ? `${sign}\\s*` : sign;
    anchored.push([mark, COSTS.firstMarkBefore], [`^.*${mark}`, COSTS.lastMark], [`${sign} `, COSTS.spacedMark]);
  }
  if (/\d/.test(before) && outlineOf(before)) anchored.push([`^${shapeSource(before)}`, COSTS.outlineBefore]);
  if (before.length <= LONGEST_ANCHOR) anchored.push([`^${literal(before)}`, COSTS.wholeText]);
  const optional = ([source, cost]: Option): Option => [
    `^(?:${source.startsWith('^') ? source.slice(1) : `.*?${source}`})?`,
    cost + COSTS.optional,
  ];
  return [['', COSTS.noStart], ...anchored, ...anchored.map(optional)];
}

/** The ways to say where a value ends, given the text after it. Most also accept the end of the text. */
function ends(after: string): Option[] {
  if (!after) return [['$', COSTS.edge]];
  const [, marks = '', word = ''] = /^([^\p{L}\p{N}]*)(\p{L}*)/u.exec(after.slice(0, LONGEST_ANCHOR)) ?? [];
  const options: Option[] = [['', COSTS.noEnd]];
  if (wordCount(after) <= MOST_WORDS_COUNTED) options.push([`(?:\\s+\\S+){${wordCount(after)}}$`, COSTS.wordCount]);
  const mark = /^\s*\S/.exec(marks)?.[0];
  if (mark) {
    const sign = literal(mark.trim());
    options.push([`(?:${mark.startsWith(' ') ? '\\s' : ''}${sign}|$)`, COSTS.firstMarkAfter]);
    options.push([`${literal(mark)}[^${sign.replace('-', '\\-')}]*$`, COSTS.lastMark]);
  }
  if (word) options.push([`(?:${literal(marks)}${wholeWord(word)}|$)`, mark ? COSTS.markAndWord : COSTS.wordAfter]);
  if (/\d/.test(after[marks.length] ?? ''))
    options.push([`(?:${literal(marks)}\\d|$)`, mark ? COSTS.markAndDigit : COSTS.digit]);
  if (/\d/.test(after) && outlineOf(after)) options.push([`${shapeSource(after)}$`, COSTS.outlineAfter]);
  if (after.length <= LONGEST_ANCHOR) options.push([`(?:${literal(after)})?$`, COSTS.wholeText]);
  return options;
}

/** Any text with the same outline. Its pieces cannot match the same characters, so it never backtracks far. */
function shapeSource(text: string): string {
  return (outlineOf(text) ?? '').replace(/[9a]|[^9a]+/g, (piece) => {
    if (piece === '9') return '\\d+(?:[.,]\\d+)*';
    if (piece === 'a') return "\\p{L}+(?:[ '’-]\\p{L}+)*";
    return piece === ' ' ? ' ' : literal(piece);
  });
}

function middles(value: string): Option[] {
  const options: Option[] = [['.+?', 0]];
  if (/\d/.test(value) && outlineOf(value)) options.push([shapeSource(value), COSTS.valueOutline]);
  if (!/\s/.test(value)) options.push([/\d/.test(value) ? '\\S*\\d\\S*' : '\\S+', COSTS.oneWord]);
  return options;
}

function candidateCuts({ before, value, after }: Surroundings): { cut: string; cost: number }[] {
  return starts(before).flatMap(([start, startCost]) =>
    ends(after).flatMap(([end, endCost]) =>
      middles(value)
        .filter(([middle]) => middle !== '.+?' || (start && end))
        .map(([middle, cost]) => ({ cut: `${start}(${middle})${end}`, cost: startCost + cost + endCost })),
    ),
  );
}

/** Several values in one text are a list: it may follow a label, and is split at the mark between its items. */
function candidateSplits({ text, values }: CutExample): (Cut & { cost: number })[] {
  const around = splitAround(text, at(values, 0));
  const split =
    around && (SEPARATOR.exec(around.after.trim()[0] ?? '') ?? SEPARATOR.exec(around.before.trim().at(-1) ?? ''))?.[0];
  if (!around || !split) return values.length > 1 ? [{ split: ' ', cost: COSTS.listOfWords }] : [];
  const label = around.before.split(split)[0] ?? '';
  const labelled = starts(label).map(([start, cost]) => ({
    cut: `${start}(.+)`,
    split,
    cost: cost + COSTS.listAfterLabel,
  }));
  return [{ split, cost: label.includes(':') ? COSTS.listWithItsLabel : 0 }, ...labelled];
}

/** The outline of what follows a value, which is much the same wherever the cut is right. */
function sequelOf(text: string, value: string): string | undefined {
  return outlineOf(text.slice(text.indexOf(value) + value.length).slice(0, 4))?.slice(0, 3);
}

/** The sturdiest cut that gives every example's values, judged also on the texts of unmarked lookalikes. */
export function learnCut(
  examples: readonly CutExample[],
  lookalikes: readonly string[],
  mayBeList: boolean,
): Cut | undefined {
  const parts = examples.filter(({ text, values }) => values.length > 1 || textKey(text) !== textKey(at(values, 0)));
  if (!parts.length) return {};
  const candidates = parts.slice(0, MOST_EXAMPLES_TRIED).flatMap((example): (Cut & { cost: number })[] => {
    const around = splitAround(example.text, at(example.values, 0));
    return [...(mayBeList ? candidateSplits(example) : []), ...(around ? candidateCuts(around) : [])];
  });
  const values = examples.flatMap((example) => example.values);
  const [shape, outlines] = [shapeOf(values), distinct(values.map(outlineOf))];
  const sequels = examples.map(({ text, values: own }) => sequelOf(text, at(own, 0)));
  const likeness = (text: string, found: string | undefined): number =>
    found && fitsShape(found, shape)
      ? LIKENESS.shape +
        LIKENESS.outline * Number(outlines.includes(outlineOf(found))) +
        LIKENESS.sequel * Number(sequels.includes(sequelOf(text, found)))
      : 0;
  const fitting = candidates
    .map((candidate) => ({ ...candidate, apply: compileCut(candidate) }))
    .filter(({ apply }) =>
      examples.every((example) =>
        example.values.every((value) => apply(example.text).map(textKey).includes(textKey(value))),
      ),
    );
  const best = minBy(
    fitting,
    ({ cost, apply }) => cost - LOOKALIKE_GAIN * mean(lookalikes.map((text) => likeness(text, apply(text)[0]))),
  );
  const [only] = parts;
  if (best || examples.length > 1 || only?.values.length !== 1) return best && { cut: best.cut, split: best.split };
  return { cut: ownWords(splitAround(only.text, at(only.values, 0))?.value ?? '') };
}

/** When nothing around a value marks it, the cut can only name its first and last words. */
function ownWords(value: string): string {
  const words = value.split(' ');
  const pieces = words.length > WORDS_NAMED * 2 ? [words.slice(0, WORDS_NAMED), words.slice(-WORDS_NAMED)] : [words];
  return `(${pieces.map((piece) => literal(piece.join(' '))).join('.*')})`;
}
