import { tagSet } from '../page/tags.js';
import { collapseSpaces, textOfRun } from '../page/text.js';
import { attribute, closest, elementOf, type PageNode } from '../page/tree.js';
import { absoluteUrl, isUrlAttribute } from '../page/urls.js';
import { isHidden } from '../page/visibility.js';
import type { Target } from './filter.js';
import type { Span } from './instance.js';

const STRUCK_TAGS = tagSet('del s strike');

/** The text or attribute value that a span gives, before any cut. */
export function readSpan({ first, last }: Span, target: Target): string {
  if (target.isRecord) return '';
  if (target.attribute === undefined) return textOfRun(first, last, isHidden(first));
  const value = first.isText ? undefined : attribute(first, target.attribute);
  if (!value?.trim()) return '';
  return isUrlAttribute(target.attribute) ? absoluteUrl(first, value) : collapseSpaces(value);
}

/** Text that the markup strikes through is an old price or a withdrawn entry, on a plain and a rendered page alike. */
export function isStruck(node: PageNode): boolean {
  const isCrossedOut = attribute(elementOf(node), 'style')?.includes('line-through') ?? false;
  return isCrossedOut || closest(node, ({ tag }) => STRUCK_TAGS.has(tag)) !== undefined;
}
