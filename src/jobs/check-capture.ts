import { existsSync } from 'node:fs';
import type { Capture } from '../browser/capture.js';
import { secretsOf } from '../browser/secrets.js';
import { readText } from '../disk/files.js';
import type { Page } from '../page/tree.js';
import { isUrl, pathOf } from './inputs.js';
import { stylesFileOf } from './snapshot-store.js';
import type { WrapperFolder } from './wrapper-folder.js';

/** A page that has been read, ready to be stored. Without `fetchesStyles`, its site is asked for nothing more. */
export async function captureRead(
  input: string,
  page: Page,
  { definition, folder }: WrapperFolder,
  fetchesStyles = true,
): Promise<Capture> {
  const stylesFile = stylesFileOf(pathOf(input));
  const capture: Capture =
    isUrl(input) && fetchesStyles
      ? await (await import('./snapshot-capture.js')).captureFetched(page, definition, { folder })
      : { html: page.html, url: page.url, styles: existsSync(stylesFile) ? readText(stylesFile) : undefined };
  return { ...capture, secrets: [...(capture.secrets ?? []), ...secretsOf(definition, process.env)] };
}
