import { type Judgement, judgeBlocks } from '../../dust/content/judge.js';
import { contentOf, type MainContent } from '../../dust/content/main-content.js';
import { shownHeadline } from '../../dust/content/metadata.js';
import type { Template } from '../../dust/content/template-format.js';
import { apartFromPage, type PageSource, pageFrom } from '../../inputs/page-source.js';
import { parsePage } from '../../page/parse/parse.js';
import type { Page } from '../../page/tree.js';
import { toMarkdown } from '../../page/write/markdown.js';
import { toSafeHtml } from '../../page/write/safe-html.js';
import { html } from '../../report/html.js';
import type { Site } from '../noise/scan.js';

interface CleanOptions {
  /** The page's address, against which links and images are resolved. */
  url?: string;
  /** What `noise learn` knows of the page's site, as evidence. */
  site?: Site;
}

/** A page's main content. What the page does not state is `null`. */
export interface CleanedPage {
  title: string | null;
  author: string | null;
  /** The day of publication, as `2024-05-31`. */
  date: string | null;
  text: string;
  /** The content under its title, with headings, lists, tables, code, links and images. */
  toMarkdown(): string;
  /** The same as HTML without scripts, styles or handlers. */
  toHtml(): string;
}

/** Removes navigation, ads and notices from an HTML string, bytes or a Playwright page. */
export async function clean(source: PageSource, { url, site }: CleanOptions = {}): Promise<CleanedPage> {
  const { toMarkdown, toHtml, ...stated } = cleanPage(await pageFrom(source, { url }), await templateOf(site));
  return {
    ...apartFromPage(stated),
    toMarkdown: () => apartFromPage(toMarkdown()),
    toHtml: () => apartFromPage(toHtml()),
  };
}

export async function templateOf(site: Site | undefined): Promise<Template | undefined> {
  if (typeof site !== 'string') return site?.template;
  const { loadSiteModel } = await import('../../store/site-model.js');
  return loadSiteModel(site).template;
}

export function cleanPage(page: Page, template?: Template): CleanedPage {
  const judgement = judgeBlocks(page, template);
  const content = contentOf(judgement);
  return {
    title: content.title ?? null,
    author: content.author ?? null,
    date: content.date ?? null,
    text: content.text,
    toMarkdown: () => written(judgement, content, toMarkdown),
    toHtml: () => written(judgement, content, toSafeHtml),
  };
}

function written({ outline }: Judgement, { title, isNoise }: MainContent, write: typeof toSafeHtml): string {
  const body = outline.page.elements.filter(({ tag }) => tag === 'body');
  const isTitleUnshown = title !== undefined && shownHeadline(outline) === undefined;
  const heading = isTitleUnshown ? write([parsePage(String(html`<h1>${title}</h1>`)).root]) : '';
  return [heading, write(body, { skip: isNoise, withHidden: true })].filter(Boolean).join('\n\n');
}
