import { count } from '../base/wording.js';
import { readText } from '../disk/files.js';
import { refuseOtherKind, refuseSameFile } from '../disk/replace.js';
import { parseUrlRules } from '../dust/urls/rule-file.js';
import { writeCrawlRun } from '../store/crawl-files.js';
import { earlierRulesIn, URL_TABLE } from '../store/url-rules.js';
import { compileBounds } from './bounds.js';
import { coordinate } from './coordinator.js';
import { Ledger } from './ledger.js';
import { type CrawlOptions, type Settings, withDefaults } from './options.js';
import { type Planning, planCrawl } from './plan.js';
import { localQueue, type Queue } from './queue/queue.js';
import { recordOf } from './record.js';
import { stateError } from './state/database.js';
import { State } from './state/state.js';
import { type CrawlSummary, countsOf, wrapUp } from './summary.js';

export async function runCrawl(path: string, options: CrawlOptions): Promise<CrawlSummary> {
  const settings = withDefaults(options);
  const planning = await planCrawl(path, settings);
  for (const notice of planning.notices) settings.onNotice?.(notice);
  // A fault in the rules or the bounds must show before an earlier output is touched.
  const rules = settings.rules === undefined ? [] : parseUrlRules(readText(settings.rules), settings.rules);
  compileBounds(planning.plan.bounds);
  checkTargets(settings);

  const state = new State(planning, settings);
  let queue: Queue | undefined;
  let isOver = false;
  try {
    queue = await openQueue(planning, settings, state.identity.id);
    state.begin();
    const ledger = new Ledger(state, planning, settings, rules);
    writeCrawlRun(settings.output, recordOf(ledger, state, planning, settings));
    if (state.isResumed) {
      const message = `Going on after ${count(ledger.frontier.counts.written, 'page')}. To start again, add --fresh.`;
      settings.onNotice?.({ code: 'resumed', place: { file: state.database.folder }, message });
    }
    const save = (): void => {
      ledger.save();
      settings.onProgress?.(countsOf(ledger));
    };
    await coordinate({ ledger, queue, save, signal: settings.signal });
    save();
    const summary = wrapUp(ledger, state, planning, settings);
    const finishedUpTo = { complete: Number.POSITIVE_INFINITY, limit: settings.maxPages, stopped: 0, interrupted: 0 };
    state.end(finishedUpTo[summary.end]);
    isOver = finishedUpTo[summary.end] > 0;
    return summary;
  } catch (error) {
    throw stateError(state.database.folder, error);
  } finally {
    await queue?.close(isOver);
    state.close();
  }
}

function checkTargets({ output, saveRules, saveClusters, inputs, params }: Settings): void {
  if (saveRules) {
    refuseSameFile(saveRules, [output, saveClusters]);
    earlierRulesIn(saveRules);
  }
  if (saveClusters) {
    refuseSameFile(saveClusters, [output, inputs, params]);
    refuseOtherKind(saveClusters, URL_TABLE);
  }
}

async function openQueue(
  { plan, folders, logins, storageState }: Planning,
  settings: Settings,
  id: string,
): Promise<Queue> {
  const locals = { folders, logins, storageState };
  if (settings.queue === undefined) return localQueue(plan, locals);
  const { redisQueue } = await import('./queue/redis-queue.js');
  return redisQueue(settings.queue, { plan, locals, crawl: id }, settings.onNotice);
}
