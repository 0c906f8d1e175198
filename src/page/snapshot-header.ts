import { WrapwrightError } from '../base/problem.js';

const SNAPSHOT_VERSION = 1;
const HEADER = /^\s*<!-- wrapwright snapshot (\d+)((?: [a-z]+(?:=\S*)?)*) -->\r?\n?/;

/** What a snapshot remembers besides its markup, in a comment on its first line. */
export interface SnapshotHeader {
  url?: string;
  rendered?: boolean;
}

export function readSnapshotHeader(html: string): SnapshotHeader {
  const [, version, fields = ''] = HEADER.exec(html) ?? [];
  if (Number(version) > SNAPSHOT_VERSION) {
    throw new WrapwrightError({
      code: 'newer-format',
      message: `This snapshot has version ${version}, and this release of Wrapwright reads up to ${SNAPSHOT_VERSION}.`,
      next: 'Upgrade with: npm install wrapwright@latest',
    });
  }
  return { url: / url=(\S+)/.exec(fields)?.[1], rendered: / rendered( |$)/.test(fields) };
}

/** The markup under a new header, in place of any that it has. */
export function withSnapshotHeader(html: string, { url, rendered }: SnapshotHeader): string {
  const address = url && ` url=${url.replace(/[\s<>]/g, encodeURIComponent)}`;
  const fields = `${rendered ? ' rendered' : ''}${address ?? ''}`;
  return `<!-- wrapwright snapshot ${SNAPSHOT_VERSION}${fields} -->\n${html.replace(/^\ufeff/, '').replace(HEADER, '')}`;
}
