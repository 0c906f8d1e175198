import { withoutUserAndPassword } from '../../base/credentials.js';
import { parseAddress } from '../../dust/urls/address.js';
import type { FailedOutcome, Link } from '../job.js';
import type { Database } from './database.js';

/** Longer addresses come from links that grow on every page. Servers refuse them too. */
const LONGEST_URL = 8192;
const ROWS_AT_ONCE = 1000;

/** Reasons to pass a page over. Each run judges them anew, as its bounds and rules may differ. */
const SKIPS = ['covered', 'disallowed', 'otherHost', 'excluded', 'tooDeep', 'endless'] as const;
const UNDER_WAY = ['waiting', 'active', 'held'] as const;
const SETTLED = ['written', 'duplicate', 'failed', 'notHtml', 'sitemap'] as const;

export type Status = (typeof SKIPS)[number] | (typeof UNDER_WAY)[number] | (typeof SETTLED)[number];

/** How an address was reached. */
interface Trail {
  referrer: string | null;
  depth: number;
  /** The empty or repeated pages in a row that led to it. */
  idle: number;
}

export interface Entry extends Link, Trail {
  id: number;
  /** The standard spelling of `url`. */
  address: string;
  host: string;
  status: Status;
  tries: number;
  due: number;
}

const ENTRY = 'id, wrapper, address, url, host, referrer, depth, idle, status, tries, due';

/** Every address that the crawl has met, with what became of it. */
export class Frontier {
  readonly counts = {} as Record<Status, number>;
  readonly #database: Database;
  readonly #onWaiting: (host: string) => void;

  /** Takes up what the last run left unfinished. `onWaiting` hears of each host that gets work. */
  constructor(database: Database, onWaiting: (host: string) => void) {
    this.#database = database;
    this.#onWaiting = onWaiting;
    this.reopen([...UNDER_WAY, ...SKIPS]);
  }

  /** Adds a link unless it is known, or is no web address. A shorter way to a known address replaces the longer. */
  add({ url, wrapper }: Link, { referrer, depth, idle }: Trail): void {
    const address = url.length <= LONGEST_URL ? parseAddress(url) : undefined;
    if (!address) return;
    const known = this.find(address.url, wrapper);
    if (!known) {
      const plain = withoutUserAndPassword(address.route ? url : url.replace(/#.*/s, ''));
      const sql = `INSERT INTO pages (wrapper, address, url, host, referrer, depth, idle, status)
        VALUES (?, ?, ?, ?, ?, ?, ?, 'waiting')`;
      this.#database.run(sql, wrapper, address.url, plain, address.host, referrer, depth, idle);
      this.counts.waiting++;
      this.#onWaiting(address.host);
    } else if (depth < known.depth || idle < known.idle) {
      this.#database.run(
        'UPDATE pages SET depth = min(depth, ?), idle = min(idle, ?) WHERE id = ?',
        depth,
        idle,
        known.id,
      );
      if (known.status === 'tooDeep' || known.status === 'endless') this.mark(known, 'waiting');
    }
  }

  find(address: string, wrapper: string): Entry | undefined {
    return this.#database.one(`SELECT ${ENTRY} FROM pages WHERE address = ? AND wrapper = ?`, address, wrapper);
  }

  /** The host's oldest address that has not been tried, or else the retry that is due first. */
  next(host: string): Entry | undefined {
    const sql = `SELECT ${ENTRY} FROM pages WHERE status = 'waiting' AND host = ? ORDER BY due, id LIMIT 1`;
    return this.#database.one(sql, host);
  }

  mark(entry: Entry, status: Status): void {
    this.#database.run('UPDATE pages SET status = ? WHERE id = ?', status, entry.id);
    this.counts[entry.status]--;
    this.counts[status]++;
    entry.status = status;
    if (status === 'waiting') this.#onWaiting(entry.host);
  }

  retryAt(entry: Entry, due: number): void {
    this.#database.run('UPDATE pages SET tries = tries + 1, due = ? WHERE id = ?', Math.ceil(due), entry.id);
    this.mark(entry, 'waiting');
  }

  fail(entry: Entry, error: FailedOutcome['error']): void {
    this.#database.run('UPDATE pages SET error = ?, tries = 0, due = 0 WHERE id = ?', JSON.stringify(error), entry.id);
    this.mark(entry, 'failed');
  }

  /** Makes every page with one of these statuses wait again. */
  reopen(statuses: readonly Status[]): void {
    this.#database.run(
      `UPDATE pages SET status = 'waiting', key = NULL, error = NULL
       WHERE status != 'waiting' AND status IN (SELECT value FROM json_each(?))`,
      JSON.stringify(statuses),
    );
    for (const status of [...UNDER_WAY, ...SETTLED, ...SKIPS]) this.counts[status] = 0;
    const totals = 'SELECT status, count(*) AS total FROM pages GROUP BY status';
    for (const { status, total } of this.#database.all<{ status: Status; total: number }>(totals)) {
      this.counts[status] = total;
    }
    const hosts = "SELECT DISTINCT host FROM pages WHERE status = 'waiting'";
    for (const { host } of this.#database.all<{ host: string }>(hosts)) this.#onWaiting(host);
  }

  /** The entries that meet an SQL condition, oldest first, read a few at a time. */
  *where<More = unknown>(condition: string, ...parameters: string[]): Generator<Entry & More> {
    const sql = `SELECT * FROM pages WHERE id > ? AND (${condition}) ORDER BY id LIMIT ${ROWS_AT_ONCE}`;
    for (let after: number | undefined = 0; after !== undefined; ) {
      const rows: (Entry & More)[] = this.#database.all(sql, after, ...parameters);
      yield* rows;
      after = rows[ROWS_AT_ONCE - 1]?.id;
    }
  }
}
