import type { ElementNode } from '../../../page/tree.js';
import { frameContentOf } from './resources.js';

/** Offsets in `page.html`. */
export interface Span {
  start: number;
  end: number;
}

const ATTRIBUTE = /[\s/]*([^\s/>][^\s/>=]*)(?:\s*=\s*(?:"[^"]*"|'[^']*'|[^\s>]*))?/gy;

function attributeSpans({ page, start, tag }: ElementNode): (Span & { name: string })[] {
  ATTRIBUTE.lastIndex = start + tag.length + 1;
  return Array.from(page.html.matchAll(ATTRIBUTE), ({ 0: written, 1: name = '', index }) => ({
    name: name.toLowerCase(),
    start: index,
    end: index + written.length,
  }));
}

/** Whether the element's own start tag stands in the source. The parser also implies elements and reopens them. */
export function isWritten({ page, start, tag }: ElementNode): boolean {
  return page.html.slice(start, start + tag.length + 1).toLowerCase() === `<${tag.toLowerCase()}`;
}

/** Where an attribute stands, with the space before it. A second `<body>` tag adds attributes that have no span. */
export function spanOfAttribute(element: ElementNode, name: string): Span | undefined {
  return isWritten(element) ? attributeSpans(element).find((span) => span.name === name) : undefined;
}

export function spanOfElement(element: ElementNode): Span {
  const { html } = element.page;
  // `<iframe src="…"/>` is never closed, and the rest of the page that it swallows is the site's.
  const swallowsPage = element.tag === 'iframe' && element.end >= html.length && !/<\/iframe\s*>$/i.test(html);
  const end = swallowsPage
    ? html.indexOf('>', attributeSpans(element).at(-1)?.end) + 1
    : (frameContentOf(element) ?? element).end;
  return { start: element.start, end: Math.min(end, html.length) };
}
