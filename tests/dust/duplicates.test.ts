import { expect, test } from '@playwright/test';
import fc from 'fast-check';
import { duplicateClusters } from '../../src/dust/duplicates/clusters.js';
import { bandKeysOf, fingerprintOf, isSamePage, type PageContent } from '../../src/dust/duplicates/fingerprint.js';
import { fingerprintOfPage } from '../../src/dust/duplicates/page-fingerprint.js';
import { parsePage } from '../../src/page/parse/parse.js';
import { dice } from './url-sites.js';

function prose(seed: number, length = 300) {
  const { word, slug } = dice(seed);
  return Array.from({ length }, () => word() + slug().replace('-', '')).join(' ');
}

const areSame = (a: PageContent, b: PageContent) => isSamePage(fingerprintOf(a)!, fingerprintOf(b)!);

test('a page with a new time and visitor count is the same page, and shares a band', () => {
  const property = fc.property(fc.nat(), (seed) => {
    const [a, b] = [`10:15 in 0.02 s. Visitor ${seed}`, `10:40 in 0.31 s. Visitor ${seed + 1}`].map(
      (stamp) => fingerprintOf({ title: 'Boots', text: `${prose(seed)} Made at ${stamp}` })!,
    );
    expect(isSamePage(a!, b!)).toBe(true);
    expect(bandKeysOf(a!).filter((key) => bandKeysOf(b!).includes(key))).not.toEqual([]);
  });
  fc.assert(property, { seed: 8, numRuns: 50 });
});

test('products that differ only in name or price are different pages', () => {
  const product = (title: string, price: string) => ({ title, text: `${price}\n${prose(1, 2000)}` });
  expect(areSame(product('Fell boot', '£89'), product(' FELL  boot', '£89'))).toBe(true);
  expect(areSame(product('Fell boot', '£89'), product('Yard boot', '£89'))).toBe(false);
  for (const price of ['£N', 'N €', 'N.50', 'N,50 kr', 'USD N', '1,2N.00']) {
    expect(areSame(product('Boot', price.replace('N', '89')), product('Boot', price.replace('N', '79'))), price).toBe(
      false,
    );
  }
});

test('the title tag and the price by the headline tell variants apart, and an ad beside them does not', () => {
  const variant = (colour: string, price: number, ad: number) =>
    fingerprintOfPage(
      parsePage(`<title>Fell boot, ${colour}</title><h1>Fell boot</h1><aside><a href="/ad">Socks for £${ad}</a></aside>
        <form><button>Buy for £${price}</button></form><article><p>${prose(5)}.</p></article>`),
    )!;
  const others = [variant('red', 89, 7), variant('blue', 89, 5), variant('red', 79, 5)];
  expect(others.map((other) => isSamePage(variant('red', 89, 5), other))).toEqual([true, false, false]);
});

test('a list in another order is another page', () => {
  const items = prose(2, 40).split(' ');
  expect(areSame({ text: items.join('\n') }, { text: items.toReversed().join('\n') })).toBe(false);
});

test('text without spaces is compared by its characters', () => {
  const text = Array.from({ length: 400 }, (_, index) => String.fromCodePoint(0x4e00 + index * 7)).join('');
  expect(areSame({ text }, { text: `${text}日` })).toBe(true);
  expect(areSame({ text }, { text: text.slice(200) })).toBe(false);
});

test('empty pages and error pages have no fingerprint', () => {
  const pages = [
    { text: '' },
    { title: 'Shop', text: 'Loading…' },
    { text: prose(3), status: 404 },
    { title: 'Page not found', text: 'Try the search box above.' },
    { title: 'Search', text: 'Sorry, there are no results for that.' },
  ];
  expect(pages.map(fingerprintOf)).toEqual(pages.map(() => undefined));
  expect(fingerprintOf({ title: 'Why pages are not found', text: prose(3) })).toHaveLength(176);
});

test('a chain of small changes does not join its ends', () => {
  const words = prose(4, 600).split(' ');
  const clusterOf = duplicateClusters();
  const numbers = Array.from({ length: 60 }, (_, step) =>
    clusterOf(fingerprintOf({ text: words.slice(step * 3, step * 3 + 400).join(' ') })!),
  );
  expect(numbers[1]).toBe(numbers[0]);
  expect(numbers.at(-1)).not.toBe(numbers[0]);
});
