import { execFileSync } from 'node:child_process';
import { expect, test } from '@playwright/test';
import { shellWord } from '../../src/base/shell.js';

test('a word is quoted only as far as it needs', () => {
  expect(['wrappers/café', 'my wrappers\\shop', 'a$b'].map(shellWord)).toEqual([
    'wrappers/café',
    '"my wrappers\\shop"',
    "'a$b'",
  ]);
});

test('a shell reads each word as it was', () => {
  test.skip(process.platform === 'win32', 'Windows has no sh.');
  const words = ['my shop', "Tarn's $HOME", 'https://shop.example/?a=1&b=(2)#c', '~', '*', '"`x`"', 'a\\b', 'a\\', ''];
  const printed = execFileSync('sh', ['-c', `printf '%s\\n' ${words.map(shellWord).join(' ')}`], { encoding: 'utf8' });
  expect(printed.split('\n').slice(0, -1)).toEqual(words);
});
