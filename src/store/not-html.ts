import { WrapwrightError } from '../base/problem.js';
import { startsAsJson } from '../page/json/read.js';

/** Enough to see what kind of file it is. */
const HEAD_BYTES = 1024;
/** Real pages hold a stray control character now and then; compressed data is about one tenth of them. */
const MOST_CONTROL_SHARE = 0.04;
const LESS_THAN = 0x3c;

const EMPTY = 'empty';
const BARE_TEXT = 'text without any markup';

const SIGNATURES: [start: RegExp, kind: string][] = [
  [/^%PDF-/, 'a PDF document'],
  [/^(\x89PNG|GIF8[79]a|\xff\xd8\xff|RIFF.{4}WEBP)/s, 'an image'],
  [/^PK[^ -~]{2}/, 'a ZIP archive or an office document'],
  [/^(\xfd7zXZ|BZh\d1AY|\x28\xb5\x2f\xfd)/, 'compressed with something other than gzip'],
  [/^bplist0/, 'a Safari web archive'],
  [/^(From: <Saved by|MIME-Version:)/, 'an MHTML archive'],
  [/^\{\\rtf/, 'an RTF document'],
];

/** A parser makes a page of any bytes, and a wrapper would then find nothing on it without saying why. */
export function requireHtml(bytes: Uint8Array, file: string): void {
  const kind = otherKind(bytes);
  if (!kind) return;
  throw new WrapwrightError({
    code: 'not-html',
    place: { file },
    message: `This is not an HTML page: it is ${kind}.`,
    next: 'Give the address of a page, or a page saved as HTML or JSON.',
  });
}

/** Nothing at all, or a bare message, as a server in trouble sends in place of a page. */
export function lacksMarkup(bytes: Uint8Array): boolean {
  return [EMPTY, BARE_TEXT].includes(otherKind(bytes) ?? '');
}

function otherKind(bytes: Uint8Array): string | undefined {
  if (!bytes.length) return EMPTY;
  const buffer = Buffer.from(bytes.buffer, bytes.byteOffset, bytes.length);
  const head = buffer.toString('latin1', 0, HEAD_BYTES);
  if (/^(\0[ -~]\0[ -~]|[ -~]\0[ -~]\0)/.test(head))
    return 'UTF-16 without a byte order mark, which browsers do not read';
  if (/^(\xef\xbb\xbf)?\s*</.test(head)) return undefined;
  const known = SIGNATURES.find(([start]) => start.test(head));
  if (known) return known[1];
  // Dropping the zeros lets UTF-16 pass as text.
  const text = head.replaceAll('\0', '');
  if (/^(\xff\xfe|\xfe\xff)?\s*</.test(text)) return undefined;
  if (startsAsJson(text.replace(/^(\xef\xbb\xbf|\xff\xfe|\xfe\xff)/, ''))) return undefined;
  const controls = text.match(/[^\s -\xff]/g)?.length ?? 0;
  if (controls >= text.length * MOST_CONTROL_SHARE) return 'binary data';
  return buffer.includes(LESS_THAN) ? undefined : BARE_TEXT;
}
