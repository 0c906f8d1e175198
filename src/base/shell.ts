const PLAIN = /^[\p{L}\p{N}_./:=+-]+$/u;
/** What some shell still acts on between double quotes. */
const ACTIVE_IN_DOUBLE_QUOTES = /["$`!]|\\(\\|$)/;

/** A path or an address as one word of a suggested command. Double quotes come first, as Windows knows them too. */
export function shellWord(text: string): string {
  if (PLAIN.test(text)) return text;
  return ACTIVE_IN_DOUBLE_QUOTES.test(text) ? `'${text.replaceAll("'", "'\\''")}'` : `"${text}"`;
}
