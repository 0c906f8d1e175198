// Makes docs/images/report.png: the example wrappers' report after two values of a snapshot have changed.
// Run `npm run build` first.
import { spawnSync } from 'node:child_process';
import { cpSync, mkdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { join } from 'node:path';
import { fileURLToPath, pathToFileURL } from 'node:url';
import { withBlankPage } from '../dist/browser/snapshot/replay.js';

const ROOT = fileURLToPath(new URL('..', import.meta.url));
// Inside the repository, `wrapwright/test` resolves to this package.
const project = join(ROOT, 'reports/picture');

rmSync(project, { recursive: true, force: true });
mkdirSync(project, { recursive: true });
for (const name of ['journal', 'product', 'shop', 'stock'])
  cpSync(join(ROOT, 'wrappers', name), join(project, 'wrappers', name), { recursive: true });
writeFileSync(
  join(project, 'wrappers.spec.ts'),
  "import { defineWrapperSpecs } from 'wrapwright/test';\ndefineWrapperSpecs();",
);
const config = {
  reporter: join(ROOT, 'dist/report/reporter.js'),
  outputDir: 'results',
  build: { external: ['**/dist/**'] },
};
writeFileSync(join(project, 'playwright.config.js'), `export default ${JSON.stringify(config)};`);
const snapshot = join(project, 'wrappers/product/snapshots/yard-boot.html');
const edited = readFileSync(snapshot, 'utf8').replace('£153.50', '£135.50').replace('>2025-07-06<', '><');
writeFileSync(snapshot, edited);

const playwright = createRequire(import.meta.url).resolve('@playwright/test/cli');
spawnSync(process.execPath, [playwright, 'test', '--workers=1'], { cwd: project, stdio: 'inherit' });
await withBlankPage(async (page) => {
  await page.setViewportSize({ width: 1200, height: 800 });
  await page.goto(pathToFileURL(join(project, 'reports/specs.html')).href);
  await page.screenshot({ path: join(ROOT, 'docs/images/report.png'), fullPage: true });
});
rmSync(project, { recursive: true });
