import { UsageError } from '../base/problem.js';
import { isFolder } from '../disk/files.js';
import { pagesIn, STDIN } from '../store/page-files.js';

/** Anything with a scheme but `file:`, so that `ftp://` is refused as an address and not looked for on disk. */
export function isUrl(input: string): boolean {
  return /^(?!file:)[a-z][a-z\d+.-]+:\/\//i.test(input);
}

export function isFile(input: string): boolean {
  return input !== STDIN && !isUrl(input);
}

/**
 * Puts the pages of each folder, at any depth and in natural order, in its place. Everything else stays as typed,
 * also what cannot be read: it fails in its turn, and the others go on.
 */
export function expandInputs(inputs: readonly string[]): string[] {
  if (inputs.indexOf(STDIN) !== inputs.lastIndexOf(STDIN)) {
    throw new UsageError({ code: 'stdin-twice', message: 'Standard input holds one page.', next: 'Give - once.' });
  }
  return inputs.flatMap((input) => {
    const pages = isFile(input) && isFolder(input) ? pagesIn(input) : [];
    return pages.length ? pages : input;
  });
}
