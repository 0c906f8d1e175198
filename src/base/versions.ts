import { type Place, UsageError } from './problem.js';

/** Stops at a file that a later release wrote, before it can be misread. */
export function refuseNewerVersion(version: unknown, newest: number, place?: Place): void {
  if (typeof version !== 'number' || !(version > newest)) return;
  throw new UsageError({
    code: 'newer-format',
    place,
    message: `This file has version ${version}, and this release of Wrapwright reads up to version ${newest}.`,
    next: 'Upgrade with: npm install wrapwright@latest',
  });
}
