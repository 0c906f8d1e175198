import { isUtf8 } from 'node:buffer';
import { onDemand } from './on-demand.js';

const sniffer = onDemand<typeof import('encoding-sniffer/sniffer')>('encoding-sniffer/sniffer');
const decoders = onDemand<typeof import('@exodus/bytes/encoding.js')>('@exodus/bytes/encoding.js');
const chardet = onDemand<typeof import('chardet/lib/encoding/utf8.js')>('chardet/lib/encoding/utf8.js');

/** Browsers start again when they meet a charset tag after the standard's first 1,024 bytes. */
const CHARSET_TAG_REACH = 16_384;
/** ISO-2022-JP is valid UTF-8, and switches scripts with this byte. */
const ESCAPE = 0x1b;
/** What chardet gives to UTF-8 with a stray byte among many whole letters. */
const FLAWED_UTF8_CONFIDENCE = 25;

/** The text of a page or a file, by the HTML standard's rules. `contentType` is a server's, for its charset. */
export function decode(bytes: Uint8Array, contentType = ''): { text: string; encoding: string } {
  // Nearly everything is UTF-8, whatever its label says, and then nothing needs loading.
  if (isUtf8(bytes) && !bytes.includes(ESCAPE)) return { text: new TextDecoder().decode(bytes), encoding: 'UTF-8' };
  // Only chardet's test for UTF-8 is asked. Its full guess takes a short Western text for ISO-8859-2 or KOI8-R.
  const utf8 = new (chardet().default)().match({ rawInput: bytes, rawLen: bytes.length } as never);
  const encoding = sniffer().getEncoding(bytes, {
    transportLayerEncodingLabel: /charset=["']?([\w:.-]+)/i.exec(contentType)?.[1],
    maxBytes: CHARSET_TAG_REACH,
    defaultEncoding: utf8 && utf8.confidence >= FLAWED_UTF8_CONFIDENCE ? utf8.name : 'windows-1252',
  });
  return { text: decoders().legacyHookDecode(bytes, encoding), encoding };
}

export const isGzip = (bytes: Uint8Array): boolean => bytes[0] === 0x1f && bytes[1] === 0x8b;
