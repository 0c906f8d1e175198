import type Libsql from 'libsql';
import { onDemand } from '../base/on-demand.js';
import { messageOf, WrapwrightError } from '../base/problem.js';

const libsql = onDemand<typeof Libsql>('libsql');

/** Opens or makes a database. SQLite is a native module, which npm has for the common systems only. */
export function openSqlite(file: string): Libsql.Database {
  return new (loadDriver())(file);
}

function loadDriver(): typeof Libsql {
  try {
    return libsql();
  } catch (error) {
    const system = `${process.platform} on ${process.arch}`;
    const problem = {
      code: 'no-sqlite',
      message: `This job needs SQLite, and libsql has no binary here that runs on ${system}: ${messageOf(error).split('\n')[0]}`,
      next:
        'Install again on this machine, without --omit=optional. There are binaries for Linux and macOS on x64 and ' +
        'arm64, and for Windows on x64. On Windows on Arm, use the x64 build of Node.',
    };
    throw new WrapwrightError(problem, { cause: error });
  }
}
