import type { Place, Problem } from './problem.js';

/** Of a file that a later release wrote, which must not be misread. */
export function newerFormat(version: number, newest: number, place?: Place): Problem {
  return {
    code: 'newer-format',
    place,
    message: `This file has version ${version}, and this release of Wrapwright reads up to version ${newest}.`,
    next: 'Upgrade with: npm install wrapwright@latest',
  };
}
