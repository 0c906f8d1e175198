import { MessageChannel, type MessagePort, receiveMessageOnPort, Worker } from 'node:worker_threads';
import { at } from '../../base/collections.js';
import { messageOf, WrapwrightError } from '../../base/problem.js';
import { errorCodeOf } from '../../disk/files.js';
import { failedInput, type PageWork } from '../page-task.js';
import { FileClaims, type FileResult, type WorkerStart, workOnFile } from './claims.js';

const MAIN_THREAD = 0;

type Job = Pick<WorkerStart, 'module' | 'options' | 'files' | 'render'>;

/**
 * Gives each file's result in order. The main thread works too, so the start of the others delays nothing, and a thread
 * fewer is needed than with a pool such as piscina, which takes the same time and about 40 MB more.
 */
export async function* inThreads<Result>(
  work: PageWork<Result>,
  job: Job,
  threads: number,
): AsyncGenerator<FileResult<Result>> {
  const { files, render } = job;
  const claims = FileClaims.create(files.length, threads);
  const results = new Map<number, FileResult<Result>>();
  let delivered = 0;
  let fault: unknown;
  let wake = (): void => undefined;

  const keep = ([index, result]: [number, FileResult<Result>]): void => {
    results.set(index, result);
    wake();
  };
  const drain = (port: MessagePort): void => {
    for (let got = receiveMessageOnPort(port); got; got = receiveMessageOnPort(port)) keep(got.message);
  };
  const startWorker = (thread: number): { worker: Worker; port: MessagePort } => {
    const { port1: port, port2 } = new MessageChannel();
    const workerData: WorkerStart = { ...job, counters: claims.counters, thread, port: port2 };
    const worker = new Worker(new URL('./worker.js', import.meta.url), { workerData, transferList: [port2] });
    port.on('message', keep);
    worker.on('error', (error) => {
      drain(port);
      const index = claims.lastOf(thread);
      if (index < 0) fault = error;
      else if (index >= delivered && !results.has(index)) keep([index, failedInput(at(files, index), crashOf(error))]);
    });
    return { worker, port };
  };

  const workers = Array.from({ length: threads - 1 }, (_, i) => startWorker(i + 1));
  try {
    while (delivered < files.length) {
      if (fault) throw fault;
      for (const { port } of workers) drain(port);
      if (results.has(delivered)) {
        const result = results.get(delivered);
        results.delete(delivered++);
        claims.markDelivered(delivered);
        yield result;
        continue;
      }
      const index = claims.tryClaim(MAIN_THREAD);
      if (index !== undefined) results.set(index, await workOnFile(work, at(files, index), render));
      else
        await new Promise<void>((resolve) => {
          wake = resolve;
        });
    }
  } finally {
    for (const { port } of workers) port.close();
    await Promise.all(workers.map(({ worker }) => worker.terminate()));
  }
}

function crashOf(error: unknown): WrapwrightError {
  if (errorCodeOf(error) !== 'ERR_WORKER_OUT_OF_MEMORY')
    return new WrapwrightError({ code: 'unexpected', message: messageOf(error) });
  return new WrapwrightError({
    code: 'out-of-memory',
    message: 'This page needs more memory than a thread has.',
    next: 'Raise --max-old-space-size in NODE_OPTIONS.',
  });
}
