import { seededRandom } from '../../src/base/random.js';
import { compileUrlRules } from '../../src/dust/urls/canonicaliser.js';
import { learnUrlRules } from '../../src/dust/urls/learn.js';

const WORDS = ['fell', 'yard', 'boot', 'wool', 'sock', 'tarn', 'moss', 'pack', 'crag', 'lamp', 'rope', 'tent'];

export function dice(seed: number) {
  const random = seededRandom(seed);
  const below = (limit: number) => Math.floor(random() * limit);
  const pick = <T>(items: readonly T[]) => items[below(items.length)]!;
  const token = () => `${Array.from({ length: 22 }, () => below(16).toString(16)).join('')}a1`;
  return { random, below, pick, token, word: () => pick(WORDS), slug: () => `${pick(WORDS)}-${pick(WORDS)}` };
}

export type Dice = ReturnType<typeof dice>;

const withParameter = (url: string, parameter: string) => `${url}${url.includes('?') ? '&' : '?'}${parameter}`;
const inPath = (url: string, change: (path: string) => string) =>
  url.replace(/(?<=\.example)[^?]*/, (path) => change(path));

/** Each gives another address of the same page. */
export const DISGUISES = {
  'letter case': (url: string) => inPath(url, (path) => path.toUpperCase()),
  'index.html': (url: string) => inPath(url, (path) => path.replace(/\/$/, '/index.html')),
  'www.': (url: string) => url.replace('//', '//www.'),
  'a session id': (url: string, { token }: Dice) => withParameter(url, `visit=${token()}`),
  'a tracking parameter': (url: string, { word }: Dice) => withParameter(url, `from=${word()}`),
  'parameter order': (url: string) => url.replace(/(?<=\?).*/, (query) => query.split('&').reverse().join('&')),
};

/** A name of letters alone, different for each number. */
export const nameOf = (number: number) => [...String(number)].map((digit) => WORDS[Number(digit)]).join('-');

/** Pages that differ in a product id, a name or a page number only. */
export function shopPage(number: number) {
  const paths = [
    `/product/${number}/`,
    `/item?colour=red&id=${number}`,
    `/list/${nameOf(Math.floor(number / 16))}/?page=${(Math.floor(number / 4) % 4) + 1}&size=20`,
    `/journal/${nameOf(number)}/`,
  ];
  return `https://shop.example${paths[number % 4]}`;
}

/** The rows for pages `from` up to `to`, each with the addresses that `addressesOf` gives. */
export function rowsOf(from: number, to: number, addressesOf: (number: number) => string[]) {
  const numbers = Array.from({ length: to - from }, (_, index) => from + index);
  return numbers.flatMap((cluster) => addressesOf(cluster).map((url) => ({ url, cluster })));
}

/** Learns from the first pages, and counts on others the duplicates left apart and the pages run together. */
export function learnAndTry(addressesOf: (number: number) => string[], pages = 80) {
  const { rules } = learnUrlRules(rowsOf(0, pages, addressesOf));
  const { key } = compileUrlRules(rules);
  const unseen = rowsOf(1008, 1008 + pages, addressesOf);
  const keys = new Set(unseen.map(({ url }) => key(url))).size;
  const pairs = new Set(unseen.map(({ url, cluster }) => `${cluster} ${key(url)}`)).size;
  return { rules, key, missed: pairs - pages, merged: pairs - keys };
}
