import type { Problem } from '../../base/problem.js';
import { readStdinText, readText } from '../../disk/files.js';
import { refuseOtherKind, refuseSameFile, replaceOwnFile } from '../../disk/replace.js';
import {
  crossValidate,
  type LearnedUrlRules,
  type LearnUrlRulesOptions,
  learnUrlRules,
} from '../../dust/urls/learn.js';
import type { Outcome } from '../../dust/urls/replay.js';
import { parseUrlTable } from '../../dust/urls/table.js';
import { REPORT } from '../../report/design.js';
import { urlRulesReport } from '../../report/url-rules.js';
import { STDIN } from '../../store/page-files.js';
import { earlierRulesIn, saveUrlRules } from '../../store/url-rules.js';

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

/** Learns URL rules from a table in a file or on standard input, and writes the rule file. */
export async function learnDust(table: string, options: LearnDustOptions): Promise<LearnedDust> {
  const { output, report } = options;
  refuseSameFile(output, [table]);
  if (report) refuseSameFile(report, [table, output]);
  if (report) refuseOtherKind(report, REPORT);
  earlierRulesIn(output);
  const text = table === STDIN ? await readStdinText() : readText(table);
  const { rows, warnings, doubt } = parseUrlTable(text, table);
  const learned = { ...learnUrlRules(rows, options), heldBack: crossValidate(rows, options) };
  const kept = saveUrlRules(output, learned.rules, doubt);
  if (report) replaceOwnFile(report, REPORT, urlRulesReport(learned));
  return { ...learned, kept, warnings };
}
