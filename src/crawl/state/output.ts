import { hash } from 'node:crypto';
import {
  closeSync,
  existsSync,
  fdatasyncSync,
  fstatSync,
  ftruncateSync,
  openSync,
  readSync,
  realpathSync,
  rmSync,
  statSync,
  writeFileSync,
} from 'node:fs';
import { UsageError, WrapwrightError } from '../../base/problem.js';
import { writeError } from '../../disk/files.js';
import { type Lock, lock } from './lock.js';

const TAIL_BYTES = 1024;
const IN_USE = { code: 'output-in-use', message: 'Another crawl is writing to this file.' };

/** How far the output had come at a commit. The hash of its last bytes tells it from another file of that length. */
export interface Mark {
  bytes: number;
  tail: string;
}

/** The file of lines. What follows the last committed mark is cut off, as those pages will be visited again. */
export class Output {
  readonly #file: string;
  readonly #lockFile: string;
  readonly #lock: Lock;
  readonly #descriptor: number;
  #bytes: number;
  #unwritten = '';

  constructor(file: string, mark: Mark | undefined) {
    this.#file = file;
    this.#bytes = mark?.bytes ?? 0;
    // Crawls with different state folders meet here, also through a link to the file.
    this.#lockFile = `${existsSync(file) ? realpathSync(file) : file}.crawl-lock`;
    this.#lock = lock(this.#lockFile, file, IN_USE);
    try {
      this.#descriptor = this.#writing(() => openSync(file, 'a+'));
    } catch (error) {
      this.#unlock();
      throw error;
    }
    if (mark && this.#tail() !== mark.tail) {
      this.close();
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
    this.#requireUntouched();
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
    this.#unlock();
  }

  /** An editor or a sync tool puts a new file in its place, and lines would go on into one that nobody sees. */
  #requireUntouched(): void {
    const [open, named] = [fstatSync(this.#descriptor), statSync(this.#file, { throwIfNoEntry: false })];
    if (named?.ino === open.ino && open.size === this.#bytes) return;
    throw new WrapwrightError({
      code: 'output-changed',
      place: { file: this.#file },
      message: 'The output was replaced, moved or changed while the crawl was writing to it.',
      next: 'Run the same command again. If the lines so far are still there, the crawl goes on.',
    });
  }

  #unlock(): void {
    // Removing it while it is held keeps the next crawl from locking a file that is about to go. Windows refuses that.
    if (process.platform !== 'win32') rmSync(this.#lockFile, { force: true });
    this.#lock.close();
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
      throw writeError(this.#file, error);
    }
  }
}
