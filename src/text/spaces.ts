/** The soft hyphen, zero-width spaces and direction marks. The joiners change how letters look, so they stay. */
export const UNSEEN = '\u00ad\u200b\u200e\u200f\u2060\ufeff';
const UNSEEN_CHARACTERS = new RegExp(`[${UNSEEN}]`, 'g');
const NEEDS_COLLAPSING = new RegExp(`[^\\S ]| {2}|[${UNSEEN}]`);
const BEYOND_ASCII = /[\u0080-\uffff]/;
const NO_LETTERS = new RegExp(`[\\s${UNSEEN}]+`, 'g');

export function withoutUnseen(text: string): string {
  return text.replace(UNSEEN_CHARACTERS, '');
}

export function collapseSpaces(text: string): string {
  const trimmed = text.trim();
  if (!NEEDS_COLLAPSING.test(trimmed)) return trimmed;
  return withoutUnseen(trimmed)
    .replace(/\s{2,}|[^\S ]/g, ' ')
    .trim();
}

/** The form in which texts are compared: white space and Unicode form do not matter. */
export function textKey(text: string): string {
  return (BEYOND_ASCII.test(text) ? text.trim().normalize('NFKC') : text.trim()).replace(NO_LETTERS, '');
}
