import { at } from '../../base/collections.js';
import { hashText, mix } from '../../base/random.js';
import { phraseIn } from '../../text/phrases.js';
import { amountsIn } from '../../text/prices.js';
import { wordsOrCharactersOf } from '../../text/words.js';

/** A page's main content in 176 characters: a hash of what names it, and a MinHash signature of its words. */
export type Fingerprint = string;

export interface PageContent {
  title?: string | null;
  text: string;
  /** The HTTP status, where it is known. */
  status?: number;
}

const SHINGLE_WORDS = 3;
const BANDS = 8;
const HASHES_A_BAND = 8;
const HASHES = BANDS * HASHES_A_BAND;
const NAME_BYTES = 4;
/** The share of their shingles that two copies of a page have in common. The estimate errs by about 0.04. */
const LEAST_SIMILARITY = 0.8;
const FEWEST_WORDS = 3;
/** A longer page that mentions an error is about errors. */
const LONGEST_NOTICE = 60;

const folded = (text: string): string => text.normalize('NFKC').toLowerCase().replace(/\s+/g, ' ').trim();

const isNotice = (text: string): boolean => phraseIn(text, 'failure', 'outage', 'challenge', 'noItems') !== undefined;

export const firstAmountIn = (text: string): string | undefined => amountsIn(folded(text))[0];

/** Nothing for an empty page or an error page: they look alike whatever was asked for. */
export function fingerprintOf({ title, text, status = 200 }: PageContent): Fingerprint | undefined {
  const [name, body] = [folded(title ?? ''), folded(text)];
  const words = wordsOrCharactersOf(body);
  if (status >= 400 || words.length < FEWEST_WORDS) return undefined;
  if (words.length <= LONGEST_NOTICE && [name, body].some(isNotice)) return undefined;

  const bytes = Buffer.alloc(NAME_BYTES + 2 * HASHES);
  // Two products may share all their words but the name and the price, so those must agree exactly.
  bytes.writeUInt32BE(hashText([name, ...amountsIn(body)].join('\n')));
  minHashes(words).forEach((hash, index) => {
    bytes.writeUInt16BE(hash & 0xffff, NAME_BYTES + 2 * index);
  });
  return bytes.toString('base64url');
}

function minHashes(words: readonly string[]): Uint32Array {
  const hashes = words.map(hashText);
  const least = new Uint32Array(HASHES).fill(0xffffffff);
  for (let start = 0; start + SHINGLE_WORDS <= hashes.length; start++) {
    let shingle = 0;
    for (let i = 0; i < SHINGLE_WORDS; i++) shingle = mix(shingle + at(hashes, start + i));
    for (let i = 0; i < HASHES; i++) {
      const hash = mix(shingle ^ Math.imul(i + 1, 0x9e3779b9));
      if (hash < at(least, i)) least[i] = hash;
    }
  }
  return least;
}

/** Copies of a page almost surely share one of these keys, so only pages that share one need comparing. */
export function bandKeysOf(fingerprint: Fingerprint): string[] {
  const bytes = Buffer.from(fingerprint, 'base64url');
  const name = bytes.readUInt32BE().toString(36);
  return Array.from({ length: BANDS }, (_, band) => {
    const start = NAME_BYTES + 2 * HASHES_A_BAND * band;
    return `${band}${name}.${hashText(bytes.toString('latin1', start, start + 2 * HASHES_A_BAND)).toString(36)}`;
  });
}

export function isSamePage(a: Fingerprint, b: Fingerprint): boolean {
  if (a === b) return true;
  const [one, other] = [Buffer.from(a, 'base64url'), Buffer.from(b, 'base64url')];
  if (one.readUInt32BE() !== other.readUInt32BE()) return false;
  let equal = 0;
  for (let offset = NAME_BYTES; offset < one.length; offset += 2) {
    if (one.readUInt16BE(offset) === other.readUInt16BE(offset)) equal++;
  }
  return equal >= LEAST_SIMILARITY * HASHES;
}
