import type { Document } from 'yaml';
import { signatureOf } from '../../learner/rules/signature.js';
import { covers, spanOf } from '../../page/span.js';
import { childElements, elementOf } from '../../page/tree.js';
import { onSameTagPath } from '../../structure/kinds.js';
import { setPatternKeys } from '../../wrapper/edit.js';
import { isGroup, type Pattern } from '../../wrapper/patterns.js';
import type { Finding } from '../codegen/findings.js';
import { fieldName } from '../codegen/naming.js';
import { planPatterns } from '../codegen/plan-patterns.js';
import { elementIn, liveOf } from '../view/page-views.js';
import { ownNode, type Preview } from '../view/preview.js';
import { freePath, movePattern, parentOf } from './edits.js';
import { readSpot, type Spot } from './intent.js';

interface Placement {
  parent: string;
  many: boolean;
}

/** The name that a new field would get. A bare item, such as an `li`, takes that of its list. */
export function nameFor(spot: Spot): string {
  const { element, attribute } = spot;
  const own = fieldName({ element, attribute, value: readSpot(spot) });
  const isBareItem =
    own === 'text' && element.parent && childElements(element.parent).every(({ tag }) => tag === element.tag);
  return isBareItem && element.parent ? fieldName({ element: element.parent }) : own;
}

/** The innermost record whose instance holds the element. The field is a list if its like stands there again. */
function inRecord(preview: Preview, { element }: Finding, records: readonly Pattern[]): Placement | undefined {
  for (const { path } of records.toReversed()) {
    const instance = preview.found(path).find((one) => covers(one, spanOf(element)));
    if (!instance) continue;
    const signature = signatureOf(element, instance);
    const alike = onSameTagPath(element).filter(
      (other) => covers(instance, spanOf(other)) && signatureOf(other, instance) === signature,
    );
    return { parent: path, many: alike.length > 1 };
  }
  return undefined;
}

/** A second field of the same items turns a plain list into a list of records. */
function besideList(document: Document, preview: Preview, finding: Finding): Placement | undefined {
  const lists = preview.patterns.filter(({ path, many, isRecord, definition }) => {
    return many && !isRecord && !definition.rule && !parentOf(path);
  });
  for (const { path, attribute } of lists) {
    const instance = preview.found(path).findLast(({ first }, i) => i === 0 || first.order <= finding.element.last);
    if (!instance) continue;
    const element = elementOf(ownNode(preview.shown, instance.first));
    const [older, newer] = planPatterns([{ element, attribute }, finding], []);
    const name = parentOf(newer?.path ?? '');
    if (!older || !newer || !name || parentOf(older.path) !== name) continue;
    const parent = freePath(document, '', name);
    setPatternKeys(document, parent, { many: true });
    const moved = movePattern(document, path, parent);
    // Marks of two kinds, such as two cells of a row, give several values in one item too.
    const inItem = preview.found(path).filter((one) => older.record && covers(spanOf(older.record), one));
    if (!older.lists.includes(older.path) && inItem.length < 2) setPatternKeys(document, moved, { many: undefined });
    return { parent, many: newer.lists.includes(newer.path) };
  }
  return undefined;
}

/** Makes a pattern for the spot, named and placed as the page suggests, and gives its path. */
export function addField(document: Document, preview: Preview, spot: Spot, parent: string): string {
  const shown = elementIn(preview.shown, liveOf(spot.view, spot.element));
  const finding = { element: shown ?? spot.element, value: readSpot(spot), attribute: spot.attribute };
  const records = preview.patterns.filter(
    (pattern) => pattern.isRecord && !isGroup(pattern) && (!parent || pattern.path === parent),
  );
  const isInList = (): boolean => planPatterns([finding], []).some(({ lists }) => lists.length);
  const placement = (shown &&
    (inRecord(preview, finding, records) ?? (parent ? undefined : besideList(document, preview, finding)))) ?? {
    parent,
    many: !records.some(({ path }) => path === parent) && isInList(),
  };
  const path = freePath(document, placement.parent, nameFor(spot));
  setPatternKeys(document, path, { attribute: spot.attribute, many: placement.many || undefined });
  return path;
}
