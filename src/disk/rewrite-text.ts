import { existsSync, readFileSync } from 'node:fs';
import { decode } from '../base/bytes.js';
import { normaliseLineEnds } from '../base/line-ends.js';
import { WrapwrightError } from '../base/problem.js';
import { readText, writeAtomically } from './files.js';

/** Nothing if the text has a character that windows-1252 lacks. */
function asWindows1252(text: string): Uint8Array | undefined {
  const characters = decode(
    Uint8Array.from({ length: 256 }, (_, byte) => byte),
    'text/plain; charset=windows-1252',
  ).text;
  const bytes = [...text].map((character) => characters.indexOf(character));
  return bytes.includes(-1) ? undefined : Uint8Array.from(bytes);
}

function encodedLike(old: Buffer, text: string): Uint8Array {
  const { encoding } = decode(old);
  if (encoding === 'UTF-16LE') return Buffer.from(`\ufeff${text}`, 'utf16le');
  if (encoding === 'UTF-16BE') return Buffer.from(`\ufeff${text}`, 'utf16le').swap16();
  const mark = old.toString('utf8', 0, 3) === '\ufeff' ? '\ufeff' : '';
  return (encoding === 'windows-1252' && asWindows1252(text)) || Buffer.from(mark + text);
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
  const lineEnd = /\r\n?|\n/.exec(decode(old).text)?.[0] ?? '\n';
  writeAtomically(file, encodedLike(old, normaliseLineEnds(text).replaceAll('\n', lineEnd)));
}
