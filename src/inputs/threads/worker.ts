import { workerData } from 'node:worker_threads';
import { at } from '../../base/collections.js';
import type { PageTask } from '../page-task.js';
import { FileClaims, type WorkerStart, workOnFile } from './claims.js';

const { module, options, files, render, counters, thread, port } = workerData as WorkerStart;
const { task } = (await import(module)) as { task: PageTask<unknown, object> };
const work = await task.start(options);
const claims = new FileClaims(counters, files.length);

for (let index = claims.claim(thread); index !== undefined; index = claims.claim(thread)) {
  port.postMessage([index, await workOnFile(work, at(files, index), render)]);
}
