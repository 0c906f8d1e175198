import { expect, test } from '@playwright/test';
import { tidyLine } from '../../src/alerts/message.js';
import { decode } from '../../src/base/bytes.js';
import { jaccard, maxBy, memoised, minBy } from '../../src/base/collections.js';
import { withoutCredentials } from '../../src/base/credentials.js';
import { describeError, UsageError } from '../../src/base/problem.js';
import { closestWord, oneLine, quote, textDistance } from '../../src/base/wording.js';

test('text files are decoded as editors save them', () => {
  const text = 'prix: 5 €, é';
  const utf16 = (content) => Buffer.from(content, 'utf16le');
  const windows = Buffer.from(text.replace('€', '\x80'), 'latin1');
  const saved = [Buffer.from(`\ufeff${text}`), utf16(`\ufeff${text}`), utf16(`\ufeff${text}`).swap16(), windows];
  expect(saved.map((bytes) => decode(bytes).text)).toEqual(saved.map(() => text));
});

test('ties go to the first item', () => {
  const length = (word) => word.length;
  expect([maxBy(['a', 'bb', 'cc'], length), minBy(['a', 'b'], length), maxBy([], length)]).toEqual([
    'bb',
    'a',
    undefined,
  ]);
});

test('a memoised function runs once for each object', () => {
  let calls = 0;
  const [key, counted] = [{}, memoised(() => ++calls)];
  expect([counted(key), counted(key), counted({})]).toEqual([1, 1, 2]);
});

test('likeness of sets and words', () => {
  expect([jaccard(new Set('abc'), new Set('bcd')), jaccard(new Set(), new Set())]).toEqual([0.5, 1]);
  expect(textDistance('kitten', 'sitting')).toBe(3);
  expect(['Exmaples', 'colour'].map((typed) => closestWord(typed, ['examples', 'many']))).toEqual([
    'examples',
    undefined,
  ]);
});

test('quoted text is short and cannot steer a terminal', () => {
  expect(quote('a\n\x1b[2J\x9b')).toBe('"a\\n\\u001b[2J\ufffd"');
  expect(quote('a\u202eb')).toBe('"a\ufffdb"');
  expect(quote('x'.repeat(100), 5)).toBe('"xxxx…"');
  expect(tidyLine('🥾'.repeat(200))).toBe(`${'🥾'.repeat(149)}…`);
  expect(oneLine('a\n\x1b\u202eb')).toBe('a b');
});

test('passwords and session ids are taken out of an address', () => {
  expect(withoutCredentials('https://ada:p@w@shop.example/?pwd=a&PHPSESSID=b&newsid=7&sortkey=price&key=c')).toBe(
    'https://shop.example/?pwd=***&PHPSESSID=***&newsid=7&sortkey=price&key=***',
  );
});

test('an error gives its place, code, message and next step', () => {
  const error = new UsageError({
    code: 'odd',
    place: { file: 'a.yaml', line: 2 },
    message: 'It is odd.',
    next: 'Mend it.',
  });
  expect(error.message).toBe('a.yaml:2  odd\nIt is odd.\nMend it.');
  expect(describeError(error)).toEqual({ code: 'odd', message: 'It is odd. Mend it.' });
  expect(describeError(new Error('Boom'))).toEqual({ code: 'unexpected', message: 'Boom' });
});
