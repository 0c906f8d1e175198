import { at } from './collections.js';

const BLOCK = 4096;

/**
 * A growing list of numbers outside the heap. V8 lets garbage pile up in proportion to what the heap holds, so millions
 * of numbers in an array cost several times their size.
 */
export class NumberList {
  length = 0;
  readonly #blocks: Float64Array[] = [];

  constructor(...first: number[]) {
    for (const number of first) this.push(number);
  }

  at(index: number): number {
    return at(at(this.#blocks, Math.floor(index / BLOCK)), index % BLOCK);
  }

  /** Gives the new length. */
  push(number: number): number {
    if (this.length % BLOCK === 0) this.#blocks.push(new Float64Array(BLOCK));
    at(this.#blocks, this.#blocks.length - 1)[this.length % BLOCK] = number;
    return ++this.length;
  }
}
