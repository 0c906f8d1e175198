import { availableParallelism } from 'node:os';
import type { RunSettings } from '../wrapper/access/settings.js';
import { PageReader } from './page-reader.js';
import { failedInput, type InputResult, type PageTask, type PageWork, STORED, type Start } from './page-task.js';
import { type FileResult, workOnFile } from './threads/claims.js';

/** A thread costs about as much to start and warm up as this many pages take. */
const LEAST_FILES_PER_THREAD = 24;
/** The reader's own limit for each host holds as well. */
const ADDRESSES_AT_ONCE = 8;

export interface MapOptions {
  /** The most threads for files; by default, one for each core. */
  jobs?: number;
  /** How pages are reached; by default, plain HTTP. The caller closes a reader that it gives. */
  reader?: PageReader;
  /** For the default reader. */
  settings?: RunSettings;
}

/**
 * Runs a task on each of `inputs`, which come from `expandInputs` or `startsOf`. Results come in the order of the inputs, and only
 * a few are worked out ahead of the one that is asked for. An input that fails gives an `error`, and the others go on.
 */
export async function* mapInputs<Options, Result extends object>(
  task: PageTask<Options, Result>,
  options: Options,
  inputs: readonly (string | Start)[],
  { jobs = availableParallelism(), reader: given, settings }: MapOptions = {},
): AsyncGenerator<InputResult<Result>> {
  const work = await task.start(options);
  const reader = given ?? new PageReader({ settings });
  const visit = async ({ source, params }: Start): Promise<InputResult<Result>> => {
    try {
      const { page, status, headers } = task.anyStatus
        ? await reader.visit(source, { params })
        : { ...STORED, page: await reader.read(source, { params }) };
      return { source, ...(await work(page, source, { status, headers })) };
    } catch (error) {
      return failedInput(source, error);
    }
  };

  const starts = inputs.map((input) => (typeof input === 'string' ? { source: input } : input));
  const isFile = ({ source }: Start): boolean => reader.readsFromDisk(source);
  const files = starts.filter(isFile).map(({ source }) => source);
  const threads = Math.min(jobs, Math.floor(files.length / LEAST_FILES_PER_THREAD));
  const { module } = task;
  const render = reader.renders;
  const stored =
    module && threads > 1
      ? (await import('./threads/pool.js')).inThreads(work, { module, options, files, render }, threads)
      : inTurn(work, files, render);
  const visited = inOrder(
    starts.filter((start) => !isFile(start)),
    visit,
    ADDRESSES_AT_ONCE,
  );
  try {
    for (const start of starts) {
      const { value } = await (isFile(start) ? stored : visited).next();
      yield { ...start, ...(value ?? (await visit(start))) };
    }
  } finally {
    await stored.return(undefined);
    if (!given) await reader.close();
  }
}

async function* inTurn<Result>(
  work: PageWork<Result>,
  files: readonly string[],
  render: boolean,
): AsyncGenerator<FileResult<Result>> {
  for (const file of files) yield workOnFile(work, file, render);
}

/** Keeps up to `width` calls under way, and gives their results in order. `call` must not reject. */
async function* inOrder<T, R>(items: readonly T[], call: (item: T) => Promise<R>, width: number): AsyncGenerator<R> {
  const underWay: Promise<R>[] = [];
  for (const item of items) {
    underWay.push(call(item));
    if (underWay.length === width) yield* underWay.splice(0, 1);
  }
  yield* underWay;
}
