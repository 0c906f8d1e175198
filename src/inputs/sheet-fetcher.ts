import { decode } from '../base/bytes.js';
import { memoised, sum } from '../base/collections.js';
import { MEGABYTE } from '../base/limits.js';
import { WrapwrightError } from '../base/problem.js';
import { type HttpClient, type HttpResponse, isAtHome } from '../net/http.js';
import { isPassingError } from '../net/http-problems.js';
import { isPassingStatus } from '../net/retry.js';
import { asAfterLoading, keepLinkedSheets, type LinkedSheets, sheetAddressesOn } from '../page/style/linked-sheets.js';
import { indexOf } from '../page/style/rule-index.js';
import { formatSheet, importsIn, parseSheet, withImported } from '../page/style/style-rules.js';
import type { Page } from '../page/tree.js';
import { absoluteUrl } from '../page/urls.js';
import type { VisitOptions } from './visit.js';

const LIMITS = { timeout: 10_000, maxBytes: 10 * MEGABYTE };
const MOST_SHEETS_A_PAGE = 100;
const MOST_IMPORT_DEPTH = 4;
/** Some sites give a sheet a new address on every page. */
const MOST_SHEETS_KEPT = 500;
const MOST_BYTES_KEPT = 30 * MEGABYTE;
/** A sheet that the site failed to send is asked for again after this long. */
const FAILURE_MEMORY_MS = 60_000;
/** These hold fonts and nothing else. */
const FONT_HOSTS = /^(fonts\.(googleapis\.com|bunny\.net)|(use|p)\.typekit\.net)$/;

interface Fetched {
  /** Its rules of visibility; `null` if its server failed to send it. */
  css: string | null;
  imports: { address: string; layer: string }[];
  /** The answer, if there was one. */
  sent?: HttpResponse;
}

interface Kept {
  fetched: Promise<Fetched>;
  bytes: number;
}

interface SheetRequest extends Pick<VisitOptions, 'allowSheet'> {
  client: HttpClient;
  homes: readonly string[];
}

const NOTHING: Fetched = { css: '', imports: [] };
const FAILED: Fetched = { css: null, imports: [] };

/** The answers to the requests for a page's sheets, by address. A snapshot takes its looks from them. */
export const sheetsSentFor = memoised((_: Page) => new Map<string, HttpResponse>());

/** Fetches the style sheets that plain pages link, each once, and keeps what they say of visibility. */
export class SheetFetcher {
  readonly #fetched = new Map<string, Kept>();

  async addSheetsTo(page: Page, request: SheetRequest): Promise<void> {
    const addresses = sheetAddressesOn(page).slice(0, MOST_SHEETS_A_PAGE);
    if (!addresses.length) return;
    const site = new URL(page.url ?? '');
    let room = 2 * MOST_SHEETS_A_PAGE;
    const cssAt = async (address: string, importers: readonly string[]): Promise<string | null> => {
      if (importers.includes(address) || importers.length > MOST_IMPORT_DEPTH || room-- <= 0) return '';
      const { css, imports, sent } = await this.#once(address, site, request);
      if (sent) sheetsSentFor(page).set(address, sent);
      if (!imports.length) return css;
      const texts = await Promise.all(imports.map((inner) => cssAt(inner.address, [...importers, address])));
      if (texts.includes(null)) return null;
      const imported = imports.map(({ layer }, index) => ({ sheet: indexOf(texts[index] ?? '').sheet, layer }));
      return formatSheet(withImported(indexOf(css ?? '').sheet, imported));
    };
    const sheets = await Promise.all(
      addresses.map(async (address) => [address, await cssAt(absoluteUrl(page.root, address), [])]),
    );
    keepLinkedSheets(page, Object.fromEntries(sheets.filter(([, css]) => css !== '')) as LinkedSheets);
  }

  #once(address: string, site: URL, request: SheetRequest): Promise<Fetched> {
    const kept = this.#fetched.get(address) ?? this.#start(address, site, request);
    // The first key is then the one that was used longest ago.
    this.#fetched.delete(address);
    this.#fetched.set(address, kept);
    return kept.fetched;
  }

  #dropOldest(): void {
    let total = sum([...this.#fetched.values()].map(({ bytes }) => bytes));
    for (const [address, { bytes }] of this.#fetched) {
      if (total <= MOST_BYTES_KEPT && this.#fetched.size <= MOST_SHEETS_KEPT) return;
      this.#fetched.delete(address);
      total -= bytes;
    }
  }

  #start(address: string, site: URL, request: SheetRequest): Kept {
    const forget = (): boolean => this.#fetched.delete(address);
    const kept = { fetched: fetchSheet(address, site, request), bytes: 0 };
    kept.fetched.then(({ css, sent }) => {
      if (css === null) setTimeout(forget, FAILURE_MEMORY_MS).unref();
      kept.bytes = sent?.body.length ?? 0;
      this.#dropOldest();
    }, forget);
    return kept;
  }
}

/** A browser goes on without a sheet that it cannot have, and so does this. */
async function fetchSheet(address: string, site: URL, { client, homes, allowSheet }: SheetRequest): Promise<Fetched> {
  const url = URL.parse(address);
  if (!url || !/^https?:$/.test(url.protocol) || FONT_HOSTS.test(url.hostname)) return NOTHING;
  const isOwn = isAtHome(url, site);
  try {
    if (allowSheet && !(await allowSheet(url))) return NOTHING;
    const limits = { ...LIMITS, retries: isOwn ? 1 : 0 };
    const answer = await client.get(address, {
      homes,
      allowRedirect: allowSheet,
      accept: 'text/css,*/*;q=0.1',
      limits,
    });
    if (isPassingStatus(answer.status)) return { ...FAILED, sent: answer };
    const type = answer.headers['content-type'] ?? 'text/css';
    if (answer.status >= 300 || !/text\/css/i.test(type)) return { ...NOTHING, sent: answer };
    const { text } = decode(answer.body, type);
    const resolved = (reference: string): string => URL.parse(reference, answer.url)?.href ?? '';
    return {
      css: asAfterLoading(formatSheet(parseSheet(text))),
      imports: importsIn(text).map((inner) => ({ ...inner, address: resolved(inner.address) })),
      sent: answer,
    };
  } catch (error) {
    if (!(error instanceof WrapwrightError) || error.code === 'closed') throw error;
    // Many networks cut off other hosts for good.
    return isOwn && isPassingError(error) ? FAILED : NOTHING;
  }
}
