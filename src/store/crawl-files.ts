import { existsSync, statSync } from 'node:fs';
import * as z from 'zod';
import { type Problem, UsageError } from '../base/problem.js';
import { newerFormat } from '../base/versions.js';
import { readText, writeAtomically } from '../disk/files.js';
import type { PatternShape } from '../table/run.js';
import { VALUE_TYPES } from '../text/value-types.js';

const VERSION = 1;
/** The reason of a run whose only failed pages are its `deadLinks`. */
export const DEAD_LINKS = 'dead-links';

/** A crawl's lines, and what stands beside them. No other name ends in `.jsonl`, so `*.jsonl` finds outputs only. */
export interface CrawlFiles {
  lines: string;
  /** A `CrawlRun`. */
  run: string;
  /** JSON Lines of `AddressLine`, read only with the record, whose version is theirs too. A killed run has none. */
  addresses: string;
}

export function crawlFiles(output: string): CrawlFiles {
  return { lines: output, run: `${output}.run.json`, addresses: `${output}.addresses` };
}

/** Where earlier outputs are kept, each with its own `crawlFiles`: the last complete one, and the best one since. */
export function earlierOutputs(output: string): { complete: string; incomplete: string } {
  return { complete: `${output}.previous`, incomplete: `${output}.incomplete` };
}

const patternShape: z.ZodType<PatternShape> = z.object({
  many: z.boolean().optional(),
  type: z.enum(VALUE_TYPES).optional(),
  attribute: z.string().optional(),
  patterns: z.lazy(() => z.record(z.string(), patternShape)).optional(),
});

const runSchema = z.object({
  startedAt: z.string(),
  /** None while it runs, or if it was killed. */
  endedAt: z.string().nullable(),
  complete: z.boolean(),
  /** Why it is not complete. */
  reasons: z.array(z.object({ code: z.string(), message: z.string() })),
  /** The pages of records that answered 404 or 410. */
  deadLinks: z.array(z.string()).optional(),
  pages: z.number(),
  records: z.number(),
  /** The size of the output at the end. */
  bytes: z.number(),
  /** The name of the first wrapper, and the first few starting addresses. */
  wrapper: z.string(),
  starts: z.array(z.string()),
  /** A hash of the bounds. Runs with other bounds are not expected to yield as much. */
  bounds: z.string(),
  /** By the `wrapper` of their lines. `follow` names the wrapper behind each pattern that gives links. */
  wrappers: z.record(
    z.string(),
    z.object({
      patterns: z.record(z.string(), patternShape),
      follow: z.record(z.string(), z.string()),
      records: z.number(),
    }),
  ),
});

export type CrawlRun = z.infer<typeof runSchema>;

/** Nothing for an output without a record, such as that of `extract`. One that was changed since is not complete. */
export function readCrawlRun(output: string): CrawlRun | undefined {
  const file = crawlFiles(output).run;
  if (!existsSync(file)) return undefined;
  const run = parseRun(readText(file), file);
  if (!run.endedAt || statSync(output, { throwIfNoEntry: false })?.size === run.bytes) return run;
  const changed = { code: 'output-changed', message: 'The output was changed after the crawl had ended.' };
  return { ...run, complete: false, reasons: [...run.reasons, changed] };
}

export function writeCrawlRun(output: string, run: CrawlRun): void {
  writeAtomically(crawlFiles(output).run, `${JSON.stringify({ version: VERSION, ...run }, null, 2)}\n`);
}

function parseRun(text: string, file: string): CrawlRun {
  const problem: Problem = {
    code: 'bad-run-record',
    place: { file },
    message: "This is not the record of a crawl's run, or is damaged.",
    next: 'Move it away.',
  };
  let stored: { version?: number } | null;
  try {
    stored = JSON.parse(text);
  } catch (error) {
    throw new UsageError(problem, { cause: error });
  }
  if (stored?.version && stored.version > VERSION) throw new UsageError(newerFormat(stored.version, VERSION, { file }));
  const { data } = runSchema.safeParse(stored);
  if (!data) throw new UsageError(problem);
  return data;
}
