import { FRAME_URL_ATTRIBUTE } from '../../page/frozen.js';
import { attribute, type ElementNode, type Page } from '../../page/tree.js';
import { domainOf } from './resources.js';

/** A page's elements, without those inside other sites' frames, which a rendered page holds too. */
export function siteElements(page: Page, own: ReadonlySet<string>): readonly ElementNode[] {
  if (!page.rendered) return page.elements;
  let frameEnd = -1;
  return page.elements.filter((element) => {
    if (element.order <= frameEnd) return false;
    const domain = domainOf(attribute(element, FRAME_URL_ATTRIBUTE) ?? '');
    if (domain && !own.has(domain)) frameEnd = element.last;
    return element.order > frameEnd;
  });
}
