import { distinct, memoised, spread } from '../base/collections.js';
import { compileFeature } from '../filter/features/features.js';
import { sameTextChain } from '../filter/search/text-index.js';
import { allNodesIn, type Span } from '../page/span.js';
import { isBlank } from '../page/text-kinds.js';
import type { PageNode } from '../page/tree.js';
import { kindOf } from '../structure/kinds.js';
import type { Cell } from './cells.js';

const LEVELS_OF_A_PLACE = 4;
const MOST_SCOPES_READ = 12;

const headerOf = compileFeature('column');

/** The kinds of a node and of its nearest ancestors, and its column's header. */
function placeOf(node: PageNode, scope: Span): string {
  const kinds: string[] = [];
  for (let link: PageNode | undefined = node; link && kinds.length < LEVELS_OF_A_PLACE; link = link.parent)
    kinds.push(kindOf(link));
  return [...kinds, ...headerOf(node, scope)].join('<');
}

const placesIn = memoised(
  (scope: Span): Set<string> =>
    new Set(allNodesIn(scope).flatMap((node) => (isBlank(node) ? [] : placeOf(node, scope)))),
);

const placeOfCell = memoised(({ first, scope }: Cell): string => placeOf(first, scope));

/** Says of a cell what its place held on the snapshots: one of the old values, only other things, or it was not there. */
export function placeTest(old: readonly Cell[]): (cell: Cell) => 'own' | 'other' | 'new' {
  const scopes = spread(distinct(old.map((cell) => cell.scope)), MOST_SCOPES_READ);
  const own = new Set(
    old
      .filter(({ scope }) => scopes.includes(scope))
      .flatMap((cell) => [...sameTextChain(cell.first), ...allNodesIn(cell)].map((node) => placeOf(node, cell.scope))),
  );
  return (cell) => {
    const place = placeOfCell(cell);
    if (own.has(place)) return 'own';
    return scopes.some((scope) => placesIn(scope).has(place)) ? 'other' : 'new';
  };
}
