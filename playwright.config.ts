import { defineConfig } from '@playwright/test';

export default defineConfig({
  fullyParallel: true,
  forbidOnly: Boolean(process.env.CI),
  workers: 2,
  timeout: 90_000,
  reporter: [['dot']],
  build: { external: ['**/dist/**'] },
  projects: [
    { name: 'tests', testDir: 'tests', testMatch: '**/*.test.ts' },
    { name: 'specs', testDir: 'specs', testMatch: '**/*.spec.ts' },
  ],
});
