import { onDemand } from './on-demand.js';

const sniffer = onDemand<typeof import('encoding-sniffer')>('encoding-sniffer');
const strictUtf8 = new TextDecoder('utf-8', { fatal: true });

/** The text, if the bytes are valid UTF-8. Text in another encoding almost never is. */
export function asUtf8(bytes: Uint8Array): string | undefined {
  try {
    return strictUtf8.decode(bytes);
  } catch {
    return undefined;
  }
}

/** Decodes by byte order mark, then by `label`, then by a `<meta>` tag, then as windows-1252. */
export function decodeSniffed(bytes: Uint8Array, label?: string, reach = 1024): string {
  const buffer = Buffer.from(bytes.buffer, bytes.byteOffset, bytes.length);
  try {
    return sniffer().decodeBuffer(buffer, { transportLayerEncodingLabel: label, maxBytes: reach });
  } catch {
    // A few labels, such as ISO-2022-KR, are known but have no decoder.
    return sniffer().decodeBuffer(buffer, { transportLayerEncodingLabel: 'windows-1252' });
  }
}

/** Names UTF-16 that lacks a byte order mark, by the zero beside each of its first ASCII letters. */
export function bareUtf16(bytes: Uint8Array): string | undefined {
  if (bytes.length < 4) return undefined;
  if (bytes[0] && !bytes[1] && bytes[2] && !bytes[3]) return 'utf-16le';
  return !bytes[0] && bytes[1] && !bytes[2] && bytes[3] ? 'utf-16be' : undefined;
}

/** Decodes a text file as editors and spreadsheets save it: UTF-8, UTF-16 or windows-1252. */
export function decodeText(bytes: Uint8Array): string {
  const utf16 = bareUtf16(bytes);
  return (utf16 ? undefined : asUtf8(bytes)) ?? decodeSniffed(bytes, utf16 ?? 'windows-1252');
}

export function normaliseLineEnds(text: string): string {
  return text.includes('\r') ? text.replace(/\r\n?/g, '\n') : text;
}
