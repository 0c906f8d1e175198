import type { Answer, PageTask } from '../../inputs/page-task.js';
import { judgePage } from '../../monitor/judge.js';
import type { Judgement } from '../../monitor/verdict.js';
import type { Page } from '../../page/tree.js';
import { absoluteUrl } from '../../page/urls.js';
import { compileWrapper, instancesOf, type LearnedWrapper } from '../../wrapper/match.js';

interface CheckOptions extends LearnedWrapper {
  /** Whether the `html` of a page that is not `ok` comes back with its judgement. */
  keepsPages: boolean;
}

export interface JudgedPage extends Judgement {
  /** Where the page was found, after redirects. */
  url?: string | undefined;
  html?: string | undefined;
  /** The addresses that each pattern of `crawl.follow` gave. */
  links: Record<string, string[]>;
}

export function compileCheck(options: CheckOptions): (page: Page, source: string, answer: Answer) => JudgedPage {
  const match = compileWrapper(options);
  const followed = Object.keys(options.definition.crawl?.follow ?? {});
  return (page, _, answer) => {
    const matches = match(page);
    const judgement = judgePage(options, page, matches, answer);
    const linksOf = (path: string): string[] =>
      instancesOf(matches, path).map(({ first, text }) => absoluteUrl(first, text));
    const html = options.keepsPages && judgement.verdict !== 'ok' ? page.html : undefined;
    return {
      ...judgement,
      url: page.url,
      html,
      links: Object.fromEntries(followed.map((path) => [path, linksOf(path)])),
    };
  };
}

export const task: PageTask<CheckOptions, JudgedPage> = {
  module: import.meta.url,
  start: compileCheck,
  anyStatus: true,
};
