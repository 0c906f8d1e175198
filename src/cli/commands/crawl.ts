import { type Command, Option } from 'commander';
import { withoutCredentials } from '../../base/credentials.js';
import { commandLine } from '../../base/shell.js';
import { count } from '../../base/wording.js';
import type { CrawlCounts } from '../../crawl/counts.js';
import { crawl } from '../../crawl/index.js';
import { type CrawlOptions, DEFAULTS, LEAST } from '../../crawl/options.js';
import type { CrawlSummary } from '../../crawl/summary.js';
import { interruption } from '../interrupt.js';
import { repeatable, wholeNumber, withExamples } from '../options.js';
import { say, sayProblem, showProgress } from '../terminal.js';

/** Without a terminal, as in CI, progress is a line now and then. */
const LOG_EVERY_MS = 30_000;

const SKIPS: Record<keyof CrawlCounts['skipped'], string> = {
  covered: 'known to be duplicates, and not fetched',
  disallowed: 'disallowed by robots.txt',
  otherHost: 'on other hosts (see --host)',
  excluded: 'excluded',
  tooDeep: 'too deep (see --max-depth)',
  endless: 'beyond a long run of empty or repeated pages (see --max-empty-pages)',
  notHtml: 'not HTML, such as PDFs or pictures',
};

type Flags = CrawlOptions & { sitemap?: string[]; host?: string[] };

export function define(command: Command): void {
  const number = (name: keyof typeof LEAST): [(typed: string) => number, number] => [
    wholeNumber(LEAST[name]),
    DEFAULTS[name],
  ];
  withExamples(
    command,
    'crawl wrappers/shop https://shop.example/catalogue --output shop.jsonl --delay 500',
    'crawl wrappers/product --sitemap https://shop.example/sitemap.xml --include /products/ --output products.jsonl',
  )
    .argument('<wrapper>', 'a wrapper folder or its wrapper.yaml')
    .argument('[url...]', "where to start (default: the wrapper's url)")
    .requiredOption('-o, --output <file>', 'where to write a line of JSON for each page')
    .option('--sitemap <url>', 'start from the pages of a sitemap, or of those in a robots.txt', repeatable)
    .addOption(
      new Option('--queue <url>', 'share the crawl with workers through this Redis server').env('WRAPWRIGHT_QUEUE'),
    )
    .optionsGroup('State:')
    .option('--state <dir>', "where to keep the crawl's state (default: beside the output)")
    .option('--fresh', 'discard the state and the output of an earlier run')
    .option('--retry-failed', 'try the pages again that failed in an earlier run')
    .option('--no-pause', 'go on with a wrapper that seems broken')
    .optionsGroup('Bounds:')
    .option('--host <host>', 'visit this host too; *.shop.example covers subdomains', repeatable)
    .option('--include <regex>', 'follow only links that match', repeatable)
    .option('--exclude <regex>', 'follow no link that matches', repeatable)
    .option('--max-pages <n>', 'pages to fetch', ...number('maxPages'))
    .option('--max-depth <n>', 'links from the start; paging does not count', ...number('maxDepth'))
    .option('--max-empty-pages <n>', 'empty or repeated pages in a row that end paging', ...number('maxEmptyPages'))
    .optionsGroup('Manners:')
    .option('--delay <ms>', 'the least time between two requests to a host', ...number('delay'))
    .option('--concurrency <n>', 'requests to a host at a time', ...number('concurrency'))
    .option('--retries <n>', 'further tries after a failure that may pass', ...number('retries'))
    .option('--no-robots', 'ignore robots.txt, on a site of your own')
    .optionsGroup('Duplicates:')
    .option('--rules <file>', 'start with these URL rules')
    .option('--save-rules <file>', 'write the URL rules that hold at the end')
    .option('--save-clusters <file>', 'write the table that `dust learn` reads')
    .option('--no-dust', 'fetch and write every address, duplicates too')
    .action(run);
}

async function run(wrapper: string, urls: string[], { sitemap, host, ...flags }: Flags): Promise<void> {
  const started = performance.now();
  const summary = await crawl(wrapper, {
    ...flags,
    urls,
    sitemaps: sitemap,
    hosts: host,
    signal: interruption(),
    onProgress: progressReporter(),
    onNotice: sayProblem,
  });
  sayCounts(summary, flags.output, (performance.now() - started) / 1000);
  sayWhatIsLeft(summary);
  if (summary.failed || summary.end === 'stopped') process.exitCode ??= 1;
}

function progressReporter(): (counts: CrawlCounts) => void {
  let first: { time: number; fetched: number } | undefined;
  let logged = performance.now();
  return ({ written, duplicates, failed, waiting }) => {
    const [time, fetched] = [performance.now(), written + duplicates + failed];
    first ??= { time, fetched };
    const rate = ((fetched - first.fetched) * 1000) / (time - first.time || 1);
    const line = `${written} written, ${waiting} waiting, ${failed} failed, ${rate.toFixed(1)} pages a second`;
    showProgress(line);
    if (process.stderr.isTTY || time - logged < LOG_EVERY_MS) return;
    logged = time;
    say(line);
  };
}

function sayCounts(summary: CrawlSummary, output: string, seconds: number): void {
  const { written, suspect, duplicates, skipped, rules } = summary;
  say(`${count(written, 'page')} in ${output}. This run took ${seconds.toFixed(1)} s.`);
  if (suspect) say(`  ${suspect} of them unlike what the wrapper knows (see their warnings)`);
  if (duplicates) say(`  ${duplicates} fetched, and found to be duplicates`);
  for (const [reason, words] of Object.entries(SKIPS)) {
    const total = skipped[reason as keyof typeof SKIPS];
    if (total) say(`  ${total} ${words}`);
  }
  if (rules) say(`  ${count(rules, 'URL rule')} in force`);
}

function sayWhatIsLeft({ end, waiting, failed, failures, firstFailures, paused, unreachable }: CrawlSummary): void {
  if (failed || end === 'stopped') say('');
  for (const { source, error } of firstFailures) sayProblem({ ...error, place: { file: withoutCredentials(source) } });
  if (failed) say(`${count(failed, 'page')} failed, listed in ${failures}. To try again, add --retry-failed.`);
  for (const { wrapper, verdict, reasons, url, sample } of paused) {
    const advice =
      verdict === 'changed'
        ? `Run: ${commandLine('repair', wrapper, sample ?? 'URL', '--write')}`
        : `Look at ${sample ?? 'the page'}. The site may want a login, a longer --delay, or a later visit.`;
    const next = `${advice}\nIf these pages are as they should be, give optional patterns "required: false", or add --no-pause.`;
    const message = [`Paused, as its pages are ${verdict}, such as ${withoutCredentials(url)}`, ...reasons].join(
      '\n  ',
    );
    sayProblem({ code: 'wrapper-paused', place: { file: wrapper }, message, next });
  }
  for (const { host, reason } of unreachable) {
    sayProblem({ code: 'host-left', place: { file: host }, message: `This host was left for a later run. ${reason}` });
  }
  const how = end === 'limit' ? 'Raise --max-pages to go on.' : 'The same command goes on with them.';
  if (waiting) say(`${count(waiting, 'address is', 'addresses are')} still waiting. ${how}`);
}
