import { type Command, Option } from 'commander';
import { WrapwrightError } from '../../base/problem.js';
import { count } from '../../base/wording.js';
import { retireSnapshot } from '../../jobs/snapshot/retire.js';
import {
  type AddedSnapshot,
  addSnapshot,
  refreshSnapshots,
  type SnapshotOptions,
} from '../../jobs/snapshot/snapshot.js';
import { withExamples } from '../options.js';
import { type ReachFlags, settingsOf, withReachOptions } from '../reach-options.js';
import { say, sayProblem, showProgress } from '../terminal.js';

interface Flags extends SnapshotOptions, ReachFlags {
  refresh?: boolean;
  retire?: boolean;
}

async function retire(path: string, name: string): Promise<void> {
  const { removed, examples, carriedOver } = await retireSnapshot(path, name);
  for (const file of removed) say(`Removed ${file}`);
  if (examples) say(`Removed its ${count(examples, 'example')}, and learned again.`);
  for (const { pattern, snapshot } of carriedOver)
    say(`${pattern} had no other example, and now has one on ${snapshot}.`);
}

async function sayAdded(
  added: AsyncIterable<AddedSnapshot | WrapwrightError> | Promise<AddedSnapshot>[],
): Promise<void> {
  showProgress('Reading the page');
  let hasWritten = false;
  for await (const result of added) {
    if (result instanceof WrapwrightError) {
      result.problems.forEach(sayProblem);
      process.exitCode = 1;
    } else {
      result.warnings.forEach(sayProblem);
      say(`Wrote ${result.file}`);
      hasWritten = true;
    }
  }
  if (hasWritten) say('To approve the data, run: npx playwright test --update-snapshots');
}

export function define(command: Command): void {
  withExamples(
    withReachOptions(command),
    "snapshot wrappers/shop 'https://shop.example/catalogue?page=3' --name last",
    'snapshot wrappers/shop --refresh last',
    'snapshot wrappers/shop --retire last',
  )
    .argument('<wrapper>', 'a wrapper folder or its wrapper.yaml')
    .argument('[input]', "a URL, a file, or - for standard input; with --refresh or --retire, a snapshot's name")
    .option('--name <name>', "the snapshot's name (default: from its address)")
    .option('--overwrite', 'replace the snapshot of that name, unless it holds examples')
    .addOption(
      new Option('--refresh', 'add a dated copy of a stored page, or of every one').conflicts(['name', 'overwrite']),
    )
    .addOption(
      new Option('--retire', 'remove a snapshot with its examples').conflicts(['name', 'overwrite', 'refresh']),
    )
    .action(async (path: string, input: string | undefined, flags: Flags) => {
      const settings = await settingsOf(flags);
      if (flags.refresh) return sayAdded(refreshSnapshots(path, input, settings));
      if (input === undefined)
        return command.error(`error: name ${flags.retire ? 'the snapshot to retire' : 'the page to store'}`);
      return flags.retire ? retire(path, input) : sayAdded([addSnapshot(path, input, { ...flags, settings })]);
    });
}
