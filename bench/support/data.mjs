import { execFileSync } from 'node:child_process';
import { existsSync, mkdtempSync, readdirSync, readFileSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { ROOT } from './measure.mjs';

const SCORE = join(ROOT, '../shared/bench/score.mjs');

/** The folder of a data set of real pages, such as `detail`, or `undefined` when ../shared/bench is not there. */
export function dataSet(name) {
  return existsSync(SCORE)
    ? execFileSync(process.execPath, [SCORE, '--unpack', name], { encoding: 'utf8' }).trim()
    : undefined;
}

/** The sites of a data set as `{ name, folder, pages, truth }`, where `pages` are paths. None without the data. */
export function realSites(name) {
  const home = dataSet(name);
  return (home ? readdirSync(home).sort() : [])
    .map((site) => ({ name: site, folder: join(home, site) }))
    .filter(({ folder }) => existsSync(join(folder, 'pages')))
    .map(({ name, folder }) => {
      const pages = readdirSync(join(folder, 'pages'))
        .sort()
        .map((page) => join(folder, 'pages', page));
      const truth = join(folder, 'truth.json');
      return { name, folder, pages, truth: existsSync(truth) ? JSON.parse(readFileSync(truth, 'utf8')) : undefined };
    });
}

const scratchHome = mkdtempSync(join(tmpdir(), 'wrapwright-bench-'));
process.on('exit', () => rmSync(scratchHome, { recursive: true, force: true }));

/** A folder for generated data, removed when the process ends. */
export function scratchFolder() {
  return mkdtempSync(join(scratchHome, 'data-'));
}
