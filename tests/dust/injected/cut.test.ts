import { expect, test } from '@playwright/test';
import fc from 'fast-check';
import { cutInjections } from '../../../src/dust/injected/cut.js';
import { parsePage } from '../../../src/page/parse/parse.js';
import { INJECTIONS, SCRIPT, shopPage, shopScanner } from './shop.js';

const scan = shopScanner();
const cut = (bytes: Uint8Array) => Buffer.from(cutInjections(parsePage(bytes), bytes, scan));
const cutText = (html: string) => cut(Buffer.from(html)).toString();
const ASCII = INJECTIONS.map(({ html }) => html).filter((html) => /^[ -~]*$/.test(html));

test('any bytes around a finding stay as they were, in any encoding', () => {
  const charset = fc.constantFrom(
    'utf-8',
    'windows-1252',
    'koi8-r',
    'shift_jis',
    'euc-jp',
    'euc-kr',
    'gb18030',
    'big5',
  );
  const text = fc.array(fc.oneof(fc.integer({ min: 0x80, max: 0xff }), fc.constantFrom(10, 13, 32, 48, 65, 92)));
  const property = fc.property(charset, text, text, fc.constantFrom(...ASCII), (label, before, after, added) => {
    const page = (inside: string) => {
      const [head = '', tail = ''] = shopPage({ added: '|' })
        .replace('<head>', `<head><meta charset="${label}">`)
        .split('|');
      return Buffer.concat([head, before, '<hr>', inside, after, tail].map((part) => Buffer.from(part as string)));
    };
    expect(cut(page(added)).toString('latin1')).toBe(page('').toString('latin1'));
  });
  fc.assert(property, { seed: 7, numRuns: 150 });
});

test('byte order marks, UTF-16 and CRLF stay', () => {
  const encoders = [
    (text: string) => Buffer.from(`\ufeff${text}`),
    (text: string) => Buffer.from(`\ufeff${text}`, 'utf16le'),
    (text: string) => Buffer.from(`\ufeff${text}`, 'utf16le').swap16(),
  ];
  const page = (added: string) => shopPage({ article: '<p>🥾 㰼 㰀</p>', added }).replaceAll('\n', '\r\n');
  for (const encode of encoders) expect(cut(encode(page(SCRIPT)))).toEqual(encode(page('')));
});

test('a handler is cut out of its tag', () => {
  const body = (handler: string) => shopPage().replace('<body>', `<body lang=en${handler} dir='ltr'>`);
  expect(cutText(body(` ONLOAD = "import('//late.example/é>.js')"`))).toBe(body(''));
});

test('a frame that is never closed does not take the rest of the page with it', () => {
  expect(cutText(shopPage({ added: '<iframe src="//kit.example/"/>' }))).toBe(shopPage());
});

test('markup that a cut would assemble is cut too', () => {
  expect(cutText(shopPage({ added: `<${SCRIPT}script src="//second.example/"></script>` }))).toBe(shopPage());
});

test('a finding that has no place of its own is refused, not left in', () => {
  const added = `<body onload="import('//late.example/x.js')">`;
  expect(() => cutText(shopPage({ added }))).toThrow(/cannot-block/);
});
