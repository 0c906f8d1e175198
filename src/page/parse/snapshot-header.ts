import { WrapwrightError } from '../../base/problem.js';
import { newerFormat } from '../../base/versions.js';

const SNAPSHOT_VERSION = 1;
const HEADER = /^\s*<!-- wrapwright snapshot (\d+)((?: [a-z]+(?:=\S*)?)*) -->\r?\n?/;

/** What a snapshot remembers besides its markup, in a comment on its first line. */
interface SnapshotHeader {
  url?: string;
  rendered?: boolean;
}

export function readSnapshotHeader(html: string): SnapshotHeader {
  const [, version, fields = ''] = HEADER.exec(html) ?? [];
  // No usage error, since a site can serve such a page, and one page must not stop a crawl.
  if (Number(version) > SNAPSHOT_VERSION) throw new WrapwrightError(newerFormat(Number(version), SNAPSHOT_VERSION));
  return { url: / url=(\S+)/.exec(fields)?.[1], rendered: / rendered( |$)/.test(fields) };
}

export function headerLength(html: string): number {
  return HEADER.exec(html)?.[0].length ?? 0;
}

/** The markup under a new header, in place of any that it has. */
export function withSnapshotHeader(html: string, { url, rendered }: SnapshotHeader): string {
  const address = url && ` url=${url.replace(/[\s<>]/g, encodeURIComponent)}`;
  const fields = `${rendered ? ' rendered' : ''}${address ?? ''}`;
  return `<!-- wrapwright snapshot ${SNAPSHOT_VERSION}${fields} -->\n${html.replace(/^\ufeff/, '').replace(HEADER, '')}`;
}
