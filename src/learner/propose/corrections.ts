import { at, spread } from '../../base/collections.js';
import { overlaps, type Span, spanOf } from '../../page/span.js';
import { isElement, type Page } from '../../page/tree.js';
import type { Cell } from '../../structure/columns.js';
import { recordAround } from '../../structure/lists.js';
import { textKey } from '../../text/spaces.js';
import type { ExampleList } from '../../wrapper/edit.js';
import type { ExampleDefinition } from '../../wrapper/format.js';
import { type Found, instancesOf, type Match } from '../../wrapper/match.js';
import { shortSelector } from '../explain/selectors.js';
import { exactExample } from './examples.js';
import type { Proposal } from './proposal.js';

// A proposal knows its whole column, and the learner sees a few examples. Where they disagree, this marks one more, as
// a person at the recorder would.

const MOST_A_ROUND = 2;

export interface Correction {
  path: string;
  list: ExampleList;
  example: ExampleDefinition;
  /** Whether the wrapper gives something else there, and not just nothing. */
  isWrong: boolean;
}

const leavesWithPaths = (proposal: Proposal, path = proposal.name): [string, Proposal][] =>
  proposal.fields?.flatMap((field) => leavesWithPaths(field, `${path}.${field.name}`)) ?? [[path, proposal]];

/** Sorts what was found by the record that it lies in. What lies in none comes last. */
function byRecord(found: readonly Found[], records: readonly Span[]): Found[][] {
  const sorted = [...records, undefined].map((): Found[] => []);
  for (const one of found) sorted.at(recordAround(records, one.first))?.push(one);
  return sorted;
}

/** The learner may cut a label off, or read a clipped text whole. It may not lose a text's end. */
function isSame(cell: Cell, found: Found): boolean {
  const [wanted, got] = [textKey(cell.text), textKey(found.text)];
  return (
    wanted === got ||
    (cell.first.page === found.first.page &&
      overlaps(cell, found) &&
      !wanted.startsWith(got) &&
      got.length <= wanted.length * 1.5)
  );
}

function negative(path: string, { first }: Span, page: string): Correction[] {
  return isElement(first)
    ? [{ path, list: 'negatives', isWrong: true, example: { page, select: shortSelector(first) } }]
    : [];
}

/** The further examples that would make the learned wrapper find what was proposed on its page. */
export function correctionsOf(
  proposal: Proposal,
  matches: readonly Match[],
  page: Page,
  snapshot: string,
): Correction[] {
  const isList = proposal.many && proposal.fields && proposal.cells.length > 1;
  const records = isList ? proposal.cells.flat() : [spanOf(page.root)];
  const missed = leavesWithPaths(proposal).flatMap(([path, leaf]): Correction[] => {
    const found = isList ? byRecord(instancesOf(matches, path), records) : [instancesOf(matches, path)];
    const lacking = leaf.cells.flatMap((cells, index) => {
      const cell = cells.find((own) => !at(found, index).some((one) => isSame(own, one)));
      return cell ? { cell, isWrong: cells.length === 1 && at(found, index).length > 0 } : [];
    });
    return spread(lacking, MOST_A_ROUND).map(({ cell, isWrong }) => ({
      isWrong,
      path,
      list: 'examples',
      example: exactExample(cell, leaf, snapshot),
    }));
  });
  const isStray = ({ first, last }: Found): boolean =>
    recordAround(records, first) < 0 && !records.some((record) => overlaps(record, { first, last, isRun: true }));
  const strays = isList ? instancesOf(matches, proposal.name).filter(isStray) : [];
  return [...missed, ...spread(strays, MOST_A_ROUND).flatMap((stray) => negative(proposal.name, stray, snapshot))];
}
