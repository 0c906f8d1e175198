import type { Frame } from '@playwright/test';
import { getOrAdd } from '../../base/collections.js';
import { shorten } from '../../base/wording.js';
import type { LiveView } from '../../browser/live-view.js';
import { nodesOf, type Span, spanOf } from '../../page/span.js';
import { isElement } from '../../page/tree.js';
import { colourAt } from '../../report/design.js';
import { isGroup, type Pattern } from '../../wrapper/patterns.js';
import { attributeOffered, type Intent, readSpot, type Spot, type Target } from '../editing/intent.js';
import type { OfferedList } from '../editing/lists.js';
import { fieldName } from '../editing/naming.js';
import type { Outline } from '../in-page/overlay.js';
import { liveOf } from './page-views.js';
import { ownNode, type Preview } from './preview.js';

const NEW_FIELD_COLOUR = '#1b211d';
const RECORD_COLOUR = '#55616c';
const OFFER_COLOUR = '#2f6b45';
const REJECTION_COLOUR = '#b3261e';

export type Outlines = Map<Frame, Outline[]>;

export function colourOf({ patterns }: Preview, { path, isRecord }: Pattern): string {
  // Records take no turn, so that a list keeps its colour when one forms around it.
  const fields = patterns.filter((other) => !other.isRecord);
  return isRecord ? RECORD_COLOUR : colourAt(fields.findIndex((other) => other.path === path));
}

/** Adds the outline of a span. One that is not whole elements is found by its text in their parent. */
function addOutline(outlines: Outlines, view: LiveView, span: Span, style: Omit<Outline, 'ids'>): void {
  const nodes = nodesOf(span).map((node) => ownNode(view, node));
  const isText = style.text !== undefined && nodes.some((node) => node.isText);
  const elements = isText ? nodes.slice(0, 1).map((node) => node.parent ?? node) : nodes.filter(isElement);
  const live = elements.flatMap((element) => liveOf(view, element) ?? []);
  if (live[0]) getOrAdd(outlines, live[0].frame, () => []).push({ ...style, ids: live.map(({ id }) => id) });
}

/** Every offered list, match and mark, and the question. The pattern that takes the marks stands out. */
export function outlinesOf(preview: Preview, target: Target, offered: readonly OfferedList[] = []): Outlines {
  const outlines: Outlines = new Map();
  for (const { view, proposal } of offered) {
    for (const record of proposal.cells.flat())
      addOutline(outlines, view, record, { colour: OFFER_COLOUR, kind: 'offer' });
  }
  for (const pattern of preview.patterns.filter((one) => !isGroup(one))) {
    const { path, isRecord, attribute } = pattern;
    const colour = colourOf(preview, pattern);
    const isActive = path === target.path && !target.isNew;
    const shape = [isRecord && 'record', attribute && 'attribute', isActive && 'active'].filter(Boolean).join(' ');
    const textFor = (text: string): string | undefined => (isRecord || attribute || !text ? undefined : text);
    for (const one of preview.found(path))
      addOutline(outlines, preview.shown, one, { colour, kind: `match ${shape}`, text: textFor(one.text) });
    for (const { view, place, mark, isNegative } of preview.marks(path)) {
      const style = isNegative ? { colour: REJECTION_COLOUR, kind: 'negative' } : { colour, kind: `example ${shape}` };
      addOutline(outlines, view, place, { ...style, text: textFor(mark.value) });
    }
  }
  if (preview.question) {
    const { view, tally, pattern } = preview.question;
    const text = pattern.isRecord || pattern.attribute ? undefined : tally.text;
    addOutline(outlines, view, tally, { colour: colourOf(preview, pattern), kind: 'question', text });
  }
  return outlines;
}

function labelOf(intent: Intent): string {
  if (intent.kind === 'add') return `New field: ${fieldName(intent.spot)}`;
  if (intent.kind === 'unmark') return intent.replaces.isNegative ? 'Remove this rejection' : 'Remove this mark';
  return `${intent.kind === 'mark' ? 'Mark as' : 'Reject this'} ${intent.pattern.name}`;
}

/** The outline under the pointer, with what a click would do. */
export function hoverOf(preview: Preview, intent: Intent): Outlines {
  const { spot } = intent;
  const own = intent.kind === 'add' ? NEW_FIELD_COLOUR : colourOf(preview, intent.pattern);
  const offered = spot.attribute ? undefined : attributeOffered(spot)?.attribute;
  const hint = [
    spot.attribute ? shorten(readSpot(spot), 48) : `<${spot.element.tag}>`,
    intent.kind === 'reject' && 'Shift+click confirms',
    offered && `A takes ${offered}`,
  ];
  const outlines: Outlines = new Map();
  addOutline(outlines, spot.view, spanOf(spot.element), {
    colour: intent.kind === 'reject' ? REJECTION_COLOUR : own,
    kind: 'hover',
    text: spot.value,
    label: [labelOf(intent), hint.filter(Boolean).join(' · ')],
  });
  return outlines;
}

/** The outline under the pointer while a link or a button is asked for. */
export function hoverOnControl({ view, element }: Spot, action: string): Outlines {
  const outlines: Outlines = new Map();
  addOutline(outlines, view, spanOf(element), {
    colour: OFFER_COLOUR,
    kind: 'hover',
    label: [action, `<${element.tag}>`],
  });
  return outlines;
}
