import { existsSync, readFileSync } from 'node:fs';
import { asUtf8, bareUtf16, decodeText, normaliseLineEnds } from '../base/decode-text.js';
import { WrapwrightError } from '../base/problem.js';
import { readText, writeAtomically } from './files.js';

const BYTE_ORDER_MARKS: Record<string, string> = { fffe: 'utf-16le', feff: 'utf-16be', efbb: 'utf-8' };

/** Nothing if the text has a character that windows-1252 lacks. */
function asWindows1252(text: string): Uint8Array | undefined {
  const characters = decodeText(Uint8Array.from({ length: 256 }, (_, byte) => byte));
  const bytes = [...text].map((character) => characters.indexOf(character));
  return bytes.includes(-1) ? undefined : Uint8Array.from(bytes);
}

function encodedLike(old: Buffer, text: string): Uint8Array {
  const marked = BYTE_ORDER_MARKS[old.toString('hex', 0, 2)];
  const encoding = marked ?? bareUtf16(old);
  if (!encoding) return (asUtf8(old) === undefined && asWindows1252(text)) || Buffer.from(text);
  const bytes = Buffer.from(marked ? `\ufeff${text}` : text, encoding === 'utf-8' ? 'utf8' : 'utf16le');
  return encoding === 'utf-16be' ? bytes.swap16() : bytes;
}

/** `known` is the text that the work started from; nothing if there was no file. */
export function refuseIfEdited(file: string, known: string | undefined): void {
  if ((existsSync(file) ? readText(file) : undefined) === known) return;
  throw new WrapwrightError({
    code: 'edited-meanwhile',
    place: { file },
    message: 'This file was changed while the command was at work, and was left as it is.',
    next: 'Run the command again.',
  });
}

/** Replaces the text of a file that people edit too. It keeps its line ends, and its encoding if that can hold the text. */
export function rewriteText(file: string, text: string): void {
  const old = existsSync(file) ? readFileSync(file) : Buffer.alloc(0);
  const lineEnd = /\r\n?|\n/.exec(decodeText(old))?.[0] ?? '\n';
  writeAtomically(file, encodedLike(old, normaliseLineEnds(text).replaceAll('\n', lineEnd)));
}
