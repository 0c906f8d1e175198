import { dirname, resolve } from 'node:path';
import { at, distinct, getOrAdd, spread } from '../../base/collections.js';
import { withoutCredentials } from '../../base/credentials.js';
import { formatProblem, type Problem, UsageError, WrapwrightError } from '../../base/problem.js';
import { joinStoredPath } from '../../disk/paths.js';
import { mapInputs } from '../../inputs/map-inputs.js';
import { PageReader } from '../../inputs/page-reader.js';
import { failedInput, type InputResult, isFailed } from '../../inputs/page-task.js';
import { expandInputs, isUrl } from '../../inputs/sources.js';
import { pageVerdict, type Verdict } from '../../monitor/verdict.js';
import { HostLimiter } from '../../net/host-limiter.js';
import { robotsSieve } from '../../net/robots-sieve.js';
import { findWrappers, wrapperFileAt } from '../../store/wrapper-folder.js';
import { addressesOf } from '../../wrapper/access/access.js';
import type { RunSettings } from '../../wrapper/access/settings.js';
import { type LoadedWrapper, loadWrapper } from '../load-wrapper.js';
import { compileCheck, type JudgedPage, task } from './task.js';

/** Each may hold a browser. The limit for each host holds across them. */
const WRAPPERS_AT_ONCE = 4;

/** The failures that say something about the site. Any other is an error of ours or the user's. */
const VERDICTS_OF_FAILURES: Record<string, Verdict> = {
  'login-failed': 'logged-out',
  'logged-out': 'logged-out',
  timeout: 'unreachable',
  network: 'unreachable',
  tls: 'unreachable',
  'host-not-found': 'unreachable',
  'connection-refused': 'unreachable',
  'connection-reset': 'unreachable',
  'too-many-redirects': 'unreachable',
  'bad-redirect': 'unreachable',
  'bad-compression': 'unreachable',
};

interface CheckSettings {
  /** How many of each followed pattern's links are checked. */
  sample: number;
  /** Whether robots.txt decides which links may be sampled. */
  robots: boolean;
  /** Whether failing files are kept as well as failing addresses. */
  keepsFiles: boolean;
  jobs?: number | undefined;
  run?: RunSettings;
  /** Hears of stale filters, and of wrappers and links that cannot be checked. */
  notify(problem: Problem): void;
}

/** One page as one wrapper sees it, or the failure of a wrapper that cannot be loaded. */
export interface Check {
  folder: string;
  wrapper?: LoadedWrapper;
  result: InputResult<JudgedPage>;
}

function withVerdict(result: InputResult<JudgedPage>): InputResult<JudgedPage> {
  if (!isFailed(result) || !isUrl(result.source)) return result;
  const { code, message } = result.error;
  const verdict = VERDICTS_OF_FAILURES[code];
  return verdict ? { source: result.source, ...pageVerdict(verdict, code, message), links: {} } : result;
}

const startsOf = ({ definition }: LoadedWrapper): string[] => addressesOf(definition);
const hostOf = (address: string): string | undefined =>
  /^https?:/i.test(address) ? URL.parse(address)?.host : undefined;

const sampleOf = (links: readonly string[], size: number): readonly string[] =>
  size < 2 ? links.slice(0, size) : spread(links, size);

/** Checks wrappers on their pages. Its requests take turns on each host. */
export class Checker {
  readonly #unloaded: Check[] = [];
  readonly #settings: CheckSettings;
  readonly #limiter = new HostLimiter();
  readonly #sift = robotsSieve(this.#limiter);
  readonly #wrappers = new Map<string, Promise<LoadedWrapper | undefined>>();
  readonly #visited = new Set<string>();

  constructor(settings: CheckSettings) {
    this.#settings = settings;
  }

  /** The given inputs, in order. No link is followed. */
  async *inputs(path: string, inputs: readonly string[]): AsyncGenerator<Check> {
    yield* this.#pages(await this.#loadOrFail(path), expandInputs(inputs));
  }

