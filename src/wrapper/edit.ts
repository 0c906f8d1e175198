import { type Document, isAlias, isCollection, isMap, isScalar, isSeq, type Node, visit, YAMLMap, YAMLSeq } from 'yaml';
import { snapshotName } from './fingerprint.js';
import type { ExampleDefinition, PatternDefinition } from './format.js';

/** An example that is longer than this is written over several lines. */
const LONGEST_FLOW_EXAMPLE = 110;

export type ExampleList = 'examples' | 'negatives';

// These functions edit the YAML document of a wrapper.yaml in place, so that its comments and order stay.

export { stringifyWrapper } from './edit-layout.js';

/** A copy that can be edited without changing what the original's aliases stand for. */
function copyOf(node: Node): Node {
  const copy = node.clone() as Node;
  visit(copy, {
    Value(_, inner) {
      inner.anchor = undefined;
    },
  });
  return copy;
}

/** The value of a key, also through an alias or a merge key. */
function lookUp(document: Document, map: YAMLMap, key: string): Node | undefined {
  const resolved = (node: unknown): Node | undefined => (isAlias(node) ? node.resolve(document) : (node as Node));
  if (map.has(key)) return resolved(map.get(key, true));
  const merged = resolved(map.items.find((pair) => isScalar(pair.key) && pair.key.source === '<<')?.value);
  const sources = (isSeq(merged) ? merged.items.map(resolved) : [merged]).filter((source) => isMap(source));
  return sources.map((source) => lookUp(document, source, key)).find(Boolean);
}

/** The collection under a key, ready to be edited. One that was shared from elsewhere is written out. */
export function collectionIn<T extends YAMLMap | YAMLSeq>(
  document: Document,
  parent: YAMLMap,
  key: string,
  empty: T,
): T {
  const found = lookUp(document, parent, key);
  const own = isCollection(found) ? found : empty;
  const collection = (own === parent.get(key) ? own : copyOf(own)) as T;
  parent.set(key, collection);
  // `{}` and `[]` are how nothing is written; they do not ask for flow style.
  if (!collection.items.length) collection.flow = false;
  return collection;
}

/** The keys of the pattern at a path such as `product.price`. It is made, with its parents, if it is not there. */
export function patternIn(document: Document, path: string): YAMLMap {
  return path
    .split('.')
    .reduce(
      (parent, name) =>
        collectionIn(document, collectionIn(document, parent, 'patterns', new YAMLMap()), name, new YAMLMap()),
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

/** Each example gets a line of its own, so that a diff shows what is new. */
export function addExample(
  document: Document,
  path: string,
  example: ExampleDefinition,
  list: ExampleList = 'examples',
): void {
  const entry = document.createNode(example, { flow: JSON.stringify(example).length <= LONGEST_FLOW_EXAMPLE });
  const entries = collectionIn(document, patternIn(document, path), list, new YAMLSeq());
  entries.add(entry);
  entries.flow = false;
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
