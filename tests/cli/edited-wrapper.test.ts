import { readdirSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from '@playwright/test';
import { BOOTS, projectWith } from './support.js';

const TYPED =
  'version: 1\r\npatterns:\r\n    heading:   # on top\r\n        examples:\r\n            - { value: Boots }\r\n';

test('snapshot and repair keep the layout and line ends of wrapper.yaml', async () => {
  const redesigned = '<main><h2>Boots</h2></main>';
  const files = { 'shop/wrapper.yaml': TYPED, 'shop/snapshots/boots.html': BOOTS, 'new.html': redesigned };
  const { cli, read } = projectWith(files);
  await cli('snapshot', 'shop', 'hats.html');
  const named = TYPED.replace('{ value', '{ page: snapshots/boots.html, value');
  expect(read('shop/wrapper.yaml')).toBe(named);
  await cli('repair', 'shop', 'new.html', '--write');
  expect(read('shop/wrapper.yaml').replace(named, '')).toMatch(/^ {12}- \{ page: snapshots\/new.html.*\}\r\n$/);
});

test('a snapshot in a subfolder of a linked folder is not removed', async () => {
  const wrapper = 'version: 1\npatterns: {}\n';
  const { cwd, cli } = projectWith({ 'shop/wrapper.yaml': wrapper, 'outside/old/boots.html': BOOTS });
  symlinkSync(join(cwd, 'outside'), join(cwd, 'shop/snapshots'), 'junction');
  expect((await cli('snapshot', 'shop', '--retire', 'old/boots')).stderr).toContain('This is a link');
  expect(readdirSync(join(cwd, 'outside/old'))).toEqual(['boots.html']);
});
