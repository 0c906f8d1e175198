import type { Page as BrowserPage } from '@playwright/test';
import { UsageError } from '../../base/problem.js';
import { quote } from '../../base/wording.js';
import { readSnapshotHeader } from '../../page/parse/snapshot-header.js';
import { parseLocator } from '../../wrapper/access/locator.js';
import { entersFrame, type LocatorCall } from '../../wrapper/access/locator-calls.js';
import { buildLocator } from '../locate.js';
import { reasonOf } from '../patience.js';
import { replaySnapshot, withBlankPage } from './replay.js';

const INTO_FLATTENED_FRAME: LocatorCall = {
  method: 'locator',
  args: ['xpath=following-sibling::*[1][self::ww-frame]'],
};

/**
 * For each selector, the indexes into `parsePage(html).elements` of what Playwright matches on the replayed snapshot.
 * Without a `page` it starts a browser; for several snapshots, lend one from `withBlankPage`.
 */
export async function resolveSelectors(
  html: string,
  selectors: readonly string[],
  page?: BrowserPage,
): Promise<number[][]> {
  const locators = selectors.map((selector) => ({ selector, calls: parseLocator(selector).flatMap(withoutFrames) }));
  if (!locators.length) return [];
  if (!page) return withBlankPage((blank) => resolveSelectors(html, selectors, blank));
  // A rendered snapshot has recorded what is visible, and its own styles are only a part of what decided that.
  const view = await replaySnapshot(page, html, readSnapshotHeader(html).rendered ? { styles: '' } : {});
  return Promise.all(
    locators.map(async ({ selector, calls }) => {
      try {
        return await view.indexesOf(buildLocator(page, calls));
      } catch (error) {
        const message = `Playwright cannot use ${quote(selector, 100)}. ${reasonOf(error)}`;
        throw new UsageError({ code: 'bad-selector', message, next: 'Try it in "npx playwright codegen".' });
      }
    }),
  );
}

/** In a snapshot, a frame's content stands right after its `<iframe>`, and its html and body have other names. */
function withoutFrames(call: LocatorCall, index: number, calls: readonly LocatorCall[]): LocatorCall[] {
  if (call.method === 'contentFrame') return [INTO_FLATTENED_FRAME];
  if (call.method === 'frameLocator' && !call.args.length) return [];
  if (call.method === 'frameLocator') return [{ method: 'locator', args: call.args }, INTO_FLATTENED_FRAME];
  const [selector, ...options] = call.args;
  if (call.method !== 'locator' || !calls.slice(0, index).some(entersFrame)) return [call];
  return [{ method: 'locator', args: [String(selector).replace(/^(html|body)(?![\w-])/, 'ww-$1'), ...options] }];
}
