import { existsSync } from 'node:fs';
import { dirname, isAbsolute, join, relative, resolve, sep } from 'node:path';
import { writeAtomically } from '../../disk/files.js';

const CONFIG_FILES = ['ts', 'js', 'mts', 'mjs', 'cts', 'cjs'].map((extension) => `playwright.config.${extension}`);

// With .mts both files are ES modules, whatever the project's package.json says.
const CONFIG_FILE = 'playwright.config.mts';
const SPEC_FILE = join('specs', 'wrappers.spec.mts');

const CONFIG = `import { defineConfig } from '@playwright/test';

// The \`test\` of wrapwright/test finds Chromium: WRAPWRIGHT_CHROMIUM, then Playwright's own, then the system's.
export default defineConfig({
  testDir: 'specs',
  fullyParallel: true,
  reporter: [['list'], ['wrapwright/reporter']],
});
`;

const specFor = (home: string): string => `import { defineWrapperSpecs } from 'wrapwright/test';

// For every wrapper here: its filters are fresh, they reproduce its examples, and each snapshot gives its expected data.
defineWrapperSpecs('${home.replaceAll(sep, '/').replace(/['\\]/g, '\\$&')}');
`;

export function hasPlaywrightConfig(folder: string): boolean {
  return CONFIG_FILES.some((name) => existsSync(join(folder, name)));
}

/** The folder and those above it, the nearest first. */
export function foldersUpFrom(folder: string): string[] {
  const here = resolve(folder);
  return dirname(here) === here ? [here] : [here, ...foldersUpFrom(dirname(here))];
}

/**
 * Adds a config and a spec to `project`, and returns the files. It adds nothing if the wrapper lies outside the
 * project, or if its package has a config.
 */
export function setUpPlaywright(project: string, wrapperFolder: string): string[] {
  const inProject = relative(project, wrapperFolder);
  if (inProject.split(sep)[0] === '..' || isAbsolute(inProject)) return [];
  const nearest = foldersUpFrom(project).find(
    (folder) => hasPlaywrightConfig(folder) || existsSync(join(folder, 'package.json')),
  );
  if (nearest && hasPlaywrightConfig(nearest)) return [];
  const files = Object.entries({ [CONFIG_FILE]: CONFIG, [SPEC_FILE]: specFor(dirname(inProject)) })
    .map(([name, text]) => ({ file: join(project, name), text }))
    .filter(({ file }) => !existsSync(file));
  for (const { file, text } of files) writeAtomically(file, text);
  return files.map(({ file }) => file);
}
