import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { isDeepStrictEqual } from 'node:util';
import type { Problem } from '../base/problem.js';
import { advise } from '../jobs/advise.js';
import { approve } from '../jobs/approve.js';
import { learnFolder, writeFilters } from '../jobs/learn.js';
import { readerFor } from '../jobs/load-wrapper.js';
import { expectedFileOf, readExpected } from '../store/expected-data.js';
import { openWrapperFolder, snapshotNames, type WrapperFolder } from '../store/wrapper-folder.js';
import { type Data, dataOf } from '../wrapper/data.js';
import type { Learned } from '../wrapper/learned.js';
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

/** The data that `extract` reads from each snapshot file, where that is not the approved data. */
async function unapprovedData(wrapper: WrapperFolder, learned: Learned): Promise<Map<string, Data>> {
  const filters = { definition: wrapper.definition, learned };
  const match = compileWrapper(filters);
  const reader = readerFor(wrapper);
  const unapproved = new Map<string, Data>();
  try {
    for (const file of snapshotNames(wrapper.folder).map((name) => join(wrapper.folder, name))) {
      const { data } = dataOf(match(await reader.read(file)), filters);
      if (!isDeepStrictEqual(readExpected(file), data)) unapproved.set(file, data);
    }
  } finally {
    await reader.close();
  }
  return unapproved;
}

/** Learns from the files as `learn` does, and approves the data of every snapshot, unless in doubt. */
export async function finishWrapper(path: string): Promise<Finished> {
  const wrapper = openWrapperFolder(path);
  const learning = await learnFolder(wrapper);
  const { findings: summary, hints } = advise(wrapper, learning);
  const filters = writeFilters(wrapper, learning.learned);
  const data = await unapprovedData(wrapper, learning.learned);
  const earlier = [...data.keys()].map(expectedFileOf).filter((file) => existsSync(file));
  const { files, warnings } = approve(wrapper, learning, data);
  return {
    file: wrapper.file,
    summary,
    files: [wrapper.file, filters, ...files],
    changed: files.filter((file) => earlier.includes(file)),
    problems: learning.problems,
    warnings: [...warnings, ...hints],
  };
}
