import type { LiveView } from '../../browser/live-view.js';
import type { LiveElement } from '../../browser/snapshot/freeze.js';
import { childElements, contains, type ElementNode } from '../../page/tree.js';
import { isHidden } from '../../page/visibility.js';
import { elementIn, liveOf } from './page-views.js';

/** The element under the pointer, and the one that the arrow keys have led to from there. */
export interface Cursor {
  base: LiveElement;
  at: LiveElement;
}

export const isSame = (a: LiveElement, b: LiveElement): boolean => a.frame === b.frame && a.id === b.id;

const shownChildren = (element: ElementNode | undefined): ElementNode[] =>
  element ? childElements(element).filter((child) => !isHidden(child)) : [];

function step(from: ElementNode, base: ElementNode, key: string): ElementNode | undefined {
  if (key === 'ArrowUp') return from.tag === 'body' ? undefined : from.parent;
  if (key === 'ArrowDown') return shownChildren(from).find((child) => contains(child, base)) ?? shownChildren(from)[0];
  const siblings = shownChildren(from.parent);
  return siblings[siblings.indexOf(from) + (key === 'ArrowLeft' ? -1 : 1)];
}

/** Up to the parent, down to a child (back towards the pointer first), or sideways to a sibling. */
export function moveCursor(cursor: Cursor, view: LiveView, key: string): Cursor {
  const [from, base] = [elementIn(view, cursor.at), elementIn(view, cursor.base)];
  const next = from && base && step(from, base, key);
  return { ...cursor, at: (next && liveOf(view, next)) || cursor.at };
}
