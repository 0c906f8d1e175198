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
test('units of size', () => expectAll('number', [
  ['1億2,800万', 128e6], ['3万5000', 35000], ['1억 2,800만', 128e6], ['2千5百万', 25e6], ['1.1万', 11000], ['1.5万亿', 1.5e12], ['2兆', 2e12],
  ['5千克', 5], ['100兆瓦', 100], ['1万5', AMBIGUOUS], ['3~5万', AMBIGUOUS], ['1,2万', AMBIGUOUS], ['1,2 тис.', 1200], ['3 miljoner', 3e6],
  ['1,2 mil', 1200, 'es'], ['1,2 mil.', 1.2e6, 'cs'], ['2 Billionen', 2e12], ['5 min', 5], ['5 miles', 5], ['5 mm', 5, 'es'], ['▲120', AMBIGUOUS, 'ja'],
]));

// biome-ignore format: a table
test('hundredths and names of currencies', () => expectAll('money', [
  ['45¢', money(0.45, 'USD')], ['45¢', money(0.45, 'CAD'), 'en-CA'], ['50p', money(0.5, 'GBP')], ['£1.50p', money(1.5, 'GBP')],
  ['1,234.5 GBX', money(12.345, 'GBP')], ['99 ct', money(0.99, 'EUR'), 'de'], ['75c', money(0.75, null)], ['5 cups', money(5, null)],
  ['5 руб. 50 коп.', money(5.5, 'RUB')], ['3 dollars and 5 cents', money(3.05, 'USD'), 'en-US'], ['2 for 99p', money(0.99, 'GBP')],
  ['12 Canadian dollars', money(12, 'CAD')], ['12 dollars', money(12, 'dollars')], ['90 евро', money(90, 'EUR')], ['40 ZŁ', money(40, 'PLN')],
  ['250 р.', money(250, 'р')], ['250 р.', money(250, 'BYN'), 'be'], ['12 ر.س.', money(12, 'SAR')], ['2 L', money(2, null)],
  ['da 12', money(12, null)], ['12 ct $4.99', money(4.99, 'USD')],
  ['5万円', money(5e4, 'JPY')], ['3만 5000원', money(35000, 'KRW')], ['1万5元', AMBIGUOUS], ['$24. 50', money(24.5, 'USD')],
]));

