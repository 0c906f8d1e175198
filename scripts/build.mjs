import { execFileSync } from 'node:child_process';
import { fileURLToPath } from 'node:url';

const inRoot = (path) => fileURLToPath(new URL(`../${path}`, import.meta.url));

execFileSync(process.execPath, [inRoot('node_modules/typescript/bin/tsc')], { cwd: inRoot('.'), stdio: 'inherit' });
await import('./bundle-cli.mjs');
