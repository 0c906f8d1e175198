import type { Command } from 'commander';
import { readText } from '../../disk/files.js';
import { type Imported, importScript } from '../../recorder/codegen/import-script.js';
import { parseScript } from '../../recorder/codegen/script.js';
import { sayRecorded } from '../ending.js';
import { withExamples } from '../options.js';
import { type ReachFlags, settingsOf, withReachOptions } from '../reach-options.js';
import { say, sayProblem, showProgress } from '../terminal.js';

export function define(command: Command): void {
  withExamples(withReachOptions(command), 'import wrappers/shop recording.spec.ts')
    .argument('<wrapper>', "the wrapper's folder; it is made if it is new")
    .argument('<script>', 'a Playwright spec, or a script from `playwright codegen`')
    .action(async (path: string, file: string, flags: ReachFlags) => {
      const script = parseScript(readText(file), file);
      showProgress(`Playing ${file}`);
      sayImported(await importScript(path, script, await settingsOf(flags)), flags, file);
    });
}

/** `kept` is the script's file, unless it has been deleted. */
export function sayImported(
  { wrappers, passwordVariable, problems, notices }: Imported,
  flags: ReachFlags,
  kept?: string,
): void {
  [...problems, ...notices].forEach(sayProblem);
  if (passwordVariable) {
    say(`The password is not stored. Set ${passwordVariable} before you use the wrapper.`);
    say(kept ? `${kept} still holds the password, so do not commit it.\n` : '');
  }
  sayRecorded(wrappers, flags);
  if (problems.length) process.exitCode = 1;
}
