// The generated specs of 100 plain wrappers with 3 snapshots each, against as many empty Playwright tests.
import { cpSync, mkdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { join } from 'node:path';
import { inTurn, measureNode, printRatio, ROOT } from './support/measure.mjs';

const WRAPPERS = 100;
const PLAYWRIGHT = createRequire(import.meta.url).resolve('@playwright/test/cli');
// Inside the repository, `wrapwright/test` resolves to this package.
const project = join(ROOT, 'reports/bench-specs');
const write = (file, text) => writeFileSync(join(project, file), text);

// `measureNode` sees the runner alone, so each worker leaves its own CPU time in a file.
const COUNT_WORKER = `import { appendFileSync } from 'node:fs';
if (process.env.TEST_WORKER_INDEX) process.on('exit', () => {
  const { user, system } = process.cpuUsage();
  appendFileSync('workers.log', (user + system) / 1000 + ' ');
});
`;

async function measureSpec(file) {
  write('workers.log', '');
  const { cpuMs, wallMs, stdout } = await measureNode([PLAYWRIGHT, 'test', file], { cwd: project });
  const workers = readFileSync(join(project, 'workers.log'), 'utf8').trim().split(' ').map(Number);
  return { wallMs, cpuMs: workers.reduce((sum, ms) => sum + ms, cpuMs), tests: Number(/(\d+) passed/.exec(stdout)[1]) };
}

/** Half of the wrappers read lists of up to 24 records, and half read detail pages. */
function makeWrappers() {
  for (let number = 0; number < WRAPPERS; number++) {
    const folder = join(project, `wrappers/site-${number}`);
    cpSync(join(ROOT, 'wrappers', number % 2 ? 'product' : 'shop'), folder, { recursive: true });
  }
}

rmSync(project, { recursive: true, force: true });
mkdirSync(project, { recursive: true });
try {
  makeWrappers();
  const config = {
    reporter: 'dot',
    workers: 2,
    fullyParallel: true,
    outputDir: 'results',
    build: { external: ['**/dist/**'] },
  };
  write('playwright.config.js', `export default ${JSON.stringify(config)};`);
  write(
    'wrappers.spec.js',
    `${COUNT_WORKER}import { defineWrapperSpecs } from 'wrapwright/test';\ndefineWrapperSpecs();`,
  );
  const { tests } = await measureSpec('wrappers.spec.js');
  const emptyTests = `for (let number = 0; number < ${tests}; number++) test('empty ' + number, () => {});`;
  write('empty.spec.js', `${COUNT_WORKER}import { test } from '@playwright/test';\n${emptyTests}`);
  const { ours, empty } = await inTurn(
    { ours: () => measureSpec('wrappers.spec.js'), empty: () => measureSpec('empty.spec.js') },
    { rounds: 3 },
  );
  printRatio(`${tests} wrapper specs / empty tests, wall time`, ours.wallMs, empty.wallMs, { atMost: 3 });
  printRatio(`${tests} wrapper specs / empty tests, CPU time`, ours.cpuMs, empty.cpuMs);
} finally {
  rmSync(project, { recursive: true });
}
