import { distinct, mean, spread } from '../base/collections.js';
import { compileFeature } from '../filter/features/features.js';
import { sameTextChain } from '../filter/search/text-index.js';
import { isBlank, type Span } from '../page/span.js';
import type { PageNode } from '../page/tree.js';
import { kindOf } from '../structure/kinds.js';
import type { Column } from './columns.js';
import { sampleOf } from './traits.js';

const LEVELS_OF_A_PLACE = 4;
const MOST_SCOPES_READ = 24;

const headerOf = compileFeature('column');
const nodesIn = ({ first, last }: Span): PageNode[] => first.page.nodes.slice(first.order, last.last + 1);

/** The kinds of a node and of its nearest ancestors, and its column's header. */
function placeOf(node: PageNode, scope: Span): string {
  const kinds: string[] = [];
  for (let link: PageNode | undefined = node; link && kinds.length < LEVELS_OF_A_PLACE; link = link.parent)
    kinds.push(kindOf(link));
  return [...kinds, ...headerOf(node, scope)].join('<');
}

/**
 * Tells the columns whose place stood beside the old values too, and held none of them. When a field leaves a site,
 * one of these is the most like it.
 */
export function neighbourTest(old: Column): (column: Column) => boolean {
  const values = new Set(old.flatMap((cell) => [...sameTextChain(cell.first), ...nodesIn(cell)]));
  const [own, others] = [new Set<string>(), new Set<string>()];
  for (const scope of spread(distinct(old.map((cell) => cell.scope)), MOST_SCOPES_READ)) {
    for (const node of nodesIn(scope)) if (!isBlank(node)) (values.has(node) ? own : others).add(placeOf(node, scope));
  }
  return (column) => {
    const places = sampleOf(column).map(({ first, scope }) => placeOf(first, scope));
    return mean(places.map((place) => Number(others.has(place) && !own.has(place)))) >= 0.5;
  };
}
