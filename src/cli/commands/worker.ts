import { type Command, Option } from 'commander';
import { count } from '../../base/wording.js';
import { DEFAULT_JOBS, work } from '../../crawl/queue/worker.js';
import { interruption } from '../interrupt.js';
import { wholeNumber, withExamples } from '../options.js';
import { say, sayProblem, showProgress } from '../terminal.js';

export function define(command: Command): void {
  withExamples(command, 'worker --queue redis://queue.example:6379')
    .addOption(
      new Option('--queue <url>', 'the Redis server that the crawl was given')
        .env('WRAPWRIGHT_QUEUE')
        .makeOptionMandatory(),
    )
    .option('--pages-at-once <n>', 'pages to work on at a time', wholeNumber(1), DEFAULT_JOBS)
    .action(async ({ queue, pagesAtOnce }: { queue: string; pagesAtOnce: number }) => {
      const pages = await work(queue, {
        jobs: pagesAtOnce,
        signal: interruption(),
        onReady: () => say('Connected. This worker ends when the crawl that it joins is over.'),
        onProgress: (done) => showProgress(`${count(done, 'page')} visited`),
        onNotice: sayProblem,
      });
      say(`Visited ${count(pages, 'page')}.`);
    });
}
