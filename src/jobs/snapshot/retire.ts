import { existsSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { isDeepStrictEqual } from 'node:util';
import { maxBy, oneOrList, spread } from '../../base/collections.js';
import { withoutCredentials } from '../../base/credentials.js';
import { WrapwrightError } from '../../base/problem.js';
import { commandLine } from '../../base/shell.js';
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
import { addressesOf } from '../../wrapper/access/access.js';
import { dataOf } from '../../wrapper/data.js';
import { addExample, removeExamplesOn, stringifyWrapper } from '../../wrapper/edit.js';
import type { ExampleDefinition, WrapperDefinition } from '../../wrapper/format.js';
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

  return { page, [pattern.isRecord ? 'select' : 'value']: oneOrList(texts), ...(isWhole && { all: true }) };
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
  const stripped = openWrapperFolder(wrapper.file, stringifyWrapper(document)).definition;
  const healthy = kept.filter(({ page, matches }) => judgePage(wrapper, page, matches).verdict === 'ok');
  const carriedOver: Retirement['carriedOver'] = [];
  const lost: string[] = [];
  for (const pattern of patternsOrphaned(wrapper.definition, stripped)) {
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

/** For each snapshot that a trial reads differently: the patterns at the top that change. */
export function changesBy(trial: LearnedWrapper, wrapper: LoadedWrapper, kept: readonly Kept[]): Map<string, string[]> {
  const match = compileWrapper(trial);
  const changes = kept.map(({ name, page, matches }): [string, string[]] => {
    const [before, after] = [dataOf(matches, wrapper).data, dataOf(match(page), trial).data];
    return [name, Object.keys(before).filter((key) => !isDeepStrictEqual(before[key], after[key]))];
  });
  return new Map(changes.filter(([, patterns]) => patterns.length));
}

export const describeChanges = (changes: ReadonlyMap<string, string[]>): string =>
  [...changes].flatMap(([name, patterns]) => patterns.map((pattern) => `${pattern} on ${name}`)).join(', ');

/** The learned patterns that have examples before an edit, and none after it. */
export function patternsOrphaned(before: WrapperDefinition, after: WrapperDefinition): Pattern[] {
  const exemplified = (definition: WrapperDefinition): Pattern[] =>
    allPatterns(definition).filter(({ definition: { rule, examples } }) => !rule && examples?.length);
  const left = new Set(exemplified(after).map(({ path }) => path));
  return exemplified(before).filter(({ path }) => !left.has(path));
}

/** Removes a snapshot's file, its styles and its expected data, and names what there was. */
export function removeSnapshotFiles(file: string): string[] {
  const approved = ['json', 'txt'].map((extension) => expectedFileOf(file).replace(/json$/, extension));
  const removed = [file, stylesFileOf(file), ...approved].filter((one) => existsSync(one));
  for (const one of removed) rmSync(one);
  return removed;
}

/** Removes a snapshot with its examples, and learns again. It refuses if any other snapshot's data would change. */
export async function retireSnapshot(path: string, typed: string): Promise<Retirement> {
  const wrapper = await loadWrapper(path);
  const name = findSnapshot(wrapper, typed);
  const file = join(wrapper.folder, name);
  const changedPage = withoutCredentials(addressesOf(wrapper.definition)[0] ?? 'PAGE');
  const refusal = (message: string): WrapwrightError =>
    new WrapwrightError({
      code: 'snapshot-needed',
      place: { file },
      message,
      next:
        'Nothing was removed. Add examples or negatives on a snapshot that stays, and try again. ' +
        `To put a changed page in its place: ${commandLine('repair', path, changedPage, '--retire', typed)}`,
    });
  const match = compileWrapper(wrapper);
  const kept = [...readSnapshotPages(wrapper.folder)]
    .filter(([other]) => other !== name)
    .map(([other, page]) => ({ name: other, page, matches: match(page) }));

  let trial = await without(wrapper, name, kept, false);
  if (trial.lost.length) throw refusal(`This snapshot holds the only examples of ${trial.lost.join(', ')}.`);
  if (changesBy(trial, wrapper, kept).size) trial = await without(wrapper, name, kept, true);
  const changes = changesBy(trial, wrapper, kept);
  if (changes.size) throw refusal(`Without this snapshot, the data would change: ${describeChanges(changes)}.`);

  refuseLinkedSnapshot(file);
  refuseIfEdited(wrapper.file, wrapper.savedText);
  if (trial.examples) rewriteText(wrapper.file, trial.text);
  writeFilters(wrapper, trial.learned);
  return { removed: removeSnapshotFiles(file), examples: trial.examples, carriedOver: trial.carriedOver };
}
