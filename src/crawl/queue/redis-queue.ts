import { randomUUID } from 'node:crypto';
import type * as BullMq from 'bullmq';
import type { Redis } from 'ioredis';
import { messageOf, type Problem, UsageError, WrapwrightError } from '../../base/problem.js';
import { USER_AGENT } from '../../net/user-agent.js';
import type { Job, Outcome } from '../job.js';
import { PAGES_AT_ONCE } from '../options.js';
import type { Locals, Plan } from '../plan.js';
import type { Queue } from './queue.js';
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
import { JobConsumer } from './worker.js';

const MOST_SHARED_JOBS = 1024;
const HEARTBEAT_MS = 1000;
/** How long a crawl that was killed keeps other crawls off the queue. */
const LEASE_SECONDS = 30;
const OVER_KEPT_SECONDS = 24 * 60 * 60;
const ANSWERS_AT_ONCE = 256;

interface Pending {
  job: Job;
  /** The heartbeats that it has waited for. */
  beats: number;
  resolve(outcome: Outcome): void;
  reject(error: unknown): void;
}

/** `crawl` names the crawl across its runs. This process works on the jobs too, so it needs no worker to get on. */
export async function redisQueue(
  address: string,
  { plan, locals, crawl }: { plan: Plan; locals: Locals; crawl: string },
  onNotice?: (notice: Problem) => void,
): Promise<Queue> {
  if (Object.keys(locals.logins).length) {
    throw new UsageError({
      code: 'password-in-url',
      message: 'A password in a starting address would have to be stored in Redis to reach the workers.',
      next: "Put it in the wrapper's `headers`, as a variable that each worker reads from its environment.",
    });
  }
  const queue = new RedisQueue(await connect(address, onNotice), plan, crawl);
  try {
    await queue.open(locals);
    return queue;
  } catch (error) {
    await queue.close(false);
    throw error;
  }
}

/** Redis holds only the jobs under way. Whatever it loses is placed again, so it needs no persistence. */
class RedisQueue implements Queue {
  readonly capacity: number;
  readonly #connection: Connection;
  readonly #listener: Redis;
  readonly #orders: BullMq.Queue<Order>;
  readonly #plan: SharedPlan;
  readonly #announcement: Announcement;
  readonly #pending = new Map<string, Pending>();
  #placed = 0;
  #consumer: JobConsumer | undefined;
  #heartbeat: NodeJS.Timeout | undefined;
  #failure: unknown;
  #isOpen = false;

  constructor(connection: Connection, plan: Plan, crawl: string) {
    const { bullMq, redis } = connection;
    this.capacity = Math.max(MOST_SHARED_JOBS, plan.concurrency);
    this.#connection = connection;
    this.#listener = redis.duplicate();
    this.#plan = { ...plan, release: USER_AGENT };
    this.#announcement = { crawl, run: randomUUID() };
    this.#orders = new bullMq.Queue<Order>(QUEUE_NAME, {
      connection: redis,
      prefix: PREFIX,
      defaultJobOptions: { removeOnComplete: true, removeOnFail: true },
      streams: { events: { maxLen: 100 } },
    });
    this.#orders.on('error', alreadyReported);
  }

  async open(locals: Locals): Promise<void> {
    const replaced = await this.#announce();
    this.#isOpen = true;
    if (replaced) await this.#connection.redis.del(KEYS.plan(replaced.run));
    await this.#orders.drain();
    this.#consumer = new JobConsumer(this.#connection, { jobs: PAGES_AT_ONCE, locals, onError: this.#fail });
    this.#keepAlive();
    this.#listen().catch(this.#fail);
  }

  run(job: Job): Promise<Outcome> {
    if (this.#failure) return Promise.reject(this.#failure);
    const id = `${this.#announcement.run}-${++this.#placed}`;
    return new Promise((resolve, reject) => {
      this.#pending.set(id, { job, beats: 0, resolve, reject });
      this.#place(id, job).catch(this.#fail);
    });
  }

  async close(isOver: boolean): Promise<void> {
    const { redis } = this.#connection;
    const { run } = this.#announcement;
    const wasOpen = this.#isOpen;
    this.#isOpen = false;
    clearTimeout(this.#heartbeat);
    this.#listener.disconnect();
    const leave = (): Promise<unknown> =>
      Promise.all([
        isOver && redis.set(KEYS.over, run, 'EX', OVER_KEPT_SECONDS),
        redis.del(KEYS.crawl, KEYS.plan(run), KEYS.answers),
      ]);
    await Promise.all([this.#consumer?.close(), wasOpen && briefly(leave())]);
    await briefly(this.#orders.close());
    this.#connection.close();
  }

  /** BullMQ ignores an order whose id it has already. */
  async #place(id: string, job: Job): Promise<void> {
    await this.#orders.add('visit', { run: this.#announcement.run, job }, { jobId: id });
  }

  /** Takes the queue for this run, and gives the announcement that stood there. */
  async #announce(): Promise<Announcement | undefined> {
    const { redis } = this.#connection;
    const own = JSON.stringify(this.#announcement);
    await redis.set(KEYS.crawl, own, 'EX', LEASE_SECONDS, 'NX');
    const standing = JSON.parse((await redis.get(KEYS.crawl)) ?? own) as Announcement;
    if (standing.crawl !== this.#announcement.crawl) {
      throw new UsageError({
        code: 'queue-in-use',
        message: `Another crawl is using this queue, or was killed less than ${LEASE_SECONDS} seconds ago.`,
        next: 'Give each crawl its own database, as in redis://host/1.',
      });
    }
    const plan = KEYS.plan(this.#announcement.run);
    await redis.set(KEYS.crawl, own, 'EX', LEASE_SECONDS);
    if (!(await redis.expire(plan, LEASE_SECONDS)))
      await redis.set(plan, JSON.stringify(this.#plan), 'EX', LEASE_SECONDS);
    return standing.run === this.#announcement.run ? undefined : standing;
  }

  #keepAlive(): void {
    const beat = async (): Promise<void> => {
      await this.#announce();
      const overdue = [...this.#pending].filter(([, pending]) => pending.beats++ > 0);
      await Promise.all(overdue.map(([id, { job }]) => this.#place(id, job)));
      this.#keepAlive();
    };
    if (this.#isOpen) this.#heartbeat = setTimeout(() => beat().catch(this.#fail), HEARTBEAT_MS);
  }

  async #listen(): Promise<void> {
    const take = (text: string): void => {
      const { id, outcome } = JSON.parse(text) as Answer;
      this.#pending.get(id)?.resolve(outcome);
      this.#pending.delete(id);
    };
    while (this.#isOpen) {
      const [first, rest] = await Promise.all([
        this.#listener.blpop(KEYS.answers, HEARTBEAT_MS / 1000),
        this.#listener.lpop(KEYS.answers, ANSWERS_AT_ONCE),
      ]);
      if (first) take(first[1]);
      rest?.forEach(take);
    }
  }

  readonly #fail = (error: unknown): void => {
    const problem = {
      code: 'queue-failed',
      message: `Redis failed: ${messageOf(error)}`,
      next: 'Run the command again.',
    };
    this.#failure ??= error instanceof WrapwrightError ? error : new WrapwrightError(problem, { cause: error });
    for (const { reject } of this.#pending.values()) reject(this.#failure);
  };
}
