import { existsSync, lstatSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { SetupError } from './machine.mjs';

const INSTALL = 'npm ci --include=dev --no-audit --no-fund';

const readJson = (path) => JSON.parse(readFileSync(path, 'utf8'));

/** Optional packages are left out, because most of them are for other platforms. */
function isInstalled(root) {
  const { packages } = readJson(join(root, 'package-lock.json'));
  return Object.entries(packages).every(([folder, { version, optional }]) => {
    const manifest = join(root, folder, 'package.json');
    return !folder || optional || (existsSync(manifest) && readJson(manifest).version === version);
  });
}

/** @param {string} root @param {import('./machine.mjs').Machine} machine */
export function ensurePackages(root, { run, say }) {
  if (isInstalled(root)) return;
  // `npm ci` would empty the folder behind a link, which other checkouts use.
  if (lstatSync(join(root, 'node_modules'), { throwIfNoEntry: false })?.isSymbolicLink()) {
    say('node_modules differs from package-lock.json, but it is a link, so it stays as it is.');
    return;
  }
  say(`installing the packages of package-lock.json (${INSTALL}).`);
  if (!run(INSTALL))
    throw new SetupError(`The packages were not installed. Mend what npm reports, then run: ${INSTALL}`);
}
