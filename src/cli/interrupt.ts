import { isMainThread, parentPort, Worker, workerData } from 'node:worker_threads';
import { WrapwrightError } from '../base/problem.js';
import { errorCodeOf } from '../disk/files.js';

const SIGNALS = { SIGINT: 130, SIGTERM: 143 };

const OUT_OF_MEMORY = {
  code: 'out-of-memory',
  message: 'The process ran out of memory.',
  next: 'Run the same command again to go on, with a lower --concurrency or more memory in NODE_OPTIONS=--max-old-space-size.',
};

/**
 * The first Ctrl-C or `kill` asks `work` for an orderly stop, and sets the usual exit code. A second ends the process.
 * A busy thread hears no signal, so the main thread only listens, and runs the same command line in another.
 */
export async function interruptibly(work: (signal: AbortSignal) => Promise<void>): Promise<void> {
  if (isMainThread) return supervise();
  const controller = new AbortController();
  parentPort?.once('message', () => controller.abort()).unref();
  Object.assign(process.stderr, workerData);
  return work(controller.signal);
}

function supervise(): Promise<void> {
  const [, program = '', ...argv] = process.argv;
  const { isTTY, columns } = process.stderr;
  const thread = new Worker(program, { argv, stderr: true, workerData: { isTTY, columns } });
  // Nobody may hear the messages any more, as after `2>&1 | head`, which is no reason to abandon the work.
  process.stderr.on('error', () => undefined);
  thread.stderr.on('data', (bytes: Buffer) => process.stderr.write(bytes));
  const listeners = Object.entries(SIGNALS).map(([signal, exitCode]) => {
    const listener = (): void => {
      process.exitCode = exitCode;
      thread.postMessage('stop');
      for (const [name, one] of listeners) process.off(name, one);
    };
    process.on(signal, listener);
    return [signal, listener] as const;
  });
  return new Promise((resolve, reject) => {
    thread.on('error', (error) =>
      reject(errorCodeOf(error) === 'ERR_WORKER_OUT_OF_MEMORY' ? new WrapwrightError(OUT_OF_MEMORY) : error),
    );
    thread.on('exit', (code) => {
      process.exitCode ??= code;
      resolve();
    });
  });
}
