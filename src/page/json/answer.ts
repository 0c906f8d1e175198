import { WrapwrightError } from '../../base/problem.js';
import { JsonSyntaxError, readJson, startsAsJson, tryJson } from './read.js';
import type { NamedJson } from './scripts.js';
import type { Json } from './value.js';

// An answer that is JSON is kept inside a script element, so that it is stored, redacted and shown as any page is.

const START = '<meta charset="utf-8"><body><script type="application/json" style="display:block;white-space:pre-wrap">';
const LINKS_START = '<script type="application/json" title="Link">';
const END = '</script>';

/** These escapes mean the same in JSON. */
export const inScript = (json: string): string => json.replace(/<(?=\/?script|!--)/gi, '\\u003c');

/** Many APIs name their other pages only in a `Link` header (RFC 8288), so those are kept beside the answer. */
function linksAsMarkup(header: string): string {
  const links = [...header.matchAll(/<([^<>]*)>[^<]*?;\s*rel="?(next|prev)/gi)];
  const byRelation = Object.fromEntries(links.map(([, address, relation = '']) => [relation.toLowerCase(), address]));
  return links.length ? LINKS_START + inScript(JSON.stringify(byRelation)) + END : '';
}

/** JSON as a page's markup. Any other text stays as it is. */
export function asMarkup(text: string, linkHeader = ''): string {
  return startsAsJson(text) ? START + inScript(text) + END + linksAsMarkup(linkHeader) : text;
}

/** The links that came with the answer of a page that is JSON. */
export function linksIn(html: string): NamedJson[] {
  const start = html.lastIndexOf(LINKS_START);
  const offset = start + LINKS_START.length;
  const [value] = start < 0 ? [] : tryJson(html.slice(offset, html.indexOf(END, offset)), { offset });
  return value ? [{ name: 'Link', value }] : [];
}

/** The value of a page that is JSON, whose markup starts at `from`. JSON Lines give an array. */
export function answerIn(html: string, from: number, file: string | undefined): Json | undefined {
  if (!html.startsWith(START, from)) return undefined;
  const offset = from + START.length;
  const text = html.slice(offset, html.indexOf(END, offset));
  try {
    const items = readJson(text, { offset });
    return items.length === 1 ? items[0] : { kind: 'array', items, at: offset };
  } catch (error) {
    if (!(error instanceof JsonSyntaxError)) throw error;
    const before = (html.slice(0, from) + text.slice(0, error.offset)).split(/\r\n?|\n/);
    const [line, column] = [before.length, (before.at(-1)?.length ?? 0) + 1];
    throw new WrapwrightError({
      code: 'bad-json',
      place: file === undefined ? undefined : { file, line, column },
      message: `This is not valid JSON. At line ${line}, column ${column}: ${error.message}.`,
      next: 'Correct it there, or fetch it again if it was cut short.',
    });
  }
}
