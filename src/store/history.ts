import { appendFileSync, mkdirSync } from 'node:fs';
import { dirname } from 'node:path';
import * as z from 'zod';
import { UsageError } from '../base/problem.js';
import { withoutSecrets } from '../base/secrets.js';
import { newerFormat } from '../base/versions.js';
import { isFolder, writeError } from '../disk/files.js';
import { openLineFile } from '../disk/line-file.js';
import { readPart, refuseOtherKind, sizeOf } from '../disk/replace.js';
import type { Run } from '../monitor/history.js';
import { STATES } from '../monitor/verdict.js';

const VERSION = 1;
const HISTORY = { name: 'a history of `check`', sign: /^\s*\{\s*"version":\s*\d+,\s*"time":/ };
const END_OF_RUN = /\][\s,]*\}[\s,]*$/;
/** The file only grows. Each entry carries its `since`, so the end is enough. */
const MOST_RUNS_READ = 1000;

const runSchema = z.object({
  version: z.literal(VERSION),
  time: z.iso.datetime(),
  pages: z.array(
    z.object({
      wrapper: z.string(),
      source: z.string(),
      verdict: z.enum(STATES),
      since: z.iso.datetime().optional(),
      records: z.record(z.string(), z.int().nonnegative()).optional(),
    }),
  ),
});

/** A run that was killed may have left half a line, which is passed over. */
function parseRun(text: string, file: string, line: number): Run | undefined {
  let data: { version?: unknown } | null = null;
  try {
    data = JSON.parse(text);
  } catch {
    if (!END_OF_RUN.test(text)) return undefined;
  }
  const place = { file, line };
  if (Number(data?.version) > VERSION) throw new UsageError(newerFormat(Number(data?.version), VERSION, place));
  const parsed = runSchema.safeParse(data, { jitless: true });
  if (parsed.success) return parsed.data;
  throw new UsageError({
    code: 'bad-history',
    place,
    message: 'This line is not a run of `check`.',
    next: 'Delete it.',
  });
}

/** The latest runs, oldest first. A file that is absent or empty has none. */
export function readHistory(file: string): Run[] {
  if (!sizeOf(file) && !isFolder(file)) return [];
  refuseOtherKind(file, HISTORY);
  const lines = openLineFile(file);
  try {
    const runs: Run[] = [];
    for (let index = Math.max(0, lines.length - MOST_RUNS_READ); index < lines.length; index++) {
      const run = parseRun(lines.at(index), file, index + 1);
      if (run) runs.push(run);
    }
    return runs;
  } finally {
    lines.close();
  }
}

export function appendRun(file: string, { time, pages }: Run): void {
  const size = sizeOf(file);
  const lineEnd = size && readPart(file, size - 1) !== '\n' ? '\n' : '';
  try {
    mkdirSync(dirname(file), { recursive: true });
    appendFileSync(file, `${lineEnd}${withoutSecrets(JSON.stringify({ version: VERSION, time, pages }))}\n`);
  } catch (error) {
    throw writeError(file, error);
  }
}
