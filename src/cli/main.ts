import { createRequire } from 'node:module';
import { Command, CommanderError } from 'commander';
import { UsageError, WrapwrightError } from '../base/problem.js';
import { errorCodeOf, fileProblem } from '../disk/files.js';
import { say, sayProblem } from './terminal.js';

/** Each has a file in commands/ that exports `define`. Only the one that runs is loaded. */
const COMMANDS: Record<string, string> = {
  init: 'Start a wrapper from a page and a few values',
  snapshot: 'Add, refresh or retire a stored page',
  learn: 'Learn the filters from the examples',
  extract: 'Extract data from pages',
  explain: 'Show why each candidate was taken or rejected',
  types: "Write the TypeScript type of a wrapper's data",
  check: 'Judge whether a wrapper still fits its site',
  repair: 'Offer a repair for a changed layout, as a diff',
  record: 'Mark examples by pointing at them',
  codegen: 'Record steps and examples with Playwright codegen',
  import: 'Turn a saved codegen script into a wrapper',
  clean: 'Extract the main content of pages',
  noise: "Learn a site's template, and find noise that was added",
  dust: 'Learn which URLs are duplicates',
  crawl: 'Crawl a site with a wrapper',
  worker: 'Work on a shared crawl',
  export: 'Turn extracted data into one table',
  diff: 'Show the records that changed between two runs',
};

async function run(args: string[]): Promise<void> {
  const { version } = createRequire(import.meta.url)('../../package.json') as { version: string };
  const program = new Command('wrapwright')
    .description('Learns scrapers from a few examples, tests them, and tells you when a site has changed.')
    .version(version)
    .showHelpAfterError('Add --help to see the options and an example.')
    .exitOverride();
  const wanted = args[0] === 'help' ? args[1] : args[0];
  for (const [name, summary] of Object.entries(COMMANDS)) {
    const command = program.command(name).description(summary);
    if (name !== wanted) continue;
    const { define } = (await import(`./commands/${name}.js`)) as { define(command: Command): void };
    define(command);
  }
  await program.parseAsync(args, { from: 'user' });
}

process.stdout.on('error', (error) => {
  // The reader has all that it wants, as with `| head`.
  if (errorCodeOf(error) === 'EPIPE') process.exit();
  sayProblem(fileProblem('cannot-write', 'standard output', error));
  process.exit(1);
});

function fail(error: unknown): void {
  if (error instanceof CommanderError) {
    process.exitCode = error.exitCode === 0 ? 0 : 2;
  } else if (error instanceof WrapwrightError) {
    say(error.message);
    process.exitCode = error instanceof UsageError ? 2 : 1;
  } else {
    throw error;
  }
}

run(process.argv.slice(2)).catch(fail);
