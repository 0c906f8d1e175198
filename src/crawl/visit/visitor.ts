import { getOrAdd } from '../../base/collections.js';
import { describeError } from '../../base/problem.js';
import { count } from '../../base/wording.js';
import { PageReader } from '../../inputs/page-reader.js';
import { clientFor } from '../../net/access-client.js';
import type { HostLimiter } from '../../net/host-limiter.js';
import type { HttpClient, RequestOptions } from '../../net/http.js';
import { fetchError, isPassingError } from '../../net/http-problems.js';
import { isPassingStatus } from '../../net/retry.js';
import { robotsCache } from '../../net/robots.js';
import { USER_AGENT } from '../../net/user-agent.js';
import type { Access } from '../../wrapper/access/access.js';
import { type BoundsTest, compileBounds } from '../bounds.js';
import { type FailedOutcome, type Job, type Link, type Outcome, SITEMAP } from '../job.js';
import { FIRST_WRAPPER, type Locals, type Plan, type PlannedWrapper } from '../plan.js';
import { outcomeOf, refusal, Stop, statusFailure } from './failures.js';
import { compileReading, type Reading } from './reading.js';
import { parseSitemap } from './sitemap.js';
import { earlierCrashOf, watchFor } from './watch.js';

/** What is kept for one wrapper. */
interface Tools {
  reader: PageReader;
  /** For robots.txt and sitemaps, which are no pages. */
  client: HttpClient;
  homes: string[];
  read: Reading;
  timeout: number | undefined;
}

/** Does the jobs of one crawl, in whichever process: one try each, within the bounds and by robots.txt. */
export class Visitor {
  readonly #plan: Plan;
  readonly #limiter: HostLimiter;
  readonly #locals: Locals;
  readonly #bounds: BoundsTest;
  readonly #robots = robotsCache();
  /** The requests for known good pages that are under way, by their address. */
  readonly #probes = new Map<string, Promise<boolean>>();
  readonly #tools = new Map<string, Tools>();

  constructor(plan: Plan, limiter: HostLimiter, locals: Locals = { folders: {}, logins: {} }) {
    this.#plan = plan;
    this.#limiter = limiter;
    this.#locals = locals;
    this.#bounds = compileBounds(plan.bounds);
  }

