import { distinct } from '../base/collections.js';
import { withoutCredentials } from '../base/credentials.js';
import type { Problem } from '../base/problem.js';
import { hashText } from '../base/random.js';
import { type Canonicaliser, compileUrlRules } from '../dust/urls/canonicaliser.js';
import { describeRule } from '../dust/urls/describe.js';
import { harmlessRulesFor } from '../dust/urls/harmless.js';
import { learnUrlRules } from '../dust/urls/learn.js';
import { ruleId, scopedRuleId, type UrlRule } from '../dust/urls/rule.js';
import type { UrlRow } from '../dust/urls/sample.js';
import type { Original } from './duplicates.js';
import type { PageOutcome } from './job.js';
import type { Settings } from './options.js';
import type { Database } from './state/database.js';
import type { Entry, Frontier } from './state/frontier.js';

/** Learning starts again after this many duplicates that no rule explains, or a share more than there were. */
const FEWEST_NEW_DUPLICATES = 6;
const GROWTH_BEFORE_RELEARNING = 0.25;
/** Rules are learned from the latest duplicates and pages, this many of each, and then validated on all. */
const TRAINING_ROWS = 3000;
/** A rule's first skips are all fetched nevertheless, and after them a sample. */
const CHECKS_ON_PROBATION = 2;
const CHECKED_ONE_IN = 20;

/** Pages with one key that are not one page. */
const CLASH = `data IS NOT NULL GROUP BY key, scope
  HAVING min(cluster) != max(cluster) OR (count(cluster) < count(*) AND min(data) != max(data)) LIMIT 1`;

interface Stored {
  rules: UrlRule[];
  /** How many skips of each rule have been fetched on probation, by its id. */
  checks: Record<string, number>;
  /** The names of the harmless rules that have been tried. */
  harmless: string[];
  unexplained: number;
  nextLesson: number;
}

interface Clash {
  key: string;
  scope: string;
}

/**
 * Finds URL rules for the duplicates so far, skips what they cover, and drops those that prove wrong. A learned rule
 * may be wrong for a few addresses that no sample shows, so without `dust` only harmless and given rules are used.
 */
export class DustCycle {
  readonly #database: Database;
  readonly #frontier: Frontier;
  readonly #onNotice: ((notice: Problem) => void) | undefined;
  readonly #learns: boolean;
  readonly #stored: Stored;
  #canonicaliser: Canonicaliser;

