import type { Problem } from '../base/problem.js';
import { REDACTED, withoutSecrets } from '../base/secrets.js';
import { secretAttribute } from './in-page/secrets.js';
import { editAttributes } from './snapshot/markup-edits.js';

const MOST_WARNINGS = 5;

/** These open an account, whoever put them on the page. */
const CREDENTIAL = new RegExp(
  [
    /-----BEGIN [A-Z ]*PRIVATE KEY-----[\s\w+/=\\]*(?:-----END [A-Z ]*-----)?/,
    /\b(?:gh[opsru]_[A-Za-z\d]{30,}|github_pat_\w{30,}|xox[abeprs]-[\w-]{10,})/,
    /\b(?:[sr]k_(?:live|test)_[A-Za-z\d]{16,}|sk-(?:[a-z]+-)?(?=[\w-]{0,23}\d)\w{24}[\w-]*)/,
    /\beyJ[\w-]{8,2000}\.eyJ[\w-]{8,}(?:\.[\w-]*)?/,
    /\b(?<=Bearer )[\w.+/-]{20,}/,
    /\b(?<=(?:[Aa]ccess|[Rr]efresh|[Aa]uth|[Ss]ession|[Cc]srf)[_-]?[Tt]oken\\?["']?\s{0,3}[:=]\s{0,3}\\?["'])[\w.+/=-]{16,}/,
  ]
    .map(({ source }) => source)
    .join('|'),
  'g',
);

/** These may be public, or the very data that a wrapper is after. */
const KEY_SHAPES: [what: string, shape: RegExp][] = [
  ['an AWS access key', /\b(?:AKIA|ASIA)[A-Z\d]{16}\b/g],
  ['a Google API key', /\bAIza[\w-]{35}/g],
  [
    'a key or token',
    /(?:api[_-]?key|secret|token|password)["']?\s{0,3}[:=]\s{0,3}["']?(?=[\w+/-]{0,40}\d)[\w+/-]{16}/gi,
  ],
];

/** The markup without the run's secrets, typed passwords, a form's hidden tokens and whatever is shaped like a credential. */
export function markupWithoutSecrets(html: string): string {
  const stripped = editAttributes(html, (tag, read) => {
    const name = secretAttribute(tag, read);
    return name ? { [name]: () => `${name}=""` } : undefined;
  });
  return withoutSecrets(stripped).replace(CREDENTIAL, REDACTED);
}

/** Warnings of text that looks like a key. They give its place and never the text. */
export function keyWarnings(html: string, file: string): Problem[] {
  const found = new Map<number, string>();
  for (const [what, shape] of KEY_SHAPES) {
    for (const { index, 0: text } of html.matchAll(shape)) {
      const isKnown = [...found.keys()].some((start) => start >= index && start < index + text.length);
      if (!isKnown && found.size < MOST_WARNINGS) found.set(index, what);
    }
  }
  return [...found].map(([index, what]) => {
    const lines = html.slice(0, index).split('\n');
    return {
      code: 'possible-secret',
      place: { file, line: lines.length, column: (lines.at(-1)?.length ?? 0) + 1 },
      message: `This looks like ${what}.`,
      next: 'If it is private, delete it from the snapshot before you commit it.',
    };
  });
}
