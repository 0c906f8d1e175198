import type { Command } from 'commander';
import { UsageError, WrapwrightError } from '../../base/problem.js';
import { count } from '../../base/wording.js';
import { advise } from '../../jobs/advise.js';
import { type FolderLearning, learnFolder, saveLearning } from '../../jobs/learn.js';
import { findWrappers, openWrapperFolder, type WrapperFolder } from '../../store/wrapper-folder.js';
import { type RunSettings, withSettings } from '../../wrapper/access/settings.js';
import { withExamples } from '../options.js';
import { type ReachFlags, settingsOf, withReachOptions } from '../reach-options.js';
import { say, sayProblem, showProgress } from '../terminal.js';

/** An example that is not on a rendered snapshot may be in what the page fetches. */
async function learnWithAnswers(wrapper: WrapperFolder): Promise<FolderLearning> {
  const learning = await learnFolder(wrapper);
  if (!wrapper.definition.render || !learning.faults.length) return learning;
  const { addMissingAnswers } = await import('../../jobs/snapshot/answers.js');
  const notices = await addMissingAnswers(wrapper, learning);
  notices.forEach(sayProblem);
  return notices.some(({ code }) => code === 'answers-added') ? learnFolder(wrapper) : learning;
}

/** Gives the exit code. */
async function learnOne(path: string, settings: RunSettings): Promise<number> {
  showProgress(`Learning ${path}`);
  const wrapper = withSettings(openWrapperFolder(path), settings);
  const learning = await learnWithAnswers(wrapper);
  const file = saveLearning(wrapper, learning);
  const { findings, hints, doubts } = advise(wrapper, learning);
  say(`Wrote ${file}. On ${count(learning.snapshots.pages.size, 'snapshot')} it finds:`);
  say(`${findings.map((finding) => `  ${finding}\n`).join('')}`);
  [...hints, ...doubts, ...learning.problems].forEach(sayProblem);
  return learning.problems.length ? 1 : 0;
}

export function define(command: Command): void {
  withExamples(withReachOptions(command), 'learn wrappers/shop', 'learn wrappers')
    .argument('<wrapper...>', 'a wrapper, or a folder of wrappers')
    .action(async (paths: string[], flags: ReachFlags) => {
      const settings = await settingsOf(flags);
      const codes = [0];
      for (const path of paths.flatMap((one) => (findWrappers(one).length ? findWrappers(one) : [one]))) {
        try {
          codes.push(await learnOne(path, settings));
        } catch (error) {
          // One broken wrapper does not stop the others.
          if (!(error instanceof WrapwrightError)) throw error;
          error.problems.forEach(sayProblem);
          codes.push(error instanceof UsageError ? 2 : 1);
        }
      }
      process.exitCode = Math.max(...codes);
    });
}
