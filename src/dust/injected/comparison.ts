import { at } from '../../base/collections.js';
import { CODE_TAGS } from '../../page/tags.js';
import { textOf } from '../../page/text.js';
import { attribute, type ElementNode, type Page, type PageNode } from '../../page/tree.js';
import { domainOf, domainsOf, type Resource, type Role, resourcesOf } from './resources.js';
import type { Rules } from './rule-table.js';
import { siteElements } from './site-elements.js';
import { isWritten } from './spans.js';
import { namesOf } from './structure.js';

/** One page beside its site's rule table. Questions about a subtree take constant time. */
export interface Comparison {
  rules: Rules;
  /** Without those inside other sites' frames, which count for nothing below. */
  elements: readonly ElementNode[];
  own: ReadonlySet<string>;
  isForeign(role: Role, domain: string): boolean;
  /** What the element itself takes from hosts that the site does not use for it. */
  foreignResources(element: ElementNode): Resource[];
  /** Whether nothing in the subtree bears a name of the site's or links to its pages. */
  isAlien(element: ElementNode): boolean;
  /** These count within the element's subtree. */
  foreignLinks(element: ElementNode): number;
  ownLinks(element: ElementNode): number;
  siteNames(element: ElementNode): number;
  letters(element: ElementNode): number;
  text(element: ElementNode): string;
}

/** Sums a measure over any subtree, from running totals in page order. */
function subtreeSums(page: Page, measure: (node: PageNode) => number): (element: ElementNode) => number {
  const totals = new Uint32Array(page.nodes.length + 1);
  for (const node of page.nodes) totals[node.order + 1] = at(totals, node.order) + measure(node);
  return (element) => at(totals, element.last + 1) - at(totals, element.order);
}

export function compare(page: Page, rules: Rules): Comparison {
  const own = new Set([...rules.own, ...domainsOf([page.url])]);
  const elements = siteElements(page, own);
  const isCounted = new Uint8Array(page.nodes.length);
  for (const { order } of elements) isCounted[order] = 1;
  const isForeign = (role: Role, domain: string): boolean => !own.has(domain) && !rules.trusts(role, domain);
  const foreign = new Map<ElementNode, Resource[]>();
  for (const element of elements) {
    const resources = resourcesOf(element).filter(({ role, domain }) => isForeign(role, domain));
    if (resources.length) foreign.set(element, resources);
  }
  const foreignResources = (element: ElementNode): Resource[] => foreign.get(element) ?? [];
  // An unclosed link or font of the site's is reopened inside whatever follows it, and says nothing about that.
  const counting = (test: (element: ElementNode) => boolean): ((element: ElementNode) => number) =>
    subtreeSums(page, (node) => Number(!node.isText && isCounted[node.order] === 1 && test(node) && isWritten(node)));
  const ownLinks = counting((element) => {
    const href = element.tag === 'a' ? attribute(element, 'href')?.trim() : undefined;
    if (!href || /^(#|(?!https?:)[a-z]+:)/i.test(href)) return false;
    const domain = domainOf(href);
    return !domain || own.has(domain);
  });
  const siteNames = counting((element) => namesOf(element).some(rules.knowsName));
  return {
    rules,
    elements,
    own,
    isForeign,
    foreignResources,
    isAlien: (element) => !siteNames(element) && !ownLinks(element),
    foreignLinks: counting((element) => foreignResources(element).some(({ role }) => role === 'link')),
    ownLinks,
    siteNames,
    letters: subtreeSums(page, (node) =>
      node.isText && isCounted[node.parent.order] && !CODE_TAGS.has(node.parent.tag)
        ? node.data.replace(/\s+/g, '').length
        : 0,
    ),
    text: (element) => textOf(element, true),
  };
}
