import { recorded } from './frozen.js';
import { type CascadedStyle, cascadedStyle } from './style/cascade.js';
import { BLOCK_TAGS, CODE_TAGS, FALLBACK_TAGS, HIDDEN_TAGS } from './tags.js';
import { attribute, type ElementNode, elementOf, type PageNode } from './tree.js';

const KNOWN = 1;
const BLOCK = 2;
/** Not displayed, with all that it holds. */
const REMOVED = 4;
/** `visibility: hidden`, which a descendant can undo. */
const INVISIBLE = 8;
/** Drawn in place of its text, as a `<video>` is. */
const HIDES_TEXT = 16;

/** The layout of an element that no style can hide. */
export const SHOWN_BLOCK = KNOWN | BLOCK;

function layoutOf(element: ElementNode): number {
  if (element.layout) return element.layout;
  if (element.parent?.layout) {
    element.layout = computeLayout(element);
    return element.layout;
  }
  const unknown: ElementNode[] = [];
  for (let above: ElementNode | undefined = element; above && !above.layout; above = above.parent) unknown.push(above);
  for (let next = unknown.pop(); next; next = unknown.pop()) next.layout = computeLayout(next);
  return element.layout;
}

function computeLayout(element: ElementNode): number {
  const { tag, parent } = element;
  // Sites hide the whole page until a script has run, so nothing hides the document or its body.
  if (!parent || tag === 'html' || tag === 'body') return KNOWN | BLOCK;
  const { display, visibility } = styleOf(element);
  const isRemoved = CODE_TAGS.has(tag) || (display ? display === 'none' : isHiddenByDefault(element));
  const isInvisible = visibility === 'hidden' || visibility === 'collapse';
  const isShown = visibility === 'visible' || visibility === 'initial';
  const inherited = parent.layout & (REMOVED | HIDES_TEXT | (isShown ? 0 : INVISIBLE));
  const own = (isBlockDisplay(tag, display) ? BLOCK : 0) | (FALLBACK_TAGS.has(tag) ? HIDES_TEXT : 0);
  return KNOWN | inherited | own | (isRemoved ? REMOVED : 0) | (isInvisible ? INVISIBLE : 0);
}

function styleOf(element: ElementNode): CascadedStyle {
  if (!element.page.rendered) return cascadedStyle(element);
  return { display: recorded(element, 'd'), visibility: recorded(element, 'v') };
}

/** A block that a style sets inline is nearly always spaced by margins, so it still separates words. */
function isBlockDisplay(tag: string, display: string | undefined): boolean {
  return BLOCK_TAGS.has(tag) || (display !== undefined && /^(block|flex|grid|table|list-item|flow-root)/.test(display));
}

function isHiddenByDefault(element: ElementNode): boolean {
  if (HIDDEN_TAGS.has(element.tag) || element.attrs.some(({ name }) => name === 'hidden' || name === 'popover'))
    return true;
  if (element.tag === 'input') return attribute(element, 'type')?.toLowerCase() === 'hidden';
  return element.tag === 'dialog' && attribute(element, 'open') === undefined;
}

/** Whether a person cannot see the node, because of its own style or an ancestor's. */
export function isHidden(node: PageNode): boolean {
  return (layoutOf(elementOf(node)) & (REMOVED | INVISIBLE | (node.isText ? HIDES_TEXT : 0))) !== 0;
}

/** Whether nothing inside the element can be seen. */
export function isRemoved(element: ElementNode): boolean {
  return (layoutOf(element) & REMOVED) !== 0;
}

/** Whether the element's start and end separate words. */
export function isBlock(element: ElementNode): boolean {
  return (layoutOf(element) & BLOCK) !== 0;
}
