import { isIP } from 'node:net';
import { setTimeout as sleep } from 'node:timers/promises';
import type * as BullMq from 'bullmq';
import type { Redis } from 'ioredis';
import { messageOf, type Problem, UsageError, WrapwrightError } from '../../base/problem.js';
import { errorCodeOf } from '../../disk/files.js';
import type { Job, Outcome } from '../job.js';
import type { Plan } from '../plan.js';

export const QUEUE_NAME = 'jobs';
export const PREFIX = 'wrapwright';
export const KEYS = {
  /** The `Announcement` of the crawl that is running. */
  crawl: `${PREFIX}:crawl`,
  /** The id of the latest run that came to its end. */
  over: `${PREFIX}:over`,
  answers: `${PREFIX}:answers`,
  plan: (run: string): string => `${PREFIX}:plan:${run}`,
  turn: (host: string): string => `${PREFIX}:turn:${host}`,
};

/** The first whose LPOP takes a count. */
const OLDEST_REDIS = '6.2';
const RECONNECT_MS = 300;
const CLOSING_PATIENCE_MS = 3000;

export interface Announcement {
  /** Stays the same when the crawl is resumed. */
  crawl: string;
  run: string;
}

export interface SharedPlan extends Plan {
  /** Workers of another release would write other lines. */
  release: string;
}

export interface Order {
  run: string;
  job: Job;
}

export interface Answer {
  id: string;
  outcome: Outcome;
}

export interface Connection {
  bullMq: typeof BullMq;
  /** Its commands wait for as long as the server is away. */
  redis: Redis;
  /** Also stops BullMQ's copies of the client, which would go on trying a server that is away. */
  close(): void;
}

export async function connect(address: string, onNotice?: (notice: Problem) => void): Promise<Connection> {
  const url = URL.parse(address);
  if (!url || !/^rediss?:$/.test(url.protocol) || !/^(\/\d*)?$/.test(url.pathname)) {
    throw new UsageError({
      code: 'bad-queue',
      message: 'The queue is not the address of a Redis server.',
      next: 'Write it as redis://host:6379, or as rediss://user:password@host:6379/0 for TLS.',
    });
  }
  const [bullMq, { Redis }] = await loadPeers();
  let isClosed = false;
  const redis = new Redis(address, {
    lazyConnect: true,
    // Hosted servers share an address, and are told apart by the name in the handshake.
    ...(url.protocol === 'rediss:' &&
      !isIP(url.hostname.replace(/^\[|\]$/g, '')) && { tls: { servername: url.hostname } }),
    maxRetriesPerRequest: null,
    retryStrategy: () => (isClosed ? null : RECONNECT_MS),
  });
  try {
    await new Promise((ready, failed) => redis.once('error', failed).connect().then(ready, failed));
  } catch (error) {
    redis.disconnect();
    throw new WrapwrightError({
      code: 'no-queue',
      message: `Redis at ${url.host} cannot be used: ${messageOf(error) || errorCodeOf(error)}.`,
      next: 'Check the address and the password. To start one: redis-server',
    });
  }
  await refuseOldServer(redis, url.host);
  let isAway = false;
  redis.on('error', () => {
    if (!isAway) onNotice?.({ code: 'queue-away', message: `Redis at ${url.host} does not answer. Waiting for it.` });
    isAway = true;
  });
  redis.on('ready', () => {
    isAway = false;
  });
  // A copy that nobody listens to prints each error with its stack.
  const duplicate = redis.duplicate.bind(redis);
  redis.duplicate = (override) => duplicate(override).on('error', alreadyReported);
  const close = (): void => {
    isClosed = true;
    redis.disconnect();
  };
  return { bullMq, redis, close };
}

async function refuseOldServer(redis: Redis, host: string): Promise<void> {
  // An account that may not ask gets the benefit of the doubt.
  const [, version] = /redis_version:([\d.]+)/.exec(await redis.info('server').catch(() => '')) ?? [];
  if (!version || version.localeCompare(OLDEST_REDIS, 'en', { numeric: true }) >= 0) return;
  redis.disconnect();
  throw new WrapwrightError({
    code: 'old-redis',
    message: `Redis at ${host} has version ${version}, and a shared crawl needs ${OLDEST_REDIS} or later.`,
    next: 'Upgrade it, or leave out --queue to crawl on this machine alone.',
  });
}

async function loadPeers(): Promise<[typeof BullMq, { Redis: typeof Redis }]> {
  try {
    return await Promise.all([import('bullmq'), import('ioredis')]);
  } catch (error) {
    if (!errorCodeOf(error)?.endsWith('MODULE_NOT_FOUND')) throw error;
    throw new UsageError({
      code: 'no-bullmq',
      message: 'A shared crawl needs BullMQ and its Redis client, which are not installed with Wrapwright.',
      next: 'Run: npm install bullmq ioredis',
    });
  }
}

/** For closing, which must not wait for a server that is away. */
export async function briefly(work: Promise<unknown>): Promise<void> {
  const patience = new AbortController();
  await Promise.race([Promise.allSettled([work]), sleep(CLOSING_PATIENCE_MS, undefined, patience)]);
  patience.abort();
}

/** BullMQ repeats the errors of its connection, which `connect` reports once. */
export function alreadyReported(): void {}
