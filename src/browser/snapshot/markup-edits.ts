import { decodeHTMLAttribute } from 'entities/decode';
import { DISARMED_PREFIX } from '../../page/frozen.js';

const INSIDE_TAG = String.raw`(?:=\s*"[^"]*"|=\s*'[^']*'|[^>])*`;
const TEXT_ONLY = 'script|style|textarea|title';
/** A comment, an element that holds only text, or a start tag. One that is never closed runs to the end. */
const MARKUP = new RegExp(
  String.raw`<!--([\s\S]*?)(?:-->|$)|<(${TEXT_ONLY})[\s/>][\s\S]*?(?:</\2|$)|<([a-z][^\s/>]*)(${INSIDE_TAG})`,
  'gi',
);
const ATTRIBUTE = /([^\s/=>]+)(?:\s*=\s*(?:"([^"]*)"|'([^']*)'|([^\s>]*)))?/g;

/** By attribute name: gives the attribute's new markup from its old. */
export type AttributeEdits = Partial<Record<string, (written: string) => string>>;
export type ReadAttribute = (name: string) => string | undefined;
type TagEditor = (tag: string, read: ReadAttribute) => AttributeEdits | undefined;

/**
 * Edits attributes in place and leaves every other byte alone. It works on the markup rather than the tree, so that it
 * also reaches into templates, `<noscript>` and comments.
 */
export function editAttributes(html: string, editor: TagEditor): string {
  return html.replace(MARKUP, (whole, comment?: string, _?: string, tag?: string, inside: string = '') => {
    if (comment?.includes('<')) {
      const edited = comment.split('<!--').map((part) => editAttributes(part, editor));
      return `<!--${edited.join('<!--')}${whole.slice('<!--'.length + comment.length)}`;
    }
    if (!tag) return whole;
    const read = (wanted: string): string | undefined => {
      const found = [...inside.matchAll(ATTRIBUTE)].find(([, name]) => name?.toLowerCase() === wanted);
      return found && decodeHTMLAttribute(found[2] ?? found[3] ?? found[4] ?? '');
    };
    const edits = editor(tag.toLowerCase(), read);
    if (!edits) return whole;
    const edit = (written: string, name: string): string =>
      Object.hasOwn(edits, name.toLowerCase()) ? (edits[name.toLowerCase()]?.(written) ?? written) : written;
    return `<${tag}${inside.replace(ATTRIBUTE, edit)}`;
  });
}

const disarm = (written: string): string => DISARMED_PREFIX + written;

/** Switches off what opens a connection without a request, or leaves the page. Freezing gives the attributes back. */
export function disarmConnections(tag: string, read: ReadAttribute): AttributeEdits | undefined {
  if (tag === 'link')
    return /preconnect|prefetch|prerender|preload/i.test(read('rel') ?? '') ? { rel: disarm } : undefined;
  if (tag === 'meta')
    return /refresh|security-policy/i.test(read('http-equiv') ?? '') ? { 'http-equiv': disarm } : undefined;
  return tag === 'iframe' || tag === 'frame' ? { src: disarm } : undefined;
}
