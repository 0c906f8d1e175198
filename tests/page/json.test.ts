import { expect, test } from '@playwright/test';
import fc from 'fast-check';
import { selectAll } from '../../src/page/css.js';
import { jsonOf } from '../../src/page/json/embedded.js';
import { fetchedMarkup, formOf, hasForm, keepAnswers } from '../../src/page/json/fetched.js';
import { nameOfKey } from '../../src/page/json/keys.js';
import { keyPathOf } from '../../src/page/json/nodes.js';
import { readJson } from '../../src/page/json/read.js';
import { MOST_JSON_DEPTH, MOST_JSON_VALUES, plainOf } from '../../src/page/json/value.js';
import { lineOf } from '../../src/page/markup.js';
import { dataAt } from '../../src/page/meaning/structured-data.js';
import { parsePage } from '../../src/page/parse/parse.js';
import { withSnapshotHeader } from '../../src/page/parse/snapshot-header.js';
import { textOf } from '../../src/page/text.js';

const seeded = { seed: 19, numRuns: 60 };
const inScript = (value) => JSON.stringify(value).replaceAll('<', '\\u003c');
const script = (code, attributes = '') => `<script ${attributes}>${code}</script>`;
const texts = (html, css) => selectAll(jsonOf(parsePage(html)).root, css).map((node) => textOf(node));
/** Each value below the key `data`, with the keys that lead to it. */
const leaves = (html) =>
  jsonOf(parsePage(html))
    .nodes.filter((node) => node.isText)
    .map((node) => [keyPathOf(node).replace(/^.*?\bdata\b/s, ''), node.data]);

function flight(stream, cuts = []) {
  const ends = [0, ...cuts.map((cut) => cut % stream.length).sort((a, b) => a - b), stream.length];
  const push = (end, i) => script(`self.__next_f.push([1,${inScript(stream.slice(ends[i], end))}])`);
  return script('(self.__next_f=self.__next_f||[]).push([0])') + ends.slice(1).map(push).join('');
}

function devalue(value, table = []) {
  const place = table.push(null) - 1;
  const indexOf = (inner) => devalue(inner, table).place;
  if (Array.isArray(value)) table[place] = value.map(indexOf);
  else if (value && typeof value === 'object')
    table[place] = Object.fromEntries(Object.entries(value).map(([key, inner]) => [key, indexOf(inner)]));
  else table[place] = value;
  return { place, table };
}

const FORMS = {
  'a JSON script': (value) => script(inScript(value), 'type="application/json"'),
  'an assignment': (value) => script(`window.__STATE__ = ${inScript(value)}; start()`),
  'a call': (value) => script(`(function () { app.start(document.body, ${inScript(value)}) })()`),
  'a module that awaits': (value) => script(`await hydrate(${inScript(value)})`, 'type="module"'),
  'JSON.parse': (value) => script(`const state = JSON.parse(${inScript(JSON.stringify(value))})`),
  'an encoded string': (value) =>
    script(`s = JSON.parse(decodeURIComponent("${encodeURIComponent(inScript(value))}"))`),
  "Nuxt's payload": (value) => script(inScript(devalue(value).table), 'type="application/json" id="__NUXT_DATA__"'),
  "Next's chunks": (value, cuts) => {
    const row = JSON.stringify(value.data, (_, one) => (typeof one === 'string' ? one.replace(/^\$/, '$$$$') : one));
    return flight(`1:I[7,[],""]\n0:{"data":"$a"}\na:${row}\n`, cuts);
  },
  'a fetched answer': (value) => `<p>${fetchedMarkup('/api/*', JSON.stringify(value))}`,
};

for (const [form, embed] of Object.entries(FORMS)) {
  test(`${form} gives the same values as the JSON alone`, () => {
    const leaf = fc.oneof(fc.string(), fc.string({ unit: 'grapheme' }), fc.integer(), fc.boolean(), fc.constant(null));
    const key = fc.stringMatching(/^[a-z]{1,3}$/);
    const { value } = fc.letrec((tie) => ({
      value: fc.oneof({ maxDepth: 3 }, leaf, fc.array(tie('value')), fc.dictionary(key, tie('value'))),
    }));
    const agrees = (inner, cuts) => {
      const whole = { data: { inner, end: '</script><!--' } };
      expect(leaves(embed(whole, cuts))).toEqual(leaves(JSON.stringify(whole)));
    };
    fc.assert(fc.property(value, fc.array(fc.nat(), { maxLength: 4 }), agrees), seeded);
  });
}

