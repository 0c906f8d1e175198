import { resolve } from 'node:path';
import { type Problem, UsageError } from '../../base/problem.js';
import { readStdinText, readText, writeAtomically } from '../../disk/files.js';
import {
  crossValidate,
  type LearnedUrlRules,
  type LearnUrlRulesOptions,
  learnUrlRules,
} from '../../dust/urls/learn.js';
import type { Outcome } from '../../dust/urls/replay.js';
import { formatUrlRules } from '../../dust/urls/rule-file.js';
import { parseUrlTable } from '../../dust/urls/table.js';
import { urlRulesReport } from '../../report/url-rules.js';
import { STDIN } from '../../store/page-files.js';
import { ownRulesIn } from '../../store/url-rules.js';

export interface LearnDustOptions extends LearnUrlRulesOptions {
  output: string;
  /** Where to write the HTML report. */
  report?: string;
}

interface LearnedDust extends LearnedUrlRules {
  /** What rules from half of the clusters do on the other half. */
  heldBack: Outcome;
  /** How many rules that a person wrote stay in the file. */
  kept: number;
  warnings: Problem[];
}

function refuseSameFile(file: string, written: string | undefined, message: string): void {
  if (written === undefined || resolve(written) !== resolve(file)) return;
  throw new UsageError({ code: 'output-is-input', place: { file }, message, next: 'Name another file.' });
}

/** Learns URL rules from a table in a file or on standard input, and writes the rule file. */
export async function learnDust(table: string, options: LearnDustOptions): Promise<LearnedDust> {
  refuseSameFile(table, options.output, 'This table would be replaced by what is learned from it.');
  refuseSameFile(table, options.report, 'This table would be replaced by the report.');
  refuseSameFile(options.output, options.report, 'These rules would be replaced by the report.');
  const own = ownRulesIn(options.output);
  const text = table === STDIN ? await readStdinText() : readText(table);
  const { rows, warnings } = parseUrlTable(text, table);
  const learned = { ...learnUrlRules(rows, options), heldBack: crossValidate(rows, options) };
  writeAtomically(options.output, formatUrlRules(learned.rules, own));
  if (options.report) writeAtomically(options.report, urlRulesReport(learned));
  return { ...learned, kept: own.length, warnings };
}
