import { CODE_TAGS, tagSet } from '../../page/tags.js';
import { closest, HTML_NAMESPACE, type Page, rawText } from '../../page/tree.js';
import { mainContent } from '../content/main-content.js';
import { type Fingerprint, fingerprintOf, firstAmountIn } from './fingerprint.js';

/** A product's price stands within this many nodes of its name. */
const PRICE_REACH = 200;
const SIDE_TAGS = tagSet('aside footer nav');

/**
 * The fingerprint of a page's main content. The colours of one product often share their headline and description,
 * and differ only in the `<title>` or in a price that stands outside the main content, so those count too.
 */
export function fingerprintOfPage(page: Page, status?: number): Fingerprint | undefined {
  const { title, text } = mainContent(page);
  const titleTag = page.elements.find(({ tag, namespace }) => tag === 'title' && namespace === HTML_NAMESPACE);
  const name = [title, titleTag && rawText(titleTag), priceAfterHeadline(page)].join(' ');
  return fingerprintOf({ title: name, text, status });
}

function priceAfterHeadline({ elements, nodes }: Page): string | undefined {
  const headline = elements.find(({ tag }) => tag === 'h1');
  if (!headline) return undefined;
  const texts = nodes.slice(headline.last, headline.last + PRICE_REACH).flatMap((node) => {
    if (!node.isText || CODE_TAGS.has(node.parent.tag)) return [];
    return closest(node, ({ tag }) => SIDE_TAGS.has(tag)) ? [] : node.data;
  });
  return firstAmountIn(texts.join(' '));
}
