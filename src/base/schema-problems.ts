import type * as z from 'zod';
import type { Place, Problem } from './problem.js';
import { closestWord, quote } from './wording.js';

export type KeyPath = readonly PropertyKey[];
type Issue = z.core.$ZodIssue;

interface Source {
  data: unknown;
  schema: z.core.$ZodType;
  placeOf(path: KeyPath, part?: 'key' | 'value'): Place;
}

const MOST_PROBLEMS = 10;
const TYPE_NAMES: Record<string, string> = {
  string: 'text',
  number: 'a number',
  int: 'a whole number',
  boolean: 'true or false',
  array: 'a list',
  object: 'a set of keys',
  record: 'a set of keys',
};

const UNQUOTED: Record<string, RegExp> = { number: /^-?\d+(\.\d+)?$/, boolean: /^(true|false)$/ };

/** Turns what zod found into problems that name the key, its place and the way out. */
export function schemaProblems(error: z.ZodError, source: Source): Problem[] {
  return error.issues
    .flatMap(narrowUnion)
    .flatMap((issue) => problemsOf(issue, source))
    .slice(0, MOST_PROBLEMS);
}

const isOtherType = (issue: Issue): boolean => issue.code === 'invalid_type' && issue.path.length === 0;

/** Of a union's branches, the one that came closest is the one that the writer meant. */
function narrowUnion(issue: Issue): Issue[] {
  if (issue.code !== 'invalid_union') return [issue];
  const [closest] = issue.errors.filter((branch) => !branch.some(isOtherType)).sort((a, b) => a.length - b.length);
  return closest?.flatMap((inner) => narrowUnion({ ...inner, path: [...issue.path, ...inner.path] })) ?? [issue];
}

function problemsOf(issue: Issue, source: Source): Problem[] {
  const name = issue.path.map(String).join('.') || 'The file';
  const found = issue.path.reduce<unknown>((data, key) => Object(data)[key], source.data);
  const place = source.placeOf(issue.path);
  if (issue.code === 'unrecognized_keys') return issue.keys.map((key) => unknownKey(key, issue.path, source));
  const wanted = expectation(issue);
  if (!wanted) {
    const { message } = issue.code === 'invalid_key' ? (issue.issues[0] ?? issue) : issue;
    return [{ code: 'wrong-value', place, message: `${name}: ${message.replace(/\.?$/, '.')}` }];
  }
  if (found === undefined) {
    return [{ code: 'missing-key', place, message: `${name} is missing.`, next: `Add it; it takes ${wanted}.` }];
  }
  if (found === null && !issue.path.length) {
    const next = `Restore it, or write its keys: ${keysAt(source.schema, []).join(', ')}.`;
    return [{ code: 'empty-file', place, message: 'The file is empty, or holds only comments.', next }];
  }
  const code = issue.code === 'invalid_value' ? 'wrong-value' : 'wrong-type';
  const next = (typeof found === 'string' && nearMiss(found, issue)) || `Write ${wanted} here.`;
  return [{ code, place, message: `${name} is ${describe(found)}.`, next }];
}

/** Advice for a text that is all but right: a number or a truth value in quotes, or a misspelt choice. */
function nearMiss(typed: string, issue: Issue): string | undefined {
  const choices = issue.code === 'invalid_value' ? issue.values.map(String) : [];
  const expected = issue.code === 'invalid_type' ? issue.expected : '';
  if (choices.includes(typed) || UNQUOTED[expected]?.test(typed)) return 'Write it without quotes.';
  const words = choices.filter((choice) => /^\p{L}{3}/u.test(choice));
  const meant = closestWord(typed.normalize('NFKC'), words);
  return meant && `Did you mean "${meant}"?`;
}

function expectation(issue: Issue): string | undefined {
  if (issue.code === 'invalid_type') return TYPE_NAMES[issue.expected] ?? issue.expected;
  if (issue.code === 'invalid_value') return anyOf(issue.values.map(String));
  if (issue.code !== 'invalid_union') return undefined;
  return [...new Set(issue.errors.flat().flatMap((inner) => expectation(inner) ?? []))].join(' or ');
}

function anyOf(choices: string[]): string {
  return choices.length > 2 ? `one of ${choices.join(', ')}` : choices.join(' or ');
}

function describe(value: unknown): string {
  if (value === null) return 'empty';
  if (typeof value === 'string') return quote(value);
  if (typeof value === 'object') return Array.isArray(value) ? 'a list' : 'a set of keys';
  return String(value);
}

function unknownKey(key: string, path: KeyPath, source: Source): Problem {
  const known = [...new Set(keysAt(source.schema, path))];
  const meant = closestWord(key, known);
  return {
    code: 'unknown-key',
    place: source.placeOf([...path, key], 'key'),
    message: `${quote(key)} is not a key ${path.length ? `of ${path.map(String).join('.')}` : 'of this file'}.`,
    next: meant ? `Did you mean "${meant}"?` : `The keys here are: ${known.join(', ')}.`,
  };
}

function keysAt(schema: z.core.$ZodType | undefined, path: KeyPath): string[] {
  if (!schema) return [];
  const { def } = (schema as z.core.$ZodTypes)._zod;
  const [step, ...rest] = path;
  switch (def.type) {
    case 'object':
      return step === undefined ? Object.keys(def.shape) : keysAt(def.shape[String(step)], rest);
    case 'array':
      return keysAt(def.element, rest);
    case 'record':
      return keysAt(def.valueType, rest);
    case 'union':
      return def.options.flatMap((option) => keysAt(option, path));
    case 'lazy':
      return keysAt(def.getter(), path);
    case 'pipe':
      return [def.in, def.out].flatMap((side) => keysAt(side, path));
    default:
      return 'innerType' in def ? keysAt(def.innerType, path) : [];
  }
}
