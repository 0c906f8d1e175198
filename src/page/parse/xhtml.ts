import { escapeText } from 'entities/escape';
import { VOID_TAGS } from '../tags.js';

/** A comment, a script or style with content, character data, or a start tag. One that is never closed runs to the end. */
const MARKUP =
  /<!--[\s\S]*?(?:-->|$)|<(script|style)(?:\s[^>]*)?(?<!\/)>[\s\S]*?(?:<\/\1|$)|<!\[CDATA\[([\s\S]*?)(?:\]\]>|$)|<([a-z][^\s/>]*)((?:"[^"]*"|'[^']*'|[^>])*)>?/gi;

/** HTML that gives the tree which the XHTML gives: any element may close itself there, and character data is text. */
export function xhtmlAsHtml(xhtml: string): string {
  return xhtml.replace(MARKUP, (whole, _, data?: string, tag?: string, inside: string = '') => {
    if (data !== undefined) return escapeText(data);
    return tag && inside.endsWith('/') && !VOID_TAGS.has(tag) ? `<${tag}${inside.slice(0, -1)}></${tag}>` : whole;
  });
}
