import assert from 'node:assert/strict';
import { expect, test } from '@playwright/test';
import fc from 'fast-check';
import { selectAll } from '../../src/page/css.js';
import { parsePage } from '../../src/page/parse/parse.js';
import { textOf } from '../../src/page/text.js';
import { typeScriptOf, VALUE_TYPES } from '../../src/text/value-types.js';
import { convertValue } from '../../src/wrapper/values/convert.js';
import { inferValueFormat, valueFormatSchema } from '../../src/wrapper/values/format.js';

const [BAD, AMBIGUOUS] = ['bad-value', 'ambiguous-value'];
const RUNS = { seed: 1, numRuns: Number(process.env.FUZZ_RUNS ?? 300) };
const outcome = (result) => result.problem?.code ?? result.value;
const read = (text, type, format = {}) => outcome(convertValue({ text, nodes: [] }, type, format));
const money = (amount, currency) => ({ amount, currency });

function readFrom(html, type, text?) {
  const nodes = selectAll(parsePage(html, { url: 'https://shop.example/a/' }).root, '#v');
  return outcome(convertValue({ text: text ?? textOf(nodes[0]), nodes }, type, {}));
}

function expectAll(type, cases) {
  for (const [text, value, locale] of cases) expect.soft(read(text, type, { locale }), text).toEqual(value);
}

// biome-ignore format: a table
test('numbers', () => expectAll('number', [
  ['1.299,00 €', 1299], ['$1,299.00', 1299], ['1 299 kr', 1299], ['1\u202f299,5', 1299.5], ['1’299.50', 1299.5],
  ['12,34,567.8', 1234567.8], ['1,234,567', 1234567], ['0,125', 0.125], ['1234.567', 1234.567], ['.5', 0.5], ['007', 7],
  ['−4.5 °C', -4.5], ['-$5', -5], ['$-5', -5], ['Size - 5', 5], ['COVID-19', 19], ['-0', 0], ['15%', 15], ['No.5', 5],
  ['85 m²', 85], ['85 m2', 85], ['5m', 5], ['3 mi', 3], ['(123)', 123], ['1.299,-', 1299], ['1.5e3', 1500], ['$1,299', 1299],
  ['1.1k views', 1100], ['3000K', 3000], ['5 kg', 5], ['2,5 Mio.', 2500000], ['$5m', 5e6], ['1.2万', 12000], ['8 MB', 8],
  ['１，２３４．５', 1234.5], ['١٬٢٣٤٫٥', 1234.5], ['1,299', 1299, 'en-US'], ['1,299', 1.299, 'de_DE'], ['12.5', 12.5, 'de'],
  ['1,299', AMBIGUOUS], ['1.299', AMBIGUOUS], ['1.299', AMBIGUOUS, 'zz'], ['1.299', AMBIGUOUS, 'not a locale'],
  ['4.5 out of 5', AMBIGUOUS], ['10-20', AMBIGUOUS], ['1,2 mil', AMBIGUOUS], ['12.50-', AMBIGUOUS], [',5', AMBIGUOUS],
  ['', BAD], ['n/a', BAD], ['1.2.3', BAD], ['1½', BAD], ['12345678901234567890', BAD], ['1e999', BAD],
]));

// biome-ignore format: a table
test('money', () => expectAll('money', [
  ['1.299,00 €', money(1299, 'EUR')], ['$1,299.00', money(1299, 'USD')], ['1 299 kr', money(1299, 'kr')],
  ['1 299 kr', money(1299, 'SEK'), 'sv'], ['Kr. 1.299', money(1299, 'DKK'), 'da-DK'], ['$5', money(5, 'CAD'), 'en-CA'],
  ['$5', money(5, 'USD'), 'de-DE'], ['US$5', money(5, 'USD'), 'en-CA'], ['$5 AUD', money(5, 'AUD')], ['CAD $5', money(5, 'CAD')],
  ['R$ 5,50', money(5.5, 'BRL')], ["CHF 1'299.–", money(1299, 'CHF')], ['Rs.499', money(499, 'INR'), 'en-IN'],
  ['￥1,299', money(1299, 'JPY')], ['¥12', money(12, 'CNY'), 'zh-CN'], ['15.000 ₫', money(15000, 'VND')], ['9,99 zł', money(9.99, 'PLN')],
  ['From£5', money(5, 'GBP')], ['NOW $5 ALL SIZES', money(5, 'USD')], ['-€3.20', money(-3.2, 'EUR')], ['12€99', money(12.99, 'EUR')],
  ['2 for $5', money(5, 'USD')], ['$2.50/100g', money(2.5, 'USD')], ['$9.99 $9.99', money(9.99, 'USD')], ['1,5 Mio. €', money(1.5e6, 'EUR')],
  ['12.50', money(12.5, null)], ['5 Rolls', money(5, null)], ['Free', BAD], ['1.299 €', AMBIGUOUS], ['10 - 20 €', AMBIGUOUS],
  ['$20 $15', AMBIGUOUS], ['$12 99', AMBIGUOUS], ['($5.00)', AMBIGUOUS], ['-,99 €', AMBIGUOUS],
]));

