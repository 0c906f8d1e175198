import { html } from 'parse5';

/** A power of two, well above the number of names that a site uses. */
const SLOTS = 4096;
const LONGEST_KEPT = 100;

/** The name of a tag or an attribute. */
export interface Name {
  written: string;
  name: string;
  tagID: html.TAG_ID;
}

const recent = new Array<Name | undefined>(SLOTS).fill(undefined);

/** Strings that have been keys compare as pointers, and do not keep the page that they were cut from alive. */
export const interned = (text: string): string => Object.keys({ [text]: true })[0] ?? text;

/** For a few letters, `startsWith` costs more than the comparison. */
function standsAt(source: string, start: number, name: string): boolean {
  for (let i = 0; i < name.length; i++) if (source.charCodeAt(start + i) !== name.charCodeAt(i)) return false;
  return true;
}

/** The name between two offsets. A page repeats a few names thousands of times, so each is read only once. */
export function nameAt(source: string, start: number, end: number, hash: number): Name {
  const slot = hash & (SLOTS - 1);
  const known = recent[slot];
  if (known?.written.length === end - start && standsAt(source, start, known.written)) return known;
  const written = interned(source.slice(start, end));
  const name = interned(written.replace(/[A-Z]+/g, (capitals) => capitals.toLowerCase()).replaceAll('\0', '\ufffd'));
  const read = { written, name, tagID: html.getTagID(name) };
  if (written.length <= LONGEST_KEPT) recent[slot] = read;
  return read;
}
