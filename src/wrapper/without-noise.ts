import { mainContent } from '../dust/content/main-content.js';
import { COMPUTED_ATTRIBUTE } from '../page/frozen.js';
import { parsePage } from '../page/parse/parse.js';
import { ElementNode, type Page } from '../page/tree.js';

/** A twin of the page in which the noise cannot be seen. Every node keeps its number, so the two map to each other. */
export function withoutNoise(page: Page): Page {
  if (page.isJson) return page;
  const { isNoise } = mainContent(page);
  const twin = parsePage(page.html, { url: page.url });
  const hiding = page.rendered
    ? { name: COMPUTED_ATTRIBUTE, value: 'd:none' }
    : { name: 'style', value: 'display:none!important' };
  for (const node of page.nodes.filter(isNoise)) {
    const copy = twin.nodes[node.order];
    if (copy instanceof ElementNode) copy.attrs.unshift(hiding);
    else if (copy && !isNoise(node.parent ?? node)) copy.data = '';
  }
  return twin;
}
