import { existsSync } from 'node:fs';
import { UsageError } from '../base/problem.js';
import { type LineFile, openLineFile } from '../disk/line-file.js';
import type { AddressLine, LazyList, Line, Run } from '../table/run.js';
import { crawlFiles, DEAD_LINKS, readCrawlRun } from './crawl-files.js';

export interface OpenRun extends Run {
  deadLinks?: readonly string[];
  /** Whether those are its only gap. */
  lacksOnlyDeadLinks?: boolean;
  close(): void;
}

/** The runs as they are compared with `others`. A page that neither side has hides no difference. */
export function besideOthers(runs: readonly OpenRun[], others: readonly OpenRun[]): Run[] {
  const deadThere = new Set(others.flatMap(({ deadLinks = [] }) => deadLinks));
  return runs.map((run) =>
    run.lacksOnlyDeadLinks && run.deadLinks?.every((link) => deadThere.has(link)) ? { ...run, gaps: [] } : run,
  );
}

const isObject = (value: unknown): value is Record<string, unknown> =>
  typeof value === 'object' && value !== null && !Array.isArray(value);

export function isOutputLine(value: unknown): value is Line {
  if (!isObject(value) || typeof value.source !== 'string') return false;
  return 'error' in value ? isObject(value.error) : isObject(value.data) && Array.isArray(value.warnings ?? []);
}

function isAddressLine(value: unknown): value is AddressLine {
  return isObject(value) && typeof (value.start ?? (value.alias && value.source)) === 'string';
}

/** Opens the JSON Lines of `extract` or `crawl`, with what a crawl keeps beside them. */
export function openRun(file: string): OpenRun {
  const record = readCrawlRun(file);
  const { addresses } = crawlFiles(file);
  const lines = openLineFile(file);
  const addressLines = record && existsSync(addresses) ? openLineFile(addresses) : undefined;
  const reasons = record?.reasons.map(({ message }) => message) ?? [];
  return {
    lines: parsed(lines, file, isOutputLine),
    addresses: addressLines && parsed(addressLines, addresses, isAddressLine),
    wrappers: record?.wrappers,
    gaps: record?.complete === false && !reasons.length ? ['The crawl has not ended.'] : reasons,
    deadLinks: record?.deadLinks,
    lacksOnlyDeadLinks: record?.reasons.every(({ code }) => code === DEAD_LINKS),
    close(): void {
      lines.close();
      addressLines?.close();
    },
  };
}

/** A blank line is no item. */
function parsed<Item>(lines: LineFile, file: string, isItem: (value: unknown) => value is Item): LazyList<Item> {
  return {
    length: lines.length,
    at(index: number): Item | undefined {
      const text = lines.at(index).trim();
      if (!text) return undefined;
      const value = jsonIn(text);
      if (isItem(value)) return value;
      const isTorn = value === undefined && (index > 0 ? text.startsWith('{') : text.startsWith('{"source"'));
      const problem = isTorn ? (index + 1 === lines.length ? TORN_END : DAMAGED) : FOREIGN;
      throw new UsageError({ ...problem, place: { file, line: index + 1 } });
    },
  };
}

function jsonIn(text: string): unknown {
  try {
    return JSON.parse(text);
  } catch {
    return undefined;
  }
}

const TORN_END = {
  code: 'torn-line',
  message: 'The last line is cut short, so the run that wrote it is still going or was stopped.',
  next: 'Wait for it to end, or run it again. A crawl goes on where it stopped.',
};
const DAMAGED = {
  code: 'torn-line',
  message: 'This line is not whole JSON.',
  next: 'Fix it, or make the file again.',
};
const FOREIGN = {
  code: 'not-an-output',
  message: 'This is not a line that extract or crawl writes, which is a JSON object with "source" and "data".',
  next: 'Give the file that crawl wrote, or the output of extract in its default format, jsonl.',
};
