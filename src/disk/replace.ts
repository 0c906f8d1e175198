import { closeSync, openSync, readSync, statSync } from 'node:fs';
import { resolve } from 'node:path';
import { decode } from '../base/bytes.js';
import { UsageError, WrapwrightError } from '../base/problem.js';
import { count } from '../base/wording.js';
import { readError, writeAtomically } from './files.js';

const HEAD_BYTES = 16 * 1024;

/** A kind of file that we write. */
export interface FileKind {
  /** As in "This file is not a report". */
  name: string;
  /** Found in the first 16 kB of every such file. */
  sign: RegExp;
}

/** 0 for a path that cannot be inspected. The reason is reported when it is written. */
export function sizeOf(file: string): number {
  try {
    const stats = statSync(file);
    return stats.isFile() ? stats.size : 0;
  } catch {
    return 0;
  }
}

/** Up to 16 kB of a file's text, from its start or from a later byte. */
export function readPart(file: string, from = 0): string {
  try {
    const descriptor = openSync(file, 'r');
    const bytes = Buffer.alloc(HEAD_BYTES);
    try {
      return decode(bytes.subarray(0, readSync(descriptor, bytes, 0, bytes.length, from))).text;
    } finally {
      closeSync(descriptor);
    }
  } catch (error) {
    throw readError(file, error);
  }
}

/** Passes for a file that is absent, empty or of this kind. Call it before long work whose result goes there. */
export function refuseOtherKind(file: string, { name, sign }: FileKind): void {
  const head = sizeOf(file) ? readPart(file) : '';
  if (!head.trim() || sign.test(head)) return;
  throw new UsageError({
    code: 'not-our-file',
    place: { file },
    message: `This file is not ${name}, and was left as it is.`,
    next: 'Name another file, or move this one away.',
  });
}

/** Writes a file whose name a person has typed, and so may have mistyped. */
export function replaceOwnFile(file: string, kind: FileKind, content: string | Uint8Array): void {
  refuseOtherKind(file, kind);
  writeAtomically(file, content);
}

/** A link, or another letter case, gives one file several paths. */
function identityOf(file: string): string {
  if (!sizeOf(file)) return resolve(file);
  const { dev, ino } = statSync(file, { bigint: true });
  return `${dev} ${ino}`;
}

/** `others` are the files that the same command reads or writes. */
export function refuseSameFile(output: string, others: readonly (string | undefined)[]): void {
  const identity = identityOf(output);
  if (!others.some((other) => other !== undefined && identityOf(other) === identity)) return;
  throw new UsageError({
    code: 'output-is-input',
    place: { file: output },
    message: 'The command needs this file for something else, and would replace it.',
    next: 'Name another file.',
  });
}

/** What was made from half of its input, or less, does not replace an earlier result. */
export function refuseAfterFailures(file: string, failed: number, total: number, unit = 'input'): void {
  if (!sizeOf(file) || !failed || failed * 2 < total) return;
  throw new WrapwrightError({
    code: 'earlier-file-kept',
    place: { file },
    message: `${Math.min(failed, total)} of ${count(total, unit)} could not be used, so this file was left as it is.`,
    next: 'Fix them or leave them out. To replace the file all the same, delete it first.',
  });
}
