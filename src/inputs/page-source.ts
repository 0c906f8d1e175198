import type { Page as BrowserPage } from '@playwright/test';
import { UsageError } from '../base/problem.js';
import { parsePage } from '../page/parse/parse.js';
import type { Page } from '../page/tree.js';
import { lacksMarkup, requireHtml } from '../store/not-html.js';

export type PageSource = string | Uint8Array | BrowserPage;

const FILE_NAME = /^[^<>\n{[]+\.(x?html?|json)(\.gz)?$/i;

function refusal(what: string, next: string): UsageError {
  return new UsageError({ code: 'not-html', message: `This is ${what}, and a page is needed here.`, next });
}

function refuseText(text: string): void {
  if (/^(https?|file):\/\/[^\s<]+$/i.test(text))
    throw refusal('an address', 'Fetch it first, and give its HTML with { url }, or give a Playwright page.');
  if (FILE_NAME.test(text)) throw refusal("a file's name", 'Read the file first, and give its bytes.');
}

function requireOpenPage(source: unknown): void {
  const has = (method: string): boolean => typeof Reflect.get(Object(source), method) === 'function';
  if (has('then')) throw refusal('a promise', 'Put await before it.');
  if (has('evaluateAll')) throw refusal('a locator', 'Give its page: locator.page().');
  if (has('text')) throw refusal('a response', 'Give its body: await response.text().');
  if (!has('mainFrame')) {
    const kind = source == null ? String(source) : `a value of type ${Object(source).constructor?.name ?? 'Object'}`;
    throw refusal(kind, 'Give HTML as a string or a Uint8Array, or a Playwright page.');
  }
  if ((source as BrowserPage).isClosed()) throw refusal('a closed page', 'Await the result before the page is closed.');
}

/** The page of an HTML string, of bytes, or of a Playwright page as it is now. */
export async function pageFrom(source: PageSource, { url }: { url?: string } = {}): Promise<Page> {
  if (typeof source === 'string') refuseText(source);
  // A server in trouble sends a bare message, which is for `check` to judge.
  if (source instanceof Uint8Array && !lacksMarkup(source)) requireHtml(source, 'the given bytes');
  if (typeof source === 'string' || source instanceof Uint8Array) return parsePage(source, { url });
  requireOpenPage(source);
  const { freezePage } = await import('../browser/snapshot/freeze.js');
  return parsePage(await freezePage(source), { url });
}

/** A copy that a program can keep. V8 keeps a whole page's text in memory for as long as any slice of it is in use. */
export function apartFromPage<T>(result: T): T {
  return structuredClone(result);
}
