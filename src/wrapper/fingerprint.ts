import { createHash } from 'node:crypto';
import { compareText, distinct } from '../base/collections.js';
import { normaliseLineEnds } from '../base/line-ends.js';
import type { ExampleDefinition, WrapperDefinition } from './format.js';
import type { Learned } from './learned.js';
import { allPatterns } from './patterns.js';

const HASH_LENGTH = 16;

const hashOf = (text: string): string => createHash('sha256').update(text).digest('hex').slice(0, HASH_LENGTH);

/** `./snapshots\page-1.html` and `page-1` name the same snapshot. Without a name, the only one is meant. */
export function snapshotName(typed: string | undefined, names: readonly string[]): string | undefined {
  if (typed === undefined) return names.length === 1 ? names[0] : undefined;
  const path = typed.replaceAll('\\', '/').replace(/^\.\//, '');
  return [path, `snapshots/${path}`, `snapshots/${path}.html`].find((name) => names.includes(name));
}

/** Those of the snapshots that hold an example or a negative. */
export function markedSnapshots(definition: WrapperDefinition, names: readonly string[]): string[] {
  const entries = allPatterns(definition).flatMap(({ definition }) =>
    [definition.examples ?? [], definition.negatives ?? []].flat(),
  );
  return distinct(entries.flatMap(({ page }) => snapshotName(page, names) ?? [])).sort(compareText);
}

/** Covers what changes the filters and nothing else, in a form that does not depend on how it was typed. */
function patternsHash(definition: WrapperDefinition, names: readonly string[]): string {
  const entries = (list: ExampleDefinition[] = []): unknown[] =>
    list.map(({ page, select = [], value = [], all = false }) => [
      snapshotName(page, names) ?? page,
      [select].flat(),
      [value].flat(),
      all,
    ]);
  const patterns = allPatterns(definition).map(({ path, many, attribute, definition: own }) => [
    [path, many, attribute, own.type ?? 'text', own.rule?.css, own.rule?.xpath, own.match],
    entries(own.examples),
    entries(own.negatives),
  ]);
  return hashOf(JSON.stringify([definition.clean ?? false, patterns]));
}

const snapshotHash = (html: string): string => hashOf(normaliseLineEnds(html).trimEnd());

/** `snapshots` holds the HTML of each marked snapshot. */
export function fingerprint(
  definition: WrapperDefinition,
  snapshots: ReadonlyMap<string, string>,
): Learned['learnedFrom'] {
  return {
    patterns: patternsHash(definition, [...snapshots.keys()]),
    snapshots: Object.fromEntries([...snapshots].map(([name, html]) => [name, snapshotHash(html)])),
  };
}

/** What has changed since the filters were learned, if anything. A snapshot that is not deployed has not changed. */
export function whyStale(
  definition: WrapperDefinition,
  { learnedFrom }: Learned,
  readSnapshot: (name: string) => string | undefined,
): string | undefined {
  if (patternsHash(definition, Object.keys(learnedFrom.snapshots)) !== learnedFrom.patterns)
    return 'the patterns or their examples have changed';
  for (const [name, hash] of Object.entries(learnedFrom.snapshots)) {
    const html = readSnapshot(name);
    if (html !== undefined && snapshotHash(html) !== hash) return `${name} has changed`;
  }
  return undefined;
}
