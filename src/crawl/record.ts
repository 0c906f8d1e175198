import { hash } from 'node:crypto';
import { sum } from '../base/collections.js';
import type { Problem } from '../base/problem.js';
import { count } from '../base/wording.js';
import { sizeOf } from '../disk/replace.js';
import { type CrawlRun, earlierOutputs, readCrawlRun } from '../store/crawl-files.js';
import type { PatternShape } from '../table/run.js';
import type { PatternDefinition } from '../wrapper/format.js';
import type { Ledger } from './ledger.js';
import type { Settings } from './options.js';
import type { Planning } from './plan.js';
import { deadLinks } from './reasons.js';
import { isSameCrawl } from './state/earlier-outputs.js';
import type { State } from './state/state.js';

const STARTS_RECORDED = 20;
/** Far fewer is under this share. A short list may lose a few records, though not all. */
const LEAST_SHARE_KEPT = 0.5;
const RECORDS_THAT_MAY_GO = 2;

const UNFINISHED = { code: 'unfinished', message: 'The crawl is still running, or was killed.' };

/** The record of the run so far. Without `reasons`, of one that has not ended. */
export function recordOf(
  ledger: Ledger,
  state: State,
  { plan }: Planning,
  settings: Settings,
  reasons?: Problem[],
): CrawlRun {
  const { hosts, include, exclude, maxPages, maxDepth, maxEmptyPages } = settings;
  const wrappers = Object.entries(plan.wrappers).map(([key, { name, definition, follow }]) => {
    const followed = Object.entries(follow).map(([path, target]) => [path, plan.wrappers[target]?.name]);
    return [
      name,
      {
        patterns: shapesOf(definition.patterns),
        follow: Object.fromEntries(followed),
        records: ledger.records[key] ?? 0,
      },
    ];
  });
  return {
    startedAt: state.startedAt,
    endedAt: reasons ? new Date().toISOString() : null,
    complete: reasons?.length === 0,
    reasons: reasons?.map(({ code, message }) => ({ code, message })) ?? [UNFINISHED],
    deadLinks: reasons && deadLinks(ledger.frontier),
    pages: ledger.frontier.counts.written,
    records: sum(Object.values(ledger.records)),
    bytes: sizeOf(settings.output),
    wrapper: state.identity.wrapper,
    starts: state.identity.starts.slice(0, STARTS_RECORDED),
    bounds: hash('sha256', JSON.stringify([hosts, include, exclude, maxPages, maxDepth, maxEmptyPages]), 'base64url'),
    wrappers: Object.fromEntries(wrappers),
  };
}

function shapesOf(patterns: Record<string, PatternDefinition> = {}): Record<string, PatternShape> {
  const shapeOf = ({ many, type, attribute, patterns: fields }: PatternDefinition): PatternShape => ({
    many,
    type,
    attribute,
    patterns: fields && shapesOf(fields),
  });
  return Object.fromEntries(Object.entries(patterns).map(([name, pattern]) => [name, shapeOf(pattern)]));
}

/** The dead links of the earlier runs that are kept. */
export function deadBefore(output: string): Set<string> {
  return new Set(Object.values(earlierOutputs(output)).flatMap((file) => readCrawlRun(file)?.deadLinks ?? []));
}

/** A redesign can hide most of a site without making any page look wrong. Only an earlier run shows that. */
export function shrinkage(run: CrawlRun, state: State, output: string): Problem[] {
  for (const file of Object.values(earlierOutputs(output))) {
    const earlier = readCrawlRun(file);
    if (earlier?.bounds !== run.bounds || !isSameCrawl(earlier, state.identity)) continue;
    for (const [name, { records: now }] of Object.entries(run.wrappers)) {
      const before = earlier.wrappers[name]?.records ?? 0;
      if (now >= before * LEAST_SHARE_KEPT || (now > 0 && before - now <= RECORDS_THAT_MAY_GO)) continue;
      const message = `${name} gave ${count(now, 'record')}, where the run of ${earlier.startedAt.slice(0, 10)} had ${before}.`;
      return [{ code: 'far-fewer', message, next: 'If the site really has so few now, run once with --allow-fewer.' }];
    }
  }
  return [];
}
