import { distinct, groupBy } from '../base/collections.js';
import { runsFrom, type Span, spanOf } from '../page/span.js';
import { commonAncestor, elementOf, type PageNode, siblingElement } from '../page/tree.js';
import type { Cell, Column } from './columns.js';

const asCells = (spans: readonly Span[], scope: Span): Cell[] => spans.map((span) => ({ ...span, text: '', scope }));

/** A record is the unit that repeats: it grows for as long as it takes in no other record. */
function lift(nodes: readonly PageNode[], scope: Span): PageNode[] {
  let lifted = [...nodes];
  for (;;) {
    const parents = distinct(
      lifted.flatMap(({ parent }) => (parent && parent.order > scope.first.order ? parent : [])),
    );
    if (parents.length < lifted.length || (lifted.length < 2 && !scope.first.parent)) return lifted;
    lifted = parents;
  }
}

/** The ways to make a record of each of a field's cells: an element around it, or a run of siblings from there. */
export function recordsAround(column: Column, isListField: boolean): Column[] {
  const inScopes = [...groupBy(column, ({ scope }) => scope)].map(([scope, cells]) => {
    const nodes = cells.map(({ first }) => (isListField && first.parent) || elementOf(first));
    return { scope, starts: lift(distinct(nodes), scope) };
  });
  const hasGaps = inScopes.some(({ starts }) =>
    starts.some(
      (start, index) => start.parent === starts[index + 1]?.parent && siblingElement(start, 1) !== starts[index + 1],
    ),
  );
  const elements = inScopes.flatMap(({ scope, starts }) => asCells(starts.map(spanOf), scope));
  return hasGaps ? [elements, inScopes.flatMap(({ scope, starts }) => asCells(runsFrom(starts), scope))] : [elements];
}

/** In each scope, the smallest element that holds all the cells there. */
export function elementsHolding(cells: readonly Cell[]): Column {
  return [...groupBy(cells, ({ scope }) => scope)].flatMap(([scope, own]) => {
    const holder = own.map(({ first }): PageNode => first.parent ?? first).reduce(commonAncestor);
    return asCells([spanOf(holder)], scope);
  });
}
