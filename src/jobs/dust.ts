import { buffer } from 'node:stream/consumers';
import { decodeText } from '../base/decode-text.js';
import type { Problem } from '../base/problem.js';
import { readText, writeAtomically } from '../disk/files.js';
import { crossValidate, type LearnedUrlRules, type LearnUrlRulesOptions, learnUrlRules } from '../dust/urls/learn.js';
import type { Outcome } from '../dust/urls/replay.js';
import { formatUrlRules } from '../dust/urls/rule-file.js';
import { parseUrlTable } from '../dust/urls/table.js';
import { urlRulesReport } from '../report/url-rules.js';
import { STDIN } from './inputs.js';

export interface LearnDustOptions extends LearnUrlRulesOptions {
  output: string;
  /** Where to write the HTML report. */
  report?: string;
}

export interface LearnedDust extends LearnedUrlRules {
  /** What rules from half of the clusters do on the other half. */
  heldBack: Outcome;
  warnings: Problem[];
}

/** Learns URL rules from a table in a file or on standard input, and writes the rule file. */
export async function learnDust(table: string, options: LearnDustOptions): Promise<LearnedDust> {
  const text = table === STDIN ? decodeText(await buffer(process.stdin)) : readText(table);
  const { rows, warnings } = parseUrlTable(text, table);
  const learned = { ...learnUrlRules(rows, options), heldBack: crossValidate(rows, options) };
  writeAtomically(options.output, formatUrlRules(learned.rules));
  if (options.report) writeAtomically(options.report, urlRulesReport(learned));
  return { ...learned, warnings };
}