  /** Fails only for what would fail every page, such as a missing variable or browser. */
  async visit(job: Job): Promise<Outcome> {
    const attempt = earlierCrashOf(job.url) ?? (await this.#attempt(job));
    const outcome = attempt.kind === 'failed' ? await this.#blame(attempt, job) : attempt;
    // Requests to the host are about to back off, and the jobs that are waiting out its delay would ignore that.
    if (outcome.kind === 'failed' && outcome.passing === 'host') {
      this.#limiter.dismiss(job.url, new Stop({ kind: 'postponed' }));
    }
    return outcome;
  }

  async close(): Promise<void> {
    this.#limiter.close();
    await Promise.all([...this.#tools.values()].flatMap(({ reader, client }) => [reader.close(), client.close()]));
  }

  /** A page that was fine a moment ago tells a broken page from a host that is down. */
  async #blame(failure: FailedOutcome, job: Job): Promise<FailedOutcome> {
    const { knownGoodUrl } = job;
    if (!failure.passing || failure.host || !knownGoodUrl) return failure;
    const probe = (): Promise<boolean> =>
      this.#answers(knownGoodUrl, this.#toolsFor(job)).finally(() => this.#probes.delete(knownGoodUrl));
    const isUp = await getOrAdd(this.#probes, knownGoodUrl, probe);
    return isUp ? { ...failure, host: 'up' } : { ...failure, host: 'down', passing: 'host' };
  }

  async #answers(address: string, { client, homes }: Tools): Promise<boolean> {
    try {
      const { status } = await client.get(this.#withLogin(address), { homes, allowRedirect: () => false });
      return !isPassingStatus(status);
    } catch (error) {
      // A turn is dismissed when another job has found the host in trouble.
      return !(error instanceof Stop || isPassingError(error));
    }
  }

  async #attempt(job: Job): Promise<Outcome> {
    const tools = this.#toolsFor(job);
    // A browser takes an error in `allowRedirect` for no answer, so the error is kept until the visit has failed.
    let stop: unknown;
    const allowRedirect = (to: URL): Promise<boolean> =>
      this.#admit(to, job, tools).then(
        () => true,
        (error: unknown) => {
          stop = error;
          return false;
        },
      );
    try {
      await this.#admit(new URL(job.url), job, tools);
      return await (job.wrapper === SITEMAP
        ? this.#sitemap(job, tools, allowRedirect)
        : this.#page(job, tools, allowRedirect));
    } catch (error) {
      return outcomeOf(stop ?? error, job);
    }
  }

  async #page(job: Job, tools: Tools, allowRedirect: RequestOptions['allowRedirect']): Promise<Outcome> {
    const { reader, read, timeout } = tools;
    const watch = watchFor(job.url, timeout);
    const starting = job.referrer === null;
    // A style sheet whose robots.txt cannot be read is left out, and the page is still read.
    const allowSheet = (url: URL): Promise<boolean> => this.#robotsAllow(url, tools).catch(() => false);
    const visit = await reader.visit(this.#withLogin(job.url), {
      starting,
      params: job.params,
      lenient: false,
      watch,
      allowSheet,
      allowRedirect,
    });
    // A script or a sign-in may have led elsewhere without asking.
    const landed = new URL(visit.url ?? job.url);
    if (!this.#bounds.hasHost(landed.host)) throw refusal('otherHost', landed, job);
    return watch(() => read(job, visit));
  }

  async #sitemap(job: Job, { client, homes }: Tools, allowRedirect: RequestOptions['allowRedirect']): Promise<Outcome> {
    const response = await client.get(this.#withLogin(job.url), { homes, allowRedirect });
    if (response.status >= 300) return statusFailure(response);
    const { pages, sitemaps, breaksOff } = watchFor(job.url)(() => parseSitemap(response.url, response.body));
    const linksTo = (urls: string[], wrapper: string): Link[] =>
      urls.flatMap((url) =>
        url ? { url: URL.parse(url, response.url)?.href ?? url, wrapper, params: job.params } : [],
      );
    const links = [...linksTo(pages, FIRST_WRAPPER), ...linksTo(sitemaps, SITEMAP)];
    if (!breaksOff) return { kind: 'sitemap', links };
    const what = `is a sitemap that breaks off after ${count(links.length, 'address', 'addresses')}`;
    const error = describeError(
      fetchError(job.url, ['sitemap-cut-short', what, 'Those are crawled. Try again later.']),
    );
    return { kind: 'failed', error, links };
  }

  async #admit(url: URL, job: Job, tools: Tools): Promise<void> {
    if (!this.#bounds.hasHost(url.host) && !isDelegated(url, job)) throw refusal('otherHost', url, job);
    const isLink = job.referrer !== null && job.wrapper !== SITEMAP;
    if (isLink && this.#bounds.isExcluded(url.href)) throw refusal('excluded', url, job);
    if (!(await this.#robotsAllow(url, tools))) throw refusal('disallowed', url, job);
  }

  async #robotsAllow(url: URL, { client, homes }: Tools): Promise<boolean> {
    if (!this.#plan.obeysRobots) return true;
    const rules = await this.#robots(url.origin, async (address) => {
      const response = await client.get(this.#withLogin(address), { homes });
      if (response.status < 500 && response.status !== 429) return response;
      const failure = statusFailure(response);
      const message = `${failure.error.message} Until robots.txt can be read, no page may be fetched.`;
      throw new Stop({ ...failure, error: { code: 'robots-unreachable', message }, passing: 'host' });
    });
    this.#limiter.slowDown(url, rules.delay);
    return rules.allows(url);
  }

  #withLogin(address: string): string {
    const { origin, href } = new URL(address);
    const login = this.#locals.logins[origin];
    return login ? href.replace('://', () => `://${login}@`) : address;
  }

  #toolsFor(job: Job): Tools {
    const key = job.wrapper === SITEMAP ? FIRST_WRAPPER : job.wrapper;
    return getOrAdd(this.#tools, key, () => {
      const wrapper = this.#plan.wrappers[key] as PlannedWrapper;
      const { homes } = wrapper;
      const settings = { baseURL: this.#plan.baseUrl, storageState: this.#locals.storageState };
      const definition = { ...wrapper.definition, settings };
      const retryOptions = { limiter: this.#limiter, retries: 0 };
      return {
        homes,
        timeout: definition.timeout,
        read: compileReading(wrapper, key),
        reader: new PageReader(withOwnName(definition), { ...retryOptions, homes, folder: this.#locals.folders[key] }),
        client: clientFor(definition, retryOptions),
      };
    });
  }
}

/** A browser that crawls says so too. The wrapper's own `user-agent` header stands later, and wins. */
function withOwnName(access: Access): Access {
  if (!access.render) return access;
  return { ...access, headers: { 'user-agent': `Mozilla/5.0 (compatible; ${USER_AGENT})`, ...access.headers } };
}

/** By sitemaps.org, a robots.txt may name a sitemap on any host, and an index those beside it. */
function isDelegated({ host }: URL, { url, wrapper, referrer }: Job): boolean {
  if (wrapper !== SITEMAP || referrer === null || host !== new URL(url).host) return false;
  const naming = new URL(referrer);
  return naming.pathname === '/robots.txt' || naming.host === host;
}
