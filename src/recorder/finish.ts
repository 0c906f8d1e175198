import { join } from 'node:path';
import { isDeepStrictEqual } from 'node:util';
import type { Problem } from '../base/problem.js';
import { learnFolder, writeFilters } from '../jobs/learn.js';
import { readerFor } from '../jobs/load-wrapper.js';
import { expectedFileOf, readExpected, writeExpected } from '../store/expected-data.js';
import { openWrapperFolder, snapshotNames } from '../store/wrapper-folder.js';
import { dataOf } from '../wrapper/data.js';
import { compileWrapper } from '../wrapper/match.js';

export interface Finished {
  /** The files that were written. */
  files: string[];
  /** Those of them that held other approved data before. */
  changed: string[];
  /** The examples that were left out. */
  problems: Problem[];
}

/** Learns from the files as `learn` does, and approves the data of every snapshot as `extract` reads it. */
export async function finishWrapper(path: string): Promise<Finished> {
  const wrapper = openWrapperFolder(path);
  const { learned, problems } = await learnFolder(wrapper);
  const finished: Finished = { files: [wrapper.file, writeFilters(wrapper, learned)], changed: [], problems };
  const filters = { definition: wrapper.definition, learned };
  const match = compileWrapper(filters);
  const reader = readerFor(wrapper);
  try {
    for (const file of snapshotNames(wrapper.folder).map((name) => join(wrapper.folder, name))) {
      const [before, { data }] = [readExpected(file), dataOf(match(await reader.read(file)), filters)];
      if (isDeepStrictEqual(before, data)) continue;
      finished.files.push(writeExpected(file, data));
      if (before) finished.changed.push(expectedFileOf(file));
    }
  } finally {
    await reader.close();
  }
  return finished;
}
