import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from '@playwright/test';
import { Draft } from '../../src/jobs/draft/draft.js';
import { addExample, setPatternKeys, stringifyWrapper } from '../../src/wrapper/edit.js';
import { parseWrapper } from '../../src/wrapper/format.js';
import { folderWith } from '../support/cli.js';

function withExample(text: string, path: string, value = 'New') {
  const { document } = parseWrapper(text, 'wrapper.yaml');
  addExample(document, path, { value });
  return stringifyWrapper(document, text);
}

const TYPED = `---
version:   1    # ours


patterns:
    code:
        examples:
            - {value: 007}   # with its zeros
            - value: [ a,
                       b ]
    name: {rule: {css: h1}}`;

test('an edit leaves the other lines as they were typed, and indents as they do', () => {
  expect(withExample(TYPED, 'code')).toBe(TYPED.replace('b ]\n', 'b ]\n            - { value: New }\n'));
  const flush = 'version: 1\npatterns:\n  code:\n    examples:\n    - value: 1.10\n';
  expect(withExample(flush, 'code')).toBe(`${flush}    - { value: New }\n`);
  const { document } = parseWrapper(TYPED, 'wrapper.yaml');
  setPatternKeys(document, 'code', { many: true });
  expect(stringifyWrapper(document, TYPED)).toBe(TYPED.replace('code:\n', 'code:\n        many: true\n'));
});

test('a file that is indented in several ways still gets its example', () => {
  const text =
    'version: 1\npatterns:\n  a:\n    examples:\n      - value: A\n  b:\n       examples:\n        - value: B\n';
  const { patterns } = parseWrapper(withExample(text, 'b'), 'wrapper.yaml').value;
  expect(patterns).toEqual({ a: { examples: [{ value: 'A' }] }, b: { examples: [{ value: 'B' }, { value: 'New' }] } });
});

test('a list in brackets gets a line for each example', () => {
  expect(withExample('version: 1\npatterns:\n  a:\n    examples: [{ value: A }]\n', 'a')).toBe(
    'version: 1\npatterns:\n  a:\n    examples:\n      - { value: A }\n      - { value: New }\n',
  );
});

test('a number that was typed without quotes stays so on a line that is rewritten', () => {
  expect(withExample('version: 1\npatterns:\n  2024:\n    examples: [{ value: [4.60, "7", no] }]\n', '2024', '5')).toBe(
    'version: 1\npatterns:\n  2024:\n    examples:\n      - { value: [4.60, "7", no] }\n      - { value: "5" }\n',
  );
});

test('examples that come through an alias or a merge key stay, and their source gets no new one', () => {
  const text = `version: 1
patterns:
  source: &source { many: true, examples: &list [{ value: A }] }
  whole: *source
  list: { many: true, examples: *list }
  merged: { <<: *source }
`;
  const { patterns } = parseWrapper(text, 'wrapper.yaml').value;
  for (const path of ['whole', 'list', 'merged']) {
    expect(parseWrapper(withExample(text, path), 'wrapper.yaml').value.patterns).toEqual({
      ...patterns,
      [path]: { many: true, examples: [{ value: 'A' }, { value: 'New' }] },
    });
  }
});

const utf16 = (text: string) => Buffer.from(text, 'utf16le');
const SAVED: Record<string, (text: string) => Buffer> = {
  'CRLF and a byte order mark': (text) => Buffer.from(`\ufeff${text.replaceAll('\n', '\r\n')}`),
  CR: (text) => Buffer.from(text.replaceAll('\n', '\r')),
  'UTF-16': (text) => utf16(`\ufeff${text}`),
  'big-endian UTF-16': (text) => utf16(`\ufeff${text}`).swap16(),
  'windows-1252': (text) => Buffer.from(text.replaceAll('€', '\x80'), 'latin1'),
};

for (const [name, saved] of Object.entries(SAVED)) {
  test(`a wrapper.yaml in ${name} stays so, and undo gives its bytes back`, async () => {
    const text = 'version: 1\npatterns:\n    größe:\n        rule: {css: b}   # in €\n';
    const folder = folderWith({ 'wrapper.yaml': saved(text) });
    const draft = await Draft.open(folder);
    const afterSaving = async () => {
      await draft.save(async () => undefined);
      await draft.refresh();
      return readFileSync(join(folder, 'wrapper.yaml'));
    };
    draft.edit((document) => setPatternKeys(document, 'größe', { match: '(.*) €' }));
    expect(await afterSaving()).toEqual(saved(text.replace('größe:\n', 'größe:\n        match: (.*) €\n')));
    draft.undo();
    expect(await afterSaving()).toEqual(saved(text));
  });
}
