import * as z from 'zod';

const LONGEST_OUTLINE = 12;
/** How many times shorter or longer than any example a value may be. */
const LENGTH_LEEWAY = 3;
const DIGIT_LEEWAY = 0.3;
/** Above this share of digits in every example, a value is expected to have some. */
const LEAST_TELLING_DIGITS = 0.05;

const range = z.tuple([z.number(), z.number()]);

/** The range of the examples' lengths, and of their shares of digits. */
export const shapeSchema = z.strictObject({ length: range, digits: range });
export type Shape = z.infer<typeof shapeSchema>;

export function digitShare(text: string): number {
  const digits = text.match(/\p{N}/gu)?.length ?? 0;
  return digits && digits / (digits + (text.match(/\p{L}/gu)?.length ?? 0));
}

export function shapeOf(texts: readonly string[]): Shape {
  const rangeOf = (numbers: number[]): [number, number] => [
    numbers.reduce((a, b) => Math.min(a, b)),
    numbers.reduce((a, b) => Math.max(a, b)),
  ];
  return {
    length: rangeOf(texts.map((text) => text.length)),
    digits: rangeOf(texts.map((text) => Math.round(digitShare(text) * 100) / 100)),
  };
}

/** Whether every example is mostly digits. */
export function isNumeric({ digits }: Shape): boolean {
  return digits[0] >= 0.5;
}

/** Whether a text is long enough for two of the numbers that the examples are, such as a price and the old price. */
export function holdsSecondNumber(text: string, shape: Shape): boolean {
  return isNumeric(shape) && text.length > shape.length[1] * 1.5 && /\d\s+\D{0,3}\d/.test(text);
}

export function fitsShape(text: string, { length, digits }: Shape, share = digitShare(text)): boolean {
  if (text.length < length[0] / LENGTH_LEEWAY || text.length > length[1] * LENGTH_LEEWAY + 5) return false;
  if (digits[0] > LEAST_TELLING_DIGITS && share === 0) return false;
  return share >= digits[0] - DIGIT_LEEWAY && share <= digits[1] + DIGIT_LEEWAY;
}

/** A text with its numbers as `9` and its words as `a`: `$1,299.00` and `$5` are both `$9`. */
export function outlineOf(text: string): string | undefined {
  const outline = text.replace(/\p{L}+(?:[ '’-]\p{L}+)*/gu, 'a').replace(/\p{N}+(?:[.,]\p{N}+)*/gu, '9');
  return outline.length <= LONGEST_OUTLINE ? outline : undefined;
}
