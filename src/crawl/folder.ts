import { mkdirSync } from 'node:fs';
import { basename, join, relative, resolve } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { countBy, memoised } from '../base/collections.js';
import { describeError, type Problem, UsageError, WrapwrightError } from '../base/problem.js';
import { fileProblem } from '../disk/files.js';
import { findWrappers, openWrapperFolder, type WrapperFolder } from '../store/wrapper-folder.js';
import { addressesOf } from '../wrapper/access/access.js';
import type { CrawlOptions } from './options.js';
import { followedFiles } from './plan.js';
import { runCrawl } from './run.js';
import type { CrawlSummary } from './summary.js';

/** Each may hold a browser. */
const CRAWLS_AT_ONCE = 4;
const FOR_ONE_WRAPPER = {
  urls: 'A starting address',
  sitemaps: '--sitemap',
  inputs: '--inputs',
  params: '--params',
  param: '--param',
  queue: '--queue',
  saveRules: '--save-rules',
  saveClusters: '--save-clusters',
} as const;

/** What became of one wrapper: it was crawled, it could not be, or the run was stopped before its turn. */
export interface WrapperResult {
  name: string;
  output: string;
  summary?: CrawlSummary;
  problems?: readonly Problem[];
}

interface Member {
  path: string;
  wrapper?: WrapperFolder;
  /** The files of the wrappers that it follows. */
  follows: string[];
}

/** Crawls each wrapper below a folder that has a `url` and that no other follows. `output` and `state` are folders. */
export async function crawlFolder(
  folder: string,
  options: CrawlOptions,
  crawl: (path: string, options: CrawlOptions, name: string) => Promise<CrawlSummary> = runCrawl,
): Promise<WrapperResult[]> {
  const leaders = leadersAmong(findWrappers(folder).map(openMember));
  checkFolder(folder, leaders, options);
  const namesakes = countBy(leaders, ({ path }) => basename(path));
  const resultOf = async ({ path }: Member): Promise<WrapperResult> => {
    const name = namesakes.get(basename(path)) === 1 ? basename(path) : relative(folder, path).replace(/[\\/]/g, '-');
    const own = { output: join(options.output, `${name}.jsonl`), state: options.state && join(options.state, name) };
    const onNotice = (notice: Problem): void => options.onNotice?.({ place: { file: path }, ...notice });
    const result = { name, output: own.output };
    if (options.signal?.aborted) return result;
    try {
      return { ...result, summary: await crawl(path, { ...options, ...own, onNotice }, name) };
    } catch (error) {
      return { ...result, problems: error instanceof WrapwrightError ? error.problems : [describeError(error)] };
    }
  };

  const results = new Map<Member, WrapperResult>();
  const lanes = lanesOf(leaders, options);
  const work = async (): Promise<void> => {
    for (let lane = lanes.shift(); lane; lane = lanes.shift()) {
      for (const member of lane) {
        if (member !== lane[0] && !options.signal?.aborted) await sleep(options.delay);
        results.set(member, await resultOf(member));
      }
    }
  };
  await Promise.all(Array.from({ length: CRAWLS_AT_ONCE }, work));
  return leaders.flatMap((member) => results.get(member) ?? []);
}

/** A wrapper that cannot be opened is kept, so that its crawl reports why. */
function openMember(path: string): Member {
  try {
    const wrapper = openWrapperFolder(path);
    return { path, wrapper, follows: followedFiles(wrapper).map(([, file]) => resolve(file)) };
  } catch (error) {
    if (!(error instanceof WrapwrightError)) throw error;
    return { path, follows: [] };
  }
}

/** Wrappers that follow each other in a circle have no first, so each that has a `url` leads. */
function leadersAmong(members: readonly Member[]): Member[] {
  const byFile = new Map(members.map((member) => [member.wrapper && resolve(member.wrapper.file), member]));
  const reachOf = memoised((member: Member): Set<Member> => {
    const reached = new Set([member]);
    for (const { follows } of reached) for (const file of follows) reached.add(byFile.get(file) ?? member);
    return reached;
  });
  const isFollowed = (one: Member): boolean =>
    members.some((other) => reachOf(other).has(one) && !reachOf(one).has(other));
  return members.filter((member) => (!member.wrapper || member.wrapper.definition.url) && !isFollowed(member));
}

function checkFolder(folder: string, leaders: readonly Member[], options: CrawlOptions): void {
  const refuse = (code: string, message: string, next: string): never => {
    throw new UsageError({ code, place: { file: folder }, message, next });
  };
  for (const [name, words] of Object.entries(FOR_ONE_WRAPPER)) {
    if (![options[name as keyof typeof FOR_ONE_WRAPPER] ?? []].flat().length) continue;
    refuse('bad-option', `${words} goes with one wrapper, and this is a folder of them.`, 'Name one of its wrappers.');
  }
  if (/\.jsonl$/i.test(options.output)) {
    refuse('bad-output', 'This is a folder of wrappers, and each writes its own file.', 'Give --output a folder.');
  }
  if (!leaders.length) refuse('no-url', 'No wrapper here has a `url` to start from.', 'Set `url` in those to crawl.');
  try {
    mkdirSync(options.output, { recursive: true });
  } catch (error) {
    throw new UsageError(fileProblem('cannot-write', options.output, error));
  }
}

/** Wrappers that share a host run one after another, so that it never meets more than one crawl. */
function lanesOf(members: readonly Member[], { hosts = [], baseUrl }: CrawlOptions): Member[][] {
  const hostsOf = ({ wrapper }: Member): string[] => [
    ...hosts,
    ...addressesOf({ url: wrapper?.definition.url, settings: { baseURL: baseUrl } }).flatMap(
      (url) => URL.parse(url)?.host ?? [],
    ),
  ];
  let lanes: Member[][] = [];
  for (const member of members) {
    const own = hostsOf(member);
    const sharing = lanes.filter((lane) => lane.flatMap(hostsOf).some((host) => own.includes(host)));
    lanes = [...lanes.filter((lane) => !sharing.includes(lane)), [...sharing.flat(), member]];
  }
  return lanes;
}
