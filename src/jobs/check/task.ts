import type { Answer, PageTask } from '../../inputs/page-task.js';
import { judgePage } from '../../monitor/judge.js';
import { fallsSinceSnapshots, type RecordCounts, recordCountsOf } from '../../monitor/record-counts.js';
import type { Judgement } from '../../monitor/verdict.js';
import type { Page } from '../../page/tree.js';
import { absoluteUrl } from '../../page/urls.js';
import { dataOf } from '../../wrapper/data.js';
import { compileWrapper, type LearnedWrapper } from '../../wrapper/match.js';
import { valuesAt } from '../../wrapper/values-at.js';

interface CheckOptions extends LearnedWrapper {
  /** Whether the `html` of a page that is not `ok` comes back with its judgement. */
  keepsPages: boolean;
  /** The pages are links that were followed, which may lead to lists of any length. */
  isSample?: boolean;
}

export interface JudgedPage extends Judgement {
  /** Where the page was found, after redirects. */
  url?: string | undefined;
  status?: number;
  html?: string | undefined;
  /** None for a sampled link, or a page that could not be judged. */
  records?: RecordCounts | undefined;
  /** The addresses that each pattern of `crawl.follow` gave. */
  links: Record<string, string[]>;
}

export function compileCheck(options: CheckOptions): (page: Page, source: string, answer: Answer) => JudgedPage {
  const match = compileWrapper(options);
  const followed = Object.keys(options.definition.crawl?.follow ?? {});
  return (page, _, answer) => {
    const matches = match(page);
    const { verdict, problems, warnings } = judgePage(options, page, matches, answer);
    const { data, warnings: aboutValues } = dataOf(matches, options);
    const linksOf = (path: string): string[] =>
      valuesAt(data, path.split('.')).flatMap((link) => (typeof link === 'string' ? absoluteUrl(page.root, link) : []));
    const records = ['ok', 'empty', 'changed'].includes(verdict) ? recordCountsOf(matches) : undefined;
    if (verdict === 'ok') warnings.push(...aboutValues);
    if (verdict === 'ok' && !options.isSample)
      warnings.push(...fallsSinceSnapshots(matches, page, options.learned.baseline));
    return {
      verdict,
      problems,
      warnings,
      url: page.url,
      status: answer.status,
      html: options.keepsPages && verdict !== 'ok' ? page.html : undefined,
      records: options.isSample ? undefined : records,
      links: Object.fromEntries(followed.map((path) => [path, linksOf(path)])),
    };
  };
}

export const task: PageTask<CheckOptions, JudgedPage> = {
  module: import.meta.url,
  start: compileCheck,
  anyStatus: true,
};
