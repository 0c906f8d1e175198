import { attribute, type ElementNode, elementOf, type PageNode } from './tree.js';

/** Attributes that freezing adds start with this. They are never evidence or data themselves. */
export const FROZEN_PREFIX = 'data-ww';

/**
 * What the browser computed, as `d:none;c:#cc0000;w:700`. `d` (none, block or inline) stands where the tag alone
 * would mislead. The others stand where they differ from the parent: `v` (hidden or visible), `c` (colour), `w`
 * (weight), `s` (size in pixels) and `l` (1 if struck through, or 0).
 */
export const COMPUTED_ATTRIBUTE = 'data-ww';

/** The base address of a flattened frame, on the element that holds its content. */
export const FRAME_URL_ATTRIBUTE = 'data-ww-url';

/** The base address of a row that was collected from an earlier page of its list. */
export const ROW_URL_ATTRIBUTE = 'data-ww-base';

/** Names a flattened shadow root or frame, so that its styles can be kept to it. */
export const SCOPE_ATTRIBUTE = 'data-ww-scope';

/** An attribute that would make a browser act, such as a refresh, is stored under this prefix. */
export const DISARMED_PREFIX = 'data-ww-was-';

const LOOK_KEYS = { colour: 'c', weight: 'w', size: 's', struck: 'l' } as const;
type LookProperty = keyof typeof LOOK_KEYS;
export const LOOK_PROPERTIES = Object.keys(LOOK_KEYS) as LookProperty[];

export function recorded(element: ElementNode, key: string): string | undefined {
  const entries = attribute(element, COMPUTED_ATTRIBUTE)?.split(';');
  return entries?.find((entry) => entry.startsWith(`${key}:`))?.slice(key.length + 1);
}

/** How the node's text looks. Known on rendered pages only. */
export function lookOf(node: PageNode, property: LookProperty): string | undefined {
  if (!node.page.rendered) return undefined;
  for (let element: ElementNode | undefined = elementOf(node); element; element = element.parent) {
    const value = recorded(element, LOOK_KEYS[property]);
    if (value !== undefined) return value;
  }
  return property === 'struck' ? '0' : undefined;
}
