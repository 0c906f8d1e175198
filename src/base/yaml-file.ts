import { type Document, isMap, isNode, isPair, isScalar, isSeq, LineCounter, parseDocument, visit } from 'yaml';
import type * as z from 'zod';
import { normaliseLineEnds } from './decode-text.js';
import { messageOf, type Place, UsageError } from './problem.js';
import { type KeyPath, schemaProblems } from './schema-problems.js';
import { newerFormat } from './versions.js';

/** Nested aliases grow exponentially, so a few hundred bytes could otherwise fill the memory. */
const MOST_ALIAS_EXPANSIONS = 1000;

export interface YamlFile<T> {
  value: T;
  /** Keeps comments and order, for tools that edit the file. */
  document: Document;
  placeOf(path: KeyPath): Place;
}

export interface YamlFormat<T> {
  schema: z.ZodType<T>;
  /** The newest `version` that this release reads. */
  version?: number;
  /** Keys whose values are the text that was typed, so that `007`, `1.10` and `true` stay text. */
  textKeys?: readonly string[];
}

/** Parses and validates one of our YAML (or JSON) formats. Every fault is a `UsageError` with its place. */
export function parseYamlFile<T>(text: string, file: string, format: YamlFormat<T>): YamlFile<T> {
  const lineCounter = new LineCounter();
  const document = parseDocument(normaliseLineEnds(text), { lineCounter, merge: true, prettyErrors: false });
  const placeAt = (offset: number): Place => {
    const { line, col } = lineCounter.linePos(offset);
    return { file, line: Math.max(line, 1), column: Math.max(col, 1) };
  };
  const [fault] = document.errors;
  if (fault) {
    throw new UsageError({
      code: 'yaml-syntax',
      place: placeAt(fault.pos[0]),
      message: fault.code === 'MULTIPLE_DOCS' ? 'The file holds more than one document.' : `${fault.message}.`,
      next: 'Indent with spaces, and put quotes around text that holds : # , [ ] { or }.',
    });
  }
  if (format.textKeys) keepAsTyped(document, format.textKeys);
  const data = plainData(document, file);
  const placeOf = (path: KeyPath, part: 'key' | 'value' = 'value'): Place => placeAt(offsetOf(document, path, part));
  const version = document.get('version');
  if (format.version && typeof version === 'number' && version > format.version) {
    throw new UsageError(newerFormat(version, format.version, placeOf(['version'])));
  }
  const parsed = format.schema.safeParse(data, { jitless: true });
  if (!parsed.success) throw new UsageError(schemaProblems(parsed.error, { data, schema: format.schema, placeOf }));
  return { value: parsed.data, document, placeOf };
}

function plainData(document: Document, file: string): unknown {
  let aliases = 0;
  try {
    // Each alias is resolved by a walk over the document, so they are counted first.
    visit(document, {
      Alias(): void {
        if (++aliases > MOST_ALIAS_EXPANSIONS) throw new Error('The file has too many aliases');
      },
    });
    visit(document, {
      Alias(_, alias, ancestors) {
        const target = alias.resolve(document);
        if (target && ancestors.includes(target)) throw new Error(`The alias *${alias.source} stands inside itself`);
      },
    });
    return document.toJS({ maxAliasCount: MOST_ALIAS_EXPANSIONS });
  } catch (error) {
    throw new UsageError({
      code: 'yaml-alias',
      place: { file },
      message: `${messageOf(error)}.`,
      next: `Define each alias before its use, and expand at most ${MOST_ALIAS_EXPANSIONS}. Put quotes around text that starts with *.`,
    });
  }
}

function keepAsTyped(document: Document, keys: readonly string[]): void {
  const restore = (node: unknown): void => {
    if (isScalar(node) && typeof node.value !== 'string' && node.source) node.value = node.source;
  };
  visit(document, {
    Pair(_, { key, value }) {
      if (!isScalar(key)) return;
      if (typeof key.value !== 'symbol') restore(key);
      if (keys.includes(String(key.value))) (isSeq(value) ? value.items : [value]).forEach(restore);
    },
  });
}

/** Where the path leads, or as far as it goes. */
function offsetOf(document: Document, path: KeyPath, part: 'key' | 'value'): number {
  let node: unknown = document.contents;
  let offset = 0;
  for (const step of path) {
    const item = isMap(node)
      ? node.items.find(({ key }) => isScalar(key) && String(key.value) === String(step))
      : isSeq(node) && node.items[Number(step)];
    if (!item) break;
    node = isPair(item) ? item.value : item;
    const shown = isPair(item) && (part === 'key' || !isScalar(node)) ? item.key : node;
    if (isNode(shown)) offset = shown.range?.[0] ?? offset;
  }
  return offset;
}
