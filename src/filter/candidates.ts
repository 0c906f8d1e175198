import { tagSet } from '../page/tags.js';
import { collapseSpaces, textOf, textOfRun } from '../page/text.js';
import { attribute, closest, descendants, elementOf, type PageNode } from '../page/tree.js';
import { absoluteUrl, isUrlAttribute } from '../page/urls.js';
import { isHidden } from '../page/visibility.js';
import { asLabel, keyBefore } from './context.js';
import type { Target } from './filter.js';
import type { Span } from './instance.js';

const STRUCK_TAGS = tagSet('del s strike');

/** The text or attribute value that a span gives, before any cut. */
export function readSpan({ first, last }: Span, target: Target): string {
  if (target.isRecord) return '';
  if (target.attribute === undefined) return textOfRun(first, last, isHidden(first));
  const value = first.isText ? undefined : attribute(first, target.attribute);
  // HTML writes a true attribute as `disabled` or as `disabled="disabled"`.
  if (target.isBoolean && value !== undefined && ['', target.attribute].includes(value.trim().toLowerCase()))
    return 'true';
  if (!value?.trim()) return '';
  return isUrlAttribute(target.attribute) ? absoluteUrl(first, value) : collapseSpaces(value);
}

/** Text that the markup strikes through is an old price or a withdrawn entry, on a plain and a rendered page alike. */
export function isStruck(node: PageNode): boolean {
  const isCrossedOut = attribute(elementOf(node), 'style')?.includes('line-through') ?? false;
  return isCrossedOut || closest(node, ({ tag }) => STRUCK_TAGS.has(tag)) !== undefined;
}

/** What says which thing a candidate is: for an attribute the element's own text, and else the key before it. */
export function keyOf(node: PageNode, scope: Span, target: Target): string | undefined {
  return target.attribute === undefined ? keyBefore(node, scope) : asLabel(textOf(node)) || undefined;
}

/** A price that is on sale still shows the old one, struck through. */
export function withoutStruck(text: string, { first }: Span): string {
  const struck = descendants(first).filter(({ tag }) => STRUCK_TAGS.has(tag));
  return struck.reduce((rest, node) => rest.replace(textOf(node), '').trim(), text);
}
