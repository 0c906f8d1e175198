import type { Page as BrowserPage, Request } from '@playwright/test';
import { getOrAdd } from '../base/collections.js';
import { MOST_PAGE_BYTES } from '../base/limits.js';
import { ALL_ANSWERS, fetchedMarkup, formOf, hasForm } from '../page/json/fetched.js';
import { startsAsJson } from '../page/json/read.js';
import type { Access } from '../wrapper/access/access.js';
import { ifInTime } from './patience.js';

/** An answer that is still open this long after the page has been drawn is a stream or a long poll. */
const PATIENCE_MS = 5000;
const CACHE_BUSTER = /(?<=[?&])(?:_|t|ts|timestamp|nocache|cb|rand)=[\d.]{8,}/g;
/** What tells the pages of one list apart, in a query or in a body. */
const PAGING = /\w*(?:page|offset|start|skip|cursor|after|token)\w*"?[=:][^&,}]*|\d+|\W/gi;

interface Answer {
  path: string;
  form: string;
  /** The query and the body of the request. */
  asked: string;
  text: Promise<string | undefined>;
}

async function textOf(request: Request): Promise<string | undefined> {
  const response = await request.response();
  const body = response?.ok() ? await response.body() : undefined;
  const text = body && body.length <= MOST_PAGE_BYTES ? new TextDecoder().decode(body) : '';
  return startsAsJson(text) ? text : undefined;
}

/** Keeps the JSON that the page in a tab fetches. */
class Answers {
  access: Access = {};
  /** By the whole request, so that a page that asks again replaces its earlier answer. */
  readonly #kept = new Map<string, Answer>();

  constructor(page: BrowserPage) {
    page.on('request', (request) => {
      if (request.isNavigationRequest() && request.frame() === page.mainFrame()) this.#kept.clear();
      else if (/fetch|xhr/.test(request.resourceType())) this.#add(request, page.url());
    });
  }

  async markup(): Promise<string> {
    const answers = this.#current();
    const texts = await Promise.all(answers.map(({ text }) => ifInTime(text, PATIENCE_MS)));
    return answers.map(({ form }, index) => (texts[index] ? fetchedMarkup(form, texts[index]) : '')).join('');
  }

  #add(request: Request, pageUrl: string): void {
    const { answers: wanted = [] } = this.access;
    const { pathname, search, protocol } = new URL(request.url());
    const asked = search.replace(CACHE_BUSTER, '') + (request.postData() ?? '');
    const operation = /operationName"?[=:] ?"?(\w+)/.exec(asked)?.[1];
    const suffix = operation ? `#${operation}` : '';
    const path = pathname + suffix;
    const known = wanted.find((form) => hasForm(path, form));
    const isOpen = wanted.some((form) => ALL_ANSWERS.includes(form));
    const form = known ?? (isOpen ? formOf(pathname, new URL(pageUrl)) + suffix : undefined);
    if (!form || !protocol.startsWith('http')) return;
    // A request that fails, or whose page is left, has no answer.
    this.#kept.set(path + asked, { path, form, asked, text: textOf(request).catch(() => undefined) });
  }

  /** A search replaces what the page showed before it, and the pages of its results add up. */
  #current(): Answer[] {
    const all = [...this.#kept.values()];
    if (!this.access.steps?.length) return all;
    const listOf = ({ asked }: Answer): string => asked.replace(PAGING, '');
    const latest = new Map(all.map((answer) => [answer.path, listOf(answer)]));
    return all.filter((answer) => latest.get(answer.path) === listOf(answer));
  }
}

const recorders = new WeakMap<BrowserPage, Answers>();

/** Call it before the page opens an address. It does nothing for a wrapper that reads no answers. */
export function recordAnswers(page: BrowserPage, access: Access): void {
  if (access.answers || recorders.has(page)) getOrAdd(recorders, page, () => new Answers(page)).access = access;
}

/** The answers that have been kept, to stand after the page's own markup. */
export async function answersMarkup(page: BrowserPage): Promise<string> {
  return (await recorders.get(page)?.markup()) ?? '';
}
