import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { type Problem, UsageError } from '../base/problem.js';
import { commandLine } from '../base/shell.js';
import { readText } from '../disk/files.js';
import { PageReader } from '../inputs/page-reader.js';
import { markupOf } from '../page/parse/parse.js';
import { readPageBytes } from '../store/page-files.js';
import {
  checkRules,
  FILTERS_FILE,
  openWrapperFolder,
  snapshotNames,
  type WrapperFolder,
} from '../store/wrapper-folder.js';
import { addressesOf } from '../wrapper/access/access.js';
import { type RunSettings, withSettings } from '../wrapper/access/settings.js';
import { whyStale } from '../wrapper/fingerprint.js';
import { type Learned, parseLearned } from '../wrapper/learned.js';
import type { LearnedWrapper } from '../wrapper/match.js';
import { allPatterns } from '../wrapper/patterns.js';

/** A wrapper that is ready to extract. */
export interface LoadedWrapper extends WrapperFolder, LearnedWrapper {
  /** What its user should hear: that the filters had to be learned in memory, and any example that was left out. */
  notices: Problem[];
}

/** Nobody should mend this file by hand, so the next step is always `relearn`, unless a newer release wrote it. */
function openFilters(file: string, relearn: string): Learned {
  const text = readText(file);
  try {
    return parseLearned(text, file);
  } catch (error) {
    if (!(error instanceof UsageError) || error.code === 'newer-format') throw error;
    throw new UsageError(error.problems.slice(0, 1).map((problem) => ({ ...problem, next: relearn })));
  }
}

/** The stored filters, if there are any, and the reason to learn again, if there is one. */
export function readFilters({ folder, definition }: WrapperFolder): { learned?: Learned; outdated?: Problem } {
  const file = join(folder, FILTERS_FILE);
  const next = `Run: ${commandLine('learn', folder)}`;
  if (!existsSync(file))
    return {
      outdated: { code: 'filters-missing', place: { file }, message: 'The filters have not been learned.', next },
    };
  const learned = openFilters(file, next);
  const names = snapshotNames(folder);
  const reason = whyStale(definition, learned, (name) =>
    names.includes(name) ? markupOf(readPageBytes(join(folder, name))) : undefined,
  );
  return {
    learned,
    outdated:
      reason === undefined
        ? undefined
        : { code: 'filters-stale', place: { file }, message: `The filters are stale: ${reason}.`, next },
  };
}

/** The answers that the filters read travel with the definition, to all that opens an address. */
function loaded(wrapper: WrapperFolder, learned: Learned, notices: Problem[]): LoadedWrapper {
  const { answers } = learned;
  return { ...wrapper, definition: { ...wrapper.definition, ...(answers && { answers }) }, learned, notices };
}

/** Opens a wrapper with its filters. Filters that are missing or stale are learned in memory, with a notice. */
export async function loadWrapper(path: string, settings?: RunSettings): Promise<LoadedWrapper> {
  const wrapper = withSettings(openWrapperFolder(path), settings);
  checkRules(wrapper);
  const { learned, outdated } = readFilters(wrapper);
  if (learned && !outdated) return loaded(wrapper, learned, []);
  const needsExamples = allPatterns(wrapper.definition).some(({ definition }) => definition.examples?.length);
  if (outdated && needsExamples && !snapshotNames(wrapper.folder).length) {
    throw new UsageError({
      ...outdated,
      next: `There are no snapshots here to learn from. Deploy the filters.yaml that this writes where they are: ${commandLine('learn', wrapper.folder)}`,
    });
  }
  const learning = await (await import('./learn.js')).learnFolder(wrapper);
  const notice =
    outdated && needsExamples
      ? [{ ...outdated, message: `${outdated.message} They were learned in memory for this run.` }]
      : [];
  return loaded(wrapper, learning.learned, [...notice, ...learning.problems]);
}

/** Reads pages the way that the wrapper says. */
export function readerFor({ definition, folder }: Pick<WrapperFolder, 'definition' | 'folder'>): PageReader {
  return new PageReader(definition, { folder, homes: addressesOf(definition) });
}