test('any JSON is read as JSON.parse reads it, also by the sloppy reader', () => {
  const asText = (_, one) => (typeof one === 'number' || typeof one === 'boolean' ? String(one) : one);
  const agrees = (value, isSloppy, indent) => {
    const text = JSON.stringify(value, null, indent);
    expect(JSON.stringify(readJson(text, { isSloppy }).map(plainOf))).toBe(JSON.stringify([JSON.parse(text)], asText));
  };
  fc.assert(fc.property(fc.jsonValue(), fc.boolean(), fc.nat(2), agrees), { ...seeded, numRuns: 300 });
});

test('no script is run, and no damaged one stops the reading', () => {
  const act = 'globalThis.ran = 1';
  const traps = [
    act,
    `(() => { ${act} })()`,
    `(function (a) { ${act}; return { a } })(1)`,
    `{ get a() { ${act} }, toString() { ${act} } }`,
    `{ [${act}]: 1, ...(${act}) }`,
    `\`\${${act}}\``,
    `eval("${act}")`,
    `JSON.parse((${act}, "1"))`,
    '{ __proto__: { ran: 1 }, constructor: { prototype: { ran: 1 } } }',
    '(function (a) { a.__proto__ = { ran: 1 }; return a })({})',
    '(function () { for (;;); })()',
  ];
  const holds = (parts, cut) => {
    const code = `window.s = { kept: "yes", list: [${parts}] }`;
    expect(texts(script(code.slice(0, cut)) + script(code), '.kept')).toContain('yes');
    expect(globalThis.ran).toBeUndefined();
  };
  fc.assert(fc.property(fc.shuffledSubarray(traps), fc.nat(200), holds), seeded);
});

test('a JSON script of any damage gives values or none', () => {
  const survives = (value, cut, junk, embed) => {
    const html = embed({ data: value });
    expect(jsonOf(parsePage(html.slice(0, cut) + junk + html.slice(cut + 1))).isJson).toBe(true);
  };
  const forms = fc.constantFrom(...Object.values(FORMS));
  fc.assert(fc.property(fc.jsonValue(), fc.nat(150), fc.string(), forms, survives), { ...seeded, numRuns: 300 });
});

test("a minifier's literals and Nuxt 2's parameters are read", () => {
  const html = script(
    'window.__NUXT__=(function(a,b,c){c[0]=a;return {name:a,on:!0,low:-.5,big:1e3,tags:c,b:b}}("Fell",void 0,Array(1)))',
  );
  expect(texts(html, '.name, .on, .low, .big, .tags, .b')).toEqual(['Fell', 'true', '-0.5', '1000', 'Fell', '']);
});

test('data inside a computed part is found', () => {
  const html = script('mount({ el: "#app", data() { return { name: "Fell", made: new Date("2026-03-01") } } })');
  expect(texts(html, '.name, .made')).toEqual(['Fell', '2026-03-01']);
});

test("Next's long texts, paths and elements are read", () => {
  const stream =
    'a:T9,Café €0:["$","h1",null,{"children":"$a","cost":"$$5","again":"$0:props:cost","no":"$undefined"}]\n';
  expect(texts(flight(stream), '.h1 > *')).toEqual(['Café €', '$5', '$5', '']);
});

test('references are followed, also in a circle', () => {
  const cache = {
    'Boot:7': { name: 'Yard', twin: { __ref: 'Boot:9' } },
    'Boot:9': { name: 'Fell', twin: { __ref: 'Boot:7' } },
    ROOT_QUERY: { 'boot({"id":9})': { __ref: 'Boot:9' } },
  };
  expect(texts(script(`s=${inScript(cache)}`), '.ROOT_QUERY > .boot > .name, .twin > .name')).toEqual(['Fell', 'Yard']);
  const payload = [['Reactive', 1], { self: 0, made: 2, sizes: 3 }, ['Date', '2026-03-01'], ['Set', 4], 42];
  expect(texts(script(inScript(payload), 'type="application/json" id="__NUXT_DATA__"'), '.made, .sizes')).toEqual([
    '2026-03-01',
    '42',
  ]);
});

