const PLAIN = /^[\p{L}\p{N}_./:=+-]+$/u;
/** What some shell still acts on between double quotes. */
const ACTIVE_IN_DOUBLE_QUOTES = /["$`!]|\\(\\|$)/;

/** A path or an address as one word of a suggested command. Double quotes come first, as Windows knows them too. */
export function shellWord(text: string): string {
  if (PLAIN.test(text)) return text;
  return ACTIVE_IN_DOUBLE_QUOTES.test(text) ? `'${text.replaceAll("'", "'\\''")}'` : `"${text}"`;
}

/** A global install is started by its own name, from outside any project's node_modules. */
function isInstalledGlobally(): boolean {
  const started = process.argv[1] ?? '';
  return /[\\/]wrapwright$/.test(started) && !started.includes('node_modules');
}

/** One of our commands, ready to be pasted into a shell. Every hint that names a command comes from here. */
export function commandLine(...words: string[]): string {
  return [isInstalledGlobally() ? 'wrapwright' : 'npx wrapwright', ...words.map(shellWord)].join(' ');
}
