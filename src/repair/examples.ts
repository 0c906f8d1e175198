import { at, distinct, oneOrList, spread } from '../base/collections.js';
import { readSpan } from '../filter/candidates.js';
import type { Instance } from '../filter/instance.js';
import { shortSelector } from '../learner/explain/selectors.js';
import { nodesOf, overlaps } from '../page/span.js';
import { attribute, elementOf, isElement } from '../page/tree.js';
import type { ExampleDefinition, PatternDefinition } from '../wrapper/format.js';
import type { Found } from '../wrapper/match.js';
import { isInferred, type Pattern } from '../wrapper/patterns.js';
import { cellKey } from './cells.js';
import type { Proposal } from './proposal.js';
import { rulesFor } from './rules.js';

/** A list of up to this many values is written out whole. */
const SHORT_LIST = 8;
const FEW_EXAMPLES = 3;
const MOST_SELECTORS = 5;

/** What wrapper.yaml gains for a proposal: examples, or a wider rule for a pattern that is pinned. */
export type Wording = Pick<PatternDefinition, 'examples' | 'negatives' | 'rule'>;

export type Edit = readonly [path: string, Wording];

/** An address is given as the page has it, so that the example does not depend on the host. */
function asWritten(cell: Instance, pattern: Pattern): string {
  const raw =
    pattern.attribute && cell.text === readSpan(cell, pattern) && attribute(elementOf(cell.first), pattern.attribute);
  return raw ? raw.trim() : cell.text;
}

const pointingAt = ({ first, isRun, text }: Instance, page: string): ExampleDefinition => ({
  page,
  select: shortSelector((isRun && first.parent) || first),
  ...(text && { value: text }),
});

function lackedBy<T extends Instance>(others: readonly Instance[], own: readonly T[], keyOf = cellKey): readonly T[] {
  const keys = new Set(others.map(keyOf));
  return spread(
    own.filter((one) => !keys.has(keyOf(one))),
    MOST_SELECTORS,
  );
}

/** The values that the others lack. One that is only read from another place is no difference, but a repeat is. */
function valuesOnlyIn(own: readonly Instance[], others: readonly Instance[]): readonly Instance[] {
  const lacked = lackedBy(others, own, ({ text }) => text);
  return lacked.length || own.length <= others.length ? lacked : lackedBy(others, own);
}

/** No selector names a run of siblings, but one of its values shows that it is a record. */
function fieldsOfRuns(records: readonly Found[], page: string): Edit[] {
  return records.flatMap(({ isRun, children }): Edit[] => {
    const field = isRun ? children.find(({ pattern, found }) => found.length && !pattern.isRecord) : undefined;
    return field ? [[field.pattern.path, { examples: [pointingAt(at(field.found, 0), page)] }]] : [];
  });
}

/** What keeps a pattern's instances on the snapshot `page` as they were: those lost are examples, and new ones negatives. */
export function corrections(pattern: Pattern, page: string, before: readonly Found[], after: readonly Found[]): Edit[] {
  if (pattern.definition.rule) return [];
  const edit = (examples: readonly Instance[]): Edit => [
    pattern.path,
    { examples: examples.map((one) => pointingAt(one, page)), negatives: negativesFor(pattern, page, before, after) },
  ];
  if (!pattern.isRecord) return [edit(valuesOnlyIn(before, after))];
  const lost = lackedBy(after, before);
  // Once one record of a page is marked, its fields no longer show the others.
  const shown = lost.some(({ isRun }) => !isRun) ? distinct([...lost, ...spread(before, MOST_SELECTORS)]) : [];
  return [edit(shown.filter(({ isRun }) => !isRun)), ...fieldsOfRuns(lost, page)];
}

/** Rejects what is `found` on the snapshot `page` and not `wanted`. A record is rejected by any element of it. */
export function negativesFor(
  { isRecord, definition }: Pattern,
  page: string,
  wanted: readonly Instance[],
  found: readonly Instance[],
): ExampleDefinition[] {
  if (definition.rule) return [];
  if (!isRecord) return valuesOnlyIn(found, wanted).map((one) => pointingAt(one, page));
  const surplus = found.filter((one) => !wanted.some((other) => overlaps(one, other)));
  return spread(surplus, MOST_SELECTORS).flatMap((record) => {
    const element = nodesOf(record).find(isElement);
    return element ? { page, select: shortSelector(element) } : [];
  });
}

function recordWordings({ pattern, column }: Proposal, page: string): ExampleDefinition[][] {
  const selected = [{ page, select: oneOrList(spread(column, FEW_EXAMPLES).map(({ first }) => shortSelector(first))) }];
  if (!pattern.many) return [selected];
  // Fields show the learner one list on a page, so records in two kinds of markup are each pointed at.
  const isMixed = distinct(column.map(({ first }) => first.tag)).length > 1 && !column.some(({ isRun }) => isRun);
  if (isMixed) return [[{ page, select: column.map(({ first }) => shortSelector(first)) }], []];
  // The learner infers a list's records from their fields.
  return isInferred(pattern) || column[0]?.isRun ? [[]] : [[], selected];
}

function exampleWordings(proposal: Proposal, page: string): ExampleDefinition[][] {
  const { pattern, column } = proposal;
  if (pattern.isRecord) return recordWordings(proposal, page);
  if (!column.length) return [[{ page, value: [], all: true }]];
  const texts = column.map((cell) => asWritten(cell, pattern));
  const all = { page, value: oneOrList(texts), ...((pattern.many || texts.length > 1) && { all: true }) };
  const selected = spread(column, MOST_SELECTORS).map((cell) => pointingAt(cell, page));
  const few = texts.length > SHORT_LIST ? [[{ page, value: oneOrList(spread(texts, FEW_EXAMPLES)) }]] : [];
  // Where a record seems to lack the field, `all` would declare that it does.
  const listed = pattern.many || texts.length === 1 ? [] : [[{ page, value: texts }]];
  return [...few, ...listed, [all], selected];
}

/** The ways to teach a proposal on the snapshot `page`, from the easiest to read to the most exact. */
export function wordingsOf(proposal: Proposal, page: string): Wording[] {
  return proposal.pattern.definition.rule
    ? rulesFor(proposal).map((rule) => ({ rule }))
    : exampleWordings(proposal, page).map((examples) => ({ examples }));
}
