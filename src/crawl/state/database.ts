import { existsSync } from 'node:fs';
import { join } from 'node:path';
import type Libsql from 'libsql';
import { getOrAdd } from '../../base/collections.js';
import { messageOf, UsageError, WrapwrightError } from '../../base/problem.js';
import { type Seal, sealOfSecrets } from '../../base/secrets.js';
import { newerFormat } from '../../base/versions.js';
import { errorCodeOf, writeAtomically } from '../../disk/files.js';
import { openSqlite } from '../../disk/sqlite.js';
import { type Lock, lock } from './lock.js';

const FILE = 'crawl.sqlite';
const OWNER_ONLY = 0o600;
const LOCK_FILE = 'lock';
const IN_USE = { code: 'state-in-use', message: 'Another crawl is running with this state.' };

const FIRST_SCHEMA = `
  CREATE TABLE facts (name TEXT PRIMARY KEY, json TEXT NOT NULL);
  CREATE TABLE pages (
    id INTEGER PRIMARY KEY,
    wrapper TEXT NOT NULL,
    address TEXT NOT NULL,              -- the standard spelling of url
    url TEXT NOT NULL,
    host TEXT NOT NULL,
    referrer TEXT,
    depth INTEGER NOT NULL,
    idle INTEGER NOT NULL,              -- the empty pages in a row that led here
    status TEXT NOT NULL,
    tries INTEGER NOT NULL DEFAULT 0,
    due INTEGER NOT NULL DEFAULT 0,     -- the earliest time for the next try
    error TEXT,
    landed TEXT,                        -- where a redirect led
    key TEXT,                           -- what the URL rules make of url
    cluster INTEGER,
    data TEXT,                          -- a hash
    fingerprint TEXT,
    UNIQUE (address, wrapper)
  );
  CREATE INDEX waiting ON pages (host, due) WHERE status = 'waiting';
  CREATE INDEX byLanded ON pages (landed) WHERE landed IS NOT NULL;
  CREATE INDEX byKey ON pages (key, status) WHERE key IS NOT NULL;
  CREATE INDEX unprinted ON pages (data) WHERE cluster IS NOT NULL AND fingerprint IS NULL;
  CREATE TABLE signs (hash TEXT PRIMARY KEY, page INTEGER NOT NULL) WITHOUT ROWID;`;

/** Each leads from the version of its index to the next. */
const MIGRATIONS = [
  FIRST_SCHEMA,
  `ALTER TABLE pages RENAME COLUMN wrapper TO scope;
  ALTER TABLE pages ADD repeats INTEGER NOT NULL DEFAULT 0;
  ALTER TABLE pages ADD chain INTEGER;
  ALTER TABLE pages ADD original INTEGER;
  UPDATE pages SET original = cluster WHERE status = 'duplicate' AND cluster != id;`,
];
const VERSION = MIGRATIONS.length;

type Parameter = string | number | null;

/** The SQLite file in a state folder. One transaction is always open, and `commit` starts the next. */
export class Database {
  readonly folder: string;
  readonly #lock: Lock;
  readonly #sqlite: Libsql.Database;
  readonly #statements = new Map<string, Libsql.Statement>();
  #seal: Seal | undefined;

  constructor(folder: string) {
    this.folder = folder;
    this.#lock = lock(join(folder, LOCK_FILE), folder, IN_USE);
    try {
      this.#sqlite = open(join(folder, FILE));
      // An address that is stored as it is must be looked up as it is.
      this.#seal = sealOfSecrets((form) => !this.one('SELECT 1 FROM pages WHERE instr(url, ?) LIMIT 1', form));
    } catch (error) {
      this.#lock.close();
      throw stateError(folder, error);
    }
  }

  /** Gives the number of rows that changed. */
  run(sql: string, ...parameters: Parameter[]): number {
    return this.#prepared(sql).run(this.#sealed(parameters)).changes;
  }

