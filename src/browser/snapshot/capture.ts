import type { Page as BrowserPage, CDPSession } from '@playwright/test';
import { at, groupBy } from '../../base/collections.js';
import { keepSecretCookies } from '../../base/secrets.js';
import { bundle } from '../in-page/bundle.js';
import { registry } from '../in-page/registry.js';
import { readStyleSheets } from '../in-page/style-sheets.js';
import { ifInTime } from '../patience.js';
import { displayStyles, type FetchResource, type NamedStyles } from './display-styles.js';
import { freeze, type StyleScope } from './freeze.js';

export const RESOURCE_PATIENCE_MS = 5000;

const readInPage = bundle(readStyleSheets, [registry]);

/** A page on its way to becoming a snapshot. */
export interface Capture {
  html: string;
  /** The page's address, unless the HTML has a header that holds it. */
  url?: string;
  /** For display only. */
  styles?: string;
}

/** Freezes the page, and gathers the styles and small pictures that it needs to look the same offline. */
export async function capturePage(page: BrowserPage): Promise<Capture> {
  const { html, scopes } = await freeze(page);
  const [styles, cookies] = await Promise.all([stylesIn(scopes), page.context().cookies()]);
  // Only Chromium has such a session. Elsewhere the pictures, and sheets from other hosts, are left out.
  const session = await ifInTime(page.context().newCDPSession(page), RESOURCE_PATIENCE_MS);
  const fetchResource = session ? await loadedResources(session) : async (): Promise<undefined> => undefined;
  const css = await displayStyles(styles, fetchResource);
  await session?.detach();
  keepSecretCookies(cookies);
  return { html, styles: css };
}

async function stylesIn(scopes: readonly StyleScope[]): Promise<NamedStyles[]> {
  const byFrame = [...groupBy(scopes, ({ frame }) => frame)].map(async ([frame, own]) => {
    const read = await ifInTime(
      frame.evaluate(
        readInPage,
        own.map(({ hostId }) => hostId),
      ),
      RESOURCE_PATIENCE_MS,
    );
    return read?.map((styles, index) => ({ ...styles, name: at(own, index).name })) ?? [];
  });
  return (await Promise.all(byFrame)).flat();
}

/** Reads what the browser has loaded already, so that capturing asks the site for nothing more. */
async function loadedResources(session: CDPSession): Promise<FetchResource> {
  await session.send('Page.enable');
  const { frameTree } = await session.send('Page.getResourceTree');
  const known = new Map<string, { frameId: string; type: string }>();
  const trees = [frameTree];
  for (const { frame, resources, childFrames = [] } of trees) {
    for (const { url, mimeType } of resources) known.set(url, { frameId: frame.id, type: mimeType });
    trees.push(...childFrames);
  }
  return async (address) => {
    const url = address.replace(/#.*/, '');
    const { frameId, type = '' } = known.get(url) ?? {};
    if (!frameId) return undefined;
    const found = await ifInTime(session.send('Page.getResourceContent', { frameId, url }), RESOURCE_PATIENCE_MS);
    return found && { body: Buffer.from(found.content, found.base64Encoded ? 'base64' : 'utf8'), type };
  };
}
