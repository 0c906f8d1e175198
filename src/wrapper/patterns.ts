import type { KeyPath } from '../base/schema-problems.js';
import type { Target } from '../filter/instance.js';
import type { PatternDefinition, WrapperDefinition } from './format.js';

/** A pattern in its place in the hierarchy. */
export interface Pattern extends Target {
  name: string;
  /** The names from the top down, as in `product.price`. */
  path: string;
  /** Where it stands in wrapper.yaml. */
  keyPath: KeyPath;
  definition: PatternDefinition;
  children: Pattern[];
}

export function patternTree({ patterns = {} }: Pick<PatternDefinition, 'patterns'>, parent?: Pattern): Pattern[] {
  return Object.entries(patterns).map(([name, definition]) => {
    const pattern: Pattern = {
      name,
      path: parent ? `${parent.path}.${name}` : name,
      keyPath: [...(parent?.keyPath ?? []), 'patterns', name],
      definition,
      many: definition.many ?? false,
      attribute: definition.attribute,
      isRecord: definition.patterns !== undefined,
      isBoolean: definition.type === 'boolean',
      children: [],
    };
    pattern.children = patternTree(definition, pattern);
    return pattern;
  });
}

/** Every pattern, each before its children. */
export function allPatterns(definition: Pick<WrapperDefinition, 'patterns'>): Pattern[] {
  const withChildren = (pattern: Pattern): Pattern[] => [pattern, ...pattern.children.flatMap(withChildren)];
  return patternTree(definition).flatMap(withChildren);
}

/** Whether a record has nothing of its own to go by, and is worked out from its fields. */
export function isInferred({ isRecord, definition }: Pattern): boolean {
  return isRecord && !definition.rule && !definition.examples?.length;
}

/** An inferred parent without `many` only groups its fields, which are read where it is. */
export function isGroup(pattern: Pattern): boolean {
  return isInferred(pattern) && !pattern.many;
}

/** Whether the pattern at `path` is the one at `outer`, or lies inside it. */
export function isWithin(path: string, outer: string): boolean {
  return path === outer || path.startsWith(`${outer}.`);
}
