import type { UrlRule } from '../dust/urls/rule.js';
import { backOff } from '../net/retry.js';
import { type BoundsTest, compileBounds } from './bounds.js';
import { Breakage, type Judged } from './breakage.js';
import { Duplicates } from './duplicates.js';
import { DustCycle } from './dust-cycle.js';
import { Hosts } from './hosts.js';
import { type FailedOutcome, type Job, type Outcome, type PageOutcome, SITEMAP } from './job.js';
import type { Settings } from './options.js';
import type { Plan, Planning } from './plan.js';
import { type Entry, Frontier, type Status } from './state/frontier.js';
import type { State } from './state/state.js';

/** The protocol allows one level, and sites use two or three. An index may also name ever new ones. */
const MOST_NESTED_SITEMAPS = 5;

/** Decides what becomes of each address: whether it is visited, and what follows from its outcome. */
export class Ledger {
  readonly frontier: Frontier;
  readonly hosts: Hosts;
  readonly dust: DustCycle | undefined;
  readonly breakage: Breakage;
  /** The lines that were written though their page's verdict is bad. */
  suspect: number;
  readonly #duplicates: Duplicates;
  readonly #bounds: BoundsTest;
  readonly #plan: Plan;
  readonly #state: State;
  readonly #settings: Settings;

  constructor(state: State, { plan, starts }: Planning, settings: Settings, rules: UrlRule[]) {
    const { database } = state;
    this.#plan = plan;
    this.#state = state;
    this.#settings = settings;
    this.#bounds = compileBounds(plan.bounds);
    this.#duplicates = new Duplicates(database, settings.dust);
    this.breakage = new Breakage(database);
    this.suspect = database.fact('suspect') ?? 0;
    this.hosts = new Hosts(database, plan.concurrency);
    this.frontier = new Frontier(database, (host) => this.hosts.want(host));
    this.dust = settings.dust ? new DustCycle(database, this.frontier, rules, settings.onNotice) : undefined;
    if (settings.retryFailed) this.frontier.reopen(['failed']);
    for (const link of starts) this.frontier.add(link, { referrer: null, depth: 0, idle: 0 });
  }

  get isAtLimit(): boolean {
    const { active, written, duplicate, failed, notHtml } = this.frontier.counts;
    return active + written + duplicate + failed + notHtml + this.breakage.held >= this.#settings.maxPages;
  }

  /** The job for an address whose turn has come, unless there is a reason to pass it over. */
  begin(entry: Entry): Job | undefined {
    const status = this.#reasonToSkip(entry) ?? 'active';
    this.frontier.mark(entry, status);
    if (status !== 'active') return undefined;
    this.hosts.enter(entry.host);
    const { url, wrapper, referrer } = entry;
    return { url, wrapper, referrer, wantsFingerprint: this.#duplicates.wantsFingerprint(entry) };
  }

  end(entry: Entry, outcome: Outcome): void {
    this.hosts.leave(entry.host);
    if (outcome.kind === 'failed' && outcome.passing === 'host') {
      this.hosts.rest(entry.host, outcome.error.message, outcome.wait);
    } else if (outcome.kind !== 'postponed') {
      this.hosts.answered(entry.host);
    }
    if (outcome.kind === 'sitemap') {
      for (const link of outcome.links) {
        const depth = link.wrapper === SITEMAP ? entry.depth + 1 : 0;
        this.frontier.add(link, { referrer: entry.url, depth, idle: 0 });
      }
      this.frontier.mark(entry, 'sitemap');
    } else if (outcome.kind === 'postponed') {
      this.frontier.mark(entry, 'waiting');
    } else if (outcome.kind === 'refused') {
      this.frontier.mark(entry, outcome.reason);
    } else if (outcome.kind === 'failed' && !outcome.alarm) {
      this.#retryOrFail(entry, outcome);
    } else {
      this.#judge({ entry, outcome });
    }
    if (entry.status !== 'written' && entry.status !== 'duplicate') this.dust?.release(entry);
  }

  /** Settles the pages that are still held back. Gives whether there were any, as they may bring more work. */
  conclude(): boolean {
    const follows = (key: string): boolean => Object.keys(this.#plan.wrappers[key]?.follow ?? {}).length > 0;
    const odd = this.breakage.conclude(follows);
    for (const page of odd) this.#settle(page);
    return odd.length > 0;
  }

  save(): void {
    this.breakage.store();
    this.#state.database.setFact('suspect', this.suspect);
    this.#state.save();
  }

  #reasonToSkip(entry: Entry): Status | undefined {
    const { url, address, host, wrapper, referrer, depth, idle } = entry;
    if (!this.#bounds.hasHost(host)) return 'otherHost';
    if (wrapper === SITEMAP) return depth > MOST_NESTED_SITEMAPS ? 'tooDeep' : undefined;
    // The wrapper may have been taken out of `follow` since an earlier run.
    if (!this.#plan.wrappers[wrapper] || (referrer !== null && this.#bounds.isExcluded(url))) return 'excluded';
    if (depth > this.#settings.maxDepth) return 'tooDeep';
    if (idle >= this.#settings.maxEmptyPages) return 'endless';
    if (this.breakage.paused.has(wrapper)) return 'held';
    return this.#duplicates.redirectedTo(address, wrapper) || this.dust?.covers(entry) ? 'covered' : undefined;
  }

  #retryOrFail(entry: Entry, { error, passing }: FailedOutcome): void {
    if (!passing || entry.tries >= this.#settings.retries) this.frontier.fail(entry, error);
    else this.frontier.retryAt(entry, Date.now() + backOff(entry.tries + 1));
  }

  #judge(page: Judged): void {
    const ready = this.#settings.pause ? this.breakage.sift(page) : [page];
    if (!ready.includes(page)) {
      this.frontier.mark(page.entry, 'held');
      // Without its links there might be no further page to tell an odd one from a broken wrapper.
      if (page.outcome.kind === 'page') this.#follow(page.entry, page.outcome, page.outcome.isBare);
    }
    for (const each of ready) this.#settle(each);
  }

  #settle({ entry, outcome }: Judged): void {
    if (outcome.kind === 'failed') {
      this.#retryOrFail(entry, outcome);
      return;
    }
    const { alarm } = outcome;
    // An odd layout still gives some data. A challenge or a login page gives none, and may be gone on a later try.
    if (alarm && alarm.verdict !== 'changed' && this.#settings.pause) {
      this.frontier.fail(entry, { code: alarm.verdict, message: alarm.reasons.join(' ') });
      return;
    }
    const original = this.#duplicates.file(entry, outcome);
    this.frontier.mark(entry, original ? 'duplicate' : 'written');
    if (!original) this.#state.write(outcome.line);
    if (!original && alarm) this.suspect++;
    this.dust?.observe(entry, original);
    this.#follow(entry, outcome, outcome.isBare || original !== undefined);
  }

  #follow(entry: Entry, { links }: PageOutcome, bringsNothing: boolean): void {
    const paging = { referrer: entry.url, depth: entry.depth, idle: bringsNothing ? entry.idle + 1 : 0 };
    const deeper = { referrer: entry.url, depth: entry.depth + 1, idle: 0 };
    for (const link of links) this.frontier.add(link, link.wrapper === entry.wrapper ? paging : deeper);
  }
}
