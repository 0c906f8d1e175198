// Joins the command line into one file. Loading its 400 modules one by one takes longer than extracting a page.
import { spawnSync } from 'node:child_process';
import { chmodSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { dirname, join, relative } from 'node:path';
import { fileURLToPath } from 'node:url';
import { build } from 'esbuild';

const ROOT = fileURLToPath(new URL('..', import.meta.url));
const BIN = join(ROOT, 'dist/cli/wrapwright.cjs');
const BUNDLE = join(ROOT, 'dist/cli/bundle.cjs');
const TYPICAL_JOB = ['extract', 'wrappers/shop', 'wrappers/shop/snapshots'];
/** What every command needs. The other packages are still loaded when first used. */
const BUNDLED = [
  'commander',
  'css-select',
  'css-what',
  'entities',
  'media-query-parser',
  'nth-check',
  'parse5',
  'yaml',
  'zod',
];

/** Each module keeps its own address, so that it finds the files beside it. */
const ownAddresses = {
  name: 'own-addresses',
  setup({ onLoad }) {
    onLoad({ filter: /\.js$/ }, ({ path }) => {
      if (!path.startsWith(join(ROOT, 'dist'))) return undefined;
      const address = `new URL(${JSON.stringify(`./${relative(dirname(BUNDLE), path).replaceAll('\\', '/')}`)}, bundleAddress).href`;
      return { contents: readFileSync(path, 'utf8').replaceAll('import.meta.url', address) };
    });
  },
};

function licencesOf(files) {
  const folders = new Set(files.flatMap((file) => /^.*node_modules\/(@[^/]+\/)?[^/]+/.exec(file)?.[0] ?? []));
  return [...folders].sort().flatMap((folder) =>
    readdirSync(join(ROOT, folder))
      .filter((name) => /^licen[cs]e/i.test(name))
      .map(
        (name) =>
          `== ${folder.replace(/.*node_modules\//, '')} ==\n\n${readFileSync(join(ROOT, folder, name), 'utf8')}`,
      ),
  );
}

for (const name of readdirSync(dirname(BUNDLE))) if (name.endsWith('.bytecode')) rmSync(join(dirname(BUNDLE), name));
const { dependencies, peerDependencies } = JSON.parse(readFileSync(join(ROOT, 'package.json'), 'utf8'));
const { metafile } = await build({
  absWorkingDir: ROOT,
  entryPoints: ['dist/cli/main.js'],
  outfile: BUNDLE,
  bundle: true,
  platform: 'node',
  format: 'cjs',
  // A script that runs from bytecode has `require`, but no `import()`.
  supported: { 'dynamic-import': false },
  minify: true,
  lineLimit: 200,
  metafile: true,
  logLevel: 'warning',
  external: Object.keys({ ...dependencies, ...peerDependencies }).filter((name) => !BUNDLED.includes(name)),
  banner: { js: "'use strict';const bundleAddress = require('node:url').pathToFileURL(__filename);" },
  plugins: [ownAddresses],
});
// esbuild leaves regular expressions as written, and one character beyond ASCII doubles the cost of reading the file.
const escaped = (character) => `\\u${character.charCodeAt(0).toString(16).padStart(4, '0')}`;
writeFileSync(BUNDLE, readFileSync(BUNDLE, 'utf8').replace(/[\u0080-\uffff]/g, escaped));
writeFileSync(`${BUNDLE}.LICENSES.txt`, licencesOf(Object.keys(metafile.inputs)).join('\n'));
chmodSync(BIN, 0o755);
// The job's outcome is left to the tests: scripts/make-wrappers.mjs needs a build to mend the wrapper that it reads.
spawnSync(process.execPath, [BIN, ...TYPICAL_JOB], {
  cwd: ROOT,
  env: { ...process.env, WRAPWRIGHT_SAVE_BYTECODE: '1' },
});
