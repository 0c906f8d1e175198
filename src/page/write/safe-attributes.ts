import { collapseSpaces } from '../../text/spaces.js';
import { attribute, type ElementNode } from '../tree.js';
import { absoluteUrl } from '../urls.js';
import { numberOfItem } from './list-numbers.js';

const LINK_PROTOCOLS = ['http:', 'https:', 'mailto:', 'tel:'];
const IMAGE_PROTOCOLS = ['http:', 'https:'];
/** A lazy loader keeps the real address aside, and a placeholder in `src`. */
const IMAGE_SOURCES = ['data-src', 'data-lazy-src', 'data-original', 'src', 'data-srcset', 'srcset'];
/** A Markdown table spells out each spanned cell. */
const MOST_SPAN = 100;

/** Under their DOM names, as hast has them. */
export type SafeAttributes = Record<string, string | number | string[] | undefined>;

function safeUrl(element: ElementNode, reference: string | undefined, protocols: string[]): string | undefined {
  if (!reference?.trim()) return undefined;
  const url = absoluteUrl(element, reference);
  // On a page without an address, a relative reference stays relative, and is harmless.
  return protocols.includes(URL.parse(url, 'https://page.invalid')?.protocol ?? '') ? url : undefined;
}

function imageSource(image: ElementNode): string | undefined {
  const isTrackingPixel = ['width', 'height'].every((side) => /^[01]$/.test(attribute(image, side) ?? ''));
  for (const name of IMAGE_SOURCES) {
    if (isTrackingPixel && !name.startsWith('data-')) continue;
    const value = attribute(image, name);
    const reference = name.endsWith('srcset') ? value?.match(/\S*[^\s,]/)?.[0] : value;
    const url = safeUrl(image, reference, IMAGE_PROTOCOLS);
    if (url) return url;
  }
  return undefined;
}

function words(element: ElementNode, name: string): string | undefined {
  return collapseSpaces(attribute(element, name) ?? '') || undefined;
}

function span(cell: ElementNode, name: string): number | undefined {
  const cells = Number.parseInt(attribute(cell, name) ?? '', 10);
  return cells > 1 ? Math.min(cells, MOST_SPAN) : undefined;
}

/** The attributes that an element keeps, or nothing for a link or an image that has no safe address. */
export function safeAttributes(element: ElementNode): SafeAttributes | undefined {
  switch (element.tag) {
    case 'a': {
      const href = safeUrl(element, attribute(element, 'href'), LINK_PROTOCOLS);
      return href ? { href, title: words(element, 'title') } : undefined;
    }
    case 'img': {
      const src = imageSource(element);
      return src ? { src, alt: words(element, 'alt') ?? '', title: words(element, 'title') } : undefined;
    }
    case 'td':
    case 'th':
      return { colSpan: span(element, 'colspan'), rowSpan: span(element, 'rowspan') };
    case 'ol':
      return { type: words(element, 'type')?.match(/^[ai]$/i)?.[0] };
    case 'li':
      return { value: numberOfItem(element) };
    case 'abbr':
      return { title: words(element, 'title') };
    case 'time':
      return { dateTime: words(element, 'datetime') };
    default:
      return {};
  }
}

/** The language that a highlighter's class names, on a `<pre>`, its `<code>` or the box around it. */
export function codeAttributes(pre: ElementNode): SafeAttributes {
  const named = [pre.children.find(({ tag }) => tag === 'code'), pre, pre.parent, pre.parent?.parent];
  const classes = named.map((node) => (node && !node.isText && attribute(node, 'class')) || '').join(' ');
  const language = /(?:^|\s)(?:language|lang|highlight-source)-([\w+#-]+)/.exec(classes)?.[1];
  return language ? { className: [`language-${language}`] } : {};
}
