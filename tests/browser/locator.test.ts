import assert from 'node:assert/strict';
import { expect, test } from '@playwright/test';
import fc from 'fast-check';
import { UsageError } from '../../src/base/problem.js';
import { locate } from '../../src/browser/locate.js';
import { parseLocator, selectorKind } from '../../src/wrapper/access/locator.js';
import { formatLocator } from '../../src/wrapper/access/locator-calls.js';

const RUNS = { seed: 1, numRuns: Number(process.env.FUZZ_RUNS ?? 300) };

test('tells CSS, XPath and locators apart', () => {
  const kinds = {
    css: [
      'h1',
      '.price',
      'a[href="//x >> y"]',
      'li:nth-child(1) > a',
      'p::before',
      'locator',
      '[title="getByText(1)"]',
    ],
    xpath: ['//h1', './/a[@rel="next"]', '(//li)[2]', '../td', 'xpath=h1', '/html/body', 'following-sibling::dd'],
    locator: [
      "getByRole('link')",
      "page.locator('a').first()",
      'text=Next',
      'li >> nth=0',
      'a:has-text("x")',
      'a:visible',
    ],
  };
  for (const [kind, selectors] of Object.entries(kinds)) {
    for (const selector of selectors) expect(selectorKind(selector), selector).toBe(kind);
  }
});

test('reads locators as codegen writes them', () => {
  const written = String.raw`locator('iframe').contentFrame().getByRole('row', { name: /^A\/b/i, exact: true }).filter({ has: getByText('it\'s "x"') }).nth(-1)`;
  expect(formatLocator(parseLocator(written))).toBe(written);
  expect(parseLocator('await page.getByText("a");')).toEqual([{ method: 'getByText', args: ['a'] }]);
  expect(parseLocator('./a')).toEqual([{ method: 'locator', args: ['xpath=./a'] }]);
});

for (const [selector, reason] of [
  ["getByText('a').click()", 'click is not a call that points'],
  ["getByText('a').constructor('x')", 'constructor is not a call'],
  ["getByTxt('a')", 'try getByText()'],
  ['getByText(process.exit())', 'exit is not a call'],
  ['getByText(`${1}`)', 'written out'],
  ["getByText('a'); getByText('b')", 'one expression'],
  ["getByRole('a', { nam: 'b' })", 'nam is not an option'],
  ["locator('a').nth('1')", 'nth takes (number)'],
  ["locator('iframe').contentFrame()", 'points at no element'],
  ["getByText('a'", 'Unexpected token'],
]) {
  test(`refuses ${selector}`, () => expect(() => parseLocator(selector!)).toThrow(reason));
}

test('any text survives being written as a locator', () => {
  const survives = (name: string) => {
    const calls = [{ method: 'getByRole' as const, args: ['link', { name }] }];
    assert.deepEqual(parseLocator(formatLocator(calls)), calls);
  };
  const marks = fc.string({ unit: fc.constantFrom('\\', '"', "'", '\n', 'u', '\u2028') });
  fc.assert(fc.property(fc.oneof(fc.string({ unit: 'binary' }), marks), survives), RUNS);
});

test('any jumble parses to calls that are written back the same, or is a usage error', () => {
  const parts = [
    "'a'",
    '/a/',
    '1',
    '-',
    '(',
    ')',
    '.',
    ',',
    '{',
    '}',
    ':',
    'has',
    'name',
    'page',
    '.first()',
    '.nth(',
    '.or(',
    'getByText(',
    '...',
    '[',
    ']',
    '?.',
    'null',
  ];
  const holds = (jumble: string[]) => {
    try {
      const calls = parseLocator(`locator('a')${jumble.join('')}`);
      assert.deepEqual(parseLocator(formatLocator(calls)), calls);
    } catch (error) {
      if (!(error instanceof UsageError)) throw error;
    }
  };
  fc.assert(fc.property(fc.array(fc.constantFrom(...parts), { maxLength: 7 }), holds), RUNS);
});

test('any chain of calls is refused as bad usage, or is written back the same and accepted by Playwright', async ({
  page,
}) => {
  const among = (words: string) => fc.constantFrom(...words.split(' '));
  const plain = among(
    `'a' 'a' 'a' "" /a/i 1 -1 -0 1e999 -'a' true null 1n x \`a\` getByText('b') page.locator('b').first()`,
  );
  const options = fc
    .tuple(among('name has hasText exact level visible __proto__'), plain)
    .map(([key, value]) => `{ ${key}: ${value} }`);
  const argument = fc.oneof(plain, options);
  const call = fc
    .tuple(
      among(
        'locator getByRole getByText getByTestId filter and or nth first visible contentFrame frameLocator evaluate',
      ),
      fc.array(argument, { maxLength: 2 }),
    )
    .map(([method, args]) => `${method}(${args.join(', ')})`);
  let accepted = 0;
  const holds = (chain: string[]) => {
    const selector = `locator('a').${chain.join('.')}`;
    try {
      parseLocator(selector);
    } catch (error) {
      return error instanceof UsageError;
    }
    accepted++;
    assert.deepEqual(parseLocator(formatLocator(parseLocator(selector))), parseLocator(selector));
    return typeof locate(page, selector).click === 'function';
  };
  fc.assert(fc.property(fc.array(call, { minLength: 1, maxLength: 2 }), holds), { ...RUNS, numRuns: 5 * RUNS.numRuns });
  expect(accepted).toBeGreaterThan(RUNS.numRuns / 10);
});
