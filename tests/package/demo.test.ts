import { expect, test } from '@playwright/test';
import { ROOT, run } from '../support/cli.js';

test('the demo learns on a rendered page and prints the records of others', async () => {
  const { code, stdout, stderr } = await run(process.execPath, ['demo/run.mjs'], { cwd: ROOT });
  expect({ code, stderr }).toEqual({ code: 0, stderr: '' });
  expect(stdout).toContain('rendered in Chromium');
  expect(stdout).toMatch(/Upland boot +164\.00 GBP +http:\S+\/products\/25/);
  expect(stdout).toMatch(/Pike hiker +109\.50 GBP/);
});
