import { existsSync } from 'node:fs';
import { resolve } from 'node:path';
import { pathToFileURL } from 'node:url';
import type { Page as BrowserPage } from '@playwright/test';
import { activityOf } from '../activity.js';
import { disarmConnections, editAttributes } from './markup-edits.js';

const LOCAL_ONLY = "default-src file: data: blob: 'unsafe-inline' 'unsafe-eval'; form-action 'none'";
const NO_FILE = 'file:///wrapwright-offline/page.html';

/** Opens HTML and lets its scripts run with no network. It may load what lies in the folder of its `file`, and no more. */
export async function openOffline(
  page: BrowserPage,
  html: string,
  file: string | undefined,
  timeout: number,
): Promise<void> {
  const address = file ? pathToFileURL(resolve(file)).href : NO_FILE;
  const folder = new URL('.', address).href;
  const activity = await activityOf(page);
  const body = editAttributes(html, disarmConnections);
  const headers = { 'content-type': 'text/html; charset=utf-8', 'content-security-policy': LOCAL_ONLY };
  await page.route('**/*', (route) => {
    const url = route.request().url();
    if (url === address) return route.fulfill({ body, headers });
    // An aborted navigation leaves the page standing, where any other failure would replace it.
    return url.startsWith(folder) && existsSync(new URL(url)) ? route.continue() : route.abort('aborted');
  });
  await page.goto(address, { waitUntil: 'commit', timeout });
  await activity.settle(timeout);
}
