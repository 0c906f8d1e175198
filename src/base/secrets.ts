import { at, distinct } from './collections.js';
import { secretParametersIn } from './credentials.js';
import { onDemand } from './on-demand.js';

const crypto = onDemand<typeof import('node:crypto')>('node:crypto');

// Whatever sends a secret tells this file, and whatever writes a file or a line passes it through `withoutSecrets`.

export const REDACTED = 'REDACTED';
/** A shorter text could be a word, a number or a part of one by chance. */
const SHORTEST_SECRET = 8;
/** One that is this long, and neither a word nor a number, is removed where it stands alone. */
const SHORTEST_ODD_SECRET = 5;
const SHORTEST_TOKEN = 16;
/** Sites renew some cookies with every page. Those in use are registered again each time, so they stay. */
const MOST_RECENT = 300;
/** Every line is searched for each. */
const MOST_LASTING = 2000;
/** An author, a keyword or a passenger is data. */
const SECRET_NAME =
  /sess|sid\b|auth(?!or(?!i[sz]))|token|csrf|xsrf|jwt|secret|pass(?!enger)|pwd?\b|key(?!word)|bearer/i;
/** Sites use these for the ids of their pages too. */
const VAGUE_PARAMETER = /^(?!.*(api|access|auth|app|secret|private|licen[cs]e)).*(key|sig)=/i;

type Replacement = [form: string, by: string, standsAlone?: boolean];

const lasting = new Map<string, Replacement[]>();
const recent = new Map<string, Replacement[]>();
let longestFirst: Replacement[] | undefined;

export function isSecretName(name: string): boolean {
  return SECRET_NAME.test(name.replaceAll('_', ' '));
}

/** Whether a text looks randomly generated. */
export function looksRandom(text: string): boolean {
  const changes = text.match(/\d[a-z]|[a-z]\d/gi)?.length ?? 0;
  const humps = text.match(/[a-z][A-Z]{2}|[A-Z][a-z][A-Z]/g)?.length ?? 0;
  return text.length >= SHORTEST_TOKEN && /[a-z\d]{12}/i.test(text) && changes + humps >= 3;
}

/** How a text is written: as it is, in an address, in a form's query, in markup, in a script's string and in CSV. */
function writtenForms(text: string): string[] {
  const inMarkup = text.replaceAll('&', '&amp;');
  const inText = inMarkup.replaceAll('<', '&lt;').replaceAll('>', '&gt;');
  const inAttributes = [inMarkup, inText].map((form) => form.replaceAll('"', '&quot;'));
  const inTemplates = ['&#39;', '&#x27;', '&#039;'].map((mark) => at(inAttributes, 1).replaceAll("'", mark));
  const inQuery = String(new URLSearchParams({ '': text })).slice(1);
  const inScript = JSON.stringify(text).slice(1, -1);
  const inScripts = [inScript, inScript.replaceAll('/', '\\/')];
  const inAddress = encodeURIComponent(text.replace(/\p{Surrogate}/gu, ''));
  return distinct([
    text,
    inAddress,
    inQuery,
    inText,
    ...inAttributes,
    ...inTemplates,
    ...inScripts,
    text.replaceAll('"', '""'),
  ]);
}

function keep(text: string, by: string, isLasting: boolean): void {
  const kept = isLasting && lasting.size < MOST_LASTING ? lasting : recent;
  const known = kept.get(text);
  if (!known) longestFirst = undefined;
  kept.delete(text);
  const standsAlone = by === REDACTED ? text.length < SHORTEST_SECRET : by !== '://';
  kept.set(text, known ?? (by === REDACTED ? writtenForms(text) : [text]).map((form) => [form, by, standsAlone]));
  const [oldest = ''] = recent.keys();
  if (recent.size > MOST_RECENT) recent.delete(oldest);
}

function percentDecoded(text: string): string {
  return text.includes('%')
    ? (new URLSearchParams(`=${text.replace(/[+&]/g, encodeURIComponent)}`).get('') ?? text)
    : text;
}

/** A password, a key or a token. A page may repeat only a random part of it, such as a session's id without its signature. */
export function keepSecret(value: string, { isLasting = true } = {}): void {
  const plain = percentDecoded(value).replace(/^"(.*)"$/, '$1');
  const parts = plain.match(/[\w+/-]+/g)?.filter(looksRandom) ?? [];
  // That word is in the markup of every sign-in form, and is no secret to anybody.
  if (/^password$/i.test(value)) return;
  for (const text of [value, plain, ...parts]) if (isDistinctive(text)) keep(text, REDACTED, isLasting);
}

