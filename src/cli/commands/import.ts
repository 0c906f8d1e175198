import type { Command } from 'commander';
import { commandLine } from '../../base/shell.js';
import { count } from '../../base/wording.js';
import { readText } from '../../disk/files.js';
import { type Imported, importScript } from '../../recorder/codegen/import-script.js';
import { parseScript } from '../../recorder/codegen/script.js';
import { withExamples } from '../options.js';
import { type ReachFlags, settingsOf, withReachOptions } from '../reach-options.js';
import { say, sayProblem, showProgress } from '../terminal.js';

export function define(command: Command): void {
  withExamples(withReachOptions(command), 'import wrappers/shop recording.spec.ts')
    .argument('<wrapper>', "the wrapper's folder; it is made if it is new")
    .argument('<script>', 'a script from `playwright codegen`, for the playwright-test or javascript target')
    .action(async (path: string, file: string, flags: ReachFlags) => {
      const script = parseScript(readText(file), file);
      showProgress(`Playing ${file}`);
      const imported = await importScript(path, script, await settingsOf(flags));
      sayImported(imported, path);
      if (imported.passwordVariable) say(`${file} still holds the password, so do not commit it.`);
    });
}

export function sayImported(imported: Imported, path: string): void {
  const { file, steps, snapshots, patterns, passwordVariable, problems, notices } = imported;
  [...problems, ...notices].forEach(sayProblem);
  say(`Wrote ${file} with ${count(steps, 'step')}, and ${snapshots.join(', ')}`);
  say(
    patterns.length
      ? `Learned ${patterns.join(', ')}`
      : `There are no examples yet. Add some with: ${commandLine('record', path)}`,
  );
  if (passwordVariable) say(`The password is not stored. Set ${passwordVariable} before you use the wrapper.`);
  if (problems.length) process.exitCode = 1;
}
