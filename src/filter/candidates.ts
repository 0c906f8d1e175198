import { repeatsHeader } from '../page/meaning/header-rows.js';
import { isNamedOldPrice } from '../page/meaning/old-price.js';
import { isTableNote, rowOf } from '../page/meaning/tables.js';
import type { Span } from '../page/span.js';
import { STRUCK_TAGS } from '../page/tags.js';
import { textOfRun } from '../page/text.js';
import { attribute, closest, type ElementNode, elementOf, type PageNode } from '../page/tree.js';
import { absoluteUrl, isUrlAttribute } from '../page/urls.js';
import { isHidden } from '../page/visibility.js';
import { collapseSpaces } from '../text/spaces.js';
import { chosenOption, isFootnote } from './extent.js';
import type { Filter } from './filter.js';
import type { Target } from './instance.js';

/** The text or attribute value that a span gives, before any cut. */
export function readSpan({ first, last }: Span, target: Target): string {
  if (target.isRecord) return '';
  if (target.attribute === undefined) {
    const chosen = first === last && first.tag === 'select' ? chosenOption(elementOf(first)) : undefined;
    return textOfRun(chosen ?? first, chosen ?? last, isHidden(first));
  }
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

const isNote = (node: PageNode): boolean => isTableNote(node) || repeatsHeader(rowOf(node) ?? node);

/** The kinds of node that are no candidates unless an example was one. */
export type Admission = Pick<Filter, 'hidden' | 'struck' | 'notes'>;

export function admissionOf(examples: readonly PageNode[], { many }: Target): Admission {
  return {
    hidden: examples.some(isHidden) || undefined,
    struck: examples.some(isStruck) || undefined,
    notes: (many && examples.some((node) => isNote(rowOf(node) ?? node))) || undefined,
  };
}

export function isAdmitted(node: PageNode, { hidden, struck, notes }: Admission, { many }: Target): boolean {
  return !((!hidden && isHidden(node)) || (!struck && isStruck(node)) || (many && !notes && isNote(node)));
}

/** A number's text without its footnote marks and, as a rule, without the old price that is struck through beside it. */
export function bareNumberIn({ first, last }: Span, dropsOldPrice = true, goesByClass = false): string {
  const isOld = (element: ElementNode): boolean =>
    STRUCK_TAGS.has(element.tag) || (goesByClass && isNamedOldPrice(element));
  const skips = (element: ElementNode): boolean =>
    element !== first && ((dropsOldPrice && isOld(element)) || isFootnote(element));
  return textOfRun(first, last, isHidden(first), skips);
}
