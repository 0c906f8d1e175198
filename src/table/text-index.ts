import { at } from '../base/collections.js';

/** Three words of a digest, then the latest entry under it, counted from one. */
const SLOT = 4;
const LATEST = 3;
/** A number, then the entry before it under the same text. */
const ENTRY = 2;
const MOST_LOAD = 0.7;

type Digest = readonly [number, number, number];

const mixed = (word: number, factor: number): number => {
  const product = Math.imul(word, factor);
  return product ^ (product >>> 15);
};

/** 96 bits. A call to node:crypto for each short text would cost a fifth of a whole comparison. */
function digestOf(text: string): Digest {
  let a = 1;
  let b = 2;
  let c = 3;
  for (let index = 0; index < text.length; index++) {
    a = mixed(a ^ text.charCodeAt(index), 0x9e3779b1);
    b = mixed(b + a, 0x85ebca77);
    c = mixed(c + b, 0xc2b2ae3d);
    a ^= c;
  }
  return [a, b, c];
}

function slotOf(slots: Int32Array, [a, b, c]: Digest): number {
  const mask = slots.length - 1;
  let slot = Math.imul(a, SLOT) & mask;
  while (slots[slot + LATEST] && (slots[slot] !== a || slots[slot + 1] !== b || slots[slot + 2] !== c))
    slot = (slot + SLOT) & mask;
  return slot;
}

/** The numbers that were filed under each text. It keeps digests, as a `Map` of a million addresses fills the heap. */
export class TextIndex {
  #slots = new Int32Array(SLOT * 64);
  #entries = new Int32Array(ENTRY * 64);
  #texts = 0;
  #size = 0;

  add(text: string, number: number): void {
    if (this.#texts * SLOT > this.#slots.length * MOST_LOAD) this.#growSlots();
    if (++this.#size * ENTRY === this.#entries.length) this.#growEntries();
    const digest = digestOf(text);
    const slot = slotOf(this.#slots, digest);
    const latest = at(this.#slots, slot + LATEST);
    if (!latest) this.#texts++;
    this.#entries[this.#size * ENTRY] = number;
    this.#entries[this.#size * ENTRY + 1] = latest;
    this.#slots.set(digest, slot);
    this.#slots[slot + LATEST] = this.#size;
  }

  /** In the order in which they were added. */
  get(text: string): number[] {
    return this.#upTo(at(this.#slots, slotOf(this.#slots, digestOf(text)) + LATEST));
  }

  /** The numbers of each text, in the order in which the texts first came. */
  *groups(): Generator<number[]> {
    const latestOf = new Int32Array(this.#size + 1);
    for (let entry = this.#size; entry > 0; entry--) {
      latestOf[entry] ||= entry;
      latestOf[this.#before(entry)] = at(latestOf, entry);
    }
    for (let entry = 1; entry <= this.#size; entry++) if (!this.#before(entry)) yield this.#upTo(at(latestOf, entry));
  }

  #before(entry: number): number {
    return at(this.#entries, entry * ENTRY + 1);
  }

  #upTo(latest: number): number[] {
    const numbers: number[] = [];
    for (let entry = latest; entry; entry = this.#before(entry)) numbers.push(at(this.#entries, entry * ENTRY));
    return numbers.reverse();
  }

  #growEntries(): void {
    const old = this.#entries;
    this.#entries = new Int32Array(old.length * 2);
    this.#entries.set(old);
  }

  #growSlots(): void {
    const old = this.#slots;
    this.#slots = new Int32Array(old.length * 2);
    for (let slot = 0; slot < old.length; slot += SLOT) {
      if (!old[slot + LATEST]) continue;
      const free = slotOf(this.#slots, [at(old, slot), at(old, slot + 1), at(old, slot + 2)]);
      for (let word = 0; word < SLOT; word++) this.#slots[free + word] = at(old, slot + word);
    }
  }
}
