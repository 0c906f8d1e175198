import type { UrlRule } from '../dust/urls/rule.js';
import { backOff } from '../net/retry.js';
import { type BoundsTest, compileBounds } from './bounds.js';
import { Breakage, type Judged } from './breakage.js';
import { Duplicates } from './duplicates.js';
import { DustCycle } from './dust-cycle.js';
import { Hosts } from './hosts.js';
import { type FailedOutcome, type Job, type Link, type Outcome, type PageOutcome, SITEMAP } from './job.js';
import type { Settings } from './options.js';
import type { Plan, Planning } from './plan.js';
import { noteSitemap } from './state/addresses.js';
import { type Entry, FROM_THE_START, Frontier, LONGEST_URL, type Status } from './state/frontier.js';
import type { State } from './state/state.js';

/** The protocol allows one level, and sites use two or three. An index may also name ever new ones. */
const MOST_NESTED_SITEMAPS = 5;
/** A cache may give a page twice. This many repeats in a row are the end of a pager. */
const MOST_REPEATS = 10;
/** Until a host has given a page, an outage cannot be told from a broken page. These tries last a quarter of a minute. */
const FIRST_CONTACT_RETRIES = 5;
const TOO_LONG = { code: 'url-too-long', message: `This address has ${LONGEST_URL} characters or more.` };

