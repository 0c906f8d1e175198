import { hash } from 'node:crypto';
import { at } from '../base/collections.js';

/** Three words of a digest, then the latest entry under it, counted from one. */
const SLOT = 4;
const LATEST = 3;

type Digest = [number, number, number];

function digestOf(text: string): Digest {
  const hex = hash('sha1', text);
  const word = (from: number): number => Number.parseInt(hex.slice(from, from + 8), 16);
  return [word(0), word(8), word(16)];
}

function slotOf(slots: Uint32Array, [a, b, c]: Digest): number {
  let slot = (a * SLOT) % slots.length;
  while (slots[slot + LATEST] && (slots[slot] !== a || slots[slot + 1] !== b || slots[slot + 2] !== c))
    slot = (slot + SLOT) % slots.length;
  return slot;
}

/** The numbers that were filed under each text. It keeps digests, as a `Map` of a million addresses fills the heap. */
export class TextIndex {
  #slots = new Uint32Array(SLOT * 64);
  #texts = 0;
  readonly #numbers: number[] = [];
  /** For each entry, the one before it under the same text. */
  readonly #earlier: number[] = [];

  add(text: string, number: number): void {
    if (this.#texts * SLOT > this.#slots.length * 0.7) this.#grow();
    const digest = digestOf(text);
    const slot = slotOf(this.#slots, digest);
    const latest = at(this.#slots, slot + LATEST);
    if (!latest) this.#texts++;
    this.#earlier.push(latest);
    this.#slots.set([...digest, this.#numbers.push(number)], slot);
  }

  /** In the order in which they were added. */
  get(text: string): number[] {
    const numbers: number[] = [];
    let entry = at(this.#slots, slotOf(this.#slots, digestOf(text)) + LATEST);
    for (; entry; entry = at(this.#earlier, entry - 1)) numbers.push(at(this.#numbers, entry - 1));
    return numbers.reverse();
  }

  #grow(): void {
    const old = this.#slots;
    this.#slots = new Uint32Array(old.length * 2);
    for (let slot = 0; slot < old.length; slot += SLOT) {
      if (!old[slot + LATEST]) continue;
      const digest: Digest = [at(old, slot), at(old, slot + 1), at(old, slot + 2)];
      this.#slots.set(old.subarray(slot, slot + SLOT), slotOf(this.#slots, digest));
    }
  }
}
