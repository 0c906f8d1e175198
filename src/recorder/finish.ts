import { join } from 'node:path';
import { isDeepStrictEqual } from 'node:util';
import type { Problem } from '../base/problem.js';
import { advise } from '../jobs/advise.js';
import { notApproved } from '../jobs/init/attempt.js';
import { learnFolder, writeFilters } from '../jobs/learn.js';
import { readerFor } from '../jobs/load-wrapper.js';
import { expectedFileOf, readExpected, writeExpected } from '../store/expected-data.js';
import { openWrapperFolder, snapshotNames } from '../store/wrapper-folder.js';
import { dataOf } from '../wrapper/data.js';
import { compileWrapper } from '../wrapper/match.js';

export interface Finished {
  /** Its wrapper.yaml. */
  file: string;
  /** What it finds on its snapshots, with a line for each pattern. */
  summary: string[];
  /** The files that were written. */
  files: string[];
  /** Those of them that held other approved data before. */
  changed: string[];
  /** The examples that were left out. */
  problems: Problem[];
  /** What its user should hear, though nothing was lost. */
  warnings: Problem[];
}

/** Learns from the files as `learn` does, and approves the data of every snapshot as `extract` reads it, unless in doubt. */
export async function finishWrapper(path: string): Promise<Finished> {
  const wrapper = openWrapperFolder(path);
  const { folder, definition } = wrapper;
  const learning = await learnFolder(wrapper);
  const { learned, problems } = learning;
  const { findings: summary, hints, doubts } = advise(wrapper, learning);
  const files = [wrapper.file, writeFilters(wrapper, learned)];
  const warnings = [...(doubts.length ? [...doubts, notApproved(folder)] : []), ...hints];
  const finished: Finished = { file: wrapper.file, summary, files, changed: [], problems, warnings };
  if (doubts.length) return finished;
  const filters = { definition, learned };
  const match = compileWrapper(filters);
  const reader = readerFor(wrapper);
  try {
    for (const file of snapshotNames(folder).map((name) => join(folder, name))) {
      const [before, { data }] = [readExpected(file), dataOf(match(await reader.read(file)), filters)];
      if (isDeepStrictEqual(before, data)) continue;
      files.push(writeExpected(file, data));
      if (before) finished.changed.push(expectedFileOf(file));
    }
  } finally {
    await reader.close();
  }
  return finished;
}
