import { at } from '../../base/collections.js';
import type { Cut } from '../../filter/cut.js';
import { outlineOf } from '../../filter/shape.js';
import { textKey } from '../../text/spaces.js';

const SEPARATOR = /[,;|/•·]/;
const SPACED_SEPARATOR = /[,;|/•·] /;
const QUANTITY = /^\s*\d[\d.,]*\s*\p{L}+\.?(?: \p{L}+)?\s*$/u;
const MOST_WORDS_COUNTED = 12;
const LONGEST_ANCHOR = 40;
const WORDS_NAMED = 3;

/** How unlikely each way to mark a value's start or end is to hold on other pages. */
const COSTS = {
  unit: -1,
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
  lastNumber: 0.7,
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

export type PricedCut = Cut & { cost: number };

/** A piece of a regular expression, and how unlikely it is to hold on other pages. */
type Option = [source: string, cost: number];

const literal = (text: string): string => text.replace(/[\\^$.*+?()[\]{}|/]/g, '\\$&').replace(/\s+/g, '\\s*');
const wordCount = (text: string): number => text.trim().split(/\s+/).length;
const wholeWord = (word: string): string => (/^[a-z]+$/i.test(word) ? `\\b${word}\\b` : word);
const eitherNumber = (word: string): string => wholeWord(word).replace(/(?<=[a-z]{3})s(?=\\b$)/, 's?');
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
function ends({ before, value, after }: Surroundings): Option[] {
  // The last part of a line may not be the last on another page.
  const divider = / ([|•·]) /.exec(before)?.[1];
  if (!after) return [[divider && !value.includes(divider) ? `(?:\\s${literal(divider)}|$)` : '$', COSTS.edge]];
  const [, marks = '', word = ''] = /^([^\p{L}\p{N}]*)(\p{L}*)/u.exec(after.slice(0, LONGEST_ANCHOR)) ?? [];
  const options: Option[] = [['', COSTS.noEnd]];
  if (wordCount(after) <= MOST_WORDS_COUNTED) options.push([`(?:\\s+\\S+){${wordCount(after)}}$`, COSTS.wordCount]);
  const mark = /^\s*\S/.exec(marks)?.[0];
  if (mark) {
    const sign = literal(mark.trim());
    options.push([`(?:${mark.startsWith(' ') ? '\\s' : ''}${sign}|$)`, COSTS.firstMarkAfter]);
    options.push([`${literal(mark)}[^${sign.replace('-', '\\-')}]*$`, COSTS.lastMark]);
  }
  if (word) options.push([`(?:${literal(marks)}${eitherNumber(word)}|$)`, mark ? COSTS.markAndWord : COSTS.wordAfter]);
  if (/\d/.test(after[marks.length] ?? ''))
    options.push([`(?:${mark || !marks ? literal(marks) : '\\s+'}\\d|$)`, mark ? COSTS.markAndDigit : COSTS.digit]);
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

function middles({ value, after }: Surroundings): Option[] {
  // A cut may also end with the text, so without its number it would take some other words.
  const anything = after && outlineOf(value) === '9' ? '\\d.*?' : '.+?';
  const options: Option[] = [[anything, 0]];
  if (/\d/.test(value) && outlineOf(value)) options.push([shapeSource(value), COSTS.valueOutline]);
  if (!/\s/.test(value)) options.push([/\d/.test(value) ? '\\S*\\d\\S*' : '\\S+', COSTS.oneWord]);
  return options;
}

export function candidateCuts(around: Surroundings): PricedCut[] {
  const anchored = starts(around.before).flatMap(([start, startCost]) =>
    ends(around).flatMap(([end, endCost]) =>
      middles(around)
        .filter(([middle]) => !middle.endsWith('?') || (start && end))
        .map(([middle, cost]) => ({ cut: `${start}(${middle})${end}`, cost: startCost + cost + endCost })),
    ),
  );
  const isLastNumber = !around.after && outlineOf(around.value) === '9';
  const lastNumber = isLastNumber ? [{ cut: `(${shapeSource(around.value)})$`, cost: COSTS.lastNumber }] : [];
  return [...anchored, ...lastNumber, ...unitCuts(around)];
}

/** In "3 beds · 2 baths" any part may be missing, so only its unit says which number is which. */
function unitCuts({ before, value, after }: Surroundings): PricedCut[] {
  const parts = `${before}${value}${after}`.split(SPACED_SEPARATOR).filter((part) => QUANTITY.test(part));
  const unit = parts.length > 1 && (!before || SPACED_SEPARATOR.test(before.slice(-3))) && /^\s*(\p{L}+)/u.exec(after);
  if (!unit || outlineOf(value) !== '9') return [];
  return [{ cut: `(${shapeSource(value)})\\s*${unit[1]?.replace(/(?<=..)s$/, '')}`, cost: COSTS.unit }];
}

/** Several values in one text are a list: it may follow a label, and is split at the mark between its items. */
export function candidateSplits({ text, values }: CutExample): PricedCut[] {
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

/** When nothing around a value marks it, the cut can only name its first and last words. */
export function ownWords(value: string): string {
  const words = value.split(' ');
  const pieces = words.length > WORDS_NAMED * 2 ? [words.slice(0, WORDS_NAMED), words.slice(-WORDS_NAMED)] : [words];
  return `(${pieces.map((piece) => literal(piece.join(' '))).join('.*')})`;
}
