import { expect, test } from '@playwright/test';
import fc from 'fast-check';
import { parsePage } from '../../src/page/parse/parse.js';
import { formatSheet, parseSheet } from '../../src/page/style/style-rules.js';
import { textOf } from '../../src/page/text.js';

const RUNS = { seed: 1, numRuns: Number(process.env.FUZZ_RUNS ?? 500) };
const shown = (css: string) => textOf(parsePage(`<style>${css}</style><p class=a>1<b id=i>2</b></p><b>3</b>`).root);

const declaration = fc.constantFrom('display:none;', 'display:block!important;', 'visibility:hidden;', 'color:red;');
const prelude = fc.constantFrom(
  'p',
  '.a',
  'b',
  '#i',
  '& > b',
  '@layer x',
  '@layer y',
  '@layer',
  '@media print',
  '@media (width>1px)',
);
const { rules: sheet } = fc.letrec((tie) => ({
  rules: fc.array(fc.oneof({ maxDepth: 4 }, declaration, tie('rule')), { maxLength: 4 }).map((parts) => parts.join('')),
  rule: fc.tuple(prelude, tie('rules')).map(([start, inside]) => `${start}{${inside}}`),
}));

test('the rules that are kept of a sheet hide what the sheet hides', () => {
  fc.assert(
    fc.property(sheet, (css) => shown(formatSheet(parseSheet(css))) === shown(css)),
    RUNS,
  );
});

test('no jumble of CSS throws', () => {
  const parts = [
    '{',
    '}',
    '(',
    ')',
    ';',
    '"',
    '/*',
    '\\',
    '&',
    ',',
    'p',
    ':is(',
    '@media ',
    '@supports ',
    '@layer ',
    'not ',
    'display:none',
  ];
  const jumble = fc.array(fc.constantFrom(...parts), { maxLength: 25 }).map((some) => some.join(''));
  fc.assert(
    fc.property(jumble, (css) => /^[123 ]*$/.test(shown(css))),
    RUNS,
  );
});

test('nesting without end is left out', () => {
  for (const start of ['@media all{', '&&,&{', '@layer a{', ':is(']) {
    expect(shown(`b{display:none} i{${start.repeat(20_000)}u{display:none}`)).toBe('1');
  }
});

test('a class with escapes counts as much as any other', () => {
  const css = String.raw`.\@md\:grid, .\32 xl\:flex { display: block } p { display: none }`;
  const page = parsePage(`<style>${css}</style><p class="@md:grid">1</p><p class="2xl:flex">2</p><p>3</p>`);
  expect(textOf(page.root)).toBe('1 2');
});
