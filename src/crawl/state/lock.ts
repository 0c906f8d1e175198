import { mkdirSync } from 'node:fs';
import { dirname } from 'node:path';
import type Libsql from 'libsql';
import { type Problem, UsageError, WrapwrightError } from '../../base/problem.js';
import { errorCodeOf, writeError } from '../../disk/files.js';
import { openSqlite } from '../../disk/sqlite.js';

export interface Lock {
  close(): void;
}

/** Node has no file locks, so SQLite takes one. The system lifts it when the process dies, so it is never stale. */
export function lock(file: string, guarded: string, inUse: Pick<Problem, 'code' | 'message'>): Lock {
  let holder: Libsql.Database | undefined;
  try {
    mkdirSync(dirname(file), { recursive: true });
    holder = openSqlite(file);
    holder.exec('PRAGMA journal_mode = OFF; BEGIN EXCLUSIVE');
    return holder;
  } catch (error) {
    holder?.close();
    if (error instanceof WrapwrightError) throw error;
    if (errorCodeOf(error) !== 'SQLITE_BUSY') throw writeError(guarded, error);
    const next = 'Wait for it to end, or give this crawl its own --output and --state.';
    throw new UsageError({ ...inUse, place: { file: guarded }, next });
  }
}
