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

/** How unlikely a way to mark a value's start or end is to hold on other pages. Of equal ways the first is taken. */
const COSTS = {
  /** The value's unit, which finds it wherever it stands. */
  unit: -1,
  /** The text's edge, a label, or the value's own outline. */
  sure: 0,
  /** The nearest punctuation mark, or the next word. */
  near: 0.5,
  /** A mark that is further off, a word that is no label, or the outline of the text around. */
  loose: 0.8,
  /** Nothing at all. */
  open: 1.5,
  /** The very text around the example, or the number of its words. */
  memory: 3,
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
  if (!before) return [['^', COSTS.sure]];
  const [, word = '', marks = ''] =
    /(\p{L}*\s*)([^\p{L}\p{N}\s][^\p{L}\p{N}]*)?$/u.exec(before.slice(-LONGEST_ANCHOR)) ?? [];
  const anchored: Option[] = [];
  if (wordCount(before) <= MOST_WORDS_COUNTED) anchored.push([`^(?:\\S+\\s+){${wordCount(before)}}`, COSTS.memory]);
  if (marks) {
    const sign = literal(marks.trim().slice(-1));
    const mark = marks.endsWith(' ') ? `${sign}\\s*` : sign;
    anchored.push([mark, COSTS.near], [`^.*${mark}`, COSTS.loose], [`${sign} `, COSTS.loose]);
  }
  if (word.trim()) {
    const isLabel = marks.includes(':') || before.trim() === word.trim();
    anchored.push([
      wholeWord(word.trim()) + literal(word.slice(word.trim().length) + marks),
      isLabel ? COSTS.sure : COSTS.loose,
    ]);
  }
  if (/\d/.test(before) && outlineOf(before)) anchored.push([`^${shapeSource(before)}`, COSTS.loose]);
  if (before.length <= LONGEST_ANCHOR) anchored.push([`^${literal(before)}`, COSTS.memory]);
  const optional = ([source, cost]: Option): Option => [
    `^(?:${source.startsWith('^') ? source.slice(1) : `.*?${source}`})?`,
    cost + COSTS.near,
  ];
  return [['', COSTS.open], ...anchored, ...anchored.map(optional)];
}

/** The ways to say where a value ends, given the text after it. Most also accept the end of the text. */
function ends({ before, value, after }: Surroundings): Option[] {
  // The last part of a line may not be the last on another page.
  const divider = / ([|•·]) /.exec(before)?.[1];
  if (!after) return [[divider && !value.includes(divider) ? `(?:\\s${literal(divider)}|$)` : '$', COSTS.sure]];
  const [, marks = '', word = ''] = /^([^\p{L}\p{N}]*)(\p{L}*)/u.exec(after.slice(0, LONGEST_ANCHOR)) ?? [];
  const options: Option[] = [];
  if (wordCount(after) <= MOST_WORDS_COUNTED) options.push([`(?:\\s+\\S+){${wordCount(after)}}$`, COSTS.memory]);
  const mark = /^\s*\S/.exec(marks)?.[0];
  if (mark) {
    const sign = literal(mark.trim());
    options.push([`(?:${mark.startsWith(' ') ? '\\s' : ''}${sign}|$)`, COSTS.near]);
    options.push([`${literal(mark)}[^${sign.replace('-', '\\-')}]*$`, COSTS.loose]);
  }
  if (word) options.push([`(?:${literal(marks)}${eitherNumber(word)}|$)`, COSTS.near]);
  if (/\d/.test(after[marks.length] ?? ''))
    options.push([`(?:${mark || !marks ? literal(marks) : '\\s+'}\\d|$)`, mark ? COSTS.near : COSTS.loose]);
  if (/\d/.test(after) && outlineOf(after)) options.push([`${shapeSource(after)}$`, COSTS.loose]);
  if (after.length <= LONGEST_ANCHOR) options.push([`(?:${literal(after)})?$`, COSTS.memory]);
  return [...options, ['', COSTS.loose]];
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
  if (/\d/.test(value) && outlineOf(value)) options.push([shapeSource(value), COSTS.sure]);
  if (!/\s/.test(value)) options.push([/\d/.test(value) ? '\\S*\\d\\S*' : '\\S+', COSTS.near]);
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
  const lastNumber = isLastNumber ? [{ cut: `(${shapeSource(around.value)})$`, cost: COSTS.loose }] : [];
  return [...lastNumber, ...anchored, ...unitCuts(around)];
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
  if (!around || !split) return values.length > 1 ? [{ split: ' ', cost: COSTS.open }] : [];
  const label = around.before.split(split)[0] ?? '';
  const labelled = starts(label).map(([start, cost]) => ({
    cut: `${start}(.+)`,
    split,
    cost,
  }));
  return [{ split, cost: label.includes(':') ? COSTS.loose : 0 }, ...labelled];
}

/** When nothing around a value marks it, the cut can only name its first and last words. */
export function ownWords(value: string): string {
  const words = value.split(' ');
  const pieces = words.length > WORDS_NAMED * 2 ? [words.slice(0, WORDS_NAMED), words.slice(-WORDS_NAMED)] : [words];
  return `(${pieces.map((piece) => literal(piece.join(' '))).join('.*')})`;
}
