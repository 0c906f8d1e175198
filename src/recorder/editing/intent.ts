import type { LiveView } from '../../browser/live-view.js';
import { readSpan } from '../../filter/candidates.js';
import { covers, overlaps, type Span, spanOf } from '../../page/span.js';
import { textOf, textOfRun } from '../../page/text.js';
import {
  attribute,
  closest,
  descendants,
  type ElementNode,
  elementOf,
  isElement,
  type PageNode,
} from '../../page/tree.js';
import { isHidden } from '../../page/visibility.js';
import { textKey } from '../../text/spaces.js';
import { allMatches, type Match } from '../../wrapper/match.js';
import type { Pattern } from '../../wrapper/patterns.js';
import { elementIn, liveOf } from '../view/page-views.js';
import { ownNode, type Preview, type ShownMark } from '../view/preview.js';
import type { Finding } from './reading.js';

/** Where marks go: into the pattern at `path`, or into a new field of the record there. */
export interface Target {
  path: string;
  isNew: boolean;
  /** Whether it takes the marks only because the last one went into it. */
  isLatest?: boolean;
}

/** What is marked: an element of one view, or a part of its text, or its attribute. */
export interface Spot extends Finding {
  view: LiveView;
}

/** What a click does. The label under the pointer says so beforehand. */
export type Intent =
  | { kind: 'add'; parent: string; spot: Spot }
  | { kind: 'mark' | 'reject'; pattern: Pattern; spot: Spot; replaces?: ShownMark }
  | { kind: 'unmark'; pattern: Pattern; spot: Spot; replaces: ShownMark };

const OWN_ATTRIBUTES: Record<string, string> = { a: 'href', img: 'src', input: 'value', video: 'src', audio: 'src' };

/** The address of the link or picture that the element is, holds or stands in. */
export function attributeOffered({ view, element }: Spot): Spot | undefined {
  const offers = (one: ElementNode): boolean =>
    Boolean(attribute(one, OWN_ATTRIBUTES[one.tag] ?? '')) && !isHidden(one);
  const inside = descendants(element).filter(isElement).filter(offers);
  const carrier = closest(element, offers) ?? (inside.length === 1 ? inside[0] : undefined);
  return carrier && { view, element: carrier, attribute: OWN_ATTRIBUTES[carrier.tag] };
}

/** The text or attribute value that a spot gives. */
export function readSpot({ element, value, attribute: name }: Spot): string {
  return value ?? readSpan(spanOf(element), { many: false, isRecord: false, attribute: name });
}

function carrierOf({ view, element }: Spot, name: string): Spot {
  const carries = (one: ElementNode): boolean => attribute(one, name) !== undefined;
  const carrier = closest(element, carries) ?? descendants(element).filter(isElement).find(carries);
  return { view, element: carrier ?? element, attribute: name };
}

/** Whether pointing at the element means this span, and not a part of it or something around it. */
function means(element: ElementNode | undefined, span: Span, pattern: Pattern): boolean {
  if (!element) return false;
  const own = spanOf(element);
  if (pattern.isRecord) return covers(span, own);
  if (pattern.attribute) return element.order === span.first.order;
  if (span.first.isText || span.isRun) return covers(span, own) || span.first.parent?.order === element.order;
  return overlaps(span, own) && textKey(textOf(element)) === textKey(textOfRun(span.first, span.last));
}

/** The span as something to mark. A text node is named by its parent and its text. */
export function spotOf(view: LiveView, span: Span & { text: string }, pattern: Pattern, isNegative: boolean): Spot {
  const first = ownNode(view, span.first);
  if (pattern.isRecord || pattern.attribute) return { view, element: elementOf(first), attribute: pattern.attribute };
  const element = span.isRun ? (first.parent ?? elementOf(first)) : elementOf(first);
  const isWhole = textKey(textOf(element)) === textKey(span.text);
  // Rejecting the parent of a text would rule out its siblings too.
  const needsValue = !isWhole && (!isNegative || first.isText || span.isRun);
  return { view, element, value: needsValue ? span.text : undefined };
}

function newFieldAt(spot: Spot, parent = ''): Intent {
  const hasText = spot.value !== undefined || textOf(spot.element);
  return { kind: 'add', parent, spot: (!hasText && attributeOffered(spot)) || spot };
}

/** `given` is in the drawn view. With `confirms`, a match becomes an example, where a plain click rejects it. */
export function intentOf(preview: Preview, target: Target, given: Spot, confirms: boolean): Intent {
  const pattern = preview.patterns.find(({ path }) => path === target.path);
  if (target.isNew || !pattern) return newFieldAt(given, pattern?.path);
  const whole: Spot = { view: given.view, element: given.element };
  const spot = pattern.attribute ? carrierOf(given, pattern.attribute) : pattern.isRecord ? whole : given;
  const live = liveOf(spot.view, spot.element);
  const marks = preview.marks(pattern.path);
  const isPart = spot.value !== undefined;
  const own = marks.find(({ view, place }) => means(elementIn(view, live), place, pattern));
  if (own && !isPart && !confirms) return { kind: 'unmark', pattern, spot, replaces: own };

  const pointed = elementIn(preview.shown, live);
  const match = isPart ? undefined : preview.found(pattern.path).find((one) => means(pointed, one, pattern));
  if (match) {
    const kind = confirms ? 'mark' : 'reject';
    return { kind, pattern, spot: spotOf(preview.shown, match, pattern, !confirms), replaces: own };
  }
  // Marking more or less of an example corrects it.
  const corrected = marks.find(({ view, place, mark, isNegative }) => {
    const element = elementIn(view, live);
    const isAnotherPart = isPart && pattern.many && !mark.isExact;
    return element && !isNegative && !isAnotherPart && overlaps(place, spanOf(element));
  });
  // A page's one value has just been marked, so this is the next.
  const isComplete = !pattern.many && pattern.path === pattern.name && marks.some(({ isNegative }) => !isNegative);
  if (target.isLatest && isComplete && !own && !corrected) return newFieldAt(given);
  return { kind: 'mark', pattern, spot, replaces: own?.isNegative ? own : corrected };
}

/** The mark, in place of the earlier one in the same parent instance, for a pattern that takes one. */
export function inPlaceOfRival(preview: Preview, intent: Intent): Intent {
  if (intent.kind !== 'mark') return intent;
  const { pattern, spot } = intent;
  const scopeOf = (view: LiveView, node: PageNode): Match | undefined => {
    const element = elementIn(preview.shown, liveOf(view, ownNode(view, node)));
    const own = [...allMatches(preview.matches)].filter((match) => match.pattern.path === pattern.path);
    return element && own.find(({ scope }) => covers(scope, spanOf(element)));
  };
  const scope = scopeOf(spot.view, spot.element);
  const rivals = preview.marks(pattern.path).filter(({ isNegative }) => !isNegative);
  return { ...intent, replaces: rivals.find(({ view, place }) => scopeOf(view, place.first) === scope) };
}
