/** Why a thread had to end while it was reading a page. */
export type Crash = 'out-of-memory' | 'too-slow';

/** What a watched thread is given: the memory for its `CurrentPage`, and the pages that it must not read again. */
export interface Watched {
  memory: SharedArrayBuffer;
  crashes: Map<string, Crash>;
}

const [TURN, LIMIT, LENGTH, TEXT_OFFSET] = [0, 1, 2, 12];
const BYTES = 32 * 1024;

/** Shows which page a thread is working on. It is shared memory, since a busy or dead thread sends no message. */
export class CurrentPage {
  readonly #numbers: Uint32Array;
  readonly #text: Buffer;

  constructor(readonly memory = new SharedArrayBuffer(BYTES)) {
    this.#numbers = new Uint32Array(memory, 0, LENGTH + 1);
    this.#text = Buffer.from(memory, TEXT_OFFSET);
  }

  /** `turn` counts each start and end of work, so it is odd during one. */
  get work(): { url: string; limitMs: number; turn: number } | undefined {
    const turn = Atomics.load(this.#numbers, TURN);
    const [, limitMs = 0, length] = this.#numbers;
    return turn % 2 ? { url: this.#text.toString('utf8', 0, length), limitMs, turn } : undefined;
  }

  during<Result>(url: string, limitMs: number, work: () => Result): Result {
    this.#numbers[LIMIT] = limitMs;
    this.#numbers[LENGTH] = this.#text.write(url);
    Atomics.add(this.#numbers, TURN, 1);
    try {
      return work();
    } finally {
      Atomics.add(this.#numbers, TURN, 1);
    }
  }
}
