import { distinct } from '../../../base/collections.js';
import { attribute, type ElementNode, rawText } from '../../../page/tree.js';
import { fingerprint } from './fingerprint.js';
import { domainsOf, isPublicHost } from './resources.js';

/** JavaScript that stands in the page: a script's text, an event handler or an address that is code. */
export interface InlineCode {
  text: string;
  /** The attribute that holds it, if one does. */
  attribute?: string;
}

const SCRIPT_TYPE = /^\s*$|^\s*module\s*$|(java|ecma|j|live)script/i;
const CODE_ADDRESS = /^\s*(javascript:|data:(text\/html|[^,;]*script))/i;
const STRING_OR_NUMBER = /"(?:[^"\\\n]|\\.)*"|'(?:[^'\\\n]|\\.)*'|\b\d[\d.]*|\b(?:true|false|null)\b/g;
const ADDRESS = /(?:\b(?:https?|wss?):|(?<=["'`=(]))\/\/[\w-]+(?:\.[\w-]+)*/gi;
const QUOTED_HOST = /(?<=["'`](?::\/\/|\.)?)[a-z\d-]+(?:\.[a-z\d-]+)+(?=\/)/gi;
/** How far from the call that loads it an address may stand. Data in a long script names hosts that nothing loads. */
const LOADER_REACH = 300;
const LOADS = new RegExp(
  [
    /createElement\s*\(\s*["'`](?:script|iframe|img|link|embed|object|form)/,
    /\.(?:src|action)\s*=(?!=)|setAttribute\s*\(\s*["'`](?:src|action)|<(?:script|iframe|embed)\b/,
    /document\.write|insertAdjacentHTML|\.innerHTML\s*\+?=(?!=)/,
    /\blocation(?:\.href)?\s*=(?!=)|\blocation\.(?:replace|assign)\s*\(|\bopen\s*\(/,
    /\b(?:fetch|import|importScripts|sendBeacon|WebSocket|Worker|EventSource|getScript|ajax|post)\s*\(/,
  ]
    .map(({ source }) => source)
    .join('|'),
  'gi',
);

const RUNS_TEXT = /\b(?:eval|Function|execScript|setTimeout|document\.write(?:ln)?)\s*\(/;
const DECODES = /\b(?:atob|fromCharCode|fromCodePoint)\b|\.reverse\(\)\.join\(/;

/** What code does to hide its purpose or to prey on a visitor, each with its reason in words. */
const TRICKS: [reason: string, test: (code: string) => boolean][] = [
  [
    'runs text that it decodes',
    (code) => nearEachOther(code, DECODES, RUNS_TEXT) || nearEachOther(code, DECODES, LOADS),
  ],
  ['runs text that it decodes', (code) => /\b(?:eval|Function)\s*\(\s*(?:unescape|decodeURI|function\s*\()/.test(code)],
  ['has obfuscated names', (code) => /\b_0x[\da-f]{3,}|(?:[[\]()!+]){40}/i.test(code)],
  ['spells letters as escapes', (code) => /(?:(?:\\x|\\u00|%)(?:[46][1-9a-f]|[57][\da])){4}/i.test(code)],
  ['hides the name of what it calls', (code) => /\[\s*["'](?:eval|atob|Function|constructor)["']\s*\]/.test(code)],
  ['is written as an address', (code) => /^\s*data:/i.test(code)],
  ['mines currency', (code) => /\b(?:coin-?hive|cryptonight|cryptoloot|miner\.start)\b|\.Anonymous\(/i.test(code)],
  ['reads a secret and sends it', (code) => nearEachOther(code, READS_SECRET, SENDS)],
];
const READS_SECRET =
  /[+(,:]\s*document\.cookie\s*[+),;}]|type=\W{0,2}password|card.?num|\bcvv\b|["'.]o?n?key(?:press|down|up)\b[\s\S]{0,80}[+(,:]\s*\w+\.key\b/i;
const SENDS = /\bnew Image\b|\b(?:fetch|sendBeacon|send)\s*\(/;

export function inlineCodeOf(element: ElementNode): InlineCode[] {
  const found: InlineCode[] = [];
  for (const { name, value } of element.attrs) {
    if (name === 'srcdoc' || /^on[a-z]+$/.test(name) || (/^(href|src|data)$/.test(name) && CODE_ADDRESS.test(value))) {
      found.push({ text: value, attribute: name });
    }
  }
  if (element.tag === 'script' && element.children.length && SCRIPT_TYPE.test(attribute(element, 'type') ?? '')) {
    found.push({ text: rawText(element) });
  }
  return found;
}

/** The same for two copies of a script that differ only in the values that a template filled in. */
export function shapeOfCode(code: string): string {
  return fingerprint(code.replace(STRING_OR_NUMBER, '0').replace(/[\s\d]+|(?:,\s*0)+/g, ''));
}

/** Undoes `'ht' + 'tp:\/\/'` and `%3Cscript`, which hide an address from a search. */
function unfold(code: string): string {
  return code
    .replace(/["']\s*\+\s*["']/g, '')
    .replace(/\\\//g, '/')
    .replace(/%3Cscript/gi, '<script');
}

function offsetsOf(code: string, pattern: RegExp): number[] {
  return Array.from(code.matchAll(new RegExp(pattern.source, pattern.ignoreCase ? 'gi' : 'g')), ({ index }) => index);
}

/** Tests whether an offset is within reach of a match. */
function reachOf(code: string, pattern: RegExp): (offset: number) => boolean {
  const stretchOf = (offset: number): number => Math.floor((2 * offset) / LOADER_REACH);
  const stretches = new Set(offsetsOf(code, pattern).map(stretchOf));
  return (offset) => [-2, -1, 0, 1, 2].some((step) => stretches.has(stretchOf(offset) + step));
}

function nearEachOther(code: string, first: RegExp, second: RegExp): boolean {
  return first.test(code) && offsetsOf(code, first).some(reachOf(code, second));
}

function addressesIn(code: string): { url: string; index: number }[] {
  const bare = [...code.matchAll(QUOTED_HOST)].filter(([host]) => isPublicHost(host));
  return [
    ...Array.from(code.matchAll(ADDRESS), ({ 0: url, index }) => ({ url, index })),
    ...bare.map(({ 0: host, index }) => ({ url: `//${host}`, index })),
  ].filter(({ url }) => !url.endsWith('//www.w3.org'));
}

/** The domains that the code loads from, sends to or leaves for. */
export function domainsReachedBy(code: string): string[] {
  const plain = unfold(code);
  const addresses = addressesIn(plain);
  if (!addresses.length) return [];
  const isLoaded = reachOf(plain, LOADS);
  return domainsOf(addresses.filter(({ index }) => isLoaded(index)).map(({ url }) => url));
}

export function tricksOf(code: string): string[] {
  const plain = unfold(code);
  return distinct(TRICKS.filter(([, test]) => test(plain)).map(([reason]) => reason));
}
