// Joins the command line into one file. Loading its 400 modules one by one takes longer than extracting a page.
import { chmodSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { dirname, join, relative } from 'node:path';
import { fileURLToPath } from 'node:url';
import { build } from 'esbuild';

const ROOT = fileURLToPath(new URL('..', import.meta.url));
const BUNDLE = join(ROOT, 'dist/cli/wrapwright.cjs');
/** What every command needs. The other packages are still loaded when first used. */
const BUNDLED = ['commander', 'css-select', 'css-what', 'entities', 'nth-check', 'parse5', 'yaml', 'zod'];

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

const { dependencies, peerDependencies } = JSON.parse(readFileSync(join(ROOT, 'package.json'), 'utf8'));
const { metafile } = await build({
  absWorkingDir: ROOT,
  entryPoints: ['dist/cli/main.js'],
  outfile: BUNDLE,
  bundle: true,
  platform: 'node',
  format: 'cjs',
  minifyWhitespace: true,
  lineLimit: 200,
  metafile: true,
  logLevel: 'warning',
  external: Object.keys({ ...dependencies, ...peerDependencies }).filter((name) => !BUNDLED.includes(name)),
  banner: { js: "'use strict';const bundleAddress = require('node:url').pathToFileURL(__filename);" },
  plugins: [ownAddresses],
});
writeFileSync(`${BUNDLE}.LICENSES.txt`, licencesOf(Object.keys(metafile.inputs)).join('\n'));
chmodSync(BUNDLE, 0o755);
