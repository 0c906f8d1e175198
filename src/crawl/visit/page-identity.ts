import { hash } from 'node:crypto';
import { distinct } from '../../base/collections.js';
import { mainContent } from '../../dust/content/main-content.js';
import { fingerprintOf } from '../../dust/duplicates/fingerprint.js';
import { holdsId } from '../../dust/urls/pattern.js';
import { CODE_TAGS } from '../../page/tags.js';
import type { Page } from '../../page/tree.js';
import type { Data } from '../../wrapper/data.js';
import { type Job, type Likeness, scopeOf } from '../job.js';

const HASH_CHARACTERS = 20;
const BEFORE_PARAMETER = /[?&;]/;

const PAGE_NUMBER = /(page|seite|p[aá]gina|strona|sida|страница)\s*\d+/giu;

const digest = (text: string): string => hash('sha256', text, 'base64url').slice(0, HASH_CHARACTERS);

/**
 * Copies of a page differ in their links where a site gives out fresh session ids, or hands the page's own parameters
 * on. Both are overlooked, but only in the patterns named in `links`, and only where all the text is the same.
 */
export function likenessOf(page: Page, data: Data, links: ReadonlySet<string>, job: Job): Likeness {
  const json = JSON.stringify(data);
  if (isEmpty(data)) return { data: digest(json), wholes: [], fingerprint: null };
  const own = page.url?.split(BEFORE_PARAMETER).slice(1) ?? [];
  const isHandedOn = (parameter: string): boolean => own.includes(parameter) || holdsId(parameter);
  const forms = BEFORE_PARAMETER.test(json)
    ? [holdsId, isHandedOn].map((test) => jsonWithout(data, links, test))
    : [json];
  const text = allText(page);
  return {
    data: digest(json),
    wholes: distinct(forms).map((form) => digest(scopeOf(job) + form + text)),
    fingerprint: (job.wantsFingerprint && fingerprintOf(mainContent(page))) || null,
  };
}

/**
 * Tells one page of a pager from another, given its data without the pager. A list speaks for itself. With one item or
 * none the text must agree too, as the next page may be another day or another entry.
 */
export function listingOf(page: Page, content: Data, items: number): string {
  const withoutNumber = (value: unknown): unknown =>
    items && typeof value === 'string' ? value.replace(PAGE_NUMBER, '') : value;
  const text = items > 1 ? '' : allText(page);
  return digest(JSON.stringify(Object.values(content).map(withoutNumber)) + (items ? text.replace(/\d+/g, '') : text));
}

function jsonWithout(data: Data, links: ReadonlySet<string>, isIgnored: (parameter: string) => boolean): string {
  const shortened = (value: unknown): unknown => {
    if (typeof value !== 'string') return Array.isArray(value) ? value.map(shortened) : value;
    const [place, ...parameters] = value.split(BEFORE_PARAMETER);
    return [place, ...parameters.filter((parameter) => !isIgnored(parameter))].join('&');
  };
  return JSON.stringify(data, (name, value: unknown) => (links.has(name) ? shortened(value) : value));
}

export function isEmpty(value: unknown): boolean {
  return typeof value === 'object' ? Object.values(value ?? {}).every(isEmpty) : value === '';
}

function allText({ nodes }: Page): string {
  let text = '';
  for (const node of nodes) if (node.isText && !CODE_TAGS.has(node.parent.tag)) text += node.data;
  return text;
}