// biome-ignore format: a table
test('dates', () => expectAll('date', [
  ...['3 Mar 2025', '2025-03-03', 'Monday, March 3rd, 2025', 'Posted on the 3rd of March, 2025', '03/03/2025', '3. März 2025', '03-MAR-25',
    '3 de marzo de 2025', 'lun. 3 mars 2025', '3 марта 2025 г.', '2025年3月3日', '2025. március 3.', '3. 3. 2025', '20250303', '3 marca 2025',
  ].map((text) => [text, '2025-03-03']),
  ['21 मई 1980', '1980-05-21'], ['19 नव॰ 1982', '1982-11-19'], ['2029. gada 24. nov.', '2029-11-24'], ['1 d’ag. 2044', '2044-08-01'],
  ['mar, 4 feb 2025', '2025-02-04'], ['Sept. 5, 1999', '1999-09-05'], ['1er août 2025', '2025-08-01'], ['25/03/2025', '2025-03-25'],
  ['3/25/69', '1969-03-25'], ['March 2025', '2025-03'], ['03/2025', '2025-03'], ['(1999)', '1999'], ['News - March 2025', '2025-03'],
  ['03/04/2025', '2025-03-04', 'en-US'], ['03/04/2025', '2025-04-03', 'en-GB'], ['25/03/04', '2025-03-04', 'ja'],
  ['3 listopada 2025', '2025-11-03', 'pl'], ['3 listopada 2025', AMBIGUOUS], ['03/04/2025', AMBIGUOUS], ['03/04/2025', AMBIGUOUS, 'sv'],
  ['2025-03-03T14:30:05.120+0100', '2025-03-03T14:30:05.120+01:00'], ['2025-03-03T23:30-05:00', '2025-03-03T23:30:00-05:00'],
  ['Mon, 03 Mar 2025 14:30:00 GMT', '2025-03-03T14:30:00Z'], ['March 3, 2025 at 12:05 a.m. EST', '2025-03-03T00:05:00-05:00'],
  ['3 March 2025, 2pm CST', '2025-03-03T14:00:00'], ['3 mars 2025 à 14h30', '2025-03-03T14:30:00'], ['2025年3月3日 午後2:30', '2025-03-03T14:30:00'],
  ['25.03.2025, 14.30 Uhr MEZ', '2025-03-25T14:30:00+01:00'], ['Mon Mar 3 14:30:00 UTC 2025', '2025-03-03T14:30:00Z'],
  ['9:15 GMT+5:30, 3 Mar 2025', '2025-03-03T09:15:00+05:30'],
  ...['yesterday', '2 days ago', '3 March', 'March 25', '30 Feb 2025', '2025-13-01', '2025-00-10', '3–5 March 2025', '3 Mar 2025 10:00-12:00',
    '3 Mar 2025 25:00', '3 boots 2025', '3/3/2568', '13/13/2025', 'Jan - Mar 2025', 'May to June 2025', '',
  ].map((text) => [text, BAD]),
]));

// biome-ignore format: a table
test('booleans', () => expectAll('boolean', [
  ['Yes', true], ['✔️', true], ['In stock', true], ['https://schema.org/OutOfStock', false], ['nein', false], ['0', false], ['maybe', BAD],
]));

test('a problem quotes the text and gives the way out', () => {
  expect(convertValue({ text: '03/04/2025', nodes: [] }, 'date').problem.message).toMatch(
    /^"03\/04\/2025" may be 2025-04-03 or 2025-03-04\. Set `locale`/,
  );
});

