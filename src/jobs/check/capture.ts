import { withoutCredentials } from '../../base/credentials.js';
import { secretsOf } from '../../browser/secrets.js';
import type { Capture } from '../../browser/snapshot/capture.js';
import { isUrl } from '../../inputs/sources.js';
import type { Page } from '../../page/tree.js';
import { pathOf } from '../../store/page-files.js';
import { readStyles } from '../../store/snapshots.js';
import type { WrapperFolder } from '../../store/wrapper-folder.js';

/** A shorter value, such as that of `sortkey`, may be a word of the page. */
const SHORTEST_TOKEN = 16;

/** The tokens in an address, which its page may repeat in links. */
function tokensIn(address: string): string[] {
  const [given = [], shown = []] = [address, withoutCredentials(address)].map((one) => [
    ...(URL.parse(one)?.searchParams.values() ?? []),
  ]);
  return given.filter((value) => value.length >= SHORTEST_TOKEN && !shown.includes(value));
}

/** A page that has been read, ready to be stored. Without `fetchesStyles`, its site is asked for nothing more. */
export async function captureRead(
  input: string,
  page: Page,
  { definition, folder }: WrapperFolder,
  fetchesStyles = true,
): Promise<Capture> {
  const capture: Capture =
    isUrl(input) && fetchesStyles
      ? await (await import('../snapshot/capture.js')).captureFetched(page, definition, { folder })
      : { html: page.html, url: page.url, styles: readStyles(pathOf(input)) };
  const tokens = [input, page.url ?? ''].filter(isUrl).flatMap(tokensIn);
  return {
    ...capture,
    url: capture.url && withoutCredentials(capture.url),
    secrets: [...(capture.secrets ?? []), ...tokens, ...secretsOf(definition, process.env)],
  };
}
