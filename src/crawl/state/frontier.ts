import { withoutUserAndPassword } from '../../base/credentials.js';
import { parseAddress } from '../../dust/urls/address.js';
import { type FailedOutcome, type Link, partsOfScope, scopeOf } from '../job.js';
import type { Database } from './database.js';

/** Longer addresses come from links that grow on every page. Servers refuse them too, so they are stored cut. */
export const LONGEST_URL = 8192;
const ROWS_AT_ONCE = 1000;

/** Reasons to pass a page over. Each run judges them anew, as its bounds and rules may differ. */
const SKIPS = ['covered', 'disallowed', 'otherHost', 'excluded', 'tooDeep', 'endless', 'repeating'] as const;
const UNDER_WAY = ['waiting', 'active', 'held'] as const;
const SETTLED = ['written', 'duplicate', 'failed', 'notHtml', 'sitemap'] as const;

export type Status = (typeof SKIPS)[number] | (typeof UNDER_WAY)[number] | (typeof SETTLED)[number];

/** How an address was reached. */
interface Trail {
  referrer: string | null;
  depth: number;
  /** The empty pages in a row that led to it, and those that repeated others. */
  idle: number;
  repeats: number;
  /** If a pager led to it, the id of the page where that paging began. */
  chain: number | null;
}

export const FROM_THE_START: Trail = { referrer: null, depth: 0, idle: 0, repeats: 0, chain: null };

export interface Entry extends Link, Trail {
  id: number;
  scope: string;
  /** The standard spelling of `url`. */
  address: string;
  host: string;
  status: Status;
  tries: number;
  due: number;
}

const ENTRY = 'id, scope, address, url, host, referrer, depth, idle, repeats, chain, status, tries, due';

const withParts = <Row extends Entry>(row: Row): Row => Object.assign(row, partsOfScope(row.scope));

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
  add(link: Link, { referrer, depth, idle, repeats, chain }: Trail): void {
    const address = parseAddress(link.url.slice(0, LONGEST_URL));
    if (!address) return;
    const scope = scopeOf(link);
    const known = this.find(address.url, scope);
    if (!known) {
      const url = withoutUserAndPassword(address.route ? link.url : link.url.replace(/#.*/s, '')).slice(0, LONGEST_URL);
      const sql = `INSERT INTO pages (scope, address, url, host, referrer, depth, idle, repeats, chain, status)
        VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, 'waiting')`;
      this.#database.run(sql, scope, address.url, url, address.host, referrer, depth, idle, repeats, chain);
      this.counts.waiting++;
      this.#onWaiting(address.host);
    } else if (depth < known.depth || idle < known.idle || repeats < known.repeats) {
      const sql = 'UPDATE pages SET depth = min(depth, ?), idle = min(idle, ?), repeats = min(repeats, ?) WHERE id = ?';
      this.#database.run(sql, depth, idle, repeats, known.id);
      if (['tooDeep', 'endless', 'repeating'].includes(known.status)) this.mark(known, 'waiting');
    }
  }

  find(address: string, scope: string): Entry | undefined {
    return this.#one('address = ? AND scope = ?', address, scope);
  }

  /** The host's oldest address that has not been tried, or else the retry that is due first. */
  next(host: string): Entry | undefined {
    return this.#one("status = 'waiting' AND host = ? ORDER BY due, id LIMIT 1", host);
  }

  mark(entry: Entry, status: Status): void {
    this.#database.run('UPDATE pages SET status = ? WHERE id = ?', status, entry.id);
    this.counts[entry.status]--;
    this.counts[status]++;
    entry.status = status;
    if (status === 'waiting') this.#onWaiting(entry.host);
  }

  retryAt(entry: Entry, due: number, tries: number): void {
    this.#database.run('UPDATE pages SET tries = ?, due = ? WHERE id = ?', tries, Math.ceil(due), entry.id);
    this.mark(entry, 'waiting');
  }

  fail(entry: Entry, error: FailedOutcome['error'] & Pick<FailedOutcome, 'isGone'>): void {
    this.#database.run('UPDATE pages SET error = ?, tries = 0, due = 0 WHERE id = ?', JSON.stringify(error), entry.id);
    this.mark(entry, 'failed');
  }

  /** The page has its line, but what it should have led to is missing. */
  noteGap(entry: Entry, gap: string): void {
    this.#database.run('UPDATE pages SET error = ? WHERE id = ?', JSON.stringify(gap), entry.id);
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
      yield* rows.map(withParts);
      after = rows[ROWS_AT_ONCE - 1]?.id;
    }
  }

  #one(condition: string, ...parameters: string[]): Entry | undefined {
    const row = this.#database.one<Entry>(`SELECT ${ENTRY} FROM pages WHERE ${condition}`, ...parameters);
    return row && withParts(row);
  }
}
