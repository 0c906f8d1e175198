import { execFileSync } from 'node:child_process';
import { chmodSync } from 'node:fs';
import { fileURLToPath } from 'node:url';

const inRoot = (path) => fileURLToPath(new URL(`../${path}`, import.meta.url));

execFileSync(process.execPath, [inRoot('node_modules/typescript/bin/tsc')], { cwd: inRoot('.'), stdio: 'inherit' });
chmodSync(inRoot('dist/cli/main.js'), 0o755);
