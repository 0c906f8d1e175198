import { join } from 'node:path';
import { quote } from '../base/wording.js';
import { isInFrame } from '../browser/session/signs.js';
import { fetchError } from '../net/http-problems.js';
import { givenState } from '../net/storage-state.js';
import { textOf } from '../page/text.js';
import type { Page } from '../page/tree.js';
import { isHidden } from '../page/visibility.js';
import { readPageFile } from '../store/page-files.js';
import { snapshotNames } from '../store/wrapper-folder.js';
import { startsWithPhrase } from '../text/phrases.js';
import type { Access } from '../wrapper/access/access.js';

/** Leaves out "Sign in to another account". */
const LONGEST_LABEL = 20;

/** The label of the link or button by which a site's header, menu or footer offers to sign in. */
function signInOfferOn(page: Page): string | undefined {
  const labels = page.elements
    .filter((element) => /^(a|button)$/.test(element.tag) && !isHidden(element))
    .map((element) => ({ element, label: textOf(element) }));
  return labels.find(
    ({ element, label }) => label.length <= LONGEST_LABEL && startsWithPhrase(label, 'signIn') && isInFrame(element),
  )?.label;
}

/**
 * A session that the user saved, for a wrapper without `login`. There is no sign-in to learn from, so the wrapper's
 * snapshots stand for what a signed-in visitor sees.
 */
export class GivenSession {
  #isOfferNew: boolean | undefined;

  constructor(
    private readonly access: Access,
    private readonly folder: string | undefined,
  ) {}

  refuseIfEnded(page: Page): void {
    const { login, settings } = this.access;
    if (login || !settings?.storageState || this.#isOfferNew === false || !page.url) return;
    const offer = signInOfferOn(page);
    if (!offer || !this.#covers(new URL(page.url))) return;
    this.#isOfferNew ??= this.#snapshotsLackOffer();
    if (!this.#isOfferNew) return;
    throw fetchError(page.url, [
      'logged-out',
      `offers ${quote(offer)}, as no snapshot does, so the saved session has ended`,
      `Save it again with: npx playwright open --save-storage=session.json ${new URL(page.url).origin}`,
    ]);
  }

  /** A project's config gives its session to every wrapper, whichever site it is for. */
  #covers({ hostname, origin }: URL): boolean {
    const { cookies = [], origins = [] } = givenState(this.access.settings) ?? {};
    const isForHost = ({ domain }: { domain: string }): boolean => `.${hostname}`.endsWith(domain.replace(/^\.?/, '.'));
    return cookies.some(isForHost) || origins.some((stored) => stored.origin === origin);
  }

  #snapshotsLackOffer(): boolean {
    const { folder } = this;
    const files = folder === undefined ? [] : snapshotNames(folder).map((name) => join(folder, name));
    return files.length > 0 && !files.some((file) => signInOfferOn(readPageFile(file)));
  }
}
