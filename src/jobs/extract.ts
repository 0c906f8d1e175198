import { WrapwrightError } from '../base/problem.js';
import type { PageTask } from '../inputs/page-task.js';
import { judgePage } from '../monitor/judge.js';
import { linkedSheetsOf } from '../page/style/linked-sheets.js';
import type { Page } from '../page/tree.js';
import { type Data, dataOf, type Warning } from '../wrapper/data.js';
import { compileWrapper, hasValue, type LearnedWrapper, type Match, readsJson } from '../wrapper/match.js';

/** What `extract` gives for one page. */
export interface Extraction<T = Data> {
  url: string | null;
  data: T;
  /** What `check` would say of the page, and each value that is not of its type. Left out when there are none. */
  warnings?: Warning[];
}

const NOT_RENDERED: Warning = {
  code: 'needs-rendering',
  pattern: '',
  message:
    'This wrapper goes by how text looks, and the page was not rendered. Set "render: true", or give a Playwright page.',
};

const SHEET_MISSING: Warning = {
  code: 'style-sheet-missing',
  pattern: '',
  message: 'The site failed to send one of its style sheets, so a value may hold text that is hidden. Try again later.',
};

const IS_JSON = {
  code: 'not-html',
  message: 'This is JSON, and the wrapper reads HTML pages.',
  next: 'Give an HTML page, or add examples from this JSON and run `learn`.',
};

export function extractionOf(wrapper: LearnedWrapper, page: Page, matches: readonly Match[]): Extraction {
  const { data, warnings: unread } = dataOf(matches, wrapper);
  const judgement = judgePage(wrapper, page, matches);
  const warnings = [...judgement.problems, ...judgement.warnings, ...unread];
  if (wrapper.learned.needsRendering && !page.rendered) warnings.unshift(NOT_RENDERED);
  if ([...linkedSheetsOf(page).values()].includes(null)) warnings.push(SHEET_MISSING);
  return { url: page.url ?? null, data, ...(warnings.length > 0 && { warnings }) };
}

export function compileExtractor(wrapper: LearnedWrapper): (page: Page) => Extraction {
  const match = compileWrapper(wrapper);
  return (page) => extractionOf(wrapper, page, match(page));
}

function start(wrapper: LearnedWrapper): (page: Page) => Extraction {
  const match = compileWrapper(wrapper);
  return (page) => {
    const matches = match(page);
    if (page.isJson && !matches.some(hasValue) && !readsJson(wrapper)) throw new WrapwrightError(IS_JSON);
    return extractionOf(wrapper, page, matches);
  };
}

export const task: PageTask<LearnedWrapper, Extraction> = { module: import.meta.url, start };