  one<Row>(sql: string, ...parameters: Parameter[]): Row | undefined {
    return this.#opened(this.#prepared(sql).get(this.#sealed(parameters))) as Row | undefined;
  }

  /** For rare questions: each call holds native memory until the next garbage collection. */
  all<Row>(sql: string, ...parameters: Parameter[]): Row[] {
    return this.#prepared(sql)
      .all(this.#sealed(parameters))
      .map((row) => this.#opened(row)) as Row[];
  }

  fact<Value>(name: string): Value | undefined {
    const row = this.one<{ json: string }>('SELECT json FROM facts WHERE name = ?', name);
    return row && (JSON.parse(row.json) as Value);
  }

  setFact(name: string, value: unknown): void {
    this.run('INSERT OR REPLACE INTO facts VALUES (?, ?)', name, JSON.stringify(value));
  }

  clear(): void {
    this.#sqlite.exec('DELETE FROM pages; DELETE FROM signs; DELETE FROM facts');
    this.#seal = sealOfSecrets(() => true);
  }

  commit(): void {
    this.#sqlite.exec('COMMIT; BEGIN');
  }

  /** Commits, and moves the log into the file, which can then be copied alone. */
  compact(): void {
    this.#sqlite.exec('COMMIT; PRAGMA wal_checkpoint(TRUNCATE); BEGIN');
  }

  /** Forgets what was not committed. */
  close(): void {
    try {
      // The file stays open until its statements are collected, so closing alone would not end the transaction.
      if (this.#sqlite.inTransaction) this.#sqlite.exec('ROLLBACK');
    } finally {
      this.#sqlite.close();
      this.#lock.close();
    }
  }

  #sealed(parameters: Parameter[]): Parameter[] {
    const seal = this.#seal;
    return seal ? parameters.map((value) => (typeof value === 'string' ? seal.close(value) : value)) : parameters;
  }

  #opened(row: unknown): unknown {
    const seal = this.#seal;
    if (!seal || !row) return row;
    return Object.fromEntries(
      Object.entries(row).map(([name, value]) => [name, typeof value === 'string' ? seal.open(value) : value]),
    );
  }

  #prepared(sql: string): Libsql.Statement {
    return getOrAdd(this.#statements, sql, () => this.#sqlite.prepare(sql));
  }
}

function open(file: string): Libsql.Database {
  // Addresses may hold the id of a session that began during the run, which no later run could put back.
  if (!existsSync(file)) writeAtomically(file, '', OWNER_ONLY);
  const sqlite = openSqlite(file);
  const { user_version: version } = sqlite.prepare('PRAGMA user_version').get() as { user_version: number };
  if (version > VERSION) throw new UsageError(newerFormat(version, VERSION, { file }));
  // A power cut may then undo the last commits, which only costs their pages a second visit.
  sqlite.exec('PRAGMA journal_mode = WAL; PRAGMA synchronous = NORMAL; PRAGMA secure_delete = ON; BEGIN');
  for (const migration of MIGRATIONS.slice(version)) sqlite.exec(migration);
  sqlite.exec(`PRAGMA user_version = ${VERSION}`);
  return sqlite;
}

/** Puts an error of SQLite into words. Any other stays as it is. */
export function stateError(folder: string, error: unknown): unknown {
  const code = errorCodeOf(error);
  if (!code?.startsWith('SQLITE_')) return error;
  const place = { file: join(folder, FILE) };
  if (/CORRUPT|NOTADB/.test(code)) {
    const next = 'Delete its folder to start again, or name another with --state.';
    return new UsageError({
      code: 'bad-state',
      place,
      message: 'This is not the state of a crawl, or is damaged.',
      next,
    });
  }
  const message = code === 'SQLITE_FULL' ? 'The disk is full.' : `The state cannot be saved: ${messageOf(error)}.`;
  const next = 'Free some space and run the same command again. The crawl then goes on.';
  return new WrapwrightError({ code: 'cannot-write', place, message, next }, { cause: error });
}
