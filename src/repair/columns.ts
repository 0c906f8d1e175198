import { getOrAdd } from '../base/collections.js';
import { type Admission, isAdmitted, readSpan } from '../filter/candidates.js';
import { type Cut, compileCut } from '../filter/cut.js';
import type { Instance } from '../filter/instance.js';
import { headingsAbove, textBefore } from '../page/meaning/labels.js';
import { placeAmongSameTag } from '../page/places.js';
import { isInside, lineFrom, type Span, spanOf } from '../page/span.js';
import { CODE_TAGS } from '../page/tags.js';
import { closest, type PageNode } from '../page/tree.js';
import { isBlock, isHidden } from '../page/visibility.js';
import { columnNumber, kindOf } from '../structure/kinds.js';
import type { Pattern } from '../wrapper/patterns.js';

/** An element with more nodes is a region of the page, not a value. */
const MOST_NODES_OF_A_VALUE = 500;
/** At each of this many levels above a value, its place among its siblings may be what tells it from others. */
const LEVELS_BY_PLACE = 4;

/** A value, in the parent instance that it belongs to. */
export interface Cell extends Instance {
  scope: Span;
}

/** Cells that look alike, in page order: all that a pattern would give, if they were its instances. */
export type Column = readonly Cell[];

/** What a search looks for. */
interface Quarry {
  pattern: Pattern;
  admits: Admission;
  /** The ways to take a value out of a text. */
  cuts: readonly Cut[];
}

function spansAt(node: PageNode, { pattern, admits }: Quarry): Span[] {
  if (!node.parent?.parent?.parent) return [];
  if (!isAdmitted(node, admits, pattern)) return [];
  if (pattern.attribute) return node.isText ? [] : [spanOf(node)];
  const siblings = node.parent?.children ?? [];
  const isCode = closest(node, ({ tag }) => CODE_TAGS.has(tag) || tag === 'head') !== undefined;
  if (
    isCode ||
    node.last - node.order > MOST_NODES_OF_A_VALUE ||
    (node.isText && (siblings.length === 1 || !node.data.trim()))
  )
    return [];
  const line = lineFrom(node);
  const isOneOfLines = line && line.first !== line.last && siblings.some((other) => !other.isText && isBlock(other));
  return isOneOfLines ? [spanOf(node), line] : [spanOf(node)];
}

/** Numbers the paths from a scope down to its nodes. */
function pathNumbering(stepOf: (node: PageNode) => string): (node: PageNode, scope: Span) => number {
  const [numbers, ofNode] = [new Map<string, number>(), new Map<PageNode | undefined, number>()];
  // Nodes come in page order, so a parent inside the scope has its number already.
  return (node, scope) => {
    const isTop = node.order <= scope.first.order || !node.parent || !isInside(scope, node.parent);
    const path = isTop ? node.tag : `${ofNode.get(node.parent)}>${stepOf(node)}${columnNumber(node) ?? ''}`;
    ofNode.set(
      node,
      getOrAdd(numbers, path, () => numbers.size),
    );
    return ofNode.get(node) ?? 0;
  };
}

/** Cells that share any of these keys make a column. */
function keysOf(node: PageNode, scope: Span, byKinds: number, byTags: number): string[] {
  const loosely = `${byTags} ${kindOf(node)}`;
  const keys = [
    `${byKinds}`,
    `tags ${byTags}`,
    loosely,
    `${loosely} after ${textBefore(node, scope)}`,
    `${loosely} under ${headingsAbove(node, scope)[0]}`,
  ];
  let link: PageNode | undefined = node;
  let places = '';
  for (let level = 0; link && level < LEVELS_BY_PLACE && link.order > scope.first.order; level++, link = link.parent) {
    const { index, total } = placeAmongSameTag(link);
    places += ` ${index}`;
    keys.push(`${byKinds} at ${level} ${index}`, `${byKinds} down${places}`);
    if (index === total - 1) keys.push(`${byKinds} at ${level} last`);
  }
  return keys;
}

function firstInEachScope(cells: Column): Column {
  return cells.filter((cell, index) => cell.scope !== cells[index - 1]?.scope);
}

/** Every set of lookalikes in the scopes that the pattern could have moved to. */
export function columnsIn(scopes: readonly Span[], quarry: Quarry): Column[] {
  const { pattern } = quarry;
  const isLone = !pattern.many && scopes.length === 1;
  const cuts = quarry.cuts.map(compileCut);
  const [kindPath, tagPath] = [pathNumbering(kindOf), pathNumbering(({ tag }) => tag)];
  const columns = new Map<string, Cell[]>();
  for (const scope of scopes) {
    for (const node of scope.first.page.nodes.slice(scope.first.order, scope.last.last + 1)) {
      const [byKinds, byTags] = [kindPath(node, scope), tagPath(node, scope)];
      for (const span of spansAt(node, quarry)) {
        const text = readSpan(span, pattern);
        if (!text) continue;
        const keys = isLone ? [`${node.order}`] : keysOf(node, scope, byKinds, byTags);
        for (const [way, cut] of cuts.entries()) {
          const cells = cut(text).map((part) => ({ ...span, text: part, scope }));
          for (const key of cells.length ? keys : [])
            getOrAdd(columns, `${way} ${span.isRun} ${isHidden(node)} ${key}`, () => []).push(...cells);
        }
      }
    }
  }
  const different = new Map<string, Column>();
  for (const cells of columns.values()) {
    const column = pattern.many ? cells : firstInEachScope(cells);
    getOrAdd(different, column.map(({ first, text }) => `${first.order}:${text.length}`).join(), () => column);
  }
  return [...different.values()];
}