test('numbers keep their digits', () => {
  const json = '{"@type":"Product","id":9007199254740993,"price":12.50}';
  for (const source of [json, script(`s=${json}`)])
    expect(texts(source, '.id, .price')).toEqual(['9007199254740993', '12.50']);
  expect(dataAt(parsePage(script(json, 'type="application/ld+json"')), 'Product.id')[0].text).toBe('9007199254740993');
});

test('a file as people save it, and its snapshot, give the clean values', () => {
  const saved = [
    '\ufeff[\r\n {"a": "é"},\r\n {"a": "<b>y</b> &amp; z"},\r\n]\r\n',
    '{"a":"é"}\n{"a":"y & z"}\n',
    `)]}',\n[{a: 'é'}, /* checked */ {"a": "y &amp; z"}]`,
    Buffer.from('\ufeff[{"a":"é"},{"a":"y & z"}]', 'utf16le'),
  ];
  for (const source of saved) {
    expect(texts(source, 'json--list > * > .a')).toEqual(['é', 'y & z']);
    expect(texts(withSnapshotHeader(parsePage(source).html, {}), '.a')).toEqual(['é', 'y & z']);
  }
  expect(lineOf(selectAll(parsePage(saved[0]).root, '.a')[1])).toBe(3);
  expect(parsePage('[1] A footnote<p>').isJson).toBe(false);
});

test('bad JSON is refused with its place', () => {
  const read = (text) => () => parsePage(text, { file: 'a.json' });
  expect(read('{\n "a": 1\n "b": 2\n}')).toThrow(/^a\.json:3:2 {2}bad-json\n.*expected "," or "}"/);
  expect(read('{"a": [1, 2')).toThrow(/^a\.json:1:12 .*the text ends/s);
  expect(read('{"a": "cut sho')).toThrow(/^a\.json:1:7 .*never closed/s);
});

test('JSON past the limits is refused, wherever it stands', () => {
  const nested = (depth) => `${'['.repeat(depth)}1${']'.repeat(depth)}`;
  expect(texts(nested(MOST_JSON_DEPTH - 1), '[kind=number]')).toEqual(['1']);
  expect(() => parsePage('['.repeat(5_000_000))).toThrow('json-too-deep');
  expect(() => texts(script(`s=${nested(MOST_JSON_DEPTH + 2)}`), '*')).toThrow('json-too-deep');
  expect(() => parsePage(`[${'1,'.repeat(MOST_JSON_VALUES)}1]`)).toThrow('json-too-large');
});

test('sloppy JSON-LD is read', () => {
  const sloppy = [
    '/*<![CDATA[*/ {"@type":"Product","name":"12\\" pan",}; /*]]>*/',
    '<!-- {"@type":"Product","name":"12" pan"}} -->',
    '{"@type":"WebSite"}\n{"@type":"Product"\n"name":"12\\"\npan"}',
    '{&quot;@type&quot;:&quot;Product&quot;,&quot;name&quot;:&quot;12\\&quot; pan&quot;}',
  ];
  for (const text of sloppy)
    expect(dataAt(parsePage(script(text, 'type="application/ld+json"')), 'Product.name')[0]?.text, text).toBe(
      '12" pan',
    );
});

test('ids and queries are no part of a name', () => {
  const keys = [
    'Boot:a7',
    'boot({"id":7})',
    '/api/boots?page=2',
    '562a9b02873e1afb',
    'boot_123456',
    'gtin13',
    'line_2',
  ];
  expect(keys.map((key) => nameOfKey(key).name)).toEqual(['Boot', 'boot', 'api', 'item', 'boot_', 'gtin13', 'line_2']);
});

test('an answer is known by the form of its address', () => {
  const page = new URL('https://shop.example/products/fell');
  const paths = ['/api/v2/products/fell.json', '/api/stock/17', '/api/products'];
  expect(paths.map((path) => formOf(path, page))).toEqual(['/api/v2/products/*.json', '/api/stock/*', '/api/products']);
  expect(['/api/stock/x', '/api/stock/x/y'].map((path) => hasForm(path, '/api/stock/*'))).toEqual([true, false]);
  const [used, unused] = [fetchedMarkup('/a&b', '["</script>"]'), fetchedMarkup('/me', '{}')];
  expect(keepAnswers(`<p>${unused}${used}`, ['/a&b'])).toBe(`<p>${used}`);
});
