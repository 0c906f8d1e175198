import { collapseSpaces } from './spaces.js';

const DIGIT = /\p{Nd}/u;
const DIRECTION_MARKS = /[\u061c\u200e\u200f\u202a-\u202e\u2066-\u2069]/g;
const FULL_WIDTH_FORMS = /[\uff01-\uff5e\uffe0-\uffe6]/g;

/** Unicode lays out the digits of every script in runs of ten that start at zero. */
function asciiDigit(digit: string): string {
  const code = digit.codePointAt(0) ?? 0;
  let zero = code;
  while (DIGIT.test(String.fromCodePoint(zero - 1))) zero--;
  return String((code - zero) % 10);
}

/** The text with ASCII digits and plain spaces. Full NFKC would go too far: it makes `m²` into `m2`. */
export function plainCharacters(text: string): string {
  if (/^[ -~]*$/.test(text)) return collapseSpaces(text);
  return collapseSpaces(text.normalize('NFC').replace(DIRECTION_MARKS, ''))
    .replace(FULL_WIDTH_FORMS, (form) => form.normalize('NFKC'))
    .replace(/(?![0-9])\p{Nd}/gu, asciiDigit)
    .replace(/[’ʼ\u066c]/g, "'");
}
