import { spread } from '../base/collections.js';
import { readSpan } from '../filter/candidates.js';
import { shortSelector } from '../learner/explain/selectors.js';
import { attribute, elementOf } from '../page/tree.js';
import type { ExampleDefinition, PatternDefinition } from '../wrapper/format.js';
import { isInferred, type Pattern } from '../wrapper/patterns.js';
import type { Cell } from './cells.js';
import type { Proposal } from './proposal.js';
import { rulesFor } from './rules.js';

/** A list of up to this many values is written out whole. */
const SHORT_LIST = 8;
const FEW_EXAMPLES = 3;
const MOST_SELECTORS = 5;

/** What wrapper.yaml gains for a proposal: examples, or a wider rule for a pattern that is pinned. */
export type Wording = Pick<PatternDefinition, 'examples' | 'rule'>;

const oneOrList = (texts: readonly string[]): string | string[] =>
  texts.length === 1 ? (texts[0] as string) : [...texts];

/** An address is given as the page has it, so that the example does not depend on the host. */
function asWritten(cell: Cell, pattern: Pattern): string {
  const raw =
    pattern.attribute && cell.text === readSpan(cell, pattern) && attribute(elementOf(cell.first), pattern.attribute);
  return raw ? raw.trim() : cell.text;
}

function recordWordings({ pattern, column }: Proposal, page: string): ExampleDefinition[][] {
  const selected = [{ page, select: oneOrList(spread(column, FEW_EXAMPLES).map(({ first }) => shortSelector(first))) }];
  if (!pattern.many) return [selected];
  // The learner infers a list's records from their fields.
  return isInferred(pattern) || column[0]?.isRun ? [[]] : [[], selected];
}

function exampleWordings(
  proposal: Proposal,
  page: string,
  older: ReadonlyMap<string, string[]>,
): ExampleDefinition[][] {
  const { pattern, column } = proposal;
  if (pattern.isRecord) return recordWordings(proposal, page);
  if (!column.length) return [[{ page, value: [], all: true }]];
  const texts = column.map((cell) => asWritten(cell, pattern));
  const all = { page, value: oneOrList(texts), ...((pattern.many || texts.length > 1) && { all: true }) };
  const selected = spread(column, MOST_SELECTORS).map(({ first, isRun, text }) => ({
    page,
    select: shortSelector((isRun && first.parent) || first),
    value: text,
  }));
  const closed = [...older].map(([name, values]) => ({ page: name, value: oneOrList(values), all: true }));
  const few = texts.length > SHORT_LIST ? [[{ page, value: oneOrList(spread(texts, FEW_EXAMPLES)) }]] : [];
  // Where a record seems to lack the field, `all` would declare that it does.
  const listed = pattern.many || texts.length === 1 ? [] : [[{ page, value: texts }]];
  return [...few, ...listed, [all], selected, [all, ...closed]];
}

/**
 * The ways to teach a proposal on the snapshot `page`, from the easiest to read to the most exact. The last also
 * spells out the values of the older snapshots, which `older` holds by their names.
 */
export function wordingsOf(proposal: Proposal, page: string, older: ReadonlyMap<string, string[]>): Wording[] {
  return proposal.pattern.definition.rule
    ? rulesFor(proposal).map((rule) => ({ rule }))
    : exampleWordings(proposal, page, older).map((examples) => ({ examples }));
}
