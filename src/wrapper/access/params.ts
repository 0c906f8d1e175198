import { WrapwrightError } from '../../base/problem.js';
import { quote } from '../../base/wording.js';

/** A row of a table: its cells by column. */
export type Params = Readonly<Record<string, string>>;

interface Filling {
  /** Writes a cell for its place. `before` is the text up to it, without any placeholders. */
  encode?(cell: string, before: string): string;
  /** Fills a placeholder that is no column. By default it stays. */
  otherwise?(placeholder: string): string;
}

const PLACEHOLDER = /\$(\$?)\{([^{}]+)\}/g;

/** The names in each `${name}` of a text. */
export function placeholdersIn(text: string): string[] {
  return [...text.matchAll(PLACEHOLDER)].flatMap(([, escaped, name = '']) => (escaped ? [] : name));
}

/** Replaces each `${column}` with its cell. It takes one pass, so nothing in a cell is ever read as a placeholder. */
export function fillParams(written: string, params: Params = {}, { encode, otherwise }: Filling = {}): string {
  return written.replace(PLACEHOLDER, (whole, escaped: string, name: string, offset: number) => {
    const cell = Object.hasOwn(params, name) ? params[name] : undefined;
    if (cell === undefined) return otherwise?.(whole) ?? whole;
    if (escaped) return whole.slice(1);
    return encode?.(cell, written.slice(0, offset).replace(PLACEHOLDER, '_')) ?? cell;
  });
}

/** At the start of an address a cell is the address, or its first part. Anywhere else it is text. */
export function encodeInAddress(cell: string, before: string): string {
  if (!before) return cell;
  if (/^\.\.?$/.test(cell) && /^[^?#]*\/$/.test(before)) {
    throw new WrapwrightError({
      code: 'bad-param',
      message: `${quote(cell)} cannot stand in the path of an address, where it names a folder.`,
      next: 'Change this value.',
    });
  }
  return encodeURIComponent(Buffer.from(cell).toString());
}
