import { join, relative } from 'node:path';

const withSlashes = (path: string): string => path.replaceAll('\\', '/');

/** The path from a folder to `target` as we store it: with forward slashes, so that it is the same on every system. */
export function storedPath(folder: string, target: string): string {
  return withSlashes(relative(folder, target));
}

/** Where a path leads that a file in `folder` holds. Somebody on Windows may have written it with backslashes. */
export function joinStoredPath(folder: string, stored: string): string {
  return join(folder, withSlashes(stored));
}
