import { delimiter, join } from 'node:path';
import { defineConfig } from '@playwright/test';
import { chromiumOptions, findChromium } from './src/browser/chromium.js';
import type { WrapwrightOptions } from './src/fixtures/index.js';

/** The tests of the pure layers need no build, browser or server. */
const UNIT_TESTS = '**/tests/{base,text,page,structure,filter,dust,wrapper,learner,monitor,repair,table}/**/*.test.ts';
const isUnitOnly = process.env.npm_lifecycle_event === 'test:unit';

// Workers, and all that they start, inherit the lighter Chromium of tests/support/bin.
if (!isUnitOnly && !process.env.SYSTEM_CHROMIUM && process.platform !== 'win32') {
  process.env.SYSTEM_CHROMIUM = findChromium();
  process.env.PATH = [join(import.meta.dirname, 'tests/support/bin'), process.env.PATH].join(delimiter);
}

export default defineConfig<WrapwrightOptions>({
  fullyParallel: true,
  forbidOnly: Boolean(process.env.CI),
  // On two cores, a third worker computes while another waits for a page to settle or for a retry.
  workers: isUnitOnly ? 2 : 3,
  timeout: 90_000,
  // Only a failing assertion waits this long, and a busy machine can take more than the default five seconds.
  expect: { timeout: 20_000 },
  reporter: [['dot'], ['json', { outputFile: 'test-results/results.json' }], ['./src/report/reporter.ts']],
  build: { external: ['**/dist/**'] },
  use: { launchOptions: isUnitOnly ? {} : chromiumOptions() },
  // The shop takes a free port. Playwright hands the named group to the workers as DEMO_URL.
  webServer: isUnitOnly ? [] : { command: 'node demo/serve.mjs', wait: { stdout: /(?<demo_url>http:\/\/[\d.:]+)\// } },
  projects: [
    { name: 'system', testDir: 'tests', testMatch: '**/*.test.ts', testIgnore: UNIT_TESTS },
    {
      name: 'specs',
      testDir: 'specs',
      testMatch: '**/*.spec.ts',
      use: { baseURL: process.env.DEMO_URL, wrapperOrigin: process.env.DEMO_URL },
    },
    // These are short, so they come last and keep every worker busy to the end.
    { name: 'unit', testDir: 'tests', testMatch: UNIT_TESTS },
  ],
});