test('the markup settles what the text leaves open', () => {
  expect(readFrom('<p id=v>$1,299<sup>99</sup>', 'money')).toEqual(money(1299.99, 'USD'));
  expect(readFrom('<p id=v>$12.<sup>99</sup>', 'money')).toEqual(money(12.99, 'USD'));
  expect(readFrom('<html lang=nb><p id=v>12 kr', 'money')).toEqual(money(12, 'NOK'));
  expect(readFrom('<p id=v><time datetime=2025-04-03>2 days ago</time>', 'date')).toBe('2025-04-03');
});

test('addresses come out absolute, and a word is not one', () => {
  expect(readFrom('<p id=v data-to=b.html>Go', 'url', 'b.html')).toBe('https://shop.example/a/b.html');
  expect(readFrom('<a href=/b><b id=v>Boots</b></a>', 'url')).toBe('https://shop.example/b');
  expect(readFrom('<a id=v href=/b>Website:</a>', 'url')).toBe('https://shop.example/b');
  expect(readFrom('<p id=v>Boots', 'url')).toBe(BAD);
  expect(readFrom('<a id=v href="javascript:go()">Go</a>', 'url')).toBe(BAD);
});

test('html and markdown read the nodes, hidden ones too', () => {
  expect(readFrom('<li id=v>A <b onclick=x>boot</b><i hidden>!</i>', 'html')).toBe('A <b>boot</b>');
  expect(readFrom('<div id=v hidden><h2>Care</h2>Wax it.</div>', 'markdown')).toBe('## Care\n\nWax it.');
  expect(read('<b>Warm</b><script>x</script>', 'markdown')).toBe('**Warm**');
});

test('examples settle the format, and the locale wins over them', () => {
  const format = inferValueFormat(['1.299 €', '12,50 €', 'Sold'], 'money');
  expect(valueFormatSchema.parse(format)).toEqual({ decimalMark: ',' });
  expect(read('1.299', 'number', format)).toBe(1299);
  expect(read('1.299', 'number', { ...format, locale: 'en' })).toBe(1.299);
  expect(read('03/04/2025', 'date', inferValueFormat(['01/02/2025', '12/25/2025 10:00'], 'date'))).toBe('2025-03-04');
  expect(inferValueFormat(['1,299', '12'], 'number')).toBeUndefined();
  expect(inferValueFormat(['1,5', '1.5'], 'number')).toBeUndefined();
  expect(inferValueFormat(['2025-03-25', '01/02/2025'], 'date')).toBeUndefined();
});

test('each type has its TypeScript type', () => {
  expect(['date', 'number', 'money'].map(typeScriptOf)).toEqual([
    'string',
    'number',
    '{ amount: number; currency: string | null }',
  ]);
});

const locale = fc.constantFrom(
  ...'en-US en-GB en-IN de-DE de-CH fr-FR es-ES pt-BR sv-SE pl-PL cs-CZ ru-RU hu-HU ja-JP ko-KR tr-TR ar-EG'.split(' '),
);

test('what Intl writes is read back: with its locale always, and without it right or not at all', () => {
  const day = fc.integer({ min: 0, max: 30_000 }).map((days) => new Date(days * 86_400_000));
  const month = fc.constantFrom('numeric', 'short', 'long');
  const property = fc.property(locale, fc.integer(), day, month, (locale, thousandths, day, month) => {
    const number = thousandths / 1000;
    const written = [
      [number.toLocaleString(locale), 'number', number],
      [
        day.toLocaleDateString(locale, { timeZone: 'UTC', day: 'numeric', month, year: 'numeric' }),
        'date',
        day.toISOString().slice(0, 10),
      ],
    ];
    for (const [text, type, value] of written) {
      assert.equal(read(text, type, { locale }), value, text);
      assert([value, AMBIGUOUS].includes(read(text, type)), text);
    }
  });
  fc.assert(property, RUNS);
});

test('any text gives a value that survives JSON, or a problem', () => {
  const piece = fc.constantFrom(
    ..."0 1 12 299 2025 . , - − / : e T Z + $ € kr USD k Mar pm ( ) ٫ ٣ 年 ' constructor".split(' '),
    ' ',
  );
  const text = fc.oneof(fc.string({ unit: piece }), fc.string({ unit: 'binary' }));
  const property = fc.property(text, fc.constantFrom(...VALUE_TYPES), (text, type) => {
    const value = read(text, type);
    assert.deepEqual(JSON.parse(JSON.stringify(value)), value);
    if (type === 'date') assert.match(value, /^(\d{4}(-\d\d){0,2}(T[\d:.]+(Z|[-+]\d\d:\d\d)?)?|\w+-value)$/);
  });
  fc.assert(property, RUNS);
});
