import { WrapwrightError } from '../../base/problem.js';
import type { Template } from '../../dust/content/template-format.js';
import type { PageTask } from '../../inputs/page-task.js';
import { type CleanedPage, cleanPage } from './clean.js';

interface Options {
  template: Template | undefined;
  /** A form to give besides the text. */
  form: 'markdown' | 'html' | undefined;
}

export interface CleanedLine extends Pick<CleanedPage, 'title' | 'author' | 'date' | 'text'> {
  markdown?: string;
  html?: string;
  warnings?: { code: string; message: string }[];
}

const NO_TEXT = {
  code: 'no-text',
  message: 'The page holds no text. If scripts draw it, save it from a browser, or give a Playwright page to clean().',
};

/** The values of JSON without their keys would pass for an article. */
const IS_JSON = {
  code: 'not-html',
  message: 'This is JSON, which has no main content.',
  next: 'Give an HTML page, or read the JSON with a wrapper.',
};

export const task: PageTask<Options, CleanedLine> = {
  module: import.meta.url,
  start:
    ({ template, form }) =>
    (page) => {
      if (page.isJson) throw new WrapwrightError(IS_JSON);
      const { toMarkdown, toHtml, ...line } = cleanPage(page, template);
      return {
        ...line,
        ...(form && { [form]: form === 'html' ? toHtml() : toMarkdown() }),
        ...(!line.text && { warnings: [NO_TEXT] }),
      };
    },
};
