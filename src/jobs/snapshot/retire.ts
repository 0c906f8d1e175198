import { existsSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { isDeepStrictEqual } from 'node:util';
import { maxBy, spread } from '../../base/collections.js';
import { WrapwrightError } from '../../base/problem.js';
import { readText } from '../../disk/files.js';
import { refuseIfEdited, rewriteText } from '../../disk/rewrite-text.js';
import { shortSelector } from '../../learner/explain/selectors.js';
import { judgePage } from '../../monitor/judge.js';
import type { Page } from '../../page/tree.js';
import { expectedFileOf, refuseLinkedSnapshot } from '../../store/expected-data.js';
import { readSnapshotPages } from '../../store/marked-snapshots.js';
import { findSnapshot } from '../../store/snapshot-lookup.js';
import { stylesFileOf } from '../../store/snapshots.js';
import { openWrapperFolder } from '../../store/wrapper-folder.js';
import { dataOf } from '../../wrapper/data.js';
import { addExample, removeExamplesOn, stringifyWrapper } from '../../wrapper/edit.js';
import type { ExampleDefinition } from '../../wrapper/format.js';
import { compileWrapper, type Found, instancesOf, type LearnedWrapper, type Match } from '../../wrapper/match.js';
import { allPatterns, type Pattern } from '../../wrapper/patterns.js';
import { learnFolder, writeFilters } from '../learn.js';
import { type LoadedWrapper, loadWrapper } from '../load-wrapper.js';

const FEW_EXAMPLES = 3;

interface Retirement {
  removed: string[];
  /** How many entries of `examples` and `negatives` went with it. */
  examples: number;
  /** The patterns that had no other example, and got one from what they find on a snapshot that stays. */
  carriedOver: { pattern: string; snapshot: string }[];
}

/** A snapshot that stays, with what the wrapper has matched on it so far. */
interface Kept {
  name: string;
  page: Page;
  matches: Match[];
}

function exampleOf(pattern: Pattern, found: readonly Found[], page: string, isWhole: boolean): ExampleDefinition {
  const shown = isWhole ? found : spread(found, FEW_EXAMPLES);
  const texts = shown.map(({ first, text }) => (pattern.isRecord ? shortSelector(first) : text));
  const written = texts.length === 1 ? texts[0] : texts;
  return { page, [pattern.isRecord ? 'select' : 'value']: written, ...(isWhole && { all: true }) };
}

/** The wrapper without the snapshot `name`. With `isWhole`, what is carried over lists every instance. */
async function without(
  wrapper: LoadedWrapper,
  name: string,
  kept: readonly Kept[],
  isWhole: boolean,
): Promise<LearnedWrapper & Omit<Retirement, 'removed'> & { text: string; lost: string[] }> {
  const document = wrapper.document.clone();
  const examples = removeExamplesOn(document, name, [name, ...kept.map((one) => one.name)]);
  const exemplified = (patterns: Pattern[]): Pattern[] => patterns.filter((one) => one.definition.examples?.length);
  const left = exemplified(allPatterns(openWrapperFolder(wrapper.file, stringifyWrapper(document)).definition));
  const healthy = kept.filter(({ page, matches }) => judgePage(wrapper, page, matches).verdict === 'ok');
  const carriedOver: Retirement['carriedOver'] = [];
  const lost: string[] = [];
  for (const pattern of exemplified(allPatterns(wrapper.definition))) {
    if (pattern.definition.rule || left.some(({ path }) => path === pattern.path)) continue;
    const foundOn = ({ matches }: Kept): Found[] => instancesOf(matches, pattern.path);
    const heir = maxBy(healthy, (one) => foundOn(one).length);
    if (heir && foundOn(heir).length) {
      addExample(document, pattern.path, exampleOf(pattern, foundOn(heir), heir.name, isWhole));
      carriedOver.push({ pattern: pattern.path, snapshot: heir.name });
    } else lost.push(pattern.path);
  }
  const text = stringifyWrapper(document, readText(wrapper.file));
  const edited = openWrapperFolder(wrapper.file, text);
  const { learned } = await learnFolder(edited, new Map(kept.map((one) => [one.name, one.page])));
  return { definition: edited.definition, learned, text, examples, carriedOver, lost };
}

/** The patterns at the top that a trial reads differently on a snapshot that stays. */
function changesBy(trial: LearnedWrapper, wrapper: LoadedWrapper, kept: readonly Kept[]): string[] {
  const match = compileWrapper(trial);
  return kept.flatMap(({ name, page, matches }) => {
    const [before, after] = [dataOf(matches, wrapper).data, dataOf(match(page), trial).data];
    return Object.keys(before).flatMap((key) =>
      isDeepStrictEqual(before[key], after[key]) ? [] : `${key} on ${name}`,
    );
  });
}

/** Removes a snapshot with its examples, and learns again. It refuses if any other snapshot's data would change. */
export async function retireSnapshot(path: string, typed: string): Promise<Retirement> {
  const wrapper = await loadWrapper(path);
  const name = findSnapshot(wrapper, typed);
  const file = join(wrapper.folder, name);
  const refusal = (message: string): WrapwrightError =>
    new WrapwrightError({
      code: 'snapshot-needed',
      place: { file },
      message,
      next: 'Nothing was removed. Add examples or negatives on a snapshot that stays, and try again.',
    });
  const match = compileWrapper(wrapper);
  const kept = [...readSnapshotPages(wrapper.folder)]
    .filter(([other]) => other !== name)
    .map(([other, page]) => ({ name: other, page, matches: match(page) }));

  let trial = await without(wrapper, name, kept, false);
  if (trial.lost.length) throw refusal(`This snapshot holds the only examples of ${trial.lost.join(', ')}.`);
  if (changesBy(trial, wrapper, kept).length) trial = await without(wrapper, name, kept, true);
  const changes = changesBy(trial, wrapper, kept);
  if (changes.length) throw refusal(`Without this snapshot, the data would change: ${changes.join(', ')}.`);

  refuseLinkedSnapshot(file);
  refuseIfEdited(wrapper.file, wrapper.savedText);
  if (trial.examples) rewriteText(wrapper.file, trial.text);
  writeFilters(wrapper, trial.learned);
  const approved = ['json', 'txt'].map((extension) => expectedFileOf(file).replace(/json$/, extension));
  const removed = [file, stylesFileOf(file), ...approved].filter((one) => existsSync(one));
  for (const one of removed) rmSync(one);
  return { removed, examples: trial.examples, carriedOver: trial.carriedOver };
}
