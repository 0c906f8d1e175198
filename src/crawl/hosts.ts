import { getOrAdd } from '../base/collections.js';
import { backOff } from '../net/retry.js';
import type { Database } from './state/database.js';

/** With back-off, this many rests in a row take a minute and a half. */
const MOST_RESTS = 8;
/** A host that asks for a longer wait is left for a later run. */
const LONGEST_WAIT_MS = 15 * 60 * 1000;

interface Host {
  running: number;
  /** The rests that it has been given since it last answered. */
  rests: number;
  restsUntil: number;
  /** Why this run has given it up. */
  trouble?: string;
  /** The latest page that it gave. */
  witness?: string;
}

interface LeftHost {
  host: string;
  reason: string;
}

/** Decides which hosts may be given a job: it counts their jobs on every machine, and rests those in trouble. */
export class Hosts {
  readonly #database: Database;
  readonly #concurrency: number;
  readonly #hosts = new Map<string, Host>();
  /** Those that may have pages waiting. */
  readonly #wanted = new Set<string>();

  constructor(database: Database, concurrency: number) {
    this.#database = database;
    this.#concurrency = concurrency;
    for (const [name, until] of database.fact<[string, number][]>('rests') ?? []) this.#restUntil(name, until);
  }

  want(name: string): void {
    this.#wanted.add(name);
  }

  /** Nothing waits there any more. */
  drop(name: string): void {
    this.#wanted.delete(name);
    const host = this.#hosts.get(name);
    if (host && !host.running && !host.rests) this.#hosts.delete(name);
  }

  /** Each host with work and a free place, and the time from which it may be asked. */
  *open(): Generator<[name: string, from: number]> {
    for (const name of this.#wanted) {
      const { running, restsUntil, trouble } = this.#host(name);
      if (running < this.#concurrency && !trouble) yield [name, restsUntil];
    }
  }

  /** The host then stands last in line, so that `open` goes round them all. */
  enter(name: string): void {
    this.#host(name).running++;
    this.#wanted.delete(name);
    this.#wanted.add(name);
  }

  leave(name: string): void {
    this.#host(name).running--;
  }

  answered(name: string, page?: string): void {
    const host = this.#host(name);
    host.rests = 0;
    host.witness = page ?? host.witness;
  }

  witnessOf(name: string): string | undefined {
    return this.#host(name).witness;
  }

  /** Whether it has not answered since its last rest. */
  isInTrouble(name: string): boolean {
    return this.#host(name).rests > 0;
  }

  /** Rests a host for longer each time, and at least for as long as it asked. Failures during one rest count once. */
  rest(name: string, reason: string, asked = 0): void {
    const host = this.#host(name);
    const now = Date.now();
    const isResting = host.restsUntil > now;
    if (!isResting && ++host.rests > MOST_RESTS) host.trouble = reason;
    this.#restUntil(name, now + Math.max(asked, isResting ? 0 : backOff(host.rests)));
    const resting = [...this.#hosts].filter(([, { restsUntil }]) => restsUntil > now);
    this.#database.setFact(
      'rests',
      resting.map(([each, { restsUntil }]) => [each, restsUntil]),
    );
  }

  /** The hosts that were given up while pages were waiting. */
  get left(): LeftHost[] {
    return [...this.#hosts].flatMap(([host, { trouble }]) =>
      trouble && this.#wanted.has(host) ? { host, reason: trouble } : [],
    );
  }

  #restUntil(name: string, until: number): void {
    const host = this.#host(name);
    host.restsUntil = Math.max(host.restsUntil, until);
    const minutes = Math.ceil((until - Date.now()) / 60_000);
    if (until - Date.now() > LONGEST_WAIT_MS) host.trouble = `It asks for a wait of ${minutes} minutes.`;
  }

  #host(name: string): Host {
    return getOrAdd(this.#hosts, name, () => ({ running: 0, rests: 0, restsUntil: 0 }));
  }
}
