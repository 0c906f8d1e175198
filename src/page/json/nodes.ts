import { ancestors, attribute, type ElementNode, elementOf, type PageNode } from '../tree.js';
import type { Json } from './value.js';

/** The kind of JSON value that an element stands for. */
export const KIND_ATTRIBUTE = 'kind';
/** The key as it is written, ids and all. It is no evidence, and a pattern can read it with `attribute: key`. */
export const KEY_ATTRIBUTE = 'key';
/** The tag of every array. Its items have the tag of its key, so one value and a list of one are alike. */
export const LIST_TAG = 'json--list';

export function jsonKindOf(node: PageNode): Json['kind'] | undefined {
  return node.page.isJson ? (attribute(elementOf(node), KIND_ATTRIBUTE) as Json['kind'] | undefined) : undefined;
}

/** An object or an array is never the value that it holds, even while it holds only one. */
export function isJsonContainer(element: ElementNode): boolean {
  const kind = jsonKindOf(element);
  return kind === 'object' || kind === 'array';
}

/** The keys that lead to a node, as in `products[].name`. */
export function keyPathOf(node: PageNode): string {
  const steps = [elementOf(node), ...ancestors(elementOf(node))].reverse().map((element) => {
    const key = attribute(element, KEY_ATTRIBUTE);
    if (element.parent?.tag === LIST_TAG) return '[]';
    return key === undefined || !jsonKindOf(element) ? '' : `.${key}`;
  });
  return steps.join('').replace(/^\./, '');
}

/** Whether a selector names a tag of the JSON tree, such as `json-price`. */
export function namesJson(selector: string): boolean {
  return /(?:^|[\s/>+~,(])json-/.test(selector);
}
