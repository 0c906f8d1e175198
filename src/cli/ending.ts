import { basename, dirname, resolve } from 'node:path';
import { commandLine } from '../base/shell.js';
import { setUpPlaywright } from '../jobs/init/playwright.js';
import type { Finished } from '../recorder/finish.js';
import { openWrapperFolder } from '../store/wrapper-folder.js';
import { type ReachFlags, reachWords } from './reach-options.js';
import { say, sayProblem } from './terminal.js';

interface Ending {
  /** The wrapper.yaml of the wrapper that was named. */
  file: string;
  files: readonly string[];
  /** Those of the files that held other approved data before. */
  changed?: readonly string[];
  /** What to extract from, if the wrapper has no `url`. */
  page?: string;
  flags: ReachFlags;
}

/** How each command that makes a wrapper ends: it puts the wrapper under test, and names the files and the next commands. */
export function sayFilesAndNext({ file, files, changed = [], page, flags }: Ending): void {
  const { definition, folder } = openWrapperFolder(file);
  const setUp = setUpPlaywright('.', folder);
  for (const written of [...files, ...setUp.files])
    say(changed.includes(written) ? `Changed ${written}; review its diff` : `Wrote ${written}`);
  if (setUp.advice) say(`\n${setUp.advice}`);
  const [first = page] = [definition.url ?? []].flat();
  // An address that is relative or has parameters is completed only when it is read from the wrapper.
  const input = first && (!definition.url || /^https?:(?!.*\$\{)/.test(first)) ? [first] : [];
  const output = `${basename(resolve(folder))}.jsonl`;
  const next = Object.keys(definition.patterns).length
    ? [
        commandLine('extract', folder, ...input, ...reachWords(flags)),
        definition.crawl && definition.url && commandLine('crawl', folder, '--output', output, ...reachWords(flags)),
        setUp.runsSpecs && 'npx playwright test',
      ]
    : [commandLine('record', folder), `or add examples to ${file} and run: ${commandLine('learn', folder)}`];
  say(`\nNext:\n  ${next.filter(Boolean).join('\n  ')}`);
}

/** The ending of a recording, whose first wrapper is the one that was named unless that stayed as it was. */
export function sayRecorded(wrappers: readonly Finished[], flags: ReachFlags): void {
  const [first, second] = wrappers;
  if (!first) {
    say('Nothing was marked, so nothing was written.');
    return;
  }
  wrappers.flatMap(({ problems, warnings }) => [...problems, ...warnings]).forEach(sayProblem);
  for (const { file, summary } of wrappers)
    if (summary.length) say(`Found${second ? ` with ${dirname(file)}` : ''}:\n  ${summary.join('\n  ')}\n`);
  const [files, changed] = [wrappers.flatMap((one) => one.files), wrappers.flatMap((one) => one.changed)];
  sayFilesAndNext({ file: first.file, files, changed, flags });
  if (wrappers.some(({ problems }) => problems.length)) process.exitCode = 1;
}
