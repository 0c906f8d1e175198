import { at, distinct, minBy, sum } from '../../base/collections.js';
import { textOf } from '../../page/text.js';
import { elementOf } from '../../page/tree.js';
import type { Cell } from '../../structure/columns.js';
import type { ExampleDefinition, PatternDefinition } from '../../wrapper/format.js';
import { shortSelector } from '../explain/selectors.js';
import type { Proposal } from './proposal.js';

/** A longer text is pointed at with a selector. */
const LONGEST_VALUE = 160;
const MOST_ITEMS_SHOWN = 4;

export const leavesOf = (proposal: Proposal): Proposal[] => proposal.fields?.flatMap(leavesOf) ?? [proposal];

/** The records that serve as examples: the first, the last, and as few more as show each field twice. */
function sampleOf(list: Proposal): number[] {
  const sample = new Set([0, list.cells.length - 1]);
  const leaves = leavesOf(list);
  const lacksAt = (index: number): number => sum(leaves.map(({ cells }) => Number(!at(cells, index).length)));
  for (const { cells } of leaves) {
    const filled = cells.flatMap(({ length }, index) => (length ? [index] : []));
    while (filled.filter((index) => sample.has(index)).length < Math.min(2, filled.length))
      sample.add(
        minBy(
          filled.filter((index) => !sample.has(index)),
          lacksAt,
        ) ?? 0,
      );
  }
  return [...sample].sort((a, b) => a - b);
}

const isWholeElement = ({ first, isRun, text }: Cell): boolean => !isRun && textOf(elementOf(first)) === text;

function examplesOf(cells: readonly Cell[], { attribute }: Proposal, page: string): ExampleDefinition[] {
  const isSelected = (cell: Cell): boolean =>
    cell.text.length > LONGEST_VALUE && (Boolean(attribute) || isWholeElement(cell));
  const one = (texts: string[]): string | string[] => (texts.length > 1 ? texts : at(texts, 0));
  const values = cells.filter((cell) => !isSelected(cell)).map(({ text }) => text);
  const selectors = distinct(cells.filter(isSelected).map(({ first }) => shortSelector(first)));
  return [
    ...(values.length ? [{ page, value: one(values) }] : []),
    ...(selectors.length ? [{ page, select: one(selectors) }] : []),
  ];
}

function definitionOf(proposal: Proposal, sample: readonly number[], page: string): PatternDefinition {
  const { many, type, attribute, fields, cells } = proposal;
  if (fields)
    return {
      many,
      patterns: Object.fromEntries(fields.map((field) => [field.name, definitionOf(field, sample, page)])),
    };
  const shown = sample.filter((index) => at(cells, index).length).slice(0, sample.length);
  const examples = examplesOf(
    shown.flatMap((index) => at(cells, index).slice(0, MOST_ITEMS_SHOWN)),
    proposal,
    page,
  );
  return { many, type, attribute, examples };
}

/** A proposal as wrapper.yaml holds it, with ordinary examples on the named snapshot. */
export function patternOf(proposal: Proposal, snapshot: string): PatternDefinition {
  return definitionOf(proposal, sampleOf(proposal), snapshot);
}

/** The same for pages that are each about one thing, with an example on each of their snapshots. */
export function patternOnPages(proposal: Proposal, snapshots: readonly string[]): PatternDefinition {
  const { many, type, attribute, fields, cells } = proposal;
  if (fields)
    return {
      many,
      patterns: Object.fromEntries(fields.map((field) => [field.name, patternOnPages(field, snapshots)])),
    };
  const examples = snapshots.flatMap((page, index) =>
    examplesOf(at(cells, index).slice(0, MOST_ITEMS_SHOWN), proposal, page),
  );
  return { many, type, attribute, examples };
}

/** An example that leaves the learner no choice of place. */
export function exactExample(cell: Cell, { attribute }: Proposal, page: string): ExampleDefinition {
  const select = shortSelector(cell.isRun ? (cell.first.parent ?? cell.first) : cell.first);
  return attribute || isWholeElement(cell) ? { page, select } : { page, select, value: cell.text };
}
