import { cpSync, readdirSync, readFileSync, symlinkSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from '@playwright/test';
import { ROOT, run } from '../support/cli.js';

const JOB = ['extract', 'wrappers/shop', 'wrappers/shop/snapshots/page-1.html'];
const isBytecode = (file: string) => file.endsWith('.bytecode');

/** Runs a copy of the built command, after a change to its folder. */
async function runCopy(change: (folder: string) => void, filter?: (file: string) => boolean) {
  const home = test.info().outputPath();
  cpSync(join(ROOT, 'dist/cli'), join(home, 'dist/cli'), { recursive: true, filter });
  cpSync(join(ROOT, 'package.json'), join(home, 'package.json'));
  symlinkSync(join(ROOT, 'node_modules'), join(home, 'node_modules'), 'junction');
  change(join(home, 'dist/cli'));
  return run(process.execPath, [join(home, 'dist/cli/wrapwright.cjs'), ...JOB], { cwd: ROOT });
}

const EXTRACTED = { code: 0, stdout: expect.stringContaining('"name":"Fell boot"') };

test('the command starts from the bytecode that the build left', async () => {
  // V8 checks only the length of the source, so a word changed in it shows which of the two ran.
  const result = await runCopy((folder) => {
    const bundle = join(folder, 'bundle.cjs');
    writeFileSync(bundle, readFileSync(bundle, 'latin1').replace("'use strict';", 'throw 123456;'), 'latin1');
  });
  expect(result).toMatchObject(EXTRACTED);
});

test('it starts without bytecode, as on another version of Node', async () => {
  expect(
    await runCopy(
      () => {},
      (file) => !isBytecode(file),
    ),
  ).toMatchObject(EXTRACTED);
});

test('it starts with bytecode that V8 refuses', async () => {
  const result = await runCopy((folder) => {
    for (const name of readdirSync(folder).filter(isBytecode)) writeFileSync(join(folder, name), 'damaged');
  });
  expect(result).toMatchObject(EXTRACTED);
});
