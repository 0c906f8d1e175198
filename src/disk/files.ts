import {
  closeSync,
  fsyncSync,
  mkdirSync,
  openSync,
  readFileSync,
  renameSync,
  rmSync,
  statSync,
  writeFileSync,
} from 'node:fs';
import { dirname } from 'node:path';
import { decodeText } from '../base/decode-text.js';
import { messageOf, type Problem, UsageError, WrapwrightError } from '../base/problem.js';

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

/** Reads a text file that a person may have saved, in any of the usual encodings. */
export function readText(file: string): string {
  try {
    return decodeText(readFileSync(file));
  } catch (error) {
    throw new UsageError(fileProblem('cannot-read', file, error), { cause: error });
  }
}

/** Makes the folder if need be. A reader, or a crash, sees the old file or the new one, never a part. A private file stays private. */
export function writeAtomically(file: string, content: string | Uint8Array, mode?: number): void {
  // Threads share a process id, and machines a disk, so the name is random.
  const partial = `${file}.${Math.random().toString(36).slice(2)}.partial`;
  try {
    mkdirSync(dirname(file), { recursive: true });
    const old = statSync(file, { throwIfNoEntry: false });
    if (old && !old.isFile() && !old.isDirectory())
      throw new Error('This is a device or a pipe, which cannot be replaced.');
    const descriptor = openSync(partial, 'wx', mode ?? old?.mode);
    try {
      writeFileSync(descriptor, content);
      fsyncSync(descriptor);
      renameSync(partial, file);
    } finally {
      closeSync(descriptor);
      rmSync(partial, { force: true });
    }
  } catch (error) {
    throw new WrapwrightError(fileProblem('cannot-write', file, error), { cause: error });
  }
}
