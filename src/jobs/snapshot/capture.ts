import { keepSecretsIn } from '../../base/secrets.js';
import { ifInTime } from '../../browser/patience.js';
import { Renderer } from '../../browser/renderer.js';
import { type Capture, capturePage, RESOURCE_PATIENCE_MS } from '../../browser/snapshot/capture.js';
import { displayStyles, type FetchResource, stylesOfPlainPage } from '../../browser/snapshot/display-styles.js';
import { GivenSession } from '../../inputs/given-session.js';
import { PageReader } from '../../inputs/page-reader.js';
import { sheetsSentFor } from '../../inputs/sheet-fetcher.js';
import { isUrl } from '../../inputs/sources.js';
import { clientFor } from '../../net/access-client.js';
import { statusError } from '../../net/http-problems.js';
import { givenState } from '../../net/storage-state.js';
import { parsePage } from '../../page/parse/parse.js';
import type { Page } from '../../page/tree.js';
import { pathOf } from '../../store/page-files.js';
import { readStyles } from '../../store/snapshots.js';
import type { Access } from '../../wrapper/access/access.js';

interface CaptureOptions {
  /** The wrapper's folder, where a login session is kept. */
  folder?: string;
}

/** Reads a URL, a file or `-` as the wrapper says, ready for `saveSnapshot`. For a file, nothing is fetched. */
export async function captureInput(input: string, access: Access = {}, options: CaptureOptions = {}): Promise<Capture> {
  keepSecretsIn(input);
  return (isUrl(input) && access.render ? captureRendered : captureAsRead)(input, access, options);
}

async function captureRendered(url: string, access: Access, options: CaptureOptions): Promise<Capture> {
  const renderer = new Renderer(access, options);
  try {
    return await renderer.withPage(url, {}, async (page, reached) => {
      if (reached.status >= 400) throw statusError(reached.url, reached.status);
      const capture = await capturePage(page);
      new GivenSession(access, options.folder).refuseIfEnded(parsePage(capture.html));
      return capture;
    });
  } finally {
    await renderer.close();
  }
}

async function captureAsRead(input: string, access: Access, options: CaptureOptions): Promise<Capture> {
  const reader = new PageReader(access, options);
  const page = await reader.read(input).finally(() => reader.close());
  if (isUrl(input)) return captureFetched(page, access, options);
  return { html: page.html, styles: readStyles(pathOf(input)) };
}

/** A plain page that was just fetched, with the style sheets and small pictures that it names. */
export async function captureFetched(page: Page, access: Access, options: CaptureOptions = {}): Promise<Capture> {
  const { html, url = '' } = page;
  const client = clientFor(access, { timeout: RESOURCE_PATIENCE_MS, retries: 0 });
  const fetchResource: FetchResource = async (address) => {
    const response =
      sheetsSentFor(page).get(address) ?? (await ifInTime(client.get(address, { homes: [url] }), RESOURCE_PATIENCE_MS));
    return response?.status === 200 ? { body: response.body, type: response.headers['content-type'] ?? '' } : undefined;
  };
  const renderer = new Renderer(access, options);
  try {
    const { cookies } = access.login
      ? await renderer.signedInState(url)
      : (givenState(access.settings) ?? { cookies: [] });
    client.cookies.fill({ cookies });
    return {
      html,
      url,
      styles: await displayStyles([stylesOfPlainPage(page)], fetchResource),
    };
  } finally {
    await Promise.all([client.close(), renderer.close()]);
  }
}
