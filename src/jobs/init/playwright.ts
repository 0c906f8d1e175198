import { existsSync, readdirSync } from 'node:fs';
import { dirname, isAbsolute, join, relative, resolve, sep } from 'node:path';
import { distinct } from '../../base/collections.js';
import { isFolder, readText, writeAtomically } from '../../disk/files.js';
import { rewriteText } from '../../disk/rewrite-text.js';

const CONFIG_FILES = ['ts', 'js', 'mts', 'mjs', 'cts', 'cjs'].map((extension) => `playwright.config.${extension}`);

// With .mts both files are ES modules, whatever the project's package.json says.
const CONFIG_FILE = 'playwright.config.mts';
const SPEC_NAME = 'wrappers.spec.mts';

const CONFIG = `import { defineConfig } from '@playwright/test';

// The \`test\` of wrapwright/test finds Chromium: WRAPWRIGHT_CHROMIUM, then Playwright's own, then the system's.
export default defineConfig({
  testDir: 'specs',
  fullyParallel: true,
  reporter: [['list'], ['wrapwright/reporter']],
});
`;

/** What installing and running the specs leaves in a project. */
const UNTRACKED = ['node_modules/', 'test-results/', 'reports/specs.html', 'reports/specs.json'];

const IMPORT = "import { defineWrapperSpecs } from 'wrapwright/test';";
const callFor = (home: string): string =>
  `defineWrapperSpecs('${home.replaceAll(sep, '/').replace(/['\\]/g, '\\$&')}');`;
const specFor = (home: string): string => `${IMPORT}

// For every wrapper here: its filters are fresh, they reproduce its examples, and each snapshot gives its expected data.
${callFor(home)}
`;

interface SetUp {
  /** Those that were written or added to. */
  files: string[];
  /** Whether `playwright test` now runs the wrapper's specs. */
  runsSpecs: boolean;
  /** What is left for a person to do. */
  advice?: string;
}

function configIn(folder: string): string | undefined {
  return CONFIG_FILES.map((name) => join(folder, name)).find((file) => existsSync(file));
}

export function hasPlaywrightConfig(folder: string): boolean {
  return configIn(folder) !== undefined;
}

/** The folder and those above it, the nearest first. */
export function foldersUpFrom(folder: string): string[] {
  const here = resolve(folder);
  return dirname(here) === here ? [here] : [here, ...foldersUpFrom(dirname(here))];
}

function holds(folder: string, path: string): boolean {
  const way = relative(folder, path);
  return way.split(sep)[0] !== '..' && !isAbsolute(way);
}

const codeOf = (config: string): string => readText(config).replace(/^\s*(\/\*[\s\S]*?\*\/|\/\/.*)/gm, '');

/** The `baseURL` of the config above a spec, if its text has just one: an address, a variable, or both. */
export function configuredBaseUrl(spec: string): string | undefined {
  const config = foldersUpFrom(dirname(spec)).map(configIn).find(Boolean);
  const written =
    /\bbaseURL['"]?\s*[:=]\s*(?:process\.env\.(\w+)\s*(?:\|\||\?\?)?\s*)?(?:(['"`])(https?:[^'"`$]+)\2)?/g;
  const [address, other] = distinct(
    [...(config ? codeOf(config) : '').matchAll(written)].map(([, name = '', , given]) => process.env[name] || given),
  );
  return other ? undefined : address;
}

/** The one folder in which a config takes any spec. The config is not run, so nothing is given unless its text is plain. */
function testFolderOf(config: string): string | undefined {
  const code = codeOf(config);
  const [folder, ...others] = distinct(
    [...code.matchAll(/\btestDir\b['"]?(?:\s*:\s*(['"])(.*?)\1\s*[,}])?/g)].map((found) => found[2]),
  );
  const isComputed = folder === undefined && /\btestDir\b|(from |require\()['"]\./.test(code);
  // A project that only signs in names its own files, and leaves the rest to the others.
  const namesItsFiles = /\btestMatch\b(?!.*(setup|teardown))/.test(code);
  if (isComputed || namesItsFiles || others.length) return undefined;
  const found = resolve(dirname(config), folder ?? '.');
  return holds(dirname(config), found) ? found : undefined;
}

/** The paths that the specs below a folder hand to `defineWrapperSpecs`. */
function guardedPaths(folder: string): string[] {
  return (isFolder(folder) ? readdirSync(folder, { withFileTypes: true }) : []).flatMap((entry) => {
    const path = join(folder, entry.name);
    if (entry.isDirectory()) return /^(\.|node_modules$)/.test(entry.name) ? [] : guardedPaths(path);
    if (!entry.isFile() || !/\.(spec|test)\.[cm]?[jt]sx?$/.test(entry.name)) return [];
    const calls = readText(path).matchAll(/^\s*defineWrapperSpecs\(\s*(?:(['"])(.*?)\1|\))/gm);
    return [...calls].map((call) => call[2] ?? 'wrappers');
  });
}

function addSpec(config: string, wrapperFolder: string): SetUp {
  const [root, folder] = [dirname(config), testFolderOf(config)];
  if (guardedPaths(folder ?? root).some((path) => holds(resolve(root, path), wrapperFolder)))
    return { files: [], runsSpecs: true };
  const home = dirname(relative(root, wrapperFolder));
  const file = folder && join(folder, SPEC_NAME);
  if (!file || existsSync(file)) {
    const advice = `To test it with Playwright, put these lines in a spec:\n  ${IMPORT}\n  ${callFor(home)}`;
    return { files: [], runsSpecs: false, advice };
  }
  writeAtomically(file, specFor(home));
  return { files: [file], runsSpecs: true };
}

/** Adds what .gitignore lacks, and gives the file if it did. */
function ignoreOutput(root: string): string[] {
  const file = join(root, '.gitignore');
  const text = existsSync(file) ? readText(file) : '';
  const listed = text.split('\n').map((line) => line.trim().replace(/^(\*\*)?\/|\/\**$/g, ''));
  const missing = UNTRACKED.filter((path) => !listed.some((line) => `${path}/`.startsWith(`${line}/`)));
  if (!missing.length) return [];
  rewriteText(file, `${text}${/[^\n]$/.test(text) ? '\n' : ''}${missing.join('\n')}\n`);
  return [file];
}

/**
 * Makes `playwright test` guard a new wrapper: with a spec in the test folder of the package's config, or with a new
 * config in `project`. A wrapper outside the project changes nothing.
 */
export function setUpPlaywright(project: string, wrapperFolder: string): SetUp {
  const nearest = foldersUpFrom(project).find(
    (folder) => hasPlaywrightConfig(folder) || existsSync(join(folder, 'package.json')),
  );
  const existing = nearest && configIn(nearest);
  const config = existing ?? resolve(project, CONFIG_FILE);
  if (!holds(dirname(config), wrapperFolder)) return { files: [], runsSpecs: false };
  if (!existing) writeAtomically(config, CONFIG);
  const { files, ...rest } = addSpec(config, wrapperFolder);
  const written = [...(existing ? [] : [config]), ...files];
  // A project that has its spec has been seen to, and may since have chosen to track more.
  if (written.length || rest.advice) written.push(...ignoreOutput(dirname(config)));
  return { ...rest, files: written.map((file) => relative('.', file)) };
}
