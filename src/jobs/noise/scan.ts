import { memoised } from '../../base/collections.js';
import { normaliseLineEnds } from '../../base/line-ends.js';
import { UsageError } from '../../base/problem.js';
import { readText } from '../../disk/files.js';
import { parseFilterList } from '../../dust/injected/filter-list.js';
import type { Finding } from '../../dust/injected/finding.js';
import { type Scanner, scannerFor } from '../../dust/injected/scan.js';
import type { SiteModel } from '../../dust/site-model.js';
import { apartFromPage, type PageSource, pageFrom } from '../../inputs/page-source.js';
import { loadSiteModel } from '../../store/site-model.js';

/** A site model, or the path of its file. */
export type Site = SiteModel | string;

/** The filter library takes any text, and would find nothing with these. */
const NO_FILTER_LISTS: [sign: RegExp, message: string][] = [
  [/^\s*$/, 'This file is empty.'],
  [/^\s*</, 'This file holds HTML, not filters.'],
  [/^(?:0\.0\.0\.0|127\.0\.0\.1)[ \t]/m, 'This is a hosts file, not a filter list.'],
];

function readFilterList(file: string): string {
  const text = normaliseLineEnds(readText(file));
  const [, message] = NO_FILTER_LISTS.find(([sign]) => sign.test(text)) ?? [];
  if (!message) return text;
  throw new UsageError({
    code: 'bad-filter-list',
    place: { file },
    message,
    next: 'Give a list in the syntax of EasyList, as plain text.',
  });
}

const scannerOf = memoised((model: SiteModel): Scanner => {
  const lists = model.filterLists.map(readFilterList);
  return scannerFor(model, lists.length ? parseFilterList(lists.join('\n')) : undefined);
});

/** Indexes a model and reads its filter lists, once for each model object. */
export function openScanner(site: Site): Scanner {
  return scannerOf(typeof site === 'string' ? loadSiteModel(site) : site);
}

/** What was added to a page, compared with its site's model. A Playwright page is read as it is drawn now. */
export async function findInjectedNoise(
  source: PageSource,
  site: Site,
  options?: { url?: string },
): Promise<Finding[]> {
  const scan = openScanner(site);
  return apartFromPage(scan(await pageFrom(source, options)).map(({ finding }) => finding));
}
