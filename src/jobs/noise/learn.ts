import { WrapwrightError } from '../../base/problem.js';
import { learnSiteModel, type SiteModel } from '../../dust/site-model.js';
import { type PageSource, pageFrom } from '../../inputs/page-source.js';
import type { PageTask } from '../../inputs/page-task.js';
import type { Page } from '../../page/tree.js';

/** Learning needs the trees themselves, which cannot leave a thread: run this with `jobs: 1`. */
export const keepPage: PageTask<undefined, { page: Page }> = { start: () => (page) => ({ page }) };

export function learnFromPages(pages: readonly Page[]): SiteModel {
  if (pages.length) return learnSiteModel(pages);
  throw new WrapwrightError({
    code: 'no-pages',
    message: 'There is no page to learn from.',
    next: 'Give five or more pages of the site, as its owner made them.',
  });
}

/** Learns a site's model from pages that are known to be free of injected noise. */
export async function learnSite(sources: readonly PageSource[], options?: { url?: string }): Promise<SiteModel> {
  return learnFromPages(await Promise.all(sources.map((source) => pageFrom(source, options))));
}
