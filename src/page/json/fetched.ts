import { decodeHTMLAttribute } from 'entities/decode';
import { escapeAttribute } from 'entities/escape';
import { ancestors, attribute, elementOf, type PageNode } from '../tree.js';
import { inScript } from './answer.js';
import { KEY_ATTRIBUTE } from './nodes.js';

// The answers that a rendered page fetched stand at the end of its markup, each under the form of its address: its
// path, with `*` for what differs from page to page, and after `#` the name of a GraphQL operation.

export const FETCHED_ATTRIBUTE = 'data-fetched-from';
export const FETCHED_PREFIX = 'fetched ';
/** In place of a list of forms: every answer, to find out which are of use. */
export const ALL_ANSWERS = ['**'];

const ANSWER = new RegExp(`<script type="application/json" ${FETCHED_ATTRIBUTE}="([^"]*)">.*?</script>`, 'gs');
const ID = /^(?!v\d+$)(?:[\d_-]+|(?=.*\d)[\w-]{6,}|[\w-]{20,})$/i;
const API_ROOT = /^(|api|rest|data|ajax|json|v\d+)$/i;

export function fetchedMarkup(form: string, json: string): string {
  return `<script type="application/json" ${FETCHED_ATTRIBUTE}="${escapeAttribute(form)}">${inScript(json)}</script>`;
}

/** The markup with only the answers of these forms. */
export function keepAnswers(html: string, forms: readonly string[] = []): string {
  return html.replace(ANSWER, (whole, form: string) => (forms.includes(decodeHTMLAttribute(form)) ? whole : ''));
}

export function answerFormsIn(html: string): string[] {
  return [...html.matchAll(ANSWER)].map(([, form = '']) => decodeHTMLAttribute(form));
}

export function answersMarkupIn(html: string): string {
  return html.match(ANSWER)?.join('') ?? '';
}

/** `/api/products/fell-boot.json`, fetched by the page `/shop/fell-boot`, gives `/api/products/*.json`. */
export function formOf(path: string, page: URL): string {
  const lastOf = (route: string): string => route.replace(/(\.\w+|\/)$/, '').replace(/.*\//, '');
  const subjects = [
    lastOf(page.pathname),
    lastOf(page.hash),
    ...[...page.searchParams.values()].map(encodeURIComponent),
  ];
  const segments = path.split('/').map((segment, index, all) => {
    const stem = segment.replace(/\.json$/, '');
    const isSubject = subjects.includes(stem) && (stem.includes('-') || !API_ROOT.test(all[index - 1] ?? ''));
    return stem && (isSubject || ID.test(stem)) ? segment.replace(stem, '*') : segment;
  });
  return segments.join('/');
}

export function hasForm(address: string, form: string): boolean {
  return new RegExp(`^${form.replace(/[^\w*]/g, '\\$&').replaceAll('*', '[^/#]+')}$`).test(address);
}

/** What the page calls the JSON that a node of it stands in. */
export function sourceOf(node: PageNode): string | undefined {
  const source = [elementOf(node), ...ancestors(node)].find(({ parent }) => parent?.tag === 'body');
  return source && attribute(source, KEY_ATTRIBUTE);
}

/** The form of the address that a node's JSON was fetched from, if it was. */
export function fetchedFrom(node: PageNode): string | undefined {
  const source = node.page.isJson ? sourceOf(node) : undefined;
  return source?.startsWith(FETCHED_PREFIX) ? source.slice(FETCHED_PREFIX.length) : undefined;
}