  /** The `url` of each wrapper at or below the paths, and then a sample of the links that they follow. */
  async *sites(paths: readonly string[]): AsyncGenerator<Check> {
    const loaded = await Promise.all(paths.flatMap(findWrappers).map((one) => this.#load(one)));
    const wrappers = loaded.flatMap((wrapper) => wrapper ?? []);
    for (const wrapper of wrappers) for (const url of startsOf(wrapper)) this.#isFirstVisit(wrapper, url);
    const checked = new Set<LoadedWrapper>();
    let round = wrappers
      .filter((wrapper) => startsOf(wrapper).length)
      .map((wrapper) => (): AsyncIterable<Check> => this.#pages(wrapper, startsOf(wrapper)));
    if (!round.length && !this.#unloaded.length) throw nothingToCheck(at(paths, 0));
    // Links are sampled once for each wrapper, so a `next` link leads one page on and no further.
    while (round.length) {
      const checks: Check[] = [];
      for await (const check of concurrently(round)) {
        checks.push(check);
        yield check;
      }
      const fresh = distinct(checks.flatMap(({ wrapper }) => wrapper ?? [])).filter((wrapper) => !checked.has(wrapper));
      round = [];
      for (const wrapper of fresh) {
        checked.add(wrapper);
        round.push(...(await this.#samples(wrapper, checks)));
      }
    }
    yield* this.#unloaded;
    for (const { file } of wrappers.filter((wrapper) => !checked.has(wrapper)))
      this.#settings.notify({
        code: 'not-checked',
        place: { file },
        message: 'It has no "url", and no link led to it.',
      });
  }

  async #loadOrFail(path: string): Promise<LoadedWrapper> {
    const wrapper = await loadWrapper(path, this.#settings.run);
    wrapper.notices.forEach(this.#settings.notify);
    return wrapper;
  }

  /** One wrapper with a mistake does not keep the others from being checked. */
  #load(path: string): Promise<LoadedWrapper | undefined> {
    return getOrAdd(this.#wrappers, resolve(wrapperFileAt(path)), () =>
      this.#loadOrFail(path).catch((error: unknown) => {
        if (!(error instanceof WrapwrightError)) throw error;
        error.problems.forEach(this.#settings.notify);
        const [source, message] = [wrapperFileAt(path), formatProblem(at(error.problems, 0)).replaceAll('\n', ' ')];
        this.#unloaded.push({ folder: dirname(source), result: { source, error: { code: error.code, message } } });
        return undefined;
      }),
    );
  }

  #isFirstVisit({ file }: LoadedWrapper, url: string): boolean {
    const size = this.#visited.size;
    return this.#visited.add(`${resolve(file)} ${url}`).size > size;
  }

  #readerFor(wrapper: LoadedWrapper, homes = startsOf(wrapper)): PageReader {
    return new PageReader(wrapper.definition, { folder: wrapper.folder, homes, limiter: this.#limiter });
  }

  async *#pages(wrapper: LoadedWrapper, sources: readonly string[]): AsyncGenerator<Check> {
    const { definition, learned } = wrapper;
    const { jobs, keepsFiles } = this.#settings;
    const reader = this.#readerFor(wrapper);
    const options = { definition, learned, keepsPages: keepsFiles || sources.some(isUrl) };
    try {
      for await (const result of mapInputs(task, options, sources, { jobs, reader }))
        yield { folder: wrapper.folder, wrapper, result: withVerdict(result) };
    } finally {
      await reader.close();
    }
  }

  /** Links that leave the site are not followed. */
  async #samples(from: LoadedWrapper, checks: readonly Check[]): Promise<(() => AsyncIterable<Check>)[]> {
    const results = checks.flatMap(({ wrapper, result }) => (wrapper === from && !isFailed(result) ? result : []));
    const homes = results.map(({ source }) => source);
    const samples: (() => AsyncIterable<Check>)[] = [];
    for (const [path, folder] of Object.entries(from.definition.crawl?.follow ?? {})) {
      const target = await this.#load(joinStoredPath(from.folder, folder));
      if (!target) continue;
      const hosts = [...homes, ...results.flatMap(({ url }) => url ?? []), ...startsOf(target)].map(hostOf);
      const links = distinct(results.flatMap(({ links }) => links[path] ?? [])).filter((link) =>
        hosts.includes(hostOf(link) ?? ''),
      );
      const allowed = await this.#allowed(from, path, links);
      const sample = sampleOf(allowed, this.#settings.sample).filter((link) => this.#isFirstVisit(target, link));
      if (sample.length) samples.push(() => this.#links(target, sample, homes));
    }
    return samples;
  }

  async #allowed(from: LoadedWrapper, path: string, links: readonly string[]): Promise<readonly string[]> {
    const { robots, sample, notify } = this.#settings;
    if (!robots || !sample || !links.length) return links;
    const { allowed, reason } = await this.#sift(links, from.definition);
    if (!allowed.length) {
      notify({
        code: 'not-checked',
        place: { file: from.file },
        message: `${path}: none of its links was checked, because ${reason}`,
        next: 'On a site of your own, add --no-robots.',
      });
    }
    return allowed;
  }

  async *#links(wrapper: LoadedWrapper, links: readonly string[], homes: readonly string[]): AsyncGenerator<Check> {
    const reader = this.#readerFor(wrapper, [...startsOf(wrapper), ...homes]);
    const judge = compileCheck({ ...wrapper, keepsPages: true, isSample: true });
    try {
      for (const source of links) {
        const result = await reader.visit(source, { starting: false }).then(
          (visit) => ({ source, ...judge(visit.page, source, visit) }),
          (error: unknown) => withVerdict(failedInput(source, error)),
        );
        yield { folder: wrapper.folder, wrapper, result };
      }
    } finally {
      await reader.close();
    }
  }
}

function nothingToCheck(path: string): UsageError {
  return new UsageError({
    code: 'nothing-to-check',
    place: { file: withoutCredentials(path) },
    message: 'There is no wrapper with a "url" here.',
    next: 'Add one to wrapper.yaml, or name the pages to check.',
  });
}

/** Runs a few of the parts at a time, and gives their checks in the order of the parts. */
async function* concurrently(parts: readonly (() => AsyncIterable<Check>)[]): AsyncGenerator<Check> {
  const gather = async (part: () => AsyncIterable<Check>): Promise<Check[]> => {
    const checks: Check[] = [];
    for await (const check of part()) checks.push(check);
    return checks;
  };
  for (let start = 0; start < parts.length; start += WRAPPERS_AT_ONCE) {
    yield* (await Promise.all(parts.slice(start, start + WRAPPERS_AT_ONCE).map(gather))).flat();
  }
}
