import { attribute, type ElementNode, rawText } from '../../page/tree.js';
import { fingerprint } from './fingerprint.js';
import { domainsOf, isPublicHost } from './resources.js';
import { anyOf, scamIn } from './wording.js';

/** JavaScript that stands in the page: a script's text, an event handler or an address that is code. */
interface InlineCode {
  text: string;
  /** The attribute that holds it, if one does. */
  attribute?: string;
}

/** Two things in code belong together within about this many characters. A long script does much besides. */
const REACH = 300;
/** A loader or an unpacker is short. A site's libraries do the same things, for their own reasons. */
const LONGEST_LOADER = 1000;
const SCRIPT_TYPE = /^\s*$|^\s*(module|importmap)\s*$|(java|ecma|j|live)script/i;
const ADDRESS_ATTRIBUTE = /^(href|src|data|action|formaction)$/;
const CODE_ADDRESS = /^\s*(javascript:|data:(text\/html|[^,;]*script))/i;
const STRING_OR_NUMBER = /"(?:[^"\\\n]|\\.){0,2000}"|'(?:[^'\\\n]|\\.){0,2000}'|\b(?:true|false|null)\b/g;
/** A host may have accents or escapes, and what stands before an `@` only looks like one. */
const LABEL = String.raw`(?:[\w\u00c0-\u1fff-]|%[4-7][\da-f]){1,63}`;
const ADDRESS = new RegExp(
  String.raw`(?:\b(?:https?|wss?):|(?<=["'\`=(]))//(?:[\w.:-]{1,100}@)?${LABEL}(?:\.${LABEL}){0,9}`,
  'gi',
);
const LETTER_ESCAPE = /\\(?:x|u00)([2-7][\da-f])/gi;
const QUOTED_HOST = /(?<=["'`](?::\/\/|\.)?)[a-z\d-]{1,63}(?:\.[a-z\d-]{1,63}){1,9}(?=\/)/gi;

const WRITES = /document\.write|insertAdjacentHTML|\.innerHTML\s*\+?=(?!=)|\.(?:append|appendChild|prepend)\(/;
const SENDS = /\bnew Image\b|\b(?:fetch|sendBeacon|send|WebSocket|ajax|post)\s*\(|\.open\s*\(\s*["'](?:GET|POST)/;
const LOADS = anyOf(
  /createElement\s*\(\s*["'`](?:script|iframe|img|link|embed|object|form)/,
  /\.(?:src|action)\s*=(?!=)|setAttribute\s*\(\s*["'`](?:src|action)|<(?:script|iframe|embed)\b/,
  /\b(?:import|importScripts|Worker|EventSource|getScript|serviceWorker\.register)\s*[("']|\bfrom\s*["']|"imports"\s*:/,
  /document\.write|insertAdjacentHTML|\.innerHTML\s*\+?=(?!=)/,
  SENDS,
);
const LEAVES = /(?:\blocation|\.href)\s*=(?!=)|\blocation\.(?:replace|assign)\s*\(|\bopen\s*\(/;
const RUNS_TEXT =
  /\b(?:eval|execScript)\b|\b(?:Function|constructor\.constructor)\s*\(|\bsetTimeout\s*\(\s*(?:atob|String\.)/;
const DECODES = /\b(?:atob|fromCharCode|fromCodePoint)\b|\.reverse\(\)\.join\(/;
const READS_SECRET = anyOf(
  /[+(,:]\s*document\.cookie\s*[+),;}]|type=\W{0,2}password|card.?num|\bcvv\b/,
  /key(?:press|down|up)\b[\s\S]{0,80}[+(,:]\s*\w+\.key\s*[+),;}]/,
);

type CodeTest = (code: string) => boolean;

const has = (pattern: RegExp): CodeTest => pattern.test.bind(pattern);
const together =
  (first: RegExp, second: RegExp): CodeTest =>
  (code) =>
    first.test(code) && offsetsOf(code, first).some(reachOf(code, second));

const inShortCode =
  (test: CodeTest): CodeTest =>
  (code) =>
    code.length <= LONGEST_LOADER && test(code);

/** What code does to hide its purpose or to prey on a visitor, each with the words for it. */
const TRICKS: [deed: string, test: CodeTest][] = [
  ['runs text that it decodes', together(DECODES, RUNS_TEXT)],
  ['loads what it decodes', together(DECODES, LOADS)],
  ['leaves for an address that it decodes', together(DECODES, LEAVES)],
  ['unpacks itself', has(/\b(?:eval|Function)\s*\(\s*(?:unescape|decodeURI|function\s*\(|\[|["'].{0,99}\.replace\()/)],
  ['is obfuscated', has(/\b_0x[\da-f]{3,}|[[\]()!+]{40}/i)],
  ['spells letters as escapes', has(/(?:(?:\\x|\\u00|%)(?:[46][1-9a-f]|[57][\da])){4}/i)],
  ['hides the name of what it calls', has(/\[\s*["'](?:eval|atob|Function|constructor)["']\s*\]/)],
  ['is written as an address', has(/^\s*data:/i)],
  ['mines currency', has(/\b(?:coin-?hive|cryptonight|cryptoloot|miner\.start)\b|\.Anonymous\(/i)],
  ['reads a secret and sends it', together(READS_SECRET, SENDS)],
  ['draws a layer over the page', together(/position\s*(?::|=\s*["'])\s*fixed/, WRITES)],
  ['shows a warning, a prize or a demand for payment', showsScam],
  ['runs text as code', inShortCode(has(RUNS_TEXT))],
  ['loads from an address that it assembles', inShortCode(assemblesAddress)],
  ['replaces what visitors copy', inShortCode(has(/clipboardData\.setData/))],
];

function assemblesAddress(code: string): boolean {
  const embeds = /createElement\s*\(\s*["'`](?:script|iframe)|<(?:script|iframe)\b/i.test(code);
  return (
    embeds &&
    /\/\/["'`]\s*\+|\/\/\$\{/.test(code) &&
    !/location\.host|document\.domain/.test(code) &&
    !addressesIn(code).length
  );
}

function showsScam(code: string): boolean {
  const shown = offsetsOf(code, anyOf(/\b(?:alert|confirm|prompt)\s*\(|\.(?:textContent|innerText)\s*=/, WRITES));
  return shown.some((offset) => scamIn(code.slice(offset, offset + REACH)));
}

export function inlineCodeOf(element: ElementNode): InlineCode[] {
  const found: InlineCode[] = [];
  for (const { name, value } of element.attrs) {
    if (
      name === 'srcdoc' ||
      /^on[a-z]+$/.test(name) ||
      (ADDRESS_ATTRIBUTE.test(name) && CODE_ADDRESS.test(value.replace(/[\t\n\r]/g, '')))
    ) {
      found.push({ text: value, attribute: name });
    }
  }
  if (element.tag === 'script' && element.children.length && SCRIPT_TYPE.test(attribute(element, 'type') ?? '')) {
    found.push({ text: rawText(element) });
  }
  return found;
}

/** Undoes `'ht' + 'tp:\/\/'` and `%3Cscript`, which hide an address from a search. */
function unfold(code: string): string {
  return code
    .replace(/["']\s*\+\s*["']/g, '')
    .replaceAll('\\/', '/')
    .replace(/%(?:2[027F]|3[ACDE])/gi, decodeURIComponent);
}

/** Escapes are a sign of their own, so they are undone only in the search for addresses. */
function spelledOut(code: string): string {
  return unfold(code.replace(LETTER_ESCAPE, (_, digits: string) => String.fromCharCode(Number.parseInt(digits, 16))));
}

function offsetsOf(code: string, pattern: RegExp): number[] {
  return Array.from(code.matchAll(new RegExp(pattern, `${pattern.flags}g`)), ({ index }) => index);
}

/** Tests whether an offset is within reach of a match. */
function reachOf(code: string, pattern: RegExp): (offset: number) => boolean {
  const stretchOf = (offset: number): number => Math.floor((2 * offset) / REACH);
  const stretches = new Set(offsetsOf(code, pattern).map(stretchOf));
  return (offset) => [-2, -1, 0, 1, 2].some((step) => stretches.has(stretchOf(offset) + step));
}

function addressesIn(code: string): { url: string; index: number }[] {
  const bare = [...code.matchAll(QUOTED_HOST)].filter(([host]) => isPublicHost(host));
  return [
    ...Array.from(code.matchAll(ADDRESS), ({ 0: url, index }) => ({ url, index })),
    ...bare.map(({ 0: host, index }) => ({ url: `//${host}`, index })),
  ].filter(({ url }) => !url.endsWith('//www.w3.org'));
}

export function domainsNamedIn(code: string): string[] {
  return domainsOf(addressesIn(spelledOut(code)).map(({ url }) => url));
}

/** Those of the `wanted` domains that the code loads from or sends to, or, unless it is a link, leaves for. */
export function domainsReachedBy(code: string, wanted: (domain: string) => boolean, isLink: boolean): string[] {
  const plain = spelledOut(code);
  const addresses = addressesIn(plain).filter(({ url }) => domainsOf([url]).some(wanted));
  if (!addresses.length) return [];
  const isUsed = reachOf(plain, isLink ? LOADS : anyOf(LOADS, LEAVES));
  return domainsOf(addresses.filter(({ index }) => isUsed(index)).map(({ url }) => url));
}

/** What the code does that honest code seldom does, and the fingerprint of its shape. */
export function trickOf(code: string): { deed: string; shape: string } | undefined {
  const plain = unfold(code);
  const [deed] = TRICKS.find(([, test]) => test(plain)) ?? [];
  // Copies of a script differ in the values that a template filled in.
  return deed ? { deed, shape: fingerprint(code.replace(STRING_OR_NUMBER, '').replace(/[\s\d.,]+/g, '')) } : undefined;
}
