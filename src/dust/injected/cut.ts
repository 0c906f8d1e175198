import { at, countBefore } from '../../base/collections.js';
import { WrapwrightError } from '../../base/problem.js';
import { parsePage } from '../../page/parse/parse.js';
import type { Page } from '../../page/tree.js';
import type { Scanner } from './scan.js';
import type { Span } from './spans.js';

/** Cutting can join what stood around a finding into new markup, so the result is scanned again. */
const MOST_ROUNDS = 10;
/** Every span starts and ends beside one of these, and no encoding of the web uses their bytes inside a character. */
const MARKS = new Set(Array.from('<> \t\n\f\r"\'/=', (mark) => mark.charCodeAt(0)));

function cannotBlock(message: string): WrapwrightError {
  return new WrapwrightError({ code: 'cannot-block', message, next: 'Remove the findings from its source by hand.' });
}

/** The offsets of the marks, among code units. */
function marksIn(length: number, unitAt: (index: number) => number): number[] {
  const offsets: number[] = [];
  for (let index = 0; index < length; index++) if (MARKS.has(unitAt(index))) offsets.push(index);
  return offsets;
}

/** Maps offsets in the text to offsets in its bytes, whatever the encoding: the nth mark is the nth mark in both. */
function byteOffsets(text: string, bytes: Uint8Array): (offset: number) => number {
  const inText = marksIn(text.length, (index) => text.charCodeAt(index));
  const view = new DataView(bytes.buffer, bytes.byteOffset, bytes.length);
  // UTF-16 is told by its length: two bytes for each code unit, after any byte order mark.
  const isUtf16 = bytes.includes(0) && [0, 1].includes((bytes.length >> 1) - text.length);
  const readings = isUtf16
    ? [true, false].map((littleEndian) =>
        marksIn(bytes.length >> 1, (index) => view.getUint16(2 * index, littleEndian)),
      )
    : [marksIn(bytes.length, (index) => at(bytes, index))];
  const inBytes = readings.find(({ length }) => length === inText.length);
  if (!inBytes) throw cannotBlock('The encoding of this page does not let it be cut byte for byte.');
  const width = isUtf16 ? 2 : 1;
  return (offset) => {
    if (offset >= text.length) return bytes.length;
    const nth = countBefore(inText.length, (index) => at(inText, index) < offset);
    return inText[nth] === offset ? at(inBytes, nth) * width : (at(inBytes, nth - 1) + 1) * width;
  };
}

function without(bytes: Uint8Array, text: string, spans: readonly Span[]): Uint8Array {
  const offsetOf = byteOffsets(text, bytes);
  const kept: Uint8Array[] = [];
  let from = 0;
  for (const { start, end } of spans.toSorted((a, b) => a.start - b.start)) {
    kept.push(bytes.subarray(from, offsetOf(start)));
    from = Math.max(from, offsetOf(end));
  }
  return Buffer.concat([...kept, bytes.subarray(from)]);
}

/** The bytes that `page` was parsed from, without its findings and otherwise as they were. */
export function cutInjections(page: Page, bytes: Uint8Array, scan: Scanner, contentType?: string): Uint8Array {
  let rest = bytes;
  for (let round = 0; round < MOST_ROUNDS; round++) {
    const current = parsePage(rest, { url: page.url, contentType, asWritten: true });
    const injections = scan(current);
    if (!injections.length) return rest;
    rest = without(
      rest,
      current.html,
      injections.flatMap(({ span }) => span ?? []),
    );
  }
  throw cannotBlock('Some findings remain after cutting, because they are tangled with the markup around them.');
}
