import { randomUUID } from 'node:crypto';
import { existsSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { distinct } from '../../base/collections.js';
import { withoutCredentials } from '../../base/credentials.js';
import { UsageError } from '../../base/problem.js';
import { parseAddress } from '../../dust/urls/address.js';
import type { Settings } from '../options.js';
import { FIRST_WRAPPER, type Planning } from '../plan.js';
import { Database, stateError } from './database.js';
import { type Mark, Output } from './output.js';

const SAMPLES_FOLDER = 'samples';
const FAILURES_FILE = 'failed.jsonl';

/** What makes two runs the same crawl. Limits and wrappers' contents may change between them. */
interface Identity {
  id: string;
  wrapper: string;
  starts: string[];
}

/** The state folder and the output, which are saved together so that the output holds each page once. */
export class State {
  readonly database: Database;
  readonly isResumed: boolean;
  readonly #identity: Identity;
  readonly #output: Output;

  /** Checks that both belong to this crawl, and changes neither. */
  constructor({ plan, starts }: Planning, settings: Settings) {
    requireFile(settings.output);
    const database = new Database(settings.state ?? `${settings.output}.state`);
    this.database = database;
    try {
      const stored = database.fact<Identity>('identity');
      this.#identity = {
        id: stored?.id ?? randomUUID(),
        wrapper: plan.wrappers[FIRST_WRAPPER]?.name ?? '',
        starts: distinct(starts.map(({ url }) => withoutCredentials(parseAddress(url)?.url ?? url))).sort(),
      };
      this.isResumed = stored !== undefined && !settings.fresh && !this.#isDueAgain(settings);
      if (stored && this.isResumed) requireSame(stored, this.#identity, database.folder);
      this.#output = new Output(settings.output, this.isResumed ? database.fact<Mark>('output') : undefined);
    } catch (error) {
      database.close();
      throw stateError(database.folder, error);
    }
  }

  /** Stays the same for as long as the folder does. */
  get id(): string {
    return this.#identity.id;
  }

  get failuresFile(): string {
    return join(this.database.folder, FAILURES_FILE);
  }

  get samplesFolder(): string {
    return join(this.database.folder, SAMPLES_FOLDER);
  }

  /** Discards what an earlier run had not saved, or all of it if this run does not resume it. */
  begin(): void {
    if (!this.isResumed) this.database.clear();
    this.database.setFact('identity', this.#identity);
    this.database.setFact('finishedUpTo', 0);
    this.database.commit();
    this.#output.rewind();
  }

  write(line: string): void {
    this.#output.add(line);
  }

  save(): void {
    this.database.setFact('output', this.#output.flush());
    this.database.commit();
  }

  /** Ends a run in good order. One with a limit of `finishedUpTo` pages, or a lower one, has nothing left to do. */
  end(finishedUpTo: number): void {
    this.database.setFact('finishedUpTo', Math.min(finishedUpTo, Number.MAX_SAFE_INTEGER));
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
  const others = stored.starts.length > 1 ? ` and ${stored.starts.length - 1} more` : '';
  throw new UsageError({
    code: 'other-crawl',
    place: { file: folder },
    message: `This is the state of another crawl: ${stored.wrapper} from ${stored.starts[0]}${others}.`,
    next: 'Give this crawl its own --output and --state, or add --fresh to discard that one.',
  });
}
