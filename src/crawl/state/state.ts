import { randomUUID } from 'node:crypto';
import { existsSync, rmSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { distinct } from '../../base/collections.js';
import { withoutCredentials } from '../../base/credentials.js';
import { UsageError } from '../../base/problem.js';
import { withoutSecrets } from '../../base/secrets.js';
import { sizeOf } from '../../disk/replace.js';
import { parseAddress } from '../../dust/urls/address.js';
import { crawlFiles, readCrawlRun } from '../../store/crawl-files.js';
import type { Link } from '../job.js';
import type { Settings } from '../options.js';
import { FIRST_WRAPPER, type Planning } from '../plan.js';
import { Database, stateError } from './database.js';
import {
  isSameCrawl,
  keepEarlierOutput,
  type Origin,
  otherCrawlError,
  refuseForeignOutput,
} from './earlier-outputs.js';
import { type Mark, Output } from './output.js';
import { removeSessionIds } from './session-ids.js';

const SAMPLES_FOLDER = 'samples';
const FAILURES_FILE = 'failed.jsonl';

/** What makes two runs the same crawl. Limits and wrappers' contents may change between them. */
interface Identity extends Origin {
  /** Stays the same for as long as the folder does. */
  id: string;
}

/** The state folder and the output, which are saved together so that the output holds each page once. */
export class State {
  readonly database: Database;
  readonly isResumed: boolean;
  readonly identity: Identity;
  readonly #file: string;
  readonly #output: Output;

  /** Checks that both belong to this crawl, and changes neither. */
  constructor({ plan, starts }: Planning, settings: Settings) {
    requireFile(settings.output);
    const database = new Database(settings.state ?? `${settings.output}.state`);
    this.database = database;
    this.#file = settings.output;
    let output: Output | undefined;
    try {
      const stored = database.fact<Identity>('identity');
      this.identity = {
        id: stored?.id ?? randomUUID(),
        wrapper: plan.wrappers[FIRST_WRAPPER]?.name ?? '',
        starts: distinct(starts.map(nameOfStart)).sort(),
      };
      this.isResumed = stored !== undefined && !settings.fresh && !this.#isDueAgain(settings);
      if (stored && this.isResumed) requireSame(stored, this.identity, database.folder);
      const mark = this.isResumed ? database.fact<Mark>('output') : undefined;
      output = new Output(settings.output, mark);
      this.#output = output;
      if (!mark?.bytes) refuseForeignOutput(settings.output);
      const earlier =
        !this.isResumed && !settings.fresh && sizeOf(settings.output) && (stored ?? readCrawlRun(settings.output));
      if (earlier && !isSameCrawl(earlier, this.identity)) throw otherCrawlError(settings.output, 'output', earlier);
    } catch (error) {
      output?.close();
      database.close();
      throw stateError(database.folder, error);
    }
  }

  get failuresFile(): string {
    return join(this.database.folder, FAILURES_FILE);
  }

  /** Of the first run that this one goes on from. */
  get startedAt(): string {
    return this.database.fact<string>('startedAt') ?? new Date().toISOString();
  }

  get samplesFolder(): string {
    return join(this.database.folder, SAMPLES_FOLDER);
  }

  /** Discards what an earlier run had not saved, or all of it if this run does not resume it. */
  begin(): void {
    if (!this.isResumed) {
      keepEarlierOutput(this.#file);
      this.database.clear();
    }
    this.database.setFact('startedAt', this.startedAt);
    this.database.setFact('identity', this.identity);
    this.database.setFact('finishedUpTo', 0);
    this.database.commit();
    this.#output.rewind();
    rmSync(crawlFiles(this.#file).addresses, { force: true });
  }

  write(line: string): void {
    this.#output.add(withoutSecrets(line));
  }

  save(): void {
    this.database.setFact('output', this.#output.flush());
    this.database.commit();
  }

  /** Ends a run in good order. One with a limit of `finishedUpTo` pages, or a lower one, has nothing left to do. */
  end(finishedUpTo: number): void {
    this.database.setFact('finishedUpTo', Math.min(finishedUpTo, Number.MAX_SAFE_INTEGER));
    removeSessionIds(this.database);
    this.database.compact();
  }

  close(): void {
    this.#output.close();
    this.database.close();
  }

  /** A scheduled command without a state folder of its own wants today's data, not word that yesterday's is complete. */
  #isDueAgain({ state, retryFailed, maxPages }: Settings): boolean {
    const finishedUpTo = this.database.fact<number>('finishedUpTo') ?? 0;
    return state === undefined && !retryFailed && Math.min(maxPages, Number.MAX_SAFE_INTEGER) <= finishedUpTo;
  }
}

function requireFile(output: string): void {
  if (/\.(csv|tsv|xlsx?|xml)$/i.test(output)) {
    const message = 'A crawl writes JSON Lines, and this name promises another format.';
    throw new UsageError({ code: 'bad-output', place: { file: output }, message, next: 'End it in .jsonl.' });
  }
  if (output && output !== '-' && (!existsSync(output) || statSync(output).isFile())) return;
  throw new UsageError({
    code: 'bad-output',
    message: 'The output must be an ordinary file, so that the crawl can resume it.',
    next: 'Name one, as in --output products.jsonl. To read along: tail -f products.jsonl',
  });
}

function requireSame(stored: Identity, wanted: Identity, folder: string): void {
  if (stored.wrapper === wanted.wrapper && stored.starts.join('\n') === wanted.starts.join('\n')) return;
  throw otherCrawlError(folder, 'state', stored);
}

function nameOfStart({ url, params }: Link): string {
  const address = withoutCredentials(parseAddress(url)?.url ?? url);
  return params ? `${address} ${JSON.stringify(params)}` : address;
}
