import {
  closeSync,
  existsSync,
  fstatSync,
  fsyncSync,
  lstatSync,
  mkdirSync,
  openSync,
  readSync,
  renameSync,
  rmSync,
  statSync,
  writeFileSync,
} from 'node:fs';
import { dirname } from 'node:path';
import { decode } from '../base/bytes.js';
import { MEGABYTE, MOST_TEXT_BYTES } from '../base/limits.js';
import { messageOf, type Problem, UsageError, WrapwrightError } from '../base/problem.js';
import { withoutSecrets } from '../base/secrets.js';

const PIPE_CHUNK_BYTES = 65_536;

const REASONS: Record<string, [message: string, next: string]> = {
  ENOENT: ['There is no such file.', 'Check the path.'],
  ENOTDIR: ['A part of this path is a file, not a folder.', 'Check the path.'],
  EEXIST: ['A part of this path is a file, not a folder.', 'Check the path.'],
  EISDIR: ['This is a folder, not a file.', 'Name a file.'],
  EACCES: ['Permission was denied.', 'Check who owns the file and its folder.'],
  ENOSPC: ['The disk is full.', 'Free some space and run the command again.'],
};

export function errorCodeOf(error: unknown): string | undefined {
  return (error as NodeJS.ErrnoException | undefined)?.code;
}

export function fileProblem(code: string, file: string, error: unknown): Problem {
  const [message, next] = REASONS[errorCodeOf(error) ?? ''] ?? [messageOf(error)];
  return { code, place: { file }, message, next };
}

export function readError(file: string, cause: unknown): UsageError {
  return new UsageError(fileProblem('cannot-read', file, cause), { cause });
}

export function writeError(file: string, cause: unknown): WrapwrightError {
  return new WrapwrightError(fileProblem('cannot-write', file, cause), { cause });
}

/** False for a path that cannot be inspected. The reason is reported when it is read or written. */
export function isFolder(path: string): boolean {
  try {
    return statSync(path).isDirectory();
  } catch {
    return false;
  }
}

/** Nothing, if the file holds more than `most` bytes. A pipe has no size to go by, so that is also checked while reading. */
export function readAtMost(file: string, most: number): Uint8Array | undefined {
  const descriptor = openSync(file, 'r');
  try {
    const { size } = fstatSync(descriptor);
    if (size > most) return undefined;
    let buffer = Buffer.allocUnsafe(size ? size + 1 : PIPE_CHUNK_BYTES);
    for (let filled = 0; filled <= most; ) {
      if (filled === buffer.length) buffer = Buffer.concat([buffer], Math.min(filled * 2, most + 1));
      const read = readSync(descriptor, buffer, filled, buffer.length - filled, null);
      if (!read) return buffer.subarray(0, filled);
      filled += read;
    }
    return undefined;
  } finally {
    closeSync(descriptor);
  }
}

/** Nothing, if standard input holds more than `most` bytes. */
export async function readStdinAtMost(most: number): Promise<Uint8Array | undefined> {
  const chunks: Buffer[] = [];
  let size = 0;
  for await (const chunk of process.stdin as AsyncIterable<Buffer>) {
    size += chunk.length;
    if (size > most) return undefined;
    chunks.push(chunk);
  }
  return Buffer.concat(chunks);
}

/** Reads a text file that a person may have saved, in any of the usual encodings. */
export function readText(file: string): string {
  let bytes: Uint8Array | undefined;
  try {
    bytes = readAtMost(file, MOST_TEXT_BYTES);
  } catch (error) {
    throw readError(file, error);
  }
  return decodeWithinLimit(bytes, file);
}

export async function readStdinText(): Promise<string> {
  return decodeWithinLimit(await readStdinAtMost(MOST_TEXT_BYTES), '-');
}

function decodeWithinLimit(bytes: Uint8Array | undefined, file: string): string {
  const text = bytes && decode(bytes).text;
  if (text?.includes('\0')) {
    const message = 'This is binary data, or UTF-16 without a byte order mark.';
    throw new UsageError({ code: 'cannot-read', place: { file }, message, next: 'Save it as text in UTF-8.' });
  }
  if (text !== undefined) return text;
  const message = `This is larger than the limit of ${MOST_TEXT_BYTES / MEGABYTE} MB for a text file.`;
  throw new UsageError({ code: 'too-large', place: { file }, message, next: 'Check the path, or give a part of it.' });
}

/** Git keeps links, so a folder inside a wrapper from a stranger could lead a write anywhere. */
export function refuseLinkedFolder(folder: string): void {
  if (!existsSync(folder) || !lstatSync(folder).isSymbolicLink()) return;
  throw new WrapwrightError({
    code: 'cannot-write',
    place: { file: folder },
    message: "This is a link, and nothing is written outside a wrapper's folder.",
    next: 'Put a folder in its place.',
  });
}

/**
 * A reader, or a crash, sees the old file or the new one, never a part. The folder is made if need be, a private file
 * stays private, and text is written without secrets.
 */
export function writeAtomically(file: string, content: string | Uint8Array, mode?: number): void {
  fillAtomically(
    file,
    (descriptor) => writeFileSync(descriptor, typeof content === 'string' ? withoutSecrets(content) : content),
    mode,
  );
}

/** Like `writeAtomically`, for more text than should be in memory at once. */
export function writePiecesAtomically(file: string, pieces: Iterable<string>): void {
  fillAtomically(file, (descriptor) => {
    let unwritten = '';
    for (const piece of pieces) {
      unwritten += piece;
      if (unwritten.length < MEGABYTE) continue;
      writeFileSync(descriptor, withoutSecrets(unwritten));
      unwritten = '';
    }
    writeFileSync(descriptor, withoutSecrets(unwritten));
  });
}

/** For a library that writes by itself. `fill` gets the file that will take the old one's place. */
export function fillAtomically(file: string, fill: (descriptor: number, path: string) => void, mode?: number): void {
  // Threads share a process id, and machines a disk, so the name is random.
  const partial = `${file}.${Math.random().toString(36).slice(2)}.partial`;
  try {
    mkdirSync(dirname(file), { recursive: true });
    const old = statSync(file, { throwIfNoEntry: false });
    if (old && !old.isFile() && !old.isDirectory())
      throw new Error('This is a device or a pipe, which cannot be replaced.');
    const descriptor = openSync(partial, 'wx', mode ?? old?.mode);
    try {
      fill(descriptor, partial);
      fsyncSync(descriptor);
      renameSync(partial, file);
    } finally {
      closeSync(descriptor);
      rmSync(partial, { force: true });
    }
  } catch (error) {
    throw writeError(file, error);
  }
}
