import type { Page as BrowserPage } from '@playwright/test';
import { withoutCredentials } from '../base/credentials.js';
import { WrapwrightError } from '../base/problem.js';
import { quote } from '../base/wording.js';
import { fetchError, PROXY_REFUSED } from '../net/http-problems.js';
import { expandVariables } from '../wrapper/access/access.js';
import { encodeInAddress, fillParams, type Params } from '../wrapper/access/params.js';
import { reasonOf } from './patience.js';

/** Chromium's network errors, under the codes that the HTTP client gives them. */
const FAULTS: [RegExp, [code: string, what: string, next: string]][] = [
  [/NAME_NOT_RESOLVED/, ['host-not-found', 'has a host name that was not found', 'Check the address and the network.']],
  [
    /CONNECTION_REFUSED|PROXY_CONN/,
    ['connection-refused', 'refused the connection', 'Check that the site, and any proxy, is up.'],
  ],
  [/CONNECTION_(RESET|CLOSED)|EMPTY_RESPONSE/, ['connection-reset', 'closed the connection', 'Try again later.']],
  [
    /TOO_MANY_REDIRECTS/,
    ['too-many-redirects', 'redirects too many times', 'It is probably a loop; open it in a browser.'],
  ],
  [/PROXY_AUTH/, PROXY_REFUSED],
  [
    /TUNNEL_CONNECTION_FAILED/,
    ['proxy-refused', 'was refused by the proxy', 'Check its password, and that it allows this site.'],
  ],
  [/BLOCKED_BY_CLIENT/, ['redirect-refused', 'redirects to another address', 'That address is out of bounds.']],
  [/ERR_(CERT|SSL)/, ['tls', 'has no secure connection', "Check the site's certificate."]],
  [/Timeout|TIMED_OUT/, ['timeout', 'did not load in time', 'Try again later, or raise `timeout` in wrapper.yaml.']],
  [/Download is starting/, ['not-html', 'is a download, not a page', 'Check the address.']],
];

export function fromEnvironment(placeholder: string): string {
  return expandVariables(placeholder, process.env);
}

/** A wrapper opens web addresses only, so one from a stranger cannot read local files. */
export function webAddress(written: string, base: string | undefined, params?: Params): URL {
  const url = URL.parse(fillParams(written, params, { encode: encodeInAddress, otherwise: fromEnvironment }), base);
  if (url && /^https?:$/.test(url.protocol)) return url;
  throw new WrapwrightError({
    code: 'bad-url',
    message: `The wrapper opens ${quote(withoutCredentials(written), 100)}, which is not an http or https address.`,
    next: 'Write it as https://host/path.',
  });
}

export async function navigate(page: BrowserPage, url: URL, timeout: number): Promise<void> {
  try {
    // A reused tab would only scroll to a fragment of the page that it already shows.
    if (url.hash && page.url().split('#')[0] === url.href.split('#')[0]) await page.goto('about:blank');
    await page.goto(url.href, { waitUntil: 'domcontentloaded', timeout });
  } catch (error) {
    const reason = reasonOf(error);
    // An error status without a body is an answer, though Chromium shows a page of its own for it.
    if (reason.includes('HTTP_RESPONSE_CODE_FAILURE')) return page.waitForURL(/^chrome-error:/, { timeout });
    const name = /ERR_\w+/.exec(reason)?.[0] ?? reason.replace(/https?:\S+|\.$/g, '');
    const fault = FAULTS.find(([pattern]) => pattern.test(reason))?.[1];
    throw fetchError(url, fault ?? ['network', `could not be opened: ${name}`, 'Try again later.']);
  }
}
