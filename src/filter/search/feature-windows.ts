import { at, getOrAdd } from '../../base/collections.js';
import { perPage } from '../../page/derived.js';
import { isSetAsLabel } from '../../page/meaning/labels.js';
import { NAMING_ATTRIBUTES } from '../../page/meaning/names.js';
import { MOST_NODES_HELD, neighbourText, REACH, wordedTexts } from '../../page/meaning/neighbours.js';
import { spanOf } from '../../page/span.js';
import { attribute, type ElementNode, type Page, type PageNode, type TextNode } from '../../page/tree.js';
import { isHidden } from '../../page/visibility.js';
import type { Window } from '../core-xpath.js';
import { splitFeature } from '../features/features.js';
import { nodesAt } from '../features/positions.js';
import { type TraceSearch, traceOf, traceSearch } from './trace-search.js';

export type FindWindows = (page: Page) => Window[];

const SOURCES: Record<string, readonly string[]> = {
  class: ['class'],
  id: ['id'],
  word: NAMING_ATTRIBUTES,
  link: ['href', 'src'],
  host: ['href', 'src'],
  style: ['style'],
};

const attributeSearches = perPage((_: Page) => new Map<string, TraceSearch<ElementNode>>());

function attributeSearch(page: Page, name: string): TraceSearch<ElementNode> {
  return getOrAdd(attributeSearches(page), name, () => {
    const [carriers, values]: [ElementNode[], string[]] = [[], []];
    for (const element of page.elements) {
      const value = attribute(element, name);
      if (value === undefined) continue;
      carriers.push(element);
      values.push(value);
    }
    return traceSearch(carriers, values);
  });
}

const textSearch = perPage((page: Page): TraceSearch<TextNode> => {
  const texts = wordedTexts(page);
  return traceSearch(
    texts,
    texts.map(({ data }) => data),
  );
});

const isVisible = (text: TextNode): boolean => !isHidden(text);

/** From a text to the next one that takes over from it, with all that the nodes between them hold. */
function following(text: TextNode, takesOver: (next: TextNode) => boolean): Window {
  const { nodes, root } = text.page;
  const next = neighbourText(text, spanOf(root), 1, takesOver)?.order ?? text.order + REACH + 1;
  return [text.order, nodes.slice(text.order, next + 1).reduce((end, { last }) => Math.max(end, last), next)];
}

function preceding(text: TextNode): Window {
  const { nodes, root } = text.page;
  let first: PageNode =
    neighbourText(text, spanOf(root), -1, isVisible) ?? at(nodes, Math.max(text.order - REACH - 1, 0));
  while (first.parent && first.parent.last < text.order) first = first.parent;
  return [first.order, text.order];
}

const AROUND_TEXT: Record<string, (text: TextNode) => Window> = {
  label: (text) => following(text, isVisible),
  lead: (text) => following(text, (next) => isSetAsLabel(next) && isVisible(next)),
  after: preceding,
  holds: ({ order }) => [order - MOST_NODES_HELD, order + MOST_NODES_HELD],
};

/** The stretches of a page outside which no node has this value for the feature, if that can be said. */
export function featureWindows(feature: string, value: string): FindWindows | undefined {
  const { relation, property } = splitFeature(feature);
  if (feature === 'address') return (page) => nodesAt(value, page).map(({ order }) => [order, order]);
  if (relation === 'inner') return undefined;
  const isSibling = relation === 'previous' || relation === 'next';
  const trace = traceOf(literalPart(property, value));
  const aroundText = isSibling || (relation && property === 'after') ? undefined : AROUND_TEXT[property];
  if (aroundText) return trace ? (page) => textSearch(page)(trace).map(aroundText) : undefined;
  const names = property.startsWith('@') ? [property.slice(1)] : SOURCES[property];
  if (!names) return undefined;
  const aroundElement = (element: ElementNode): Window => {
    const { order, last } = (isSibling && element.parent) || element;
    return [order, last];
  };
  return (page) => names.flatMap((name) => attributeSearch(page, name)(trace).map(aroundElement));
}

function literalPart(property: string, value: string): string {
  if (property.startsWith('@') && value === 'present') return '';
  // A declaration's value has lost its spaces.
  return property === 'style' ? value.replace(/:.*/s, '') : value;
}
