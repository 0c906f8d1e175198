import { execFileSync } from 'node:child_process';
import { rmSync } from 'node:fs';
import { fileURLToPath } from 'node:url';

const inRoot = (path) => fileURLToPath(new URL(`../${path}`, import.meta.url));

// The output of a file that has moved would otherwise stay, and be packed.
rmSync(inRoot('dist'), { recursive: true, force: true });
execFileSync(process.execPath, [inRoot('node_modules/typescript/bin/tsc')], { cwd: inRoot('.'), stdio: 'inherit' });
await import('./bundle-cli.mjs');
