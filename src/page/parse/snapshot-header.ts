import { WrapwrightError } from '../../base/problem.js';
import { newerFormat } from '../../base/versions.js';

const SNAPSHOT_VERSION = 1;
const HEADER = /^\s*<!-- wrapwright snapshot (\d+)((?: [a-z]+(?:=\S*)?)*) -->\r?\n?/;

/** What a snapshot remembers besides its markup, in a comment on its first line. */
interface SnapshotHeader {
  url?: string;
  rendered?: boolean;
  /** The encoding that the page came in, if it was not UTF-8. Its links send their queries in it. */
  charset?: string;
}

export function readSnapshotHeader(html: string): SnapshotHeader {
  const [, version, fields = ''] = HEADER.exec(html) ?? [];
  // No usage error, since a site can serve such a page, and one page must not stop a crawl.
  if (Number(version) > SNAPSHOT_VERSION) throw new WrapwrightError(newerFormat(Number(version), SNAPSHOT_VERSION));
  const [url, charset] = [/ url=(\S+)/, / charset=([\w-]+)/].map((field) => field.exec(fields)?.[1]);
  return { url, rendered: / rendered( |$)/.test(fields), charset: isLegacy(charset) ? charset : undefined };
}

/** Links on a page in any other encoding send UTF-8. */
export function isLegacy(charset: string | undefined): boolean {
  return /^(?!UTF|replacement)./i.test(charset ?? '');
}

export function headerLength(html: string): number {
  return HEADER.exec(html)?.[0].length ?? 0;
}

/** The markup under a new header, in place of any that it has. The charset stays. */
export function withSnapshotHeader(html: string, header: SnapshotHeader): string {
  const { url, rendered, charset = readSnapshotHeader(html).charset } = header;
  const address = url && ` url=${url.replace(/[\s<>]/g, encodeURIComponent)}`;
  const fields = `${rendered ? ' rendered' : ''}${isLegacy(charset) ? ` charset=${charset}` : ''}${address ?? ''}`;
  return `<!-- wrapwright snapshot ${SNAPSHOT_VERSION}${fields} -->\n${html.replace(/^\ufeff/, '').replace(HEADER, '')}`;
}
