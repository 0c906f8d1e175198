import { WrapwrightError } from '../base/problem.js';
import { readText, writeAtomically } from '../disk/files.js';
import { type FileKind, refuseOtherKind, sizeOf } from '../disk/replace.js';
import { scopedRuleId, type UrlRule } from '../dust/urls/rule.js';
import { formatUrlRules, type OwnRule, parseOwnRules, parseUrlRules } from '../dust/urls/rule-file.js';

const RULE_FILE: FileKind = { name: 'a file of URL rules', sign: /\btransformation\b|\brules["']?\s*:\s*\[\s*\]/ };
export const URL_TABLE: FileKind = { name: 'a table of URLs and clusters', sign: /^[^\t\n]+\t\d+\r?\n/ };

/** What a file holds that is about to be replaced. Another file, or a faulty one, is refused and not lost. */
export function earlierRulesIn(file: string): { own: OwnRule[]; learned: number } {
  refuseOtherKind(file, RULE_FILE);
  const text = sizeOf(file) ? readText(file) : '';
  if (!text.trim()) return { own: [], learned: 0 };
  const own = parseOwnRules(text, file);
  return { own, learned: parseUrlRules(text, file).length - own.length };
}

/**
 * Replaces the learned rules in a file, and gives the number of a person's own, which stay. With a `doubt` about the
 * new rules, or with none at all, earlier learned rules stay too.
 */
export function saveUrlRules(file: string, rules: readonly UrlRule[], doubt?: string): number {
  const { own, learned } = earlierRulesIn(file);
  const reason = doubt ?? (rules.length ? undefined : 'No rule was learned.');
  if (learned && reason) {
    throw new WrapwrightError({
      code: 'earlier-file-kept',
      place: { file },
      message: `${reason} The rules in this file were left as they are.`,
      next: 'To replace them all the same, delete them first.',
    });
  }

  const kept = new Set(own.map(({ rule }) => scopedRuleId(rule)));
  const others = rules.filter((rule) => !kept.has(scopedRuleId(rule)));
  writeAtomically(file, formatUrlRules(others, own));
  return own.length;
}
