import { execFileSync } from 'node:child_process';
import { closeSync, openSync, readdirSync, readFileSync, rmSync, statSync, truncateSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from '@playwright/test';
import { MOST_TEXT_BYTES } from '../../src/base/limits.js';
import { readText, writeAtomically } from '../../src/disk/files.js';
import { folderWith } from '../support/cli.js';

test('a write makes its folder, and a reader keeps the whole old file', () => {
  const folder = join(folderWith(), 'a/b');
  const file = join(folder, 'c.txt');
  writeAtomically(file, 'old');
  const reader = openSync(file, 'r');
  writeAtomically(file, 'new');
  expect([readFileSync(reader, 'utf8'), readText(file), readdirSync(folder)]).toEqual(['old', 'new', ['c.txt']]);
  closeSync(reader);
});

test('a private file stays private', () => {
  const file = join(folderWith(), 'secret');
  writeAtomically(file, 'a', 0o600);
  writeAtomically(file, 'b');
  expect(statSync(file).mode & 0o777).toBe(0o600);
});

test('a write that fails names the cause and leaves nothing behind', () => {
  const folder = folderWith({ 'folder/file': '' });
  execFileSync('mkfifo', [join(folder, 'pipe')]);
  expect(() => writeAtomically(join(folder, 'folder'), '')).toThrow(/cannot-write\nThis is a folder/);
  expect(() => writeAtomically(join(folder, 'folder/file/inner'), '')).toThrow('A part of this path is a file');
  expect(() => writeAtomically(join(folder, 'pipe'), '')).toThrow('This is a device or a pipe');
  expect(readdirSync(folder).sort()).toEqual(['folder', 'pipe']);
});

test('a file that cannot be read is named', () => {
  expect(() => readText(join(folderWith(), 'none.yaml'))).toThrow(/none.yaml {2}cannot-read\nThere is no such file/);
});

test('a text file past the limit is refused', () => {
  const file = join(folderWith({ 'huge.yaml': '' }), 'huge.yaml');
  truncateSync(file, MOST_TEXT_BYTES + 1);
  expect(() => readText(file)).toThrow(/huge.yaml {2}too-large/);
  rmSync(file);
});
