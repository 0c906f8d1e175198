import { at, getOrAdd } from '../../base/collections.js';
import { perPage } from '../../page/derived.js';
import { interned } from '../../page/markup-names.js';
import { isSetAsLabel } from '../../page/meaning/labels.js';
import { NAMING_ATTRIBUTES } from '../../page/meaning/names.js';
import { MOST_NODES_HELD, neighbourText, REACH, wordedTexts } from '../../page/meaning/neighbours.js';
import { spanOf } from '../../page/span.js';
import type { ElementNode, Page, PageNode, TextNode } from '../../page/tree.js';
import { isHidden } from '../../page/visibility.js';
import { elementsByTag, type Window } from '../core-xpath.js';
import { splitFeature } from '../features/features.js';
import { nodesAt } from '../features/positions.js';
import { type TraceSearch, traceOf, traceSearch } from './trace-search.js';

export type FindWindows = (page: Page) => readonly Window[];

const SOURCES: Record<string, readonly string[]> = {
  class: NAMING_ATTRIBUTES,
  id: NAMING_ATTRIBUTES,
  word: NAMING_ATTRIBUTES,
  link: ['href', 'src'],
  host: ['href', 'src'],
  style: ['style'],
};

const attributeSearches = new Map<string, (page: Page) => TraceSearch<ElementNode>>();

function attributeSearch(names: readonly string[]): (page: Page) => TraceSearch<ElementNode> {
  const searchOn = (page: Page): TraceSearch<ElementNode> => {
    const carriers: ElementNode[] = [];
    const values: string[] = [];
    for (const element of page.elements) {
      for (const { name, value } of element.attrs) {
        if (!names.some((wanted) => wanted === name)) continue;
        carriers.push(element);
        values.push(value);
      }
    }
    return traceSearch(carriers, values);
  };
  return getOrAdd(attributeSearches, names.join(), () => perPage(searchOn));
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
  let end = next;
  for (let above = nodes[next]; above && above.order > text.order; above = above.parent) end = above.last;
  return { from: text.order, to: end };
}

function preceding(text: TextNode): Window {
  const { nodes, root } = text.page;
  let first: PageNode =
    neighbourText(text, spanOf(root), -1, isVisible) ?? at(nodes, Math.max(text.order - REACH - 1, 0));
  while (first.parent && first.parent.last < text.order) first = first.parent;
  return { from: first.order, to: text.order };
}

const AROUND_TEXT: Record<string, (text: TextNode) => Window> = {
  label: (text) => following(text, isVisible),
  lead: (text) => following(text, (next) => isSetAsLabel(next) && isVisible(next)),
  after: preceding,
  holds: ({ order }) => ({ from: order - MOST_NODES_HELD, to: order + MOST_NODES_HELD }),
};

/** The stretches of a page outside which no node has this value for the feature, if that can be said. */
export function featureWindows(feature: string, value: string): FindWindows | undefined {
  const { relation, property } = splitFeature(feature);
  if (feature === 'address') return (page) => nodesAt(value, page).map(({ order }) => ({ from: order, to: order }));
  if (relation === 'inner') return undefined;
  const isSibling = relation === 'previous' || relation === 'next';
  const trace = traceOf(literalPart(property, value));
  const aroundText = isSibling || (relation && property === 'after') ? undefined : AROUND_TEXT[property];
  if (aroundText) return trace ? (page) => textSearch(page)(trace).map(aroundText) : undefined;
  const aroundElement = (element: ElementNode): Window => {
    const { order, last } = (isSibling && element.parent) || element;
    return { from: order, to: last };
  };
  if (property === 'tag') return (page) => elementsByTag(page, value).map(aroundElement);
  const names = property.startsWith('@') ? [interned(property.slice(1))] : SOURCES[property];
  const searchOn = names && attributeSearch(names);
  return searchOn && ((page) => searchOn(page)(trace).map(aroundElement));
}

function literalPart(property: string, value: string): string {
  if (property.startsWith('@') && value === 'present') return '';
  // A declaration's value has lost its spaces.
  return property === 'style' ? value.replace(/:.*/s, '') : value;
}
