import { hash } from 'node:crypto';
import { closeSync, fdatasyncSync, ftruncateSync, mkdirSync, openSync, readSync, writeFileSync } from 'node:fs';
import { dirname } from 'node:path';
import { UsageError, WrapwrightError } from '../../base/problem.js';
import { fileProblem } from '../../disk/files.js';

const TAIL_BYTES = 1024;

/** How far the output had come at a commit. The hash of its last bytes tells it from another file of that length. */
export interface Mark {
  bytes: number;
  tail: string;
}

/** The file of lines. What follows the last committed mark is cut off, as those pages will be visited again. */
export class Output {
  readonly #file: string;
  readonly #descriptor: number;
  #bytes: number;
  #unwritten = '';

  constructor(file: string, mark: Mark | undefined) {
    this.#file = file;
    this.#bytes = mark?.bytes ?? 0;
    this.#descriptor = this.#writing(() => {
      mkdirSync(dirname(file), { recursive: true });
      return openSync(file, 'a+');
    });
    if (mark && this.#tail() !== mark.tail) {
      closeSync(this.#descriptor);
      throw new UsageError({
        code: 'output-changed',
        place: { file },
        message: 'This is not the output that the crawl had written so far.',
        next: 'Put that file back to go on, or add --fresh to start again.',
      });
    }
  }

  rewind(): void {
    this.#writing(() => ftruncateSync(this.#descriptor, this.#bytes));
  }

  add(line: string): void {
    this.#unwritten += `${line}\n`;
  }

  /** The lines are on the disk before the state says so. */
  flush(): Mark {
    if (this.#unwritten) {
      const bytes = Buffer.from(this.#unwritten);
      this.#writing(() => this.#append(bytes));
      this.#bytes += bytes.length;
      this.#unwritten = '';
    }
    return { bytes: this.#bytes, tail: this.#tail() };
  }

  close(): void {
    closeSync(this.#descriptor);
  }

  #append(bytes: Buffer): void {
    try {
      writeFileSync(this.#descriptor, bytes);
      fdatasyncSync(this.#descriptor);
    } catch (error) {
      // A full disk leaves no half line.
      this.rewind();
      throw error;
    }
  }

  #tail(): string {
    const tail = Buffer.alloc(Math.min(TAIL_BYTES, this.#bytes));
    readSync(this.#descriptor, tail, 0, tail.length, this.#bytes - tail.length);
    return hash('sha256', tail, 'base64url');
  }

  #writing<T>(work: () => T): T {
    try {
      return work();
    } catch (error) {
      throw new WrapwrightError(fileProblem('cannot-write', this.#file, error), { cause: error });
    }
  }
}