/** Decides what becomes of each address: whether it is visited, and what follows from its outcome. */
export class Ledger {
  readonly frontier: Frontier;
  readonly hosts: Hosts;
  readonly dust: DustCycle | undefined;
  readonly breakage: Breakage;
  /** The lines that were written though their page's verdict is bad. */
  suspect: number;
  /** By the wrappers' keys. */
  readonly records: Record<string, number>;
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
    this.#duplicates = new Duplicates(database, settings.dust !== false);
    this.breakage = new Breakage(database);
    this.suspect = database.fact('suspect') ?? 0;
    this.records = database.fact('records') ?? {};
    this.hosts = new Hosts(database, plan.concurrency);
    this.frontier = new Frontier(database, (host) => this.hosts.want(host));
    this.dust = settings.dust === false ? undefined : new DustCycle(database, this.frontier, rules, settings);
    if (settings.retryFailed) this.frontier.reopen(['failed']);
    for (const link of starts) this.frontier.add(link, FROM_THE_START);
  }

  get isAtLimit(): boolean {
    const { active, written, duplicate, failed, notHtml } = this.frontier.counts;
    return active + written + duplicate + failed + notHtml + this.breakage.held >= this.#settings.maxPages;
  }

  /** The job for an address whose turn has come, unless there is a reason to pass it over. */
  begin(entry: Entry): Job | undefined {
    const status = this.#reasonToSkip(entry) ?? 'active';
    if (status === 'active' && entry.url.length >= LONGEST_URL) this.frontier.fail(entry, TOO_LONG);
    else this.frontier.mark(entry, status);
    if (entry.status !== 'active') return undefined;
    this.hosts.enter(entry.host);
    const { url, wrapper, params, referrer, host } = entry;
    const knownGoodUrl = this.#settings.retries ? this.hosts.knownGoodUrlOf(host) : undefined;
    return { url, wrapper, params, referrer, knownGoodUrl, wantsFingerprint: this.#duplicates.wantsFingerprint(entry) };
  }

  end(entry: Entry, outcome: Outcome): void {
    const isOutage = this.#heedHost(entry, outcome);
    if (outcome.kind === 'failed' && outcome.links) this.#takeSitemap(entry, outcome.links);
    if (outcome.kind === 'sitemap') {
      this.#takeSitemap(entry, outcome.links);
      this.frontier.mark(entry, 'sitemap');
    } else if (isOutage) {
      // It goes to the back of the line, and the host's back-off sets the pace.
      this.frontier.retryAt(entry, Date.now(), entry.tries);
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
    this.#state.database.setFact('records', this.records);
    this.#state.save();
  }

  #reasonToSkip(entry: Entry): Status | undefined {
    const { url, address, host, wrapper, scope, referrer, depth, idle, repeats } = entry;
    const { maxDepth, maxEmptyPages, chosen } = this.#settings;
    if (wrapper === SITEMAP) return depth > MOST_NESTED_SITEMAPS ? 'tooDeep' : undefined;
    // The wrapper may have been taken out of `follow` since an earlier run.
    if (!this.#plan.wrappers[wrapper] || (referrer !== null && this.#bounds.isExcluded(url))) return 'excluded';
    if (!this.#bounds.hasHost(host)) return 'otherHost';
    if (depth > maxDepth) return 'tooDeep';
    if (repeats >= (chosen.maxEmptyPages ?? MOST_REPEATS)) return 'repeating';
    if (idle >= maxEmptyPages) return 'endless';
    if (this.breakage.paused.has(wrapper)) return 'held';
    return this.#duplicates.redirectedTo(address, scope) || this.dust?.covers(entry) ? 'covered' : undefined;
  }

  /** Backs off from a host in trouble. Gives whether the failure was the host's alone, which costs the page no try. */
  #heedHost({ host, url }: Entry, outcome: Outcome): boolean {
    this.hosts.leave(host);
    if (outcome.kind === 'postponed') return false;
    const failure = outcome.kind === 'failed' ? outcome : undefined;
    const isOutage = failure?.host === 'down' || (failure?.host === 'busy' && this.hosts.isInTrouble(host));
    if (failure?.passing !== 'host' || failure.host === 'up') {
      this.hosts.answered(host, outcome.kind === 'page' && !outcome.alarm ? url : undefined);
    }
    if (failure?.passing === 'host') this.hosts.pause(host, failure.error.message, failure.wait);
    return isOutage && this.#settings.retries > 0;
  }

  #retryOrFail(entry: Entry, { error, passing, isGone }: FailedOutcome): void {
    const { retries, chosen } = this.#settings;
    const most = chosen.retries ?? (this.hosts.knownGoodUrlOf(entry.host) ? retries : FIRST_CONTACT_RETRIES);
    if (!passing || entry.tries >= most) this.frontier.fail(entry, { ...error, isGone });
    else this.frontier.retryAt(entry, Date.now() + backOff(entry.tries + 1), entry.tries + 1);
  }

  #takeSitemap(entry: Entry, links: Link[]): void {
    noteSitemap(this.#state.database, entry, links);
    for (const link of links) {
      const depth = link.wrapper === SITEMAP ? entry.depth + 1 : 0;
      this.frontier.add(link, { ...FROM_THE_START, referrer: entry.url, depth });
    }
  }

  #judge(page: Judged): void {
    const ready = this.#settings.pause ? this.breakage.sift(page) : [page];
    if (!ready.includes(page)) {
      this.frontier.mark(page.entry, 'held');
      // Without its links there might be no further page to tell an odd one from a broken wrapper.
      if (page.outcome.kind === 'page') this.#follow(page.entry, page.outcome, false);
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
    if (!original) this.#write(entry, outcome);
    this.dust?.observe(entry, outcome, original);
    this.#follow(entry, outcome, original !== undefined);
  }

  #write(entry: Entry, { line, records, alarm, gap }: PageOutcome): void {
    this.#state.write(line);
    this.records[entry.wrapper] = (this.records[entry.wrapper] ?? 0) + records;
    if (alarm) this.suspect++;
    if (gap) this.frontier.noteGap(entry, gap);
  }

  #follow(entry: Entry, { links, isBare }: PageOutcome, isRepeat: boolean): void {
    const deeper = { ...FROM_THE_START, referrer: entry.url, depth: entry.depth + 1 };
    const along = {
      ...deeper,
      depth: entry.depth,
      idle: isBare ? entry.idle + 1 : 0,
      repeats: isRepeat ? entry.repeats + 1 : 0,
    };
    const paging = { ...along, chain: entry.chain ?? entry.id };
    for (const link of links)
      this.frontier.add(link, link.isPager ? paging : link.wrapper === entry.wrapper ? along : deeper);
  }
}
