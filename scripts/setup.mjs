// Installs what `npm run demo` or `npm test` lacks, and builds. It runs before any package is installed.
import { fileURLToPath } from 'node:url';
import { SetupError, thisMachine } from './setup/machine.mjs';
import { ensurePackages } from './setup/packages.mjs';
import { addHeadlessShell, ensureChromium, ensureTestPrograms } from './setup/programs.mjs';

const ROOT = fileURLToPath(new URL('..', import.meta.url));

/** The product's own search, which is there only after the build. */
async function chromiumCheck() {
  const { findChromium } = await import('../dist/browser/chromium.js');
  return () => {
    try {
      return Boolean(findChromium());
    } catch (error) {
      if (error.code !== 'no-browser') throw error;
      // No download would mend a setting that points nowhere.
      if (process.env.WRAPWRIGHT_CHROMIUM) throw new SetupError(error.message);
      return false;
    }
  };
}

async function setUp(purpose) {
  if (purpose !== 'demo' && purpose !== 'test') throw new SetupError('Usage: node scripts/setup.mjs demo|test');
  const machine = thisMachine(ROOT);
  ensurePackages(ROOT, machine);
  if (!machine.run('npm run --silent build')) throw new SetupError('The build failed; see the errors above.');
  ensureChromium(await chromiumCheck(), machine);
  if (purpose !== 'test') return;
  ensureTestPrograms(machine);
  addHeadlessShell(machine);
}

try {
  await setUp(process.argv[2]);
} catch (error) {
  if (!(error instanceof SetupError)) throw error;
  console.error(error.message);
  process.exitCode = 1;
}