function isDistinctive(text: string): boolean {
  const isOdd = /\p{L}/u.test(text) && /[^\p{L}\s.'-]/u.test(text);
  return text.length >= (isOdd ? SHORTEST_ODD_SECRET : SHORTEST_SECRET);
}

/** A short secret goes where it follows its name or scheme, as in `sid=`. A flag such as `auth=1` is none. */
export function keepSecretAfter(name: string, value: string, { isLasting = true } = {}): void {
  const isShort = value.length >= SHORTEST_ODD_SECRET && value.length < SHORTEST_SECRET && value !== 'false';
  if (isShort) keep(name + value, name + REDACTED, isLasting);
  else keepSecret(value, { isLasting });
}

/** The user name, password and tokens of an address that the user gave. */
export function keepSecretsIn(address: string, options = { isLasting: false }): void {
  const url = URL.parse(address);
  if (url?.username || url?.password) {
    const written = [address, url.href].flatMap((form) => /:\/\/[^/?#]*@/.exec(form)?.[0] ?? []);
    for (const form of written) keep(form, '://', options.isLasting);
    keepSecret(url.password || (looksRandom(url.username) ? url.username : ''), options);
  }
  for (const [name, value] of distinct([address, url?.href ?? address]).flatMap(secretParametersIn)) {
    if (VAGUE_PARAMETER.test(name) && !looksRandom(value)) continue;
    keep(name + value, `${name}***`, options.isLasting);
    if (value.length >= SHORTEST_TOKEN) keepSecret(value, options);
  }
}

interface Cookie {
  name: string;
  value: string;
  httpOnly?: boolean;
}

/** Those that stand for a session. Others, such as a region or the last product seen, may be data. */
export function keepSecretCookies(cookies: readonly Cookie[], { isSignedIn = false, isLasting = false } = {}): void {
  for (const { name, value, httpOnly } of cookies) {
    const isNamed = isSecretName(name) && (/\d/.test(value) || value.length >= SHORTEST_TOKEN || isSignedIn);
    if (isNamed || ((httpOnly || isSignedIn) && looksRandom(value))) keepSecretAfter(`${name}=`, value, { isLasting });
  }
}

/** A cookie that a wrapper sends is private even if its value is a plain word, which may be data elsewhere. */
export function keepCookieHeader(header: string): void {
  const cookies = [...header.matchAll(/([^=;\s]+)=([^;]*)/g)].map(([, name = '', value = '']) => ({
    name,
    value: value.trim(),
  }));
  keepSecretCookies(cookies, { isSignedIn: true, isLasting: true });
  for (const { value } of cookies)
    if (value.length >= SHORTEST_SECRET && /\d/.test(value) && /[a-z]/i.test(value) && !value.includes(' '))
      keepSecret(value);
  if (header.length >= SHORTEST_TOKEN) keep(header, REDACTED, true);
}

/** The text without any secret that this process has been told of. */
export function withoutSecrets(text: string): string {
  // One secret may hold another.
  longestFirst ??= [...lasting.values(), ...recent.values()].flat().sort(([a], [b]) => b.length - a.length);
  let rest = text;
  for (const [form, by, standsAlone] of longestFirst) {
    if (!rest.includes(form)) continue;
    // A parameter's value may be the start of another's, and a short secret a part of anything.
    const isWhole = (start: number): boolean =>
      !/[\w%-]/.test(rest.charAt(start + form.length)) && !(by === REDACTED && /\w/.test(rest.charAt(start - 1)));
    rest = rest.replaceAll(form, (_, start: number) => (!standsAlone || isWhole(start) ? by : form));
  }
  return rest;
}

export interface Seal {
  close(text: string): string;
  open(text: string): string;
}

/** For state that must give its addresses back whole. Only a run that is given the same secrets can open it again. */
export function sealOfSecrets(isUsed: (form: string) => boolean): Seal | undefined {
  const forms = distinct([...lasting.values()].flat().map(([form]) => form))
    .filter(isUsed)
    .sort((a, b) => b.length - a.length);
  const pairs = forms.map((form): Replacement => [form, `(secret-${crypto().hash('sha256', form).slice(0, 8)})`]);
  const swap = (text: string, from: string, to: string): string => text.replaceAll(from, () => to);
  if (!pairs.length) return undefined;
  return {
    close: (text) => pairs.reduce((rest, [form, mark]) => swap(rest, form, mark), text),
    open: (text) => pairs.reduce((rest, [form, mark]) => swap(rest, mark, form), text),
  };
}
