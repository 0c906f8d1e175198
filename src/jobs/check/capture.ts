import type { Capture } from '../../browser/snapshot/capture.js';
import { isUrl } from '../../inputs/sources.js';
import type { Page } from '../../page/tree.js';
import { pathOf } from '../../store/page-files.js';
import { readStyles } from '../../store/snapshots.js';
import type { WrapperFolder } from '../../store/wrapper-folder.js';

/** A page that has been read, ready to be stored. Without `fetchesStyles`, its site is asked for nothing more. */
export async function captureRead(
  input: string,
  page: Page,
  { definition, folder }: WrapperFolder,
  fetchesStyles = true,
): Promise<Capture> {
  return isUrl(input) && fetchesStyles
    ? (await import('../snapshot/capture.js')).captureFetched(page, definition, { folder })
    : { html: page.html, url: page.url, styles: readStyles(pathOf(input)) };
}
