import type { Document } from 'yaml';
import { VALUE_TYPES } from '../../text/value-types.js';
import { setPatternKeys } from '../../wrapper/edit.js';
import type { PatternDefinition } from '../../wrapper/format.js';
import type { Pattern } from '../../wrapper/patterns.js';
import { fieldsIn, freePath, movePattern, parentOf } from './edits.js';
import type { Target } from './intent.js';

/** No path has a star, so this stands for a record that is made for the purpose. */
export const NEW_RECORD = '*';

interface Request {
  document: Document;
  /** The pattern that is chosen in the panel. */
  pattern: Pattern;
  patterns: readonly Pattern[];
  value: string;
}

export function addRecord(document: Document, parent: string): string {
  const path = freePath(document, parent, 'item');
  setPatternKeys(document, path, { many: true });
  fieldsIn(document, path);
  return path;
}

/** A list that moves into a list of records becomes one value of each, and the other way round. */
function nest({ document, pattern, patterns, value }: Request): Target {
  const isList = (path: string): boolean => patterns.some((other) => other.path === path && other.many);
  const from = parentOf(pattern.path);
  const parent = value === NEW_RECORD ? addRecord(document, from) : value;
  const path = movePattern(document, pattern.path, parent);
  const goesDown = value === NEW_RECORD || parent.split('.').length > from.split('.').length || !from;
  if (!pattern.isRecord && goesDown && (value === NEW_RECORD || isList(parent)))
    setPatternKeys(document, path, { many: undefined });
  else if (isList(from) && !isList(parent)) setPatternKeys(document, path, { many: true });
  return { path, isNew: false };
}

const setting =
  (keysFor: (value: string) => PatternDefinition) =>
  ({ document, pattern: { path }, value }: Request): Target => {
    setPatternKeys(document, path, keysFor(value));
    return { path, isNew: false };
  };

/** The panel's controls for one pattern. Each edits the document, and gives where the next mark goes. */
export const PATTERN_COMMANDS: Record<string, (request: Request) => Target> = {
  rename: ({ document, pattern: { path }, value }) => ({
    path: movePattern(document, path, parentOf(path), value.trim()),
    isNew: false,
  }),
  nest,
  type: setting((value) => ({ type: VALUE_TYPES.find((type) => type === value && type !== 'text') })),
  attribute: setting((value) => ({ attribute: value || undefined })),
  many: setting((value) => ({ many: value === 'true' || undefined })),
};