// biome-ignore format: a table
test('calendars, centuries and clocks', () => expectAll('date', [
  ['5 มีนาคม 2568', '2025-03-05'], ['5 มี.ค. 68', '2025-03-05'], ['5 มีนาคม 2025', '2025-03-05'], ['29/2/2567', '2024-02-29', 'th'],
  ['114/03/05', '2025-03-05', 'zh-TW'], ['民國99年3月5日', '2010-03-05'], ['114年3月5日', '2025-03-05'], ['114/03/05', BAD],
  ['99/03/05', AMBIGUOUS, 'zh-TW'], ['令和7年3月5日', '2025-03-05'], ['令和元年5月1日', '2019-05-01'], ['R7.3.5', '2025-03-05'],
  ['۱۵ اسفند ۱۴۰۳', '2025-03-05'], ['1403/12/30', '2025-03-20', 'fa'], ['1403/12/15', BAD], ['1446/09/05', BAD, 'ar'], ['1492-10-12', '1492-10-12'],
  ['23-JUN-65', AMBIGUOUS], ['23-JUN-39', '2039-06-23'], ['5 III 2025', '2025-03-05'], ['ngày 5 tháng 3 năm 2025', '2025-03-05'],
  ['5 genn. 2025', '2025-01-05'], ['5-го марта 2025', '2025-03-05'], ['Vol. 3, March 2025', BAD], ['5 March 2025 at noon', '2025-03-05T12:00:00'],
  ['2025年3月5日 下午3点半', '2025-03-05T15:30:00'], ['2025年3月5日 凌晨12:10', '2025-03-05T00:10:00'], ['2025년 3월 5일 오후 3시 5분', '2025-03-05T15:05:00'],
  ['5 марта 2025, 8:15 вечера', '2025-03-05T20:15:00'], ['10:30 em 5 de março de 2025', '2025-03-05T10:30:00'], ['25.3.2025 klo 9.05', '2025-03-25T09:05:00'],
  ['12:30 am 5. März 2025', '2025-03-05T12:30:00'], ['5 March 2025 · 3 h read', BAD],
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

test('brackets are a minus where other figures of the column have none', () => {
  const table = (other, own) =>
    `<table><tr><th>Item<th>Sum<tr><td>7<td>${other}<tr><td>8<td><b id=v>${own}</b></table>`;
  expect(readFrom(table('980', '(1340)'), 'number')).toBe(-1340);
  expect(readFrom(table('$9.50', '$(13.25)'), 'money')).toEqual(money(-13.25, 'USD'));
  expect(readFrom('<ul><li>4.5%<li id=v>(2.5%)</ul>', 'number')).toBe(-2.5);
  expect(readFrom(table('(980)', '(1340)'), 'number')).toBe(1340);
  expect(readFrom('<p><span>4.5</span><span id=v>(12)</span>', 'number')).toBe(12);
  expect(readFrom('<p id=v>(1,340.25)', 'number')).toBe(AMBIGUOUS);
});

test('a date of birth is in the past', () => {
  const table = (header) =>
    `<table><tr><th>Name<th>${header}<tr><td>Ann<td id=v>2 May 35<tr><td>Bo<td>1 May 80</table>`;
  expect(readFrom(table('Born'), 'date')).toBe('1935-05-02');
  expect(readFrom(table('Expires'), 'date')).toBe('2035-05-02');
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

const anyLocale = fc.constantFrom(
  ...`af am ar-EG ar-SY az be bg bn ca cs cy da de el en en-GB es et eu fa fi fil fr ga gl gu he hi hr hu hy id is it ja ka kk kn
  ko lt lv mk ml mr ms nb ne nl pa pl pt ro ru sk sl sq sr sv sw ta te th tr uk ur uz vi zh zh-TW`.split(/\s+/),
);

test('a date and time that Intl writes in any language and its own calendar is read back, or without the locale refused', () => {
  const moment = fc.integer({ min: 0, max: 30_000 * 1440 }).map((minutes) => new Date(minutes * 60_000));
  const [month, clock] = [fc.constantFrom('short', 'long'), fc.constantFrom('h12', 'h23')];
  const property = fc.property(anyLocale, moment, month, clock, (locale, moment, month, hourCycle) => {
    const day = moment.toLocaleDateString(locale, { timeZone: 'UTC', day: 'numeric', month, year: 'numeric' });
    const text = `${day} ${moment.toLocaleTimeString(locale, { timeZone: 'UTC', timeStyle: 'short', hourCycle })}`;
    const value = moment.toISOString().slice(0, 19);
    assert.equal(read(text, 'date', { locale }), value, text);
    assert([value, AMBIGUOUS, BAD].includes(read(text, 'date')), text);
  });
  fc.assert(property, RUNS);
});

test('a price that Intl writes is read back with its currency, by sign, code or name', () => {
  const market = fc.constantFrom(
    ...`en-US:USD en-CA:CAD en-IN:INR de-DE:EUR de-CH:CHF fr-FR:EUR pt-BR:BRL es-MX:MXN sv-SE:SEK pl-PL:PLN cs-CZ:CZK ru-RU:RUB
    uk-UA:UAH sr-RS:RSD ro-RO:RON tr-TR:TRY ar-EG:EGP ar-SA:SAR he-IL:ILS th-TH:THB zh-CN:CNY ms-MY:MYR`.split(/\s+/),
  );
  const display = fc.constantFrom('symbol', 'code', 'name');
  const property = fc.property(market, fc.nat(), display, (market, cents, currencyDisplay) => {
    const [locale, currency] = market.split(':');
    const text = (cents / 100).toLocaleString(locale, { style: 'currency', currency, currencyDisplay });
    assert.deepEqual(read(text, 'money', { locale }), money(cents / 100, currency), text);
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
