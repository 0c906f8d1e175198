import { escapeText } from 'entities/escape';
import { VOID_TAGS } from '../tags.js';

// Each of these runs to the end of the text if it is never closed.
const COMMENT = /<!--[\s\S]*?(?:-->|$)/;
const SCRIPT_OR_STYLE = /<(script|style)(?:\s[^>]*)?(?<!\/)>[\s\S]*?(?:<\/\1|$)/;
const CHARACTER_DATA = /<!\[CDATA\[([\s\S]*?)(?:\]\]>|$)/;
const START_TAG = /<([a-z][^\s/>]*)((?:"[^"]*"|'[^']*'|[^>])*)>?/;
const MARKUP = new RegExp(
  [COMMENT, SCRIPT_OR_STYLE, CHARACTER_DATA, START_TAG].map(({ source }) => source).join('|'),
  'gi',
);

/** HTML that gives the tree which the XHTML gives: any element may close itself there, and character data is text. */
export function xhtmlAsHtml(xhtml: string): string {
  return xhtml.replace(MARKUP, (whole, _, data?: string, tag?: string, inside: string = '') => {
    if (data !== undefined) return escapeText(data);
    return tag && inside.endsWith('/') && !VOID_TAGS.has(tag) ? `<${tag}${inside.slice(0, -1)}></${tag}>` : whole;
  });
}
