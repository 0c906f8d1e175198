import { type Document, isCollection, isMap, isScalar, isSeq, visit, YAMLMap, YAMLSeq } from 'yaml';
import { snapshotName } from './fingerprint.js';
import type { ExampleDefinition, PatternDefinition } from './format.js';

/** An example that is longer than this is written over several lines. */
const LONGEST_FLOW_EXAMPLE = 110;

export type ExampleList = 'examples' | 'negatives';

// These functions edit the YAML document of a wrapper.yaml in place, so that its comments and order stay.

function toUnpaddedString(this: YAMLSeq, ...[context, ...rest]: Parameters<YAMLSeq['toString']>): string {
  const own = context && this.items.every(isScalar) ? { ...context, flowCollectionPadding: '' } : context;
  return YAMLSeq.prototype.toString.call(this, own, ...rest);
}

/** Writes `{ page: a, value: [b, c] }` as people do, so that a diff shows only what was edited. */
export function stringifyWrapper(document: Document): string {
  // The library has one setting for the spaces inside both kinds of bracket.
  visit(document, {
    Seq(_, list) {
      list.toString = toUnpaddedString;
    },
  });
  return document.toString({ lineWidth: 0 });
}

function collectionIn<T extends YAMLMap | YAMLSeq>(parent: YAMLMap, key: string, empty: T): T {
  const present = parent.get(key, true);
  if (!isCollection(present)) {
    parent.set(key, empty);
    return empty;
  }
  // `{}` and `[]` are how nothing is written; they do not ask for flow style.
  if (!present.items.length) present.flow = false;
  return present as unknown as T;
}

/** The keys of the pattern at a path such as `product.price`. It is made, with its parents, if it is not there. */
export function patternIn(document: Document, path: string): YAMLMap {
  return path
    .split('.')
    .reduce(
      (parent, name) => collectionIn(collectionIn(parent, 'patterns', new YAMLMap()), name, new YAMLMap()),
      document.contents as YAMLMap,
    );
}

/** Sets keys of a pattern. A key that is `undefined` is removed. */
export function setPatternKeys(document: Document, path: string, keys: PatternDefinition): void {
  const pattern = patternIn(document, path);
  for (const [key, value] of Object.entries(keys)) {
    if (value === undefined) pattern.delete(key);
    else if (pattern.has(key)) pattern.set(key, document.createNode(value));
    else pattern.items.unshift(document.createPair(key, value));
  }
}

export function addExample(
  document: Document,
  path: string,
  example: ExampleDefinition,
  list: ExampleList = 'examples',
): void {
  const entry = document.createNode(example, { flow: JSON.stringify(example).length <= LONGEST_FLOW_EXAMPLE });
  collectionIn(patternIn(document, path), list, new YAMLSeq()).add(entry);
}

function eachExampleList(document: Document, edit: (list: YAMLSeq) => void): void {
  visit(document, {
    Pair(_, { key, value }) {
      if (isScalar(key) && (key.value === 'examples' || key.value === 'negatives') && isSeq(value)) edit(value);
    },
  });
}

/** Names the only snapshot in the examples that leave it out, before a second one makes that ambiguous. */
export function nameOnlySnapshot(document: Document, name: string): void {
  eachExampleList(document, ({ items }) => {
    for (const entry of items)
      if (isMap(entry) && !entry.has('page')) entry.items.unshift(document.createPair('page', name));
  });
}

/** Removes the examples and negatives on one of the snapshots `names`, and says how many there were. */
export function removeExamplesOn(document: Document, name: string, names: readonly string[]): number {
  let removed = 0;
  eachExampleList(document, (list) => {
    const kept = list.items.filter(
      (entry) => !isMap(entry) || snapshotName(entry.get('page') as string | undefined, names) !== name,
    );
    removed += list.items.length - kept.length;
    list.items = kept;
  });
  return removed;
}
