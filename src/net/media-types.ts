import type { WrapwrightError } from '../base/problem.js';
import { oneLine, shorten } from '../base/wording.js';
import { fetchError } from './http-problems.js';

/** Servers give vague types such as `text/plain` and `application/octet-stream` to pages too, but never these. */
const NEVER_A_PAGE = /^(image|audio|video|font)\/|^application\/(pdf|(x-)?g?zip|x-tar|msword|vnd\.(?!.*html))/;

type Headers = Readonly<Record<string, string>>;

function mediaTypeOf(headers: Headers): string {
  return (headers['content-type'] ?? '')
    .replace(/[;,].*/, '')
    .trim()
    .toLowerCase();
}

/** Whether the server calls its answer HTML, or does not say what it is. */
export function isCalledHtml(headers: Headers): boolean {
  return /html|^$/.test(mediaTypeOf(headers));
}

export function isCalledFile(headers: Headers): boolean {
  return NEVER_A_PAGE.test(mediaTypeOf(headers));
}

export function notHtmlError(url: URL | string, headers: Headers): WrapwrightError {
  const what = `is not an HTML page: it is ${shorten(oneLine(mediaTypeOf(headers)))}`;
  return fetchError(url, ['not-html', what, 'Give the address of a page.']);
}
