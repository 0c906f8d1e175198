import type { Capture } from '../browser/capture.js';
import { secretsOf } from '../browser/secrets.js';
import type { Page } from '../page/tree.js';
import { isUrl, pathOf } from './inputs.js';
import { readStyles } from './snapshot-store.js';
import type { WrapperFolder } from './wrapper-folder.js';

/** A page that has been read, ready to be stored. Without `fetchesStyles`, its site is asked for nothing more. */
export async function captureRead(
  input: string,
  page: Page,
  { definition, folder }: WrapperFolder,
  fetchesStyles = true,
): Promise<Capture> {
  const capture: Capture =
    isUrl(input) && fetchesStyles
      ? await (await import('./snapshot-capture.js')).captureFetched(page, definition, { folder })
      : { html: page.html, url: page.url, styles: readStyles(pathOf(input)) };
  return { ...capture, secrets: [...(capture.secrets ?? []), ...secretsOf(definition, process.env)] };
}
