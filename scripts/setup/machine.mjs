import { spawnSync } from 'node:child_process';
import { existsSync } from 'node:fs';
import { delimiter, join } from 'node:path';

/** Set-up cannot go on, and the message says what to do. */
export class SetupError extends Error {}

/** @typedef {ReturnType<typeof thisMachine>} Machine */

/** All that set-up asks of a machine. Commands are constants of ours; a shell runs them so that Windows finds npm. */
export function thisMachine(root) {
  const succeeds = (command, stdio) => spawnSync(command, { cwd: root, shell: true, stdio }).status === 0;
  const folders = (process.env.PATH ?? '').split(delimiter);
  const ending = process.platform === 'win32' ? '.exe' : '';
  return {
    platform: process.platform,
    isRoot: process.getuid?.() === 0,
    has: (program) => folders.some((folder) => existsSync(join(folder, program + ending))),
    // Progress goes to stderr, so that stdout holds only what the demo or the runner prints.
    run: (command) => succeeds(command, ['ignore', 2, 2]),
    probe: (command) => succeeds(command, 'ignore'),
    say: (message) => console.error(`Set-up: ${message}`),
  };
}
