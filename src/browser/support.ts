import type { Page as BrowserPage, CDPSession } from '@playwright/test';
import { onDemand } from '../base/on-demand.js';
import { UsageError } from '../base/problem.js';

// What the project's own Playwright, and the browser that it has chosen, can do.

const manifest = onDemand<{ version: string }>('@playwright/test/package.json');

/** Whether the installed Playwright is at least 1.`minor`. */
export function playwrightHasReached(minor: number): boolean {
  return Number(manifest().version.split('.')[1]) >= minor;
}

/** A DevTools session, which Firefox and WebKit lack. `need` names what it is for, as the subject of a sentence. */
export async function chromiumSession(page: BrowserPage, need: string): Promise<CDPSession> {
  const name = page.context().browser()?.browserType().name() ?? 'chromium';
  if (name === 'chromium') return page.context().newCDPSession(page);
  throw new UsageError({
    code: 'needs-chromium',
    message: `${need} needs Chromium, and this page is open in ${name}.`,
    next: "Run the test in a Chromium project, or start it with: test.skip(browserName !== 'chromium');",
  });
}
