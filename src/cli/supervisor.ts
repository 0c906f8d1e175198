import { isMainThread, parentPort, Worker, workerData } from 'node:worker_threads';
import { WrapwrightError } from '../base/problem.js';
import { type Crash, CurrentPage, type Watched } from '../crawl/visit/current-page.js';
import { errorCodeOf } from '../disk/files.js';
import { say } from './terminal.js';

const SIGNALS = { SIGINT: 130, SIGTERM: 143 };
const POLL_MS = 500;
/** With more, the fault is not that of a page. */
const MOST_CRASHES = 20;

const OUT_OF_MEMORY = {
  code: 'out-of-memory',
  message: 'The process ran out of memory.',
  next: 'Run the same command again to go on, with a lower --concurrency or more memory in NODE_OPTIONS=--max-old-space-size.',
};
const TOO_MANY_CRASHES = {
  code: 'stopped',
  message: `${MOST_CRASHES} pages needed too much memory or time.`,
  next: 'Run the same command again to go on with the rest. To see the cause, run the extract command on one of them.',
};

/** Outlasts the thread. Work that starts again finds here how far it had come. */
export interface Notes<Note> {
  get(key: string): Note | undefined;
  set(key: string, note: Note): void;
}

interface ThreadData {
  terminal: { isTTY: boolean; columns: number };
  notes: Map<string, unknown>;
  watched: Watched;
}

/**
 * A busy thread hears no signal, so the main thread only watches, and runs the same command line in another.
 * The first Ctrl-C or `kill` asks `work` for an orderly stop, and sets the usual exit code. A second ends the process.
 * If a page takes all memory or never ends, `work` starts again in a new thread, in which that page fails.
 */
export async function supervised<Note>(
  work: (signal: AbortSignal, notes: Notes<Note>) => Promise<void>,
): Promise<void> {
  if (isMainThread) return supervise();
  const { terminal, notes } = workerData as ThreadData;
  const controller = new AbortController();
  parentPort?.once('message', () => controller.abort()).unref();
  Object.assign(process.stderr, terminal);
  return work(controller.signal, {
    get: (key) => notes.get(key) as Note | undefined,
    set: (key, note) => parentPort?.postMessage([key, note]),
  });
}

async function supervise(): Promise<void> {
  const [, program = '', ...argv] = process.argv;
  const { isTTY, columns } = process.stderr;
  const [notes, crashes] = [new Map<string, unknown>(), new Map<string, Crash>()];
  let thread: Worker | undefined;
  // Nobody may hear the messages any more, as after `2>&1 | head`, which is no reason to abandon the work.
  process.stderr.on('error', () => undefined);
  onFirstSignal(() => thread?.postMessage('stop'));
  while (crashes.size < MOST_CRASHES) {
    const currentPage = new CurrentPage();
    const threadData: ThreadData = {
      terminal: { isTTY, columns },
      notes,
      watched: { memory: currentPage.memory, crashes },
    };
    thread = new Worker(program, { argv, stderr: true, workerData: threadData });
    thread.stderr.on('data', (bytes: Buffer) => process.stderr.write(bytes));
    thread.on('message', ([key, note]) => notes.set(key, note));
    const end = await endOf(thread, currentPage);
    if (typeof end === 'number') process.exitCode ??= end;
    if (process.exitCode !== undefined || typeof end === 'number') return;
    if (!currentPage.work) {
      if (end === 'out-of-memory') throw new WrapwrightError(OUT_OF_MEMORY);
      continue;
    }
    crashes.set(currentPage.work.url, end);
    say(`A page needed too much ${end === 'too-slow' ? 'time' : 'memory'}, and counts as failed.`);
  }
  throw new WrapwrightError(TOO_MANY_CRASHES);
}

function onFirstSignal(stop: () => void): void {
  const listeners = Object.entries(SIGNALS).map(([signal, exitCode]) => {
    const listener = (): void => {
      process.exitCode = exitCode;
      stop();
      for (const [name, one] of listeners) process.off(name, one);
    };
    process.on(signal, listener);
    return [signal, listener] as const;
  });
}

/** The thread's exit code, or why it was ended. Time is CPU time, so a machine that is busy or asleep fails no page. */
function endOf(thread: Worker, currentPage: CurrentPage): Promise<number | Crash> {
  let crash: Crash | undefined;
  let seen = { turn: 0, since: 0 };
  const looking = setInterval(() => {
    const { work } = currentPage;
    const now = process.cpuUsage().user / 1000;
    if (work?.turn !== seen.turn) seen = { turn: work?.turn ?? 0, since: now };
    if (!work || now - seen.since < work.limitMs) return;
    crash = 'too-slow';
    void thread.terminate();
  }, POLL_MS).unref();
  return new Promise((resolve, reject) => {
    thread.on('error', (error) => {
      if (errorCodeOf(error) === 'ERR_WORKER_OUT_OF_MEMORY') crash = 'out-of-memory';
      else reject(error);
    });
    thread.on('exit', (code) => {
      clearInterval(looking);
      resolve(crash ?? code);
    });
  });
}
