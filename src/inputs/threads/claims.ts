import type { MessagePort } from 'node:worker_threads';
import { readPageFile } from '../../store/page-files.js';
import { failedInput, type InputResult, type PageWork, STORED } from '../page-task.js';

/** How far, for each thread, work may run ahead of the output. It bounds the results that wait in memory. */
const AHEAD_PER_THREAD = 16;

const NEXT = 0;
const DELIVERED = 1;
const FIRST_THREAD = 2;

/** What a worker thread is started with. */
export interface WorkerStart {
  module: string;
  options: unknown;
  files: readonly string[];
  render: boolean;
  counters: Int32Array;
  thread: number;
  port: MessagePort;
}

/** `undefined` stands for a file that must be rendered first, which the main thread does. */
export type FileResult<Result> = InputResult<Result> | undefined;

export async function workOnFile<Result>(
  work: PageWork<Result>,
  source: string,
  render: boolean,
): Promise<FileResult<Result>> {
  try {
    const page = readPageFile(source);
    return render && !page.rendered ? undefined : { source, ...(await work(page, source, STORED)) };
  } catch (error) {
    return failedInput(source, error);
  }
}

/** Threads take files from one counter in shared memory, so none waits for the busy main thread to hand out work. */
export class FileClaims {
  readonly #ahead: number;

  constructor(
    readonly counters: Int32Array,
    readonly total: number,
  ) {
    this.#ahead = (counters.length - FIRST_THREAD) * AHEAD_PER_THREAD;
  }

  static create(total: number, threads: number): FileClaims {
    const memory = new SharedArrayBuffer((FIRST_THREAD + threads) * Int32Array.BYTES_PER_ELEMENT);
    return new FileClaims(new Int32Array(memory).fill(-1, FIRST_THREAD), total);
  }

  /** The index of the next file, unless none is left or the output has to catch up. */
  tryClaim(thread: number): number | undefined {
    for (;;) {
      const next = Atomics.load(this.counters, NEXT);
      if (next >= Math.min(this.total, Atomics.load(this.counters, DELIVERED) + this.#ahead)) return undefined;
      if (Atomics.compareExchange(this.counters, NEXT, next, next + 1) !== next) continue;
      Atomics.store(this.counters, FIRST_THREAD + thread, next);
      return next;
    }
  }

  /** Blocks the thread until the output has caught up. */
  claim(thread: number): number | undefined {
    while (Atomics.load(this.counters, NEXT) < this.total) {
      const delivered = Atomics.load(this.counters, DELIVERED);
      const index = this.tryClaim(thread);
      if (index !== undefined) return index;
      Atomics.wait(this.counters, DELIVERED, delivered);
    }
    return undefined;
  }

  /** The file that a thread took last, or -1. */
  lastOf(thread: number): number {
    return Atomics.load(this.counters, FIRST_THREAD + thread);
  }

  markDelivered(count: number): void {
    Atomics.store(this.counters, DELIVERED, count);
    Atomics.notify(this.counters, DELIVERED);
  }
}
