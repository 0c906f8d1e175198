import { at, minBy } from './collections.js';

/** `count(3, 'record')` is "3 records". */
export function count(amount: number, singular: string, plural = `${singular}s`): string {
  return `${amount} ${amount === 1 ? singular : plural}`;
}

export function shorten(text: string, most = 60): string {
  return text.length > most ? `${text.slice(0, most - 1)}…` : text;
}

/** Text from a page on one line, without the characters that steer a terminal or reverse what follows. */
export function oneLine(text: string): string {
  return text.replace(/[\s\p{Cc}\p{Bidi_Control}]+/gu, ' ');
}

/** Text from a page, fit for a message: short, in quotes, and with control characters escaped. */
export function quote(text: string, most = 60): string {
  return JSON.stringify(shorten(text, most)).replace(/[\p{Cc}\p{Bidi_Control}]/gu, '\ufffd');
}

export function percent(share: number): string {
  return `${Math.round(share * 100)}%`;
}

/** The fewest insertions, deletions and substitutions that turn one text into the other. */
export function textDistance(a: string, b: string): number {
  let above = Array.from({ length: b.length + 1 }, (_, j) => j);
  for (let i = 0; i < a.length; i++) {
    const row = [i + 1];
    for (let j = 0; j < b.length; j++) {
      row.push(Math.min(at(row, j) + 1, at(above, j + 1) + 1, at(above, j) + Number(a[i] !== b[j])));
    }
    above = row;
  }
  return at(above, b.length);
}

/** The known word that `typed` is most likely a misspelling of. */
export function closestWord(typed: string, known: readonly string[]): string | undefined {
  const distanceTo = (word: string): number => textDistance(typed.toLowerCase(), word.toLowerCase());
  const closest = minBy(known, distanceTo);
  return closest !== undefined && distanceTo(closest) <= Math.max(2, typed.length / 3) ? closest : undefined;
}
