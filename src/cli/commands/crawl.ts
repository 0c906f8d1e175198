import { type Command, Option } from 'commander';
import { type CrawlOptions, DEFAULTS, LEAST } from '../../crawl/options.js';
import type { CrawlSummary } from '../../crawl/summary.js';
import { repeatable, wholeNumber, withExamples } from '../options.js';
import { paramsOption, withReachOptions } from '../reach-options.js';
import { type Notes, supervised } from '../supervisor.js';
import { sayProblem } from '../terminal.js';

type Flags = CrawlOptions & { sitemap?: string[]; host?: string[] };
/** How far the crawl to one output has come. */
type Stage = 'begun' | CrawlSummary;

export function define(command: Command): void {
  // The crawl has to know which numbers are the user's own, so it fills in the defaults itself.
  const number = (words: string, name: keyof typeof LEAST): [string, (typed: string) => number] => [
    `${words} (default: ${DEFAULTS[name]})`,
    wholeNumber(LEAST[name]),
  ];
  withExamples(
    command,
    'crawl wrappers/shop https://shop.example/catalogue --output shop.jsonl --delay 500',
    'crawl wrappers/product --sitemap https://shop.example/sitemap.xml --include /products/ --output products.jsonl',
    'crawl wrappers --output data',
  )
    .argument('<wrapper>', 'a wrapper, or a folder of wrappers')
    .argument('[url...]', "where to start (default: the wrapper's url)")
    .requiredOption('-o, --output <file>', 'where to write a line of JSON for each page; a folder for many wrappers')
    .option('--sitemap <url>', 'start from the pages of a sitemap, or of those in a robots.txt', repeatable)
    .option('--inputs <file>', 'start from the addresses in this file, one on each line')
    .addOption(paramsOption());
  withReachOptions(command)
    .addOption(
      new Option('--queue <url>', 'share the crawl with workers through this Redis server').env('WRAPWRIGHT_QUEUE'),
    )
    .optionsGroup('State:')
    .option('--state <dir>', "where to keep the crawl's state (default: beside the output)")
    .option('--fresh', 'start again, discarding an unfinished run or another crawl')
    .option('--allow-fewer', 'accept far fewer records than the last run had')
    .option('--retry-failed', 'try the pages again that failed in an earlier run')
    .option('--no-pause', 'go on with a wrapper that seems broken')
    .optionsGroup('Scope and limits:')
    .option('--host <host>', 'visit this host too; *.shop.example covers subdomains', repeatable)
    .option('--include <regex>', 'follow only links that match', repeatable)
    .option('--exclude <regex>', 'follow no link that matches', repeatable)
    .option('--max-pages <n>', ...number('pages to fetch', 'maxPages'))
    .option('--max-depth <n>', ...number('links from the start; paging does not count', 'maxDepth'))
    .option('--max-empty-pages <n>', ...number('empty pages in a row that end paging', 'maxEmptyPages'))
    .optionsGroup('Politeness:')
    .option('--delay <ms>', ...number('the minimum time between two requests to a host', 'delay'))
    .option('--concurrency <n>', ...number('requests to a host at a time', 'concurrency'))
    .option('--retries <n>', ...number('retries after a temporary failure', 'retries'))
    .option('--no-robots', 'ignore robots.txt, on a site of your own')
    .optionsGroup('Duplicates:')
    .option('--rules <file>', 'skip addresses by these URL rules')
    .option('--save-rules <file>', 'write the URL rules that were learned, for you to read and accept')
    .option('--save-clusters <file>', 'write the table that `dust learn` reads')
    .option('--dust', 'skip addresses by learned rules too, at the risk of losing a few pages')
    .option('--no-dust', 'fetch and write every address, duplicates too')
    .action((path: string, urls: string[], flags: Flags) =>
      supervised<Stage>((signal, notes) => run(path, urls, flags, signal, notes)),
    );
}

async function run(
  path: string,
  urls: string[],
  { sitemap, host, ...flags }: Flags,
  signal: AbortSignal,
  notes: Notes<Stage>,
): Promise<void> {
  const [{ findWrappers }, { progressReporter, sayFolderSummary, saySummary }] = await Promise.all([
    import('../../store/wrapper-folder.js'),
    import('../crawl-summary.js'),
  ]);
  const options = { ...flags, urls, sitemaps: sitemap, hosts: host, signal, onNotice: sayProblem };
  const [first = path] = findWrappers(path);
  if (first !== path) {
    const { crawlFolder } = await import('../../crawl/folder.js');
    const results = await crawlFolder(path, options, (member, own, name) =>
      crawlOnce(member, { ...own, onProgress: progressReporter(name) }, notes),
    );
    sayFolderSummary(results);
    if (!results.every(({ summary }) => summary?.ok)) process.exitCode = 1;
    return;
  }
  const started = performance.now();
  const summary = await crawlOnce(path, { ...options, onProgress: progressReporter() }, notes);
  saySummary(summary, flags.output, (performance.now() - started) / 1000);
  if (!summary.ok) process.exitCode = 1;
}

/** In a new thread, a crawl that has ended is not made again, and one that has begun goes on. */
async function crawlOnce(path: string, options: CrawlOptions, notes: Notes<Stage>): Promise<CrawlSummary> {
  const stage = notes.get(options.output);
  if (stage && stage !== 'begun') return stage;
  const { runCrawl } = await import('../../crawl/run.js');
  const summary = await runCrawl(path, {
    ...options,
    ...(stage && { fresh: false, retryFailed: false }),
    onProgress(counts): void {
      notes.set(options.output, 'begun');
      options.onProgress?.(counts);
    },
  });
  notes.set(options.output, summary);
  return summary;
}
