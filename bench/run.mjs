// Runs every benchmark in this folder, or those named: node bench/run.mjs extract crawl
import { spawnSync } from 'node:child_process';
import { readdirSync } from 'node:fs';
import { availableParallelism, cpus } from 'node:os';
import { basename, join } from 'node:path';
import { ROOT } from './support/measure.mjs';

const folder = join(ROOT, 'bench');
const nameOf = (file) => basename(file, '.mjs');
const known = readdirSync(folder)
  .filter((file) => file.endsWith('.mjs') && file !== 'run.mjs')
  .map(nameOf)
  .sort();
const named = process.argv.slice(2).map(nameOf);

const unknown = named.filter((name) => !known.includes(name));
if (unknown.length) {
  console.error(`There is no benchmark called ${unknown.join(' or ')}. Choose from: ${known.join(', ')}.`);
  process.exit(2);
}

console.log(`Node ${process.version}, ${availableParallelism()} cores, ${cpus()[0]?.model ?? 'unknown processor'}`);
const failed = [];
for (const name of named.length ? named : known) {
  console.log(`\n${name}`);
  const { status } = spawnSync(process.execPath, [join(folder, `${name}.mjs`)], { cwd: ROOT, stdio: 'inherit' });
  if (status !== 0) failed.push(name);
}
if (failed.length) {
  console.error(`\nMissed a target or failed: ${failed.join(', ')}`);
  process.exitCode = 1;
}
