import { expect, test } from '@playwright/test';
import * as z from 'zod';
import { UsageError } from '../../src/base/problem.js';
import { parseYamlFile } from '../../src/base/yaml-file.js';

const item = z.strictObject({ value: z.union([z.string(), z.array(z.string())]), many: z.boolean().optional() });
const schema = z.strictObject({
  version: z.literal(1),
  items: z.record(z.string(), item).optional(),
  free: z.unknown().optional(),
  type: z.enum(['text', 'number', 'money']).optional(),
});
const read = (text) => parseYamlFile(text, 'a.yaml', { schema, version: 1, textKeys: ['value'] });

function faultOf(text) {
  try {
    read(text);
  } catch (error) {
    expect(error).toBeInstanceOf(UsageError);
    return error.message;
  }
  throw new Error('The file was accepted.');
}

test('values and keys are the text that was typed', () => {
  const { value, placeOf } = read(
    '\ufeffversion: 1\r\nitems:\r\n  007: { value: [007, 1.10, no, true, null, 1e3], many: true }\r\n',
  );
  expect(value.items).toEqual({ '007': { value: ['007', '1.10', 'no', 'true', 'null', '1e3'], many: true } });
  expect(placeOf(['items', '007', 'value', 1])).toEqual({ file: 'a.yaml', line: 3, column: 23 });
});

test('curly quotes and no-break spaces in a value are text', () => {
  expect(read('version: 1\nitems: { a: { value: “5\u00a0€” } }').value.items.a.value).toBe('“5\u00a0€”');
  expect(read('version: 1\nfree:\n  - “Fine boots”').value.free).toEqual(['“Fine boots”']);
});

test('aliases and merges work', () => {
  const { items } = read('version: 1\nitems:\n  a: &a { value: 1.0 }\n  b: { <<: *a, many: true }').value;
  expect(items.b).toEqual({ value: '1.0', many: true });
});

const bomb = Array.from({ length: 30 }, (_, i) => `  - &a${i + 1} [*a${i}, *a${i}, *a${i}]`).join('\n');
const FAULTS = {
  'a misspelt key': [
    'version: 1\nitems:\n  a: { value: x, mnay: true }',
    /^a.yaml:3:18 {2}unknown-key\n.*\nDid you mean "many"\?/,
  ],
  'a wrong type': [
    'version: 1\nitems:\n  a: { value: x, many: 3 }',
    /^a.yaml:3:24 {2}wrong-type\nitems.a.many is 3.\nWrite true or false/,
  ],
  'a missing key': [
    'version: 1\nitems:\n  a: {}',
    /^a.yaml:3:3 {2}missing-key\nitems.a.value is missing.\nAdd it; it takes text or a list/,
  ],
  'an empty file': ['# soon\n', /^a.yaml:1:1 {2}empty-file\nThe file is empty.*\n.*version, items/],
  'a tab': ['version: 1\nitems:\n\ta: { value: x }', /^a.yaml:3:1 {2}yaml-syntax\n.*indented with a tab/],
  'a Markdown fence': ['```yaml\nversion: 1\n```\n', /^a.yaml:1:1 .*\n.*fence of a Markdown/],
  'a merge conflict': [
    'version: 1\n<<<<<<< HEAD\nfree: 1\n=======\nfree: 2\n>>>>>>> other\n',
    /^a.yaml:2:1 .*\n.*merge conflict/,
  ],
  'a closing fence alone': ['version: 1\n```\n', /^a.yaml:2:1 .*\n.*fence of a Markdown/],
  'a no-break space after a key': ['version:\u00a01\nfree: x', /^a.yaml:1:9 .*\n.*no-break space/],
  'no-break spaces as indentation': [
    'version: 1\nitems:\n\u00a0\u00a0a: { value: x }',
    /^a.yaml:3:1 .*\n.*no-break space/,
  ],
  'a zero-width space': ['version: 1\n\u200bfree: 1', /^a.yaml:2:1 .*\n.*invisible character/],
  'curly quotes around a colon': ['version: 1\nitems:\n  a:\n    value: “a: b”', /^a.yaml:4:12 .*\n.*curly quotes/],
  'curly quotes around an address': ['version: 1\nfree: “https://a.example”', /^a.yaml:2:7 .*\n.*curly quotes/],
  'the real fault beside such characters in a value': [
    'version: 1\nitems:\n  a:\n    value: “It’s” 5\u00a0€\n    mnay: true',
    /^a.yaml:5:5 {2}unknown-key\n"mnay"/,
  ],
  'a number in quotes': ['version: "1"', /version is "1".\nWrite it without quotes/],
  'a truth value in quotes': ['version: 1\nitems: { a: { value: x, many: "true" } }', /without quotes/],
  'a misspelt choice': ['version: 1\ntype: Number', /Did you mean "number"\?/],
  'an unknown choice': ['version: 1\ntype: picture', /Write one of text, number, money here/],
  'a repeated key': ['version: 1\nversion: 1', /^a.yaml:2:1 {2}yaml-syntax\nThe key "version" is on line 1 already/],
  'two documents': ['version: 1\n---\nversion: 1', /^a.yaml:2:1 {2}yaml-syntax\nThe file holds more than one document/],
  'a newer version': ['version: 2\nnovel: 1', /^a.yaml:1:10 {2}newer-format/],
  'an unknown alias': ['version: 1\nfree: *nowhere', /yaml-alias/],
  'an alias inside itself': ['version: 1\nfree: &a [*a]', /yaml-alias\nThe alias \*a stands inside itself/],
  'aliases that multiply': [`version: 1\nfree:\n  - &a0 [x]\n${bomb}`, /yaml-alias/],
  'very many aliases': [`version: 1\nfree: [&a x, ${'*a, '.repeat(30_000)}]`, /yaml-alias/],
  'endless nesting': [`version: 1\nfree: ${'['.repeat(20_000)}${']'.repeat(20_000)}`, /yaml-syntax/],
};
for (const [name, [text, message]] of Object.entries(FAULTS)) {
  test(`names ${name}`, () => expect(faultOf(text)).toMatch(message));
}
