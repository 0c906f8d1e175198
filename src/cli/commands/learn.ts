import type { Command } from 'commander';
import { learnFolder, writeFilters } from '../../jobs/learn.js';
import { findWrappers, openWrapperFolder } from '../../jobs/wrapper-folder.js';
import { withExamples } from '../options.js';
import { say, sayProblem, showProgress } from '../terminal.js';

export function define(command: Command): void {
  withExamples(command, 'learn wrappers/shop', 'learn wrappers')
    .argument('<wrapper...>', 'a wrapper, or a folder of wrappers')
    .action(async (paths: string[]) => {
      for (const path of paths.flatMap(findWrappers)) {
        showProgress(`Learning ${path}`);
        const wrapper = openWrapperFolder(path);
        const { learned, problems } = await learnFolder(wrapper);
        problems.forEach(sayProblem);
        say(`Wrote ${writeFilters(wrapper, learned)}`);
        if (problems.length) process.exitCode = 1;
      }
    });
}
