import { getOrAdd } from '../base/collections.js';
import { backOff } from '../net/retry.js';
import type { Database } from './state/database.js';

/** With back-off, this many pauses in a row take a minute and a half. */
const MOST_PAUSES = 8;
/** A host that asks for a longer wait is left for a later run. */
const LONGEST_WAIT_MS = 15 * 60 * 1000;

/** The name under which crawl states hold the pauses. */
const PAUSES_FACT = 'rests';

interface Host {
  running: number;
  /** Its pauses since it last answered. */
  pauses: number;
  pausedUntil: number;
  /** Why this run has given it up. */
  trouble?: string;
  /** The latest page that it gave. */
  knownGoodUrl?: string;
}

interface AbandonedHost {
  host: string;
  reason: string;
}

/** Decides which hosts may be given a job: it counts their jobs on every machine, and pauses those in trouble. */
export class Hosts {
  readonly #database: Database;
  readonly #concurrency: number;
  readonly #hosts = new Map<string, Host>();
  /** Those that may have pages waiting. */
  readonly #wanted = new Set<string>();

  constructor(database: Database, concurrency: number) {
    this.#database = database;
    this.#concurrency = concurrency;
    for (const [name, until] of database.fact<[string, number][]>(PAUSES_FACT) ?? []) this.#pauseUntil(name, until);
  }

  want(name: string): void {
    this.#wanted.add(name);
  }

  /** Nothing waits there any more. */
  drop(name: string): void {
    this.#wanted.delete(name);
    const host = this.#hosts.get(name);
    if (host && !host.running && !host.pauses) this.#hosts.delete(name);
  }

  /** Each host with work and a free place, and the time from which it may be asked. */
  *open(): Generator<[name: string, from: number]> {
    for (const name of this.#wanted) {
      const { running, pausedUntil, trouble } = this.#host(name);
      if (running < this.#concurrency && !trouble) yield [name, pausedUntil];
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
    host.pauses = 0;
    host.knownGoodUrl = page ?? host.knownGoodUrl;
  }

  knownGoodUrlOf(name: string): string | undefined {
    return this.#host(name).knownGoodUrl;
  }

  /** Whether it has not answered since its last pause. */
  isInTrouble(name: string): boolean {
    return this.#host(name).pauses > 0;
  }

  /** Pauses a host for longer each time, and at least for as long as it asked. Failures during one pause count once. */
  pause(name: string, reason: string, asked = 0): void {
    const host = this.#host(name);
    const now = Date.now();
    const isPaused = host.pausedUntil > now;
    if (!isPaused && ++host.pauses > MOST_PAUSES) host.trouble = reason;
    this.#pauseUntil(name, now + Math.max(asked, isPaused ? 0 : backOff(host.pauses)));
    const paused = [...this.#hosts].filter(([, { pausedUntil }]) => pausedUntil > now);
    this.#database.setFact(
      PAUSES_FACT,
      paused.map(([each, { pausedUntil }]) => [each, pausedUntil]),
    );
  }

  /** The hosts that were given up while pages were waiting. */
  get abandoned(): AbandonedHost[] {
    return [...this.#hosts].flatMap(([host, { trouble }]) =>
      trouble && this.#wanted.has(host) ? { host, reason: trouble } : [],
    );
  }

  #pauseUntil(name: string, until: number): void {
    const host = this.#host(name);
    host.pausedUntil = Math.max(host.pausedUntil, until);
    const minutes = Math.ceil((until - Date.now()) / 60_000);
    if (until - Date.now() > LONGEST_WAIT_MS) host.trouble = `It asks for a wait of ${minutes} minutes.`;
  }

  #host(name: string): Host {
    return getOrAdd(this.#hosts, name, () => ({ running: 0, pauses: 0, pausedUntil: 0 }));
  }
}
