import { at, distinct, oneOrList } from '../../base/collections.js';
import { textOf } from '../../page/text.js';
import { attribute as attributeOf, elementOf } from '../../page/tree.js';
import type { Cell } from '../../structure/columns.js';
import type { ExampleDefinition, PatternDefinition } from '../../wrapper/format.js';
import { shortSelector } from '../explain/selectors.js';
import type { Proposal } from './proposal.js';

/** A longer text is pointed at with a selector. */
const LONGEST_VALUE = 160;
const MOST_ITEMS_SHOWN = 3;

export const leavesOf = (proposal: Proposal): Proposal[] => proposal.fields?.flatMap(leavesOf) ?? [proposal];

/** The cells of the first record that has any, and of the last that has others. */
function sampleOf({ cells }: Proposal): Cell[] {
  const first = cells.find(({ length }) => length) ?? [];
  const last = cells.findLast(([cell]) => cell && cell.text !== first[0]?.text) ?? [];
  return [first, last].flatMap((own) => own.slice(0, MOST_ITEMS_SHOWN));
}

const isWholeElement = ({ first, isRun, text }: Cell): boolean => !isRun && textOf(elementOf(first)) === text;

function examplesOf(cells: readonly Cell[], { attribute }: Proposal, page: string): ExampleDefinition[] {
  const isSelected = (cell: Cell): boolean =>
    cell.text.length > LONGEST_VALUE && (Boolean(attribute) || isWholeElement(cell));
  const written = ({ first, text }: Cell): string =>
    (attribute && attributeOf(elementOf(first), attribute)?.trim()) || text;
  const values = cells.filter((cell) => !isSelected(cell)).map(written);
  const selectors = distinct(cells.filter(isSelected).map(({ first }) => shortSelector(first)));
  return [
    ...(values.length ? [{ page, value: oneOrList(values) }] : []),
    ...(selectors.length ? [{ page, select: oneOrList(selectors) }] : []),
  ];
}

function definitionOf(proposal: Proposal, examplesFor: (field: Proposal) => ExampleDefinition[]): PatternDefinition {
  const { many, type, attribute, fields } = proposal;
  if (!fields) return { many, type, attribute, examples: examplesFor(proposal) };
  return { many, patterns: Object.fromEntries(fields.map((field) => [field.name, definitionOf(field, examplesFor)])) };
}

/** A proposal as wrapper.yaml holds it, with ordinary examples on the named snapshot. */
export function patternOf(proposal: Proposal, snapshot: string): PatternDefinition {
  return definitionOf(proposal, (field) => examplesOf(sampleOf(field), field, snapshot));
}

/** The same for pages that are each about one thing, with an example on each of their snapshots. */
export function patternOnPages(proposal: Proposal, snapshots: readonly string[]): PatternDefinition {
  return definitionOf(proposal, (field) =>
    snapshots.flatMap((page, index) => examplesOf(at(field.cells, index).slice(0, MOST_ITEMS_SHOWN), field, page)),
  );
}

/** A proposal with every example pointed at, for a page that has its values in other places too. */
export function exactPatternOf(proposal: Proposal, snapshot: string): PatternDefinition {
  return definitionOf(proposal, (field) => sampleOf(field).map((cell) => exactExample(cell, field, snapshot)));
}

/** An example that leaves the learner no choice of place. */
export function exactExample(cell: Cell, { attribute }: Proposal, page: string): ExampleDefinition {
  const select = shortSelector(cell.isRun ? (cell.first.parent ?? cell.first) : cell.first);
  return attribute || isWholeElement(cell) ? { page, select } : { page, select, value: cell.text };
}
