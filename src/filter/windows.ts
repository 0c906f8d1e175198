import { at, getOrAdd } from '../base/collections.js';
import { perPage } from '../page/derived.js';
import { attribute, type ElementNode, type Page, type PageNode, type TextNode } from '../page/tree.js';
import { isHidden } from '../page/visibility.js';
import { MOST_NODES_HELD, neighbourText, REACH, wordedTexts } from './context.js';
import type { Window } from './core-xpath.js';
import type { DecisionTree } from './decision-tree.js';
import { splitFeature } from './features.js';
import { spanOf } from './instance.js';
import { NAMING_ATTRIBUTES } from './names.js';

// Most trees accept a node only near some name or text. Finding those first spares the rest of the page the tree.

const SOURCES: Record<string, readonly string[]> = {
  class: ['class'],
  id: ['id'],
  word: NAMING_ATTRIBUTES,
  link: ['href', 'src'],
  style: ['style'],
};

const carriers = perPage((_: Page) => new Map<string, { element: ElementNode; value: string }[]>());

/** The elements that have an attribute. */
function carriersOf(page: Page, name: string): { element: ElementNode; value: string }[] {
  return getOrAdd(carriers(page), name, () => {
    const found = [];
    for (const element of page.elements) {
      const value = attribute(element, name);
      if (value !== undefined) found.push({ element, value });
    }
    return found;
  });
}

/** Matches every text that can give the value: by its longest word, or by a character that hides inside words. */
function traceOf(value: string): RegExp {
  const [word = ''] = value.match(/[a-z]+/gi)?.sort((a, b) => b.length - a.length) ?? [];
  return new RegExp(`${word}|[\u00ad\u200b\ufeff\u0130\u212a]`, 'i');
}

const isVisible = (text: TextNode): boolean => !isHidden(text);

function following(text: TextNode): Window {
  const { nodes, root } = text.page;
  const next = neighbourText(text, spanOf(root), 1, isVisible)?.order ?? text.order + REACH + 1;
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
  label: following,
  after: preceding,
  lead: ({ order }) => [order, order + REACH + 1],
  holds: ({ order }) => [order - MOST_NODES_HELD, order + MOST_NODES_HELD],
};

function windowsFor(feature: string, value: string): ((page: Page) => Window[]) | undefined {
  const { relation, property } = splitFeature(feature);
  if (relation === 'inner') return undefined;
  const isSibling = relation === 'previous' || relation === 'next';
  const trace = traceOf(property.startsWith('@') && value === 'present' ? '' : value);
  const aroundText =
    isSibling || (relation && property !== 'label' && property !== 'holds') ? undefined : AROUND_TEXT[property];
  if (aroundText)
    return (page) =>
      wordedTexts(page)
        .filter(({ data }) => trace.test(data))
        .map(aroundText);
  const names = property.startsWith('@') ? [property.slice(1)] : SOURCES[property];
  if (!names) return undefined;
  const aroundElement = (element: ElementNode): Window => {
    const { order, last } = (isSibling && element.parent) || element;
    return [order, last];
  };
  return (page) => {
    const windows: Window[] = [];
    for (const name of names) {
      for (const { element, value } of carriersOf(page, name))
        if (trace.test(value)) windows.push(aroundElement(element));
    }
    return windows;
  };
}

function merged(windows: Window[]): Window[] {
  const result: Window[] = [];
  for (const [from, to] of windows.sort((a, b) => a[0] - b[0])) {
    const last = result.at(-1);
    if (last && from <= last[1]) last[1] = Math.max(last[1], to);
    else result.push([from, to]);
  }
  return result;
}

/** The stretches of a page outside which the tree accepts nothing, if its tests allow that to be said. */
export function compileWindows(tree: DecisionTree): ((page: Page) => Window[]) | undefined {
  const [feature, branches = {}] = Object.entries(tree)[0] ?? [];
  const [[value, subtree] = [], other] = Object.entries<DecisionTree>(branches);
  if (feature === undefined || value === undefined || subtree === undefined || other || value.startsWith('!'))
    return undefined;
  const find = windowsFor(feature, value);
  return find ? (page) => merged(find(page)) : compileWindows(subtree);
}
