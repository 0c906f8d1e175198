import { existsSync, statSync } from 'node:fs';
import { readText } from '../disk/files.js';
import { type OwnRule, parseOwnRules } from '../dust/urls/rule-file.js';

/** The rules that a person wrote into a file that is about to be replaced. A faulty rule file is refused, not lost. */
export function ownRulesIn(file: string): OwnRule[] {
  const text = existsSync(file) && statSync(file).isFile() ? readText(file) : '';
  return /\btransformation\b/.test(text) ? parseOwnRules(text, file) : [];
}
