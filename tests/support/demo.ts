import { startDemo } from '../../demo/site.mjs';
import { test as base } from './server.js';

export type Demo = Awaited<ReturnType<typeof startDemo>>;

/** `demo` is a shop for this test alone; demo/README.md lists its pages and switches. */
export const test = base.extend<{ demo: Demo }>({
  async demo({}, use) {
    const demo = await startDemo();
    await use(demo);
    await demo.close();
  },
});

export { expect } from '@playwright/test';
export { MEMBER } from '../../demo/site.mjs';
