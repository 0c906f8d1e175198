import { setTimeout as sleep } from 'node:timers/promises';
import type * as BullMq from 'bullmq';
import { describeError, type Problem, UsageError } from '../../base/problem.js';
import { fetchError } from '../../net/http-problems.js';
import { USER_AGENT } from '../../net/user-agent.js';
import type { Job, Outcome } from '../job.js';
import { PAGES_AT_ONCE } from '../options.js';
import type { Locals } from '../plan.js';
import { Visitor } from '../visit/visitor.js';
import {
  type Announcement,
  type Answer,
  alreadyReported,
  briefly,
  type Connection,
  connect,
  KEYS,
  type Order,
  PREFIX,
  QUEUE_NAME,
  type SharedPlan,
} from './redis.js';
import { SharedLimiter } from './shared-limiter.js';

/** A dead worker's jobs hold places at their host until they are handed on, so that happens soon. */
const LOCK_MS = 5000;
const STALL_CHECK_MS = 1000;
/** A page on which this many workers have died is not given to another. */
const MOST_STALLS = 3;
const POLL_MS = 500;

interface ConsumerOptions {
  jobs: number;
  locals?: Locals;
  onPage?(): void;
  /** Hears of what would fail every page. */
  onError(error: unknown): void;
}

/** Takes jobs from Redis and hands in their outcomes, until it is closed. */
export class JobConsumer {
  readonly #connection: Connection;
  readonly #options: ConsumerOptions;
  readonly #worker: BullMq.Worker<Order>;
  #current: { run: string; visitor: Promise<Visitor | undefined> } | undefined;
  #isClosed = false;

  constructor(connection: Connection, options: ConsumerOptions) {
    this.#connection = connection;
    this.#options = options;
    this.#worker = new connection.bullMq.Worker<Order>(QUEUE_NAME, (order) => this.#do(order).catch(options.onError), {
      connection: connection.redis,
      prefix: PREFIX,
      concurrency: options.jobs,
      lockDuration: LOCK_MS,
      stalledInterval: STALL_CHECK_MS,
      maxStalledCount: Number.MAX_SAFE_INTEGER,
      runRetryDelay: POLL_MS,
      drainDelay: 1,
    }).on('error', alreadyReported);
  }

  /** The run whose job it took last. */
  get run(): string | undefined {
    return this.#current?.run;
  }

  async close(): Promise<void> {
    this.#isClosed = true;
    await briefly(Promise.all([this.#worker.close(true), this.#current?.visitor.then((visitor) => visitor?.close())]));
  }

  /** An order that gets no answer is placed again by its crawl, if that is still running. */
  async #do({ id = '', data: { run, job }, stalledCounter }: BullMq.Job<Order>): Promise<void> {
    const visitor = await this.#visitorFor(run);
    if (!visitor || this.#isClosed) return;
    const outcome = stalledCounter < MOST_STALLS ? await visitor.visit(job) : workersLostOn(job);
    // Closing a visitor fails its pages, which is no fault of theirs.
    if (this.#isClosed || this.run !== run) return;
    await this.#connection.redis.rpush(KEYS.answers, JSON.stringify({ id, outcome } satisfies Answer));
    this.#options.onPage?.();
  }

  async #visitorFor(run: string): Promise<Visitor | undefined> {
    if (this.run !== run) {
      const { redis } = this.#connection;
      const stored = await redis.get(KEYS.plan(run));
      if (!stored || this.#isClosed) return undefined;
      if (this.run !== run) this.#current = { run, visitor: this.#replaceVisitor(JSON.parse(stored) as SharedPlan) };
    }
    return this.#current?.visitor;
  }

  async #replaceVisitor(plan: SharedPlan): Promise<Visitor> {
    if (plan.release !== USER_AGENT) {
      throw new UsageError({
        code: 'other-release',
        message: `The crawl runs on ${plan.release}, and this worker on ${USER_AGENT}.`,
        next: 'Install the same release on every machine.',
      });
    }
    if (plan.needsSession && !this.#options.locals?.storageState) {
      throw new UsageError({
        code: 'no-session',
        message: 'The crawl was given --storage-state, which does not travel through Redis.',
        next: 'Give it to this worker too.',
      });
    }
    await (await this.#current?.visitor)?.close();
    return new Visitor(plan, new SharedLimiter(plan, this.#connection.redis), this.#options.locals);
  }
}

function workersLostOn({ url }: Job): Outcome {
  const what = `was in the hands of ${MOST_STALLS} workers that died or hung`;
  const error = fetchError(url, ['worker-lost', what, 'It may need more memory or time than they have.']);
  return { kind: 'failed', error: describeError(error) };
}

interface WorkerOptions {
  /** The most pages to work on at a time. */
  jobs?: number;
  storageState?: Locals['storageState'];
  signal?: AbortSignal;
  onReady?(): void;
  onProgress?(pages: number): void;
  onNotice?(notice: Problem): void;
}

/** Waits for a crawl on the queue and works on it to its end. Gives the number of pages that it visited. */
export async function work(address: string, options: WorkerOptions = {}): Promise<number> {
  const connection = await connect(address, options.onNotice);
  const { redis } = connection;
  let pages = 0;
  let consumer: JobConsumer | undefined;
  const untilOver = async (): Promise<void> => {
    for (let seen: string | undefined; ; await sleep(POLL_MS)) {
      const [announced, over] = await redis.mget(KEYS.crawl, KEYS.over);
      if (announced) seen = (JSON.parse(announced) as Announcement).run;
      else if (over && (over === seen || over === consumer?.run)) return;
    }
  };
  try {
    await new Promise<void>((done, onError) => {
      const onPage = (): void => {
        pages++;
        options.onProgress?.(pages);
      };
      const locals = { folders: {}, logins: {}, storageState: options.storageState };
      consumer = new JobConsumer(connection, { jobs: options.jobs ?? PAGES_AT_ONCE, locals, onPage, onError });
      options.onReady?.();
      options.signal?.addEventListener('abort', () => done());
      if (options.signal?.aborted) done();
      untilOver().then(done, onError);
    });
    return pages;
  } finally {
    await consumer?.close();
    connection.close();
  }
}
