import { type Command, Option } from 'commander';
import { count } from '../../base/wording.js';
import { PAGES_AT_ONCE } from '../../crawl/options.js';
import { wholeNumber, withExamples } from '../options.js';
import { type ReachFlags, settingsOf, storageStateOption } from '../reach-options.js';
import { supervised } from '../supervisor.js';
import { say, sayProblem, showProgress } from '../terminal.js';

type Flags = ReachFlags & { queue: string; pagesAtOnce: number };

export function define(command: Command): void {
  withExamples(command, 'worker --queue redis://queue.example:6379')
    .addOption(
      new Option('--queue <url>', 'the Redis server that the crawl was given')
        .env('WRAPWRIGHT_QUEUE')
        .makeOptionMandatory(),
    )
    .option('--pages-at-once <n>', 'pages to work on at a time', wholeNumber(1), PAGES_AT_ONCE)
    .addOption(storageStateOption())
    .action((flags: Flags) => supervised((signal) => run(flags, signal)));
}

async function run({ queue, pagesAtOnce, ...flags }: Flags, signal: AbortSignal): Promise<void> {
  const { work } = await import('../../crawl/queue/worker.js');
  const pages = await work(queue, {
    jobs: pagesAtOnce,
    storageState: (await settingsOf(flags)).storageState,
    signal,
    onReady: () => say('Connected. This worker ends when the crawl that it joins is over.'),
    onProgress: (done) => showProgress(`${count(done, 'page')} visited`),
    onNotice: sayProblem,
  });
  say(`Visited ${count(pages, 'page')}.`);
}
