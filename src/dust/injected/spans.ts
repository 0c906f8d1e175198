import { perNode } from '../../page/derived.js';
import type { ElementNode } from '../../page/tree.js';
import { frameContentOf } from './resources.js';

/** Offsets in `page.html`. */
export interface Span {
  start: number;
  end: number;
}

const ATTRIBUTE = /[\s/]*([^\s/>][^\s/>=]*)(?:\s*=\s*(?:"[^"]*"|'[^']*'|[^\s>]*))?/gy;

/** Where each attribute stands, and where the last ends. Of two with one name the first counts, as in a browser. */
const attributesOf = perNode(({ page, start, tag }: ElementNode): { spans: Map<string, Span>; end: number } => {
  const spans = new Map<string, Span>();
  let end = start + tag.length + 1;
  ATTRIBUTE.lastIndex = end;
  for (const { 0: written, 1: name = '', index } of page.html.matchAll(ATTRIBUTE)) {
    end = index + written.length;
    if (!spans.has(name.toLowerCase())) spans.set(name.toLowerCase(), { start: index, end });
  }
  return { spans, end };
});

/** Whether the element's own start tag stands in the source. The parser also implies elements and reopens them. */
export function isWritten({ page, start, tag }: ElementNode): boolean {
  return page.html.slice(start, start + tag.length + 1).toLowerCase() === `<${tag.toLowerCase()}`;
}

/** Where an attribute stands, with the space before it. A second `<body>` tag adds attributes that have no span. */
export function spanOfAttribute(element: ElementNode, name: string): Span | undefined {
  return isWritten(element) ? attributesOf(element).spans.get(name) : undefined;
}

export function spanOfElement(element: ElementNode): Span {
  const { html } = element.page;
  // `<iframe src="…"/>` is never closed, and the rest of the page that it swallows is the site's.
  const swallowsPage = element.tag === 'iframe' && element.end >= html.length && !/<\/iframe\s*>$/i.test(html);
  const end = swallowsPage
    ? html.indexOf('>', attributesOf(element).end) + 1
    : (frameContentOf(element) ?? element).end;
  return { start: element.start, end: Math.min(end, html.length) };
}
