import { withoutUserAndPassword } from '../../base/credentials.js';
import type { Fingerprint } from '../../dust/duplicates/fingerprint.js';
import { fingerprintOfPage } from '../../dust/duplicates/page-fingerprint.js';
import type { PageTask } from '../../inputs/page-task.js';
import { isUrl } from '../../inputs/sources.js';

export interface Fingerprinted {
  url: string;
  /** None for an empty page or an error page. */
  fingerprint: Fingerprint | undefined;
}

export const task: PageTask<undefined, Fingerprinted> = {
  module: import.meta.url,
  anyStatus: true,
  start:
    () =>
    (page, source, { status }) => ({
      // An address that redirects is a duplicate of its target, so the one that was asked for is kept.
      url: withoutUserAndPassword(isUrl(source) ? source : (page.url ?? source)),
      fingerprint: fingerprintOfPage(page, status),
    }),
};
