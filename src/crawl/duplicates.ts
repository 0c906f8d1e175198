import { bandKeysOf, type Fingerprint, isSamePage } from '../dust/duplicates/fingerprint.js';
import type { PageOutcome } from './job.js';
import type { Database } from './state/database.js';
import type { Entry } from './state/frontier.js';

/** A page that was visited before. A cluster's number is the id of its first page. */
export interface Original {
  id: number;
  url: string;
  cluster: number | null;
  /** The hash of its data. */
  data: string;
}

interface Candidate extends Original {
  fingerprint: Fingerprint;
}

/** Clusters pages as they arrive. Copies have the same data, and the same text or nearly the same main content. */
export class Duplicates {
  readonly #database: Database;
  readonly #comparesContent: boolean;
  /** The wrappers that have given the same data for different text. Only their pages need fingerprints. */
  readonly #doubtful: Set<string>;

  constructor(database: Database, comparesContent: boolean) {
    this.#database = database;
    this.#comparesContent = comparesContent;
    this.#doubtful = new Set(database.fact<string[]>('doubtful'));
  }

  wantsFingerprint({ wrapper }: Entry): boolean {
    return this.#comparesContent && this.#doubtful.has(wrapper);
  }

  /** The page that was redirected to this address, and so has been seen already. */
  redirectedTo(address: string, scope: string): Original | undefined {
    return this.#database.one(
      'SELECT id, url, cluster, data FROM pages WHERE landed = ? AND scope = ?',
      address,
      scope,
    );
  }

  /** Files the page in its cluster, and gives the earlier page that it repeats, if any. */
  file(entry: Entry, outcome: PageOutcome): Original | undefined {
    const { landed, likeness } = outcome;
    const isRedirected = landed !== entry.address;
    const twin = this.redirectedTo(landed, entry.scope) ?? (isRedirected ? this.#visited(landed, entry) : undefined);
    const { original: copied, cluster } = twin
      ? { original: twin, cluster: twin.cluster }
      : this.#byContent(entry, outcome);
    const repeated = this.#earlierInChain(entry, outcome);
    const original = copied ?? repeated;
    this.#database.run(
      'UPDATE pages SET landed = ?, cluster = ?, data = ?, fingerprint = ?, original = ? WHERE id = ?',
      isRedirected ? landed : null,
      // That a number past the last page repeats it says nothing about the site's addresses.
      repeated && !twin ? null : cluster,
      likeness.data,
      likeness.fingerprint,
      original?.id ?? null,
      entry.id,
    );
    return original;
  }

  /** Many pagers go on for ever, with the last page again or the first. */
  #earlierInChain({ id, chain }: Entry, { likeness: { listing } }: PageOutcome): Original | undefined {
    return listing === undefined ? undefined : this.#sharing([`${listing} ${chain ?? id}`], id)[0];
  }

  #visited(address: string, { scope }: Entry): Original | undefined {
    const sql = 'SELECT id, url, cluster, data FROM pages WHERE address = ? AND scope = ? AND data IS NOT NULL';
    return this.#database.one(sql, address, scope);
  }

  /** A page has no cluster if it is unknown whether it is a copy. It then counts neither for a rule nor against one. */
  #byContent(
    { id, wrapper, scope }: Entry,
    { likeness }: PageOutcome,
  ): { original?: Original; cluster: number | null } {
    const { data, wholes, fingerprint } = likeness;
    if (!wholes.length || !this.#comparesContent) return { cluster: null };
    const [copy] = this.#sharing(wholes, id);
    if (copy) return { original: copy, cluster: copy.cluster };

    const hasSameData = this.#sharing([`${data} ${scope}`], id).length > 0;
    if (hasSameData) this.#doubt(wrapper);
    if (!fingerprint) return { cluster: hasSameData ? null : id };
    if (hasSameData) this.#dissolveUnprinted(data, scope);
    const bands = bandKeysOf(fingerprint).map((band) => `${band} ${data} ${scope}`);
    // Only the first page of a cluster is compared, so that a chain of small changes never joins different pages.
    const isOriginal = (other: Candidate): boolean =>
      other.cluster === other.id && isSamePage(fingerprint, other.fingerprint);
    const original = this.#sharing(bands, id).find(isOriginal);
    return { original, cluster: original?.id ?? id };
  }

  /** The earlier pages that had one of these signs first. The signs that are new become this page's. */
  #sharing(signs: string[], id: number): Candidate[] {
    return signs.flatMap((sign) => {
      if (this.#database.run('INSERT OR IGNORE INTO signs VALUES (?, ?)', sign, id)) return [];
      const sql = 'SELECT id, url, cluster, data, fingerprint FROM signs JOIN pages ON id = page WHERE hash = ?';
      return this.#database.one<Candidate>(sql, sign) ?? [];
    });
  }

  /** Pages from before fingerprints were asked for cannot be compared with later ones. */
  #dissolveUnprinted(data: string, scope: string): void {
    const sql = `UPDATE pages SET cluster = NULL
      WHERE data = ? AND scope = ? AND cluster IS NOT NULL AND fingerprint IS NULL`;
    this.#database.run(sql, data, scope);
  }

  #doubt(wrapper: string): void {
    if (!this.#doubtful.has(wrapper)) this.#database.setFact('doubtful', [...this.#doubtful.add(wrapper)]);
  }
}
