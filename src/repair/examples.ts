import { distinct, spread } from '../base/collections.js';
import { readSpan } from '../filter/candidates.js';
import type { Instance } from '../filter/instance.js';
import { shortSelector } from '../learner/explain/selectors.js';
import { attribute, elementOf } from '../page/tree.js';
import type { ExampleDefinition, PatternDefinition } from '../wrapper/format.js';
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

const oneOrList = (texts: readonly string[]): string | string[] =>
  texts.length === 1 ? (texts[0] as string) : [...texts];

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

/** What keeps a pattern's instances on the snapshot `page` as they were: those lost are examples, and new ones negatives. */
export function corrections(
  pattern: Pattern,
  page: string,
  before: readonly Instance[],
  after: readonly Instance[],
): Wording {
  const onlyIn = (own: readonly Instance[], others: readonly Instance[]): ExampleDefinition[] => {
    const keys = new Set(others.map(cellKey));
    const missing = own.filter((one) => !keys.has(cellKey(one)) && !(pattern.isRecord && one.isRun));
    return spread(missing, MOST_SELECTORS).map((one) => pointingAt(one, page));
  };
  if (pattern.definition.rule) return {};
  const [lost, negatives] = [onlyIn(before, after), onlyIn(after, before)];
  // Once one record of a page is marked, its fields no longer show the others.
  return { examples: pattern.isRecord && lost.length ? [...lost, ...onlyIn(before, [])] : lost, negatives };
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
