import { join } from 'node:path';
import { expect, test } from '@playwright/test';
import { readExpected } from '../../src/store/expected-data.js';
import { folderWith } from '../support/cli.js';

const read = (content: string | Uint8Array) => readExpected(join(folderWith({ 'a.expected.json': content }), 'a.html'));

test('expected data is read in any encoding, with any line ends', () => {
  const text = '\ufeff{\r\n  "name": "Café, ]"\r\n}\r\n';
  for (const content of [text, Buffer.from(text, 'utf16le')]) expect(read(content)).toEqual({ name: 'Café, ]' });
});

test('what keeps it from being JSON is named, with its line', () => {
  expect(() => read('{\n<<<<<<< HEAD\n}')).toThrow('line 2 holds a merge conflict');
  expect(() => read('```json\n{}\n```')).toThrow('line 1 holds the fence');
  expect(() => read('{\n  // checked\n}')).toThrow('line 2 holds a comment');
  expect(() => read('{\r\n  "a": 1,\r\n}')).toThrow('line 2 holds a comma after the last item');
  expect(() => read(' \n')).toThrow('The file is empty');
});
