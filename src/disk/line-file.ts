import { closeSync, fstatSync, mkdtempSync, openSync, readSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { at } from '../base/collections.js';
import { MEGABYTE, MOST_TEXT_BYTES } from '../base/limits.js';
import { normaliseLineEnds } from '../base/line-ends.js';
import { NumberList } from '../base/number-list.js';
import { UsageError } from '../base/problem.js';
import { isFolder, readError, readText, writeError } from './files.js';

/** A file up to this size is read as any text file is. A larger one stays on disk, and is UTF-8 as we write it. */
const MOST_BYTES_IN_MEMORY = 16 * MEGABYTE;
const NEWLINE = 10;

/** The lines of a text file of any size, by their number from 0. */
export interface LineFile {
  readonly length: number;
  at(index: number): string;
  close(): void;
}

function readRange(descriptor: number, start: number, end: number): Buffer {
  const buffer = Buffer.allocUnsafe(end - start);
  return buffer.subarray(0, readSync(descriptor, buffer, 0, buffer.length, start));
}

function inMemory(file: string): LineFile {
  const lines = normaliseLineEnds(readText(file)).split('\n');
  return { length: lines.length, at: (index) => at(lines, index), close: () => {} };
}

export function openLineFile(file: string): LineFile {
  if (isFolder(file)) return inMemory(file);
  let descriptor: number;
  try {
    descriptor = openSync(file, 'r');
  } catch (error) {
    throw readError(file, error);
  }
  const { size } = fstatSync(descriptor);
  try {
    if (size > MOST_BYTES_IN_MEMORY) return onDisk(descriptor, lineStarts(file, descriptor, size));
    const lines = inMemory(file);
    closeSync(descriptor);
    return lines;
  } catch (error) {
    closeSync(descriptor);
    throw error;
  }
}

/** Where each line starts, and where one after the last would. */
function lineStarts(file: string, descriptor: number, size: number): NumberList {
  const starts = new NumberList(0);
  const buffer = Buffer.allocUnsafe(MEGABYTE);
  for (let offset = 0; offset < size; offset += MEGABYTE) {
    const chunk = buffer.subarray(0, readSync(descriptor, buffer, 0, MEGABYTE, offset));
    for (let end = chunk.indexOf(NEWLINE); end >= 0; end = chunk.indexOf(NEWLINE, end + 1))
      starts.push(offset + end + 1);
    if (offset - starts.at(starts.length - 1) < MOST_TEXT_BYTES) continue;
    const message = `This line is longer than the limit of ${MOST_TEXT_BYTES / MEGABYTE} MB.`;
    throw new UsageError({ code: 'too-large', place: { file, line: starts.length }, message, next: 'Check the path.' });
  }
  starts.push(size + 1);
  return starts;
}

function onDisk(descriptor: number, starts: NumberList): LineFile {
  return {
    length: starts.length - 1,
    at: (index) => readRange(descriptor, starts.at(index), starts.at(index + 1) - 1).toString(),
    close: () => closeSync(descriptor),
  };
}

/** Texts that wait in a temporary file, because there are too many for memory. A few never reach the disk. */
export class Spool implements LineFile {
  readonly #starts = new NumberList(0);
  #unwritten: string[] = [];
  #disk: { folder: string; descriptor: number } | undefined;

  get length(): number {
    return this.#starts.length - 1;
  }

  push(text: string): number {
    const end = this.#starts.at(this.length) + Buffer.byteLength(text);
    this.#starts.push(end);
    this.#unwritten.push(text);
    if (end - this.#starts.at(this.length - this.#unwritten.length) > MEGABYTE) this.#flush();
    return this.length;
  }

  at(index: number): string {
    const written = this.length - this.#unwritten.length;
    if (!this.#disk || index >= written) return at(this.#unwritten, index - written);
    return readRange(this.#disk.descriptor, this.#starts.at(index), this.#starts.at(index + 1)).toString();
  }

  close(): void {
    if (!this.#disk) return;
    closeSync(this.#disk.descriptor);
    rmSync(this.#disk.folder, { recursive: true, force: true });
    this.#disk = undefined;
  }

  #flush(): void {
    try {
      if (!this.#disk) {
        const folder = mkdtempSync(join(tmpdir(), 'wrapwright-'));
        this.#disk = { folder, descriptor: openSync(join(folder, 'spool'), 'w+') };
      }
      writeFileSync(this.#disk.descriptor, this.#unwritten.join(''));
      this.#unwritten = [];
    } catch (error) {
      throw writeError(tmpdir(), error);
    }
  }
}
