import { expect, test } from '@playwright/test';
import { parse } from 'csv-parse/sync';
import fc from 'fast-check';
import { launchChromium } from '../../src/browser/chromium.js';
import { exportLines } from '../../src/report/export/export.js';

async function exported(format, lines, layout?) {
  let text = '';
  for await (const piece of exportLines(format, lines, layout)) text += piece;
  return text;
}

const patterns = {
  heading: {},
  product: {
    patterns: { name: {}, price: { type: 'money' }, tag: {}, variant: { patterns: { size: {}, stock: {} } } },
  },
};
const product = [
  {
    name: 'Fell, "dry"',
    price: { amount: -12.5, currency: 'EUR' },
    tag: ['new', 'red'],
    variant: [
      { size: 41, stock: null },
      { size: 42, stock: false },
    ],
  },
  { name: 'Yard', price: null, tag: [], variant: [] },
];
const LINES = [
  { source: 'a.html', url: 'https://shop.example/', data: { heading: 'Boots', product } },
  { source: 'b.html', error: { code: 'not-html', message: 'It is <empty>.' } },
];
const anyText = fc.string({
  unit: fc.oneof(fc.string({ unit: 'binary', maxLength: 1 }), fc.constantFrom(...'<>&"\'\r\n\t\0,;= -', ']]>')),
});

test('JSON is one list, whatever the number of lines', async () => {
  for (const lines of [[], LINES.slice(0, 1), LINES]) {
    expect(await exported('json', lines)).toBe(`${JSON.stringify(lines, null, 2)}\n`);
  }
});

test('every format writes a line before it asks for the next', async () => {
  for (const format of ['jsonl', 'json', 'csv', 'xml'] as const) {
    let text = '';
    function* lines() {
      yield LINES[0];
      expect(text).toContain('Boots');
    }
    for await (const piece of exportLines(format, lines(), { patterns })) text += piece;
  }
});

test.describe('CSV', () => {
  test('has a row for each record, with the enclosing fields repeated', async () => {
    expect((await exported('csv', LINES, { patterns, rows: 'product' })).split('\n')).toEqual([
      'source,url,heading,product.name,product.price.amount,product.price.currency,product.tag,product.variant.size,product.variant.stock',
      'a.html,https://shop.example/,Boots,"Fell, ""dry""",-12.5,EUR,"new; red","41; 42","; false"',
      'a.html,https://shop.example/,Boots,Yard,,,,,',
      '',
    ]);
    const variants = parse(await exported('csv', LINES, { patterns, rows: 'product.variant' }), { from: 2 });
    expect(variants.map((row) => row.slice(2).join('|'))).toEqual([
      'Boots|Fell, "dry"|-12.5|EUR|new; red|41|',
      'Boots|Fell, "dry"|-12.5|EUR|new; red|42|false',
    ]);
  });

  test('has a row for each page by default, and rows can be plain values', async () => {
    const rowsOf = async (layout) =>
      parse(await exported('csv', LINES, layout), { from: 2 }).map((row) => row.slice(2));
    expect(
      await rowsOf({ patterns: { product: { patterns: { price: { type: 'money' } } }, constructor: {} } }),
    ).toEqual([["'-12.5; ", 'EUR; ', '']]);
    expect(
      await rowsOf({ patterns: { heading: {}, product: { patterns: { tag: {} } } }, rows: 'product.tag' }),
    ).toEqual([
      ['Boots', 'new'],
      ['Boots', 'red'],
    ]);
  });

  test('keeps formulas as text and numbers as numbers', async () => {
    const cell = ['=1+1', ' =1', '+A1', '-1+1', '@SUM(A1)', '\t1', -3, '-0.5', -1e-7, 'a=b'];
    const rows = parse(
      await exported('csv', [{ source: '=a', data: { cell } }], { patterns: { cell: {} }, rows: 'cell' }),
      {
        from: 2,
      },
    );
    expect(rows.map((row) => row[2])).toEqual([
      "'=1+1",
      "' =1",
      "'+A1",
      "'-1+1",
      "'@SUM(A1)",
      "'\t1",
      '-3',
      '-0.5',
      '-1e-7',
      'a=b',
    ]);
    expect(rows[0][0]).toBe("'=a");
  });

  test('gives any text back', async () => {
    const property = fc.asyncProperty(anyText, async (text) => {
      const [, [, , cell]] = parse(
        await exported('csv', [{ source: 'a', data: { text } }], { patterns: { text: {} } }),
      );
      expect([text, `'${text}`]).toContain(cell);
      expect(cell).not.toMatch(/^\s*[=@]/);
    });
    await fc.assert(property, { seed: 1 });
  });

  test('has no two columns of one name, and names a wrong --rows', async () => {
    expect(await exported('csv', [], { patterns: { url: {} } })).toBe('source,page_url,url\n');
    await expect(exported('csv', LINES, { patterns, rows: 'variant' })).rejects.toThrow(
      'Did you mean "product.variant"?',
    );
  });
});

test.describe('XML', () => {
  test('repeats an element for a list, and leaves out what is absent', async () => {
    const line = {
      source: 'a.html',
      data: { tag: ['a & b', 'c'], gone: null, '2nd price': { amount: 0 } },
      warnings: [{ code: 'weak' }],
    };
    expect((await exported('xml', [line, LINES[1]])).replace(/\n */g, '')).toBe(
      '<?xml version="1.0" encoding="UTF-8"?><pages><page source="a.html"><data><tag>a &amp; b</tag><tag>c</tag>' +
        '<field name="2nd price"><amount>0</amount></field></data><warning><code>weak</code></warning></page>' +
        '<page source="b.html"><error><code>not-html</code><message>It is &lt;empty&gt;.</message></error></page></pages>',
    );
  });

  test('is read back by a real parser, whatever the keys and the text', async () => {
    const texts = [...fc.sample(anyText, { seed: 1, numRuns: 300 }), 'xmlns', 'a:b', '\ud800', '\uffff'];
    const xml = await exported(
      'xml',
      texts.map((text) => ({ source: text, data: { [text]: text } })),
    );
    const browser = await launchChromium();
    const read = await (await browser.newPage()).evaluate((xml) => {
      const fields = new DOMParser().parseFromString(xml, 'application/xml').querySelectorAll('page > data > *');
      return [...fields].map((field) => [field.getAttribute('name') ?? field.tagName, field.textContent]);
    }, xml);
    await browser.close();
    const isAllowed = (mark) => (mark >= ' ' || '\t\n\r'.includes(mark)) && !/\p{Cs}|[\ufffe\uffff]/u.test(mark);
    const kept = texts.map((text) => [...text].map((mark) => (isAllowed(mark) ? mark : '\ufffd')).join(''));
    expect(read).toEqual(kept.map((text) => [text, text]));
  });
});
