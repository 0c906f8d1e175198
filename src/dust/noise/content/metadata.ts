import { distinct, maxBy } from '../../../base/collections.js';
import { collapseSpaces, textKey, textOf } from '../../../page/text.js';
import { attribute, type ElementNode, HTML_NAMESPACE, type Page, rawText } from '../../../page/tree.js';

export interface Metadata {
  title: string | undefined;
  author: string | undefined;
  /** The day of publication, as `2024-05-31`. */
  date: string | undefined;
}

export function metadataOf(page: Page): Metadata {
  const meta = (...names: string[]): string | undefined => {
    const found = page.elements.find(
      (element: ElementNode) =>
        element.tag === 'meta' && names.includes(attribute(element, 'property') ?? attribute(element, 'name') ?? ''),
    );
    return (found && collapseSpaces(attribute(found, 'content') ?? '')) || undefined;
  };
  const titleTag = page.elements.find(({ tag, namespace }) => tag === 'title' && namespace === HTML_NAMESPACE);
  const stated = meta('og:title') ?? (titleTag && collapseSpaces(rawText(titleTag)));
  const headings = distinct(page.elements.filter(({ tag }) => tag === 'h1').map((heading) => textOf(heading)));
  const echoed = headings.filter((heading) => heading && textKey(stated ?? heading).includes(textKey(heading)));
  return {
    title: maxBy(echoed, (heading) => heading.length) ?? stated,
    author: meta('author'),
    date: /^\d{4}-\d\d-\d\d/.exec(meta('article:published_time', 'date') ?? '')?.[0],
  };
}