  constructor(database: Database, frontier: Frontier, given: UrlRule[], { dust, onNotice }: Settings) {
    this.#database = database;
    this.#frontier = frontier;
    this.#onNotice = onNotice;
    this.#learns = dust === true;
    const blank = { rules: [], checks: {}, harmless: [], unexplained: 0, nextLesson: FEWEST_NEW_DUPLICATES };
    this.#stored = { ...blank, ...database.fact<Stored>('dust') };
    this.#canonicaliser = compileUrlRules(this.rules);
    const allowed = new Set([...this.#stored.harmless, ...given.map(scopedRuleId)]);
    const kept = this.rules.filter((rule) => this.#learns || allowed.has(scopedRuleId(rule)));
    if (kept.length < this.rules.length) this.#enforce(kept);
    this.#adopt(given);
  }

  get rules(): UrlRule[] {
    return this.#stored.rules;
  }

  /** Those in force, and those that the duplicates suggest besides. In a rule file, one without `support` is a person's. */
  rulesToSave(): UrlRule[] {
    const isHarmless = (rule: UrlRule): boolean => this.#stored.harmless.includes(scopedRuleId(rule));
    const inForce = this.rules.map((rule) => (isHarmless(rule) ? { support: 0, ...rule } : rule));
    return this.#learns ? inForce : [...inForce, ...this.#suggestedRules()];
  }

  /** Whether the rules give the address the key of a page that was fetched, and it is not wanted as a check. */
  covers(entry: Entry): boolean {
    if (!this.rules.length) return false;
    const key = this.#canonicaliser.key(entry.url);
    const twin = this.#database.one<{ url: string }>(
      "SELECT url FROM pages WHERE key = ? AND status IN ('active', 'written', 'duplicate') AND scope = ?",
      key,
      entry.scope,
    );
    this.#setKey(entry, key);
    return twin !== undefined && entry.referrer !== null && !this.#isCheck(entry, twin.url);
  }

  /** The page was not read, so it cannot stand for the addresses that were skipped for it. */
  release({ url, scope }: Entry): void {
    if (!this.rules.length) return;
    const key = this.#canonicaliser.key(url);
    for (const entry of this.#frontier.where("key = ? AND status = 'covered' AND scope = ?", key, scope)) {
      this.#frontier.mark(entry, 'waiting');
    }
  }

  /** Takes in a page that has been clustered. */
  observe(entry: Entry, { links, likeness }: PageOutcome, original: Original | undefined): void {
    if (this.rules.length) {
      const key = this.#canonicaliser.key(entry.url);
      this.#setKey(entry, key);
      const clash = this.#database.one<Clash>(`SELECT key, scope FROM pages WHERE key = ? AND ${CLASH}`, key);
      if (clash) this.#withdraw(clash);
    }
    const isExplained = (): boolean =>
      !original || this.#canonicaliser.key(original.url) === this.#canonicaliser.key(entry.url);
    if (!original || isExplained()) return;
    const changedLinks = likeness.data === original.data ? [] : links.map(({ url }) => url);
    for (const url of [entry.url, original.url]) this.#tryHarmless(harmlessRulesFor(url, changedLinks));
    if (!this.#learns || isExplained()) return;
    if (++this.#stored.unexplained >= this.#stored.nextLesson) this.#learn();
    this.#store();
  }

  #tryHarmless(rules: UrlRule[]): void {
    const untried = rules.filter((rule) => !this.#stored.harmless.includes(scopedRuleId(rule)));
    this.#stored.harmless.push(...untried.map(scopedRuleId));
    this.#adopt(untried);
  }

  #isCheck({ url, address }: Entry, twin: string): boolean {
    const { checks } = this.#stored;
    const onProbation = this.#rulesFor([url, twin])
      .map(ruleId)
      .filter((id) => (checks[id] ?? 0) < CHECKS_ON_PROBATION);
    for (const id of onProbation) checks[id] = (checks[id] ?? 0) + 1;
    if (onProbation.length) this.#store();
    return onProbation.length > 0 || hashText(address) % CHECKED_ONE_IN === 0;
  }

  #rulesFor(urls: string[]): UrlRule[] {
    return distinct(urls.flatMap((url) => this.#canonicaliser.trace(url)?.rules ?? []));
  }

  #learn(): void {
    const { unexplained } = this.#stored;
    this.#stored.nextLesson = unexplained + Math.max(FEWEST_NEW_DUPLICATES, unexplained * GROWTH_BEFORE_RELEARNING);
    this.#adopt(this.#suggestedRules());
  }

  /** Learns on keys, so that new rules add to those in force. No page may be lost, so no wrong skip is tolerated. */
  #suggestedRules(): UrlRule[] {
    const rows = this.#database.all<UrlRow>(
      `WITH copies AS (SELECT id, cluster FROM pages WHERE cluster != id ORDER BY id DESC LIMIT ${TRAINING_ROWS}),
        others AS (SELECT id FROM pages WHERE cluster = id ORDER BY id DESC LIMIT ${TRAINING_ROWS})
      SELECT url, cluster FROM pages WHERE cluster IS NOT NULL
        AND id IN (SELECT id FROM copies UNION SELECT cluster FROM copies UNION SELECT id FROM others)`,
    );
    const keyed = rows.map(({ url, cluster }) => ({ url: this.#canonicaliser.key(url), cluster }));
    return learnUrlRules(keyed, { maxFalsePositiveRate: 0 }).rules;
  }

  /** Puts those of the rules in force that confuse no two pages that have been fetched. */
  #adopt(offered: UrlRule[]): void {
    const known = new Set(this.rules.map(scopedRuleId));
    const fresh = offered.filter((rule) => !known.has(scopedRuleId(rule)));
    if (fresh.length) this.#enforce([...this.rules, ...fresh], fresh);
  }

  #withdraw(clash: Clash): void {
    const urls = this.#pairOf(clash);
    const wrong = this.#rulesFor(urls);
    const names = wrong.map((rule) => `"${describeRule(rule)}"`).join(' and ');
    this.#onNotice?.({
      code: 'rule-dropped',
      message: `${urls.map(withoutCredentials).join(' and ')} are different pages, so ${names} is no longer used. What was skipped by it will be fetched.`,
    });
    this.#enforce(this.rules.filter((rule) => !wrong.includes(rule)));
    this.#frontier.reopen(['covered']);
  }

  /** Gives every page its key by these rules, less those that confuse two pages. The `suspects` are the first to go. */
  #enforce(rules: UrlRule[], suspects: UrlRule[] = []): void {
    this.#stored.rules = rules;
    this.#canonicaliser = compileUrlRules(rules);
    const keyed = "scope != '' AND status IN ('active', 'held', 'written', 'duplicate', 'covered')";
    for (const entry of this.#frontier.where(keyed)) this.#setKey(entry, this.#canonicaliser.key(entry.url));
    this.#store();
    const clash = this.#database.one<Clash>(`SELECT key, scope FROM pages WHERE key IS NOT NULL AND ${CLASH}`);
    if (!clash) return;
    const wrong = this.#rulesFor(this.#pairOf(clash)).filter((rule) => suspects.includes(rule));
    if (wrong.length)
      this.#enforce(
        rules.filter((rule) => !wrong.includes(rule)),
        suspects,
      );
    else this.#withdraw(clash);
  }

  #pairOf({ key, scope }: Clash): string[] {
    const sql = `SELECT min(url) AS url FROM pages WHERE key = ? AND scope = ? AND data IS NOT NULL
      GROUP BY coalesce(cluster, data) ORDER BY data LIMIT 2`;
    return this.#database.all<{ url: string }>(sql, key, scope).map(({ url }) => url);
  }

  #setKey({ id }: Entry, key: string): void {
    this.#database.run('UPDATE pages SET key = ? WHERE id = ? AND key IS NOT ?', key, id, key);
  }

  #store(): void {
    this.#database.setFact('dust', this.#stored);
  }
}
