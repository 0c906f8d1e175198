import { expect, test } from '@playwright/test';
import fc from 'fast-check';
import * as z from 'zod';
import { parseYamlFile } from '../../src/base/yaml-file.js';
import { accessShape, escapeVariables, expandVariables } from '../../src/wrapper/access/access.js';

const read = (yaml: string) =>
  parseYamlFile(yaml, 'wrapper.yaml', { schema: z.strictObject(accessShape), textKeys: ['value'] }).value;

test('a value is the text that was typed', () => {
  expect(read('steps: [{ fill: "#zip", value: 007 }]').steps).toEqual([{ fill: '#zip', value: '007' }]);
});

for (const [yaml, message] of [
  ['steps: [{ clik: a }]', 'Did you mean "click"?'],
  ['steps: [{ fill: a }]', 'fill needs a value'],
  ['each: [{ click: a, press: Enter }]', 'A step does one thing'],
  ['each: [{ scroll: end, value: a }]', 'value does not go with scroll'],
  ['locale: en_GB', 'language tag'],
]) {
  test(`names the fault in ${yaml}`, () => expect(() => read(yaml!)).toThrow(message));
}

test('reads variables, and names one that is not set', () => {
  expect(expandVariables('${A}-$${A}-$5', { A: '$& ${B}' })).toBe('$& ${B}-${A}-$5');
  expect(() => expandVariables('${toString}', {})).toThrow('reads toString from the environment');
});

test('an escaped text expands to itself', () => {
  const texts = fc.string({ unit: fc.constantFrom('$', '{', '}', 'A', '${A}') });
  fc.assert(
    fc.property(texts, (text) => expandVariables(escapeVariables(text), {}) === text),
    { seed: 1 },
  );
});
