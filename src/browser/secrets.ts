import { at, distinct } from '../base/collections.js';
import type { Problem } from '../base/problem.js';
import type { Access, Environment } from '../wrapper/access.js';
import { secretAttribute } from './in-page/secrets.js';
import { editAttributes } from './snapshot/markup-edits.js';

const REDACTED = 'REDACTED';
/** A shorter text could be a word of the page by chance. */
const SHORTEST_SECRET = 8;
const MOST_WARNINGS = 5;
/** An author, a keyword or a passenger is data, and redacting it would change what the snapshot gives. */
const SECRET_NAME = /sess|sid\b|auth(?!or(?!i[sz]))|token|csrf|xsrf|jwt|secret|pass(?!enger)|pwd?\b|key(?!word)/i;

const KEY_SHAPES: [what: string, shape: RegExp][] = [
  ['a private key', /-----BEGIN [A-Z ]*PRIVATE KEY-----/g],
  ['an AWS access key', /\b(?:AKIA|ASIA)[A-Z\d]{16}\b/g],
  ['a Google API key', /\bAIza[\w-]{35}/g],
  ['a GitHub token', /\b(?:gh[opsru]_[A-Za-z\d]{30}|github_pat_\w{30})/g],
  ['a Slack token', /\bxox[abeprs]-[\w-]{10}/g],
  ['a secret API key', /\b(?:[sr]k_(?:live|test)_[A-Za-z\d]{16}|sk-(?:[a-z]+-)?\w{24})/g],
  ['a JSON web token', /\beyJ[\w-]{8,2000}\.eyJ[\w-]{8}/g],
  [
    'a key or token',
    /(?:api[_-]?key|secret|token|password)["']?\s{0,3}[:=]\s{0,3}["']?(?=[\w+/-]{0,40}\d)[\w+/-]{16}|\bBearer [\w.-]{20}/gi,
  ],
];

/** The values of the cookies that stand for a session. Others, such as the last product seen, may be data. */
export function sessionIds(cookies: readonly { name: string; value: string; httpOnly?: boolean }[]): string[] {
  return cookies
    .filter(({ name, value, httpOnly }) => SECRET_NAME.test(name) || (httpOnly && value.length >= 2 * SHORTEST_SECRET))
    .map(({ value }) => value);
}

/** The passwords and keys that a wrapper reads from the environment. */
export function secretsOf({ login, headers, proxy, steps, each }: Access, environment: Environment): string[] {
  const names = JSON.stringify([login, headers, proxy, steps, each]).match(/(?<=\$\{)\w+(?=\})/g) ?? [];
  return names.flatMap((name) => (SECRET_NAME.test(name.replaceAll('_', ' ')) && environment[name]) || []);
}

/** How a page writes a text: as it is, in an address, in a form's query, in markup and in a script's string. */
function writtenForms(text: string): string[] {
  const inMarkup = text.replaceAll('&', '&amp;');
  const inText = inMarkup.replaceAll('<', '&lt;').replaceAll('>', '&gt;');
  const inAttributes = [inMarkup, inText].map((form) => form.replaceAll('"', '&quot;'));
  const inTemplates = ['&#39;', '&#x27;', '&#039;'].map((mark) => at(inAttributes, 1).replaceAll("'", mark));
  const inQuery = String(new URLSearchParams({ '': text })).slice(1);
  const inScript = JSON.stringify(text).slice(1, -1);
  return [text, encodeURIComponent(text), inQuery, inText, ...inAttributes, ...inTemplates, inScript];
}

export function redact(text: string, secrets: readonly string[]): string {
  const forms = distinct(secrets.filter(({ length }) => length >= SHORTEST_SECRET).flatMap(writtenForms));
  // The longest goes first, as one secret may hold another.
  return forms.sort((a, b) => b.length - a.length).reduce((rest, form) => rest.replaceAll(form, REDACTED), text);
}

/** The markup without passwords, a form's hidden tokens and the given texts. */
export function withoutSecrets(html: string, secrets: readonly string[]): string {
  const stripped = editAttributes(html, (tag, read) => {
    const name = secretAttribute(tag, read);
    return name ? { [name]: () => `${name}=""` } : undefined;
  });
  return redact(stripped, secrets);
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
