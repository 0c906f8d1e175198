import * as zlib from 'node:zlib';
import { isGzip } from '../base/bytes.js';
import { errorCodeOf } from '../disk/files.js';
import { fetchError, tooLargeError } from './http-problems.js';

/** Each layer of compression may take as long to undo as a whole page. */
const MOST_CODINGS = 3;
const ZLIB_DEFLATE_METHOD = 8;
const GZIP_FLAGS = { checksum: 2, extra: 4, name: 8, comment: 16 };
const GZIP_HEADER_BYTES = 10;

type Decoder = (bytes: Buffer, limit: { maxOutputLength: number }) => Buffer;

const DECODERS = new Map<string, Decoder | undefined>([
  ['gzip', gunzip],
  ['x-gzip', gunzip],
  ['br', zlib.brotliDecompressSync],
  // Some servers leave out the zlib header.
  [
    'deflate',
    (bytes, limit) =>
      (((bytes[0] ?? 0) & 0x0f) === ZLIB_DEFLATE_METHOD ? zlib.inflateSync : zlib.inflateRawSync)(bytes, limit),
  ],
  // Node has this from version 22.15.
  ['zstd', Reflect.get(zlib, 'zstdDecompressSync')],
]);

/** An `Accept-Encoding` that was copied from a browser may offer more than can be read here. */
export function readableCodings(offered: string): string {
  const isReadable = (coding: string): boolean =>
    DECODERS.get(coding.replace(/;.*/, '').trim().toLowerCase()) !== undefined;
  return offered.split(',').filter(isReadable).join().trim() || 'identity';
}

/** A browser reads to the end of the compressed data, and ignores the checksum and whatever a cache has appended. */
function gunzip(bytes: Buffer, limit: { maxOutputLength: number }): Buffer {
  try {
    return zlib.gunzipSync(bytes, limit);
  } catch (error) {
    if (errorCodeOf(error) === 'ERR_BUFFER_TOO_LARGE' || !isGzip(bytes)) throw error;
    const flags = bytes.readUInt8(3);
    let start = GZIP_HEADER_BYTES;
    if (flags & GZIP_FLAGS.extra) start += 2 + bytes.readUInt16LE(start);
    if (flags & GZIP_FLAGS.name) start = bytes.indexOf(0, start) + 1;
    if (flags & GZIP_FLAGS.comment) start = bytes.indexOf(0, start) + 1;
    return zlib.inflateRawSync(bytes.subarray(start + (flags & GZIP_FLAGS.checksum)), limit);
  }
}

export function decompress(body: Buffer, codings: string, url: URL, maxBytes: number): Buffer {
  // Some servers name a charset here, which browsers ignore.
  const layers = codings
    .toLowerCase()
    .split(/\s*,\s*/)
    .filter((coding) => DECODERS.has(coding));
  if (layers.length > MOST_CODINGS) {
    throw fetchError(url, ['bad-compression', `is compressed ${layers.length} times over`, 'Check that it is a page.']);
  }
  return layers.reduceRight((bytes, coding) => {
    const undo = DECODERS.get(coding);
    if (!undo) {
      const next = 'Use Node 22.15 or later, or set render: true.';
      throw fetchError(url, ['bad-compression', `is compressed with ${coding}, which was not asked for`, next]);
    }
    try {
      return undo(bytes, { maxOutputLength: maxBytes });
    } catch (error) {
      if (errorCodeOf(error) === 'ERR_BUFFER_TOO_LARGE') throw tooLargeError(url, maxBytes);
      throw fetchError(url, ['bad-compression', 'sent a compressed body that is damaged', 'Try again later.']);
    }
  }, body);
}
