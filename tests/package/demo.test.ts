import { existsSync, readdirSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from '@playwright/test';
import { ROOT, run } from '../support/cli.js';
import { readDoc } from '../support/docs.js';

test('the demo learns on a rendered page and prints the records of others', async () => {
  const { code, stdout, stderr } = await run(process.execPath, ['demo/run.mjs'], { cwd: ROOT });
  expect({ code, stderr }).toEqual({ code: 0, stderr: '' });
  expect(stdout).toContain('rendered in Chromium');
  expect(stdout).toMatch(/Upland boot +164\.00 GBP +http:\S+\/products\/25/);
  expect(stdout).toMatch(/Pike hiker +109\.50 GBP/);
});

test('the README lists every page under docs/, and its links lead somewhere', () => {
  const links = [...readDoc('README.md').matchAll(/\]\(([^):#]+)\)/g)].map(([, path]) => path);
  expect(links.filter((path) => !existsSync(join(ROOT, path)))).toEqual([]);
  const pages = readdirSync(join(ROOT, 'docs')).filter((name) => name.endsWith('.md'));
  expect(pages.filter((name) => !links.includes(`docs/${name}`))).toEqual([]);
});
