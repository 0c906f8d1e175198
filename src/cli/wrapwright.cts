#!/usr/bin/env node
// Starts the joined command line from the bytecode that the build left, since compiling takes longer than most jobs.
import fs = require('node:fs');
import path = require('node:path');
import vm = require('node:vm');

const BUNDLE = path.join(__dirname, 'bundle.cjs');
/** Bytecode fits only the V8 that made it. */
const BYTECODE = `${BUNDLE}.${process.platform}-${process.arch}-${process.versions.v8}.bytecode`;

function run(cachedData?: Buffer): vm.Script {
  const source = `(function (require, __filename) {${fs.readFileSync(BUNDLE, 'latin1')}\n})`;
  const script = new vm.Script(source, { filename: BUNDLE, cachedData });
  script.runInThisContext()(require, BUNDLE);
  return script;
}

if (process.env.WRAPWRIGHT_SAVE_BYTECODE) {
  // The build runs a typical job this way. At its end, every function that it needed has been compiled.
  const script = run();
  process.on('exit', () => fs.writeFileSync(BYTECODE, script.createCachedData()));
} else if (fs.existsSync(BYTECODE)) {
  run(fs.readFileSync(BYTECODE));
} else {
  // From version 22 on, Node can keep bytecode itself.
  require('node:module').enableCompileCache?.();
  require(BUNDLE);
}
