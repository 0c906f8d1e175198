// Checks that each folder of src/ imports only from those before it, and that no files import each other in a circle.
import { readdirSync, readFileSync } from 'node:fs';
import { posix, sep } from 'node:path';
import { fileURLToPath } from 'node:url';

/** These use no files, browser or network. */
const PURE = [
  'base',
  'text',
  'page',
  'structure',
  'filter',
  'dust',
  'wrapper',
  'learner',
  'monitor',
  'repair',
  'table',
];
const PLUMBING = ['disk', 'net', 'alerts', 'browser', 'report', 'store', 'inputs', 'jobs'];
const LAYERS = [...PURE, ...PLUMBING, 'fixtures', 'recorder', 'crawl', 'cli', 'index.ts'];
const IMPURE_PACKAGE = /^(node:(?!buffer$|crypto$|module$)|@playwright\/)/;
const IMPORT = /(?:^import |\bfrom |\bimport\()'([^']+)'/gm;

const layerOf = (file) => file.split('/')[0];

function readImports(folder) {
  const names = readdirSync(folder, { recursive: true }).filter((name) => /\.c?ts$/.test(name));
  return new Map(
    names.sort().map((name) => {
      const file = name.replaceAll(sep, '/');
      const specifiers = [...readFileSync(`${folder}/${file}`, 'utf8').matchAll(IMPORT)].map((match) => match[1]);
      const resolve = (specifier) => posix.join(posix.dirname(file), specifier).replace(/\.js$/, '.ts');
      const files = specifiers.filter((specifier) => specifier.startsWith('.')).map(resolve);
      return [file, { files, packages: specifiers.filter((specifier) => !specifier.startsWith('.')) }];
    }),
  );
}

function* wrongDirections(imports) {
  for (const [file, { files, packages }] of imports) {
    const layer = LAYERS.indexOf(layerOf(file));
    if (layer < 0) yield `${file} is in no layer. Add its folder to scripts/check-layers.mjs.`;
    for (const later of files.filter((other) => LAYERS.indexOf(layerOf(other)) > layer))
      yield `${file} imports ${later}, which is in a later layer.`;
    if (!PURE.includes(layerOf(file))) continue;
    for (const name of packages.filter((name) => IMPURE_PACKAGE.test(name)))
      yield `${file} imports ${name}, but its layer is pure.`;
  }
}

function* circles(imports) {
  const finished = new Set();
  function* visit(file, trail) {
    if (trail.includes(file)) yield `Circle: ${[...trail.slice(trail.indexOf(file)), file].join(' -> ')}`;
    else if (!finished.has(file)) {
      for (const next of new Set(imports.get(file)?.files)) yield* visit(next, [...trail, file]);
      finished.add(file);
    }
  }
  for (const file of imports.keys()) yield* visit(file, []);
}

const imports = readImports(process.argv[2] ?? fileURLToPath(new URL('../src', import.meta.url)));
const faults = [...wrongDirections(imports), ...circles(imports)];
for (const fault of faults) console.error(fault);
process.exitCode = faults.length > 0 ? 1 : 0;
