import { type Document, isMap, isNode, isPair, isScalar, isSeq, LineCounter, parseDocument, visit } from 'yaml';
import type * as z from 'zod';
import { normaliseLineEnds } from './line-ends.js';
import { messageOf, type Place, type Problem, UsageError } from './problem.js';
import { type KeyPath, schemaProblems } from './schema-problems.js';
import { newerFormat } from './versions.js';
import { quote } from './wording.js';
import { CURLY_QUOTES, slipBehind } from './yaml-slips.js';

/** Nested aliases grow exponentially, so a few hundred bytes could otherwise fill the memory. */
const MOST_ALIAS_EXPANSIONS = 1000;

export interface YamlFile<T> {
  value: T;
  /** Keeps comments and order, for tools that edit the file. */
  document: Document;
  placeOf(path: KeyPath): Place;
}

interface YamlFormat<T> {
  schema: z.ZodType<T>;
  /** The newest `version` that this release reads. */
  version?: number;
  /** Keys whose values are the text that was typed, so that `007`, `1.10` and `true` stay text. */
  textKeys?: readonly string[];
}

/** Parses and validates one of our YAML (or JSON) formats. Every fault is a `UsageError` with its place. */
export function parseYamlFile<T>(text: string, file: string, format: YamlFormat<T>): YamlFile<T> {
  const lines = normaliseLineEnds(text);
  try {
    return parseAsWritten(lines, file, format);
  } catch (error) {
    const fault = firstFault(error);
    const slip = slipBehind(fault, lines, (mended) => !hasFault(fault, () => parseAsWritten(mended, file, format)));
    throw slip ? new UsageError(slip) : error;
  }
}

function firstFault(error: unknown): Problem {
  if (error instanceof UsageError && error.problems[0]) return error.problems[0];
  throw error;
}

/** A fault that is found sooner hides this one, which then counts as still there. */
function hasFault({ code, message, place }: Problem, parse: () => unknown): boolean {
  try {
    parse();
    return false;
  } catch (error) {
    const other = firstFault(error);
    if (other.code === 'yaml-syntax' && code !== 'yaml-syntax') return true;
    const [line = 0, otherLine = 0] = [place?.line, other.place?.line];
    return other.code === code && (otherLine < line || (otherLine === line && other.message === message));
  }
}

function parseAsWritten<T>(text: string, file: string, format: YamlFormat<T>): YamlFile<T> {
  const lineCounter = new LineCounter();
  const document = parseDocument(text, {
    lineCounter,
    merge: true,
    prettyErrors: false,
    uniqueKeys: false,
    logLevel: 'error',
  });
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
  if (format.textKeys) keepAsTyped(document, format.textKeys, placeAt);
  refuseRepeatedKeys(document, placeAt);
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

/** The library's own check compares every two keys, and does not name the one that repeats. */
function refuseRepeatedKeys(document: Document, placeAt: (offset: number) => Place): void {
  visit(document, {
    Map(_, { items }) {
      const lines = new Map<string, number | undefined>();
      for (const { key } of items) {
        if (!isScalar(key) || typeof key.value === 'symbol') continue;
        const [name, place] = [String(key.value), placeAt(key.range?.[0] ?? 0)];
        if (lines.has(name)) {
          const message = `The key ${quote(name)} is on line ${lines.get(name)} already.`;
          throw new UsageError({ code: 'yaml-syntax', place, message, next: 'Join the two, or rename one.' });
        }
        lines.set(name, place.line);
      }
    },
  });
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
    if (!aliases) return document.toJS();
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

/** Around another key's one value, such as a selector, curly quotes would pass unseen. A list may hold a page's texts. */
function keepAsTyped(document: Document, keys: readonly string[], placeAt: (offset: number) => Place): void {
  const restore = (node: unknown): void => {
    if (isScalar(node) && typeof node.value !== 'string' && node.source) node.value = node.source;
  };
  const refuseCurlyQuotes = (node: unknown): void => {
    if (!isScalar(node) || node.type !== 'PLAIN' || !/^[“„‘].*[”“’]$/.test(node.source ?? '')) return;
    throw new UsageError({ code: 'wrong-value', place: placeAt(node.range?.[0] ?? 0), ...CURLY_QUOTES });
  };
  visit(document, {
    Pair(_, { key, value }) {
      if (!isScalar(key)) return;
      if (typeof key.value !== 'symbol') restore(key);
      if (keys.includes(String(key.value))) (isSeq(value) ? value.items : [value]).forEach(restore);
      else refuseCurlyQuotes(value);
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
