import { at, distinct, jaccard, memoised } from '../base/collections.js';
import { asLabel, isKey, neighbourText, nodesHeldBy } from '../filter/context.js';
import { chainTo } from '../filter/core-xpath.js';
import { compileFeature } from '../filter/features.js';
import { type Span, spanOf } from '../filter/instance.js';
import { idStems } from '../filter/names.js';
import { positionOf } from '../filter/positions.js';
import { columnHeaderOf, isBelowHeader } from '../filter/tables.js';
import { textOf } from '../page/text.js';
import { childElements, closest, commonAncestor, contains, type ElementNode, type PageNode } from '../page/tree.js';
import type { Pattern } from '../wrapper/patterns.js';
import { echoesName } from './costs.js';
import type { Lesson } from './lesson.js';
import { columnNumber, kindClasses, kindOf, spread } from './signature.js';

/** What an unmarked candidate is taken for, in a list that is marked in part. */
export type Presumption = 'instance' | 'unknown' | 'other';

const MOST_MARKS_COMPARED = 12;
/** Records that share less of their inner structure than this are something else; up to twice this, unknown. */
const LEAST_INNER_LIKENESS = 0.2;

const weakest = (...presumptions: Presumption[]): Presumption =>
  presumptions.includes('other') ? 'other' : presumptions.includes('unknown') ? 'unknown' : 'instance';

function byClasses(node: PageNode, marked: readonly PageNode[]): Presumption {
  const own = kindClasses(node);
  const lists = marked.map(kindClasses);
  if (lists.some((list) => list.join() === own.join())) return 'instance';
  if (lists.some((list) => !list.length)) return 'unknown';
  const shared = at(lists, 0).filter((name) => lists.every((list) => list.includes(name)));
  const kept = shared.filter((name) => own.includes(name)).length;
  if (!shared.length || (kept > 0 && kept * 2 < shared.length)) return 'unknown';
  return kept ? 'instance' : 'other';
}

const innerKinds = memoised((node: PageNode) => new Set(nodesHeldBy(node).map(kindOf)));
const hasDigits = (node: PageNode): boolean => /\d/.test(textOf(node));

function byContent(node: PageNode, marked: readonly PageNode[]): Presumption {
  const likeness = Math.max(...marked.map((other) => jaccard(innerKinds(node), innerKinds(other))));
  const cells = (row: PageNode): number => childElements(row as ElementNode).length;
  if (node.tag === 'tr' && marked.every((row) => cells(node) * 2 <= cells(row))) return 'other';
  return likeness < LEAST_INNER_LIKENESS ? 'other' : likeness < LEAST_INNER_LIKENESS * 2 ? 'unknown' : 'instance';
}

const headersOf = (row: PageNode): string =>
  childElements(row as ElementNode)
    .flatMap((cell) => columnHeaderOf(cell) ?? [])
    .join();

function isHeaderRow(node: PageNode, marked: readonly PageNode[]): boolean {
  if (node.tag !== 'tr' || isBelowHeader(node as ElementNode)) return false;
  return marked.every((row) => isBelowHeader(row as ElementNode) && hasDigits(row)) && !hasDigits(node);
}

/** The marked nodes of one parent instance, and what the rest of their list must look like. */
class MarkedList {
  private readonly chains: PageNode[][];

  constructor(
    readonly marked: readonly PageNode[],
    private readonly scope: Span,
    private readonly pattern: Pattern,
  ) {
    this.chains = spread(marked, MOST_MARKS_COMPARED).map((node) => chainTo(node, scope));
  }

  /** The label that an item of the list gives its value, as a row of a table of facts does. */
  private keyOf(container: PageNode, node: PageNode): string | undefined {
    const item = closest(node, ({ parent }) => parent === container);
    // The values of a definition list stand beside their term.
    const label =
      item?.tag === 'dd'
        ? neighbourText(node, spanOf(container), -1, isKey)
        : item && neighbourText(node, spanOf(item), -1);
    const names = label && (isKey(label) || echoesName(label.data, this.pattern));
    return label && `${names ? 'key' : 'text'} ${asLabel(label.data)}`;
  }

  private hasOtherKey(container: PageNode, node: PageNode): boolean {
    const [key, ...others] = distinct(
      spread(this.marked, MOST_MARKS_COMPARED).map((marked) => this.keyOf(container, marked)),
    );
    const isGlossary = node.tag === 'dd' && this.marked.length === 1 && !echoesName(key ?? '', this.pattern);
    const own = key?.startsWith('key') && !others.length && !isGlossary ? this.keyOf(container, node) : undefined;
    return own !== undefined && own !== key;
  }

  /** Level by level from the list's `container` down, where the items may differ a little. */
  within(container: PageNode, node: PageNode): Presumption {
    const chain = chainTo(node, this.scope);
    const peers = this.chains.filter(
      (other) => other.length === chain.length && other.every(({ tag }, i) => tag === at(chain, i).tag),
    );
    if (!peers.length)
      return this.marked.some((other) => kindClasses(other).length && kindOf(other) === kindOf(node))
        ? 'unknown'
        : 'other';
    const levels = chain.map((link, level): Presumption => {
      const marked = peers.map((peer) => at(peer, level));
      if (contains(link, container)) return 'instance';
      // Cells are values of their column, unless each is a record, as in a grid.
      const goesByColumn = !(this.pattern.isRecord && link === node);
      const isInOtherColumn = goesByColumn && marked.every((other) => columnNumber(other) !== columnNumber(link));
      if (isHeaderRow(link, marked) || isInOtherColumn) return 'other';
      const positions = new Set(marked.map((other) => positionOf(other, this.scope)));
      const isOffPlace =
        link.parent !== container && positions.size === 1 && !positions.has(positionOf(link, this.scope));
      return weakest(
        byClasses(link, marked),
        isOffPlace ? (kindClasses(link).length || link.tag === 'li' ? 'unknown' : 'other') : 'instance',
      );
    });
    return weakest(
      ...levels,
      this.hasOtherKey(container, node) ? 'other' : 'instance',
      this.pattern.isRecord
        ? byContent(
            node,
            peers.map((peer) => at(peer, chain.length - 1)),
          )
        : 'instance',
    );
  }

  /** Whether a node outside the container stands in a second list of the very same make. */
  isInTwinList(container: PageNode, node: PageNode): boolean {
    const [chain, own] = [chainTo(node, this.scope), at(this.chains, 0)];
    const names = (link: PageNode): string =>
      `${kindOf(link)}${link.isText ? '' : idStems(link).join().replace(/\d+/g, '')}`;
    const depth = own.indexOf(container);
    const twin = chain[depth];
    // A record's own structure says so much that its surroundings need only not contradict it.
    const isAlike = (link: PageNode, other: PageNode): boolean =>
      this.pattern.isRecord
        ? link.tag === other.tag && byClasses(other, [link]) !== 'other'
        : names(link) === names(other);
    if (!twin || !own.slice(0, depth + 1).every((link, level) => isAlike(link, at(chain, level)))) return false;
    return this.within(twin, node) !== 'other';
  }

  containerAmong(candidates: readonly PageNode[]): PageNode {
    const [first] = this.marked as [PageNode];
    if (this.marked.length > 1) return this.marked.reduce(commonAncestor, first);
    const alike = candidates.filter((node) => node !== first && node.tag === first.tag);
    const holdsAnother = (link: PageNode): boolean =>
      alike.some((node) => contains(link, node) && this.within(link, node) === 'instance');
    const above = [this.scope.first, ...at(this.chains, 0).slice(0, -1)].reverse();
    return above.slice(0, this.pattern.isRecord ? undefined : 5).find(holdsAnother) ?? first.parent ?? first;
  }
}

/** Presumes what each unmarked candidate of a parent instance is, from the few that are marked. */
export function presume(
  candidates: readonly PageNode[],
  marked: readonly PageNode[],
  scope: Span,
  lesson: Lesson,
): Presumption[] {
  const { isRecord } = lesson.pattern;
  const list = new MarkedList(marked, scope, lesson.pattern);
  const container = list.containerAmong(candidates);
  const inside = candidates.map((node) =>
    contains(container, node) && node !== container ? list.within(container, node) : undefined,
  );
  const items = candidates.filter((node, index) => inside[index] === 'instance' || marked.includes(node));
  // Marks on the first and the last item say where the list ends.
  const isClosed =
    !isRecord && items.length > 2 && [items[0], items.at(-1)].every((end) => end && marked.includes(end));
  const claimed = lesson.neighbours.flatMap(({ page, places }) =>
    page === container.page && places.length === 1 ? [at(places, 0).first] : [],
  );
  const lead = (node: PageNode): string => compileFeature('lead')(node, scope).join();
  const [first] = marked as [PageNode];

  return candidates.map((node, index) => {
    const presumption = inside[index];
    if (presumption) return presumption;
    if (isRecord && node.tag === 'tr' && headersOf(first) && headersOf(node) === headersOf(first))
      return byContent(node, [first]);
    if (isClosed || !list.isInTwinList(container, node)) return 'other';
    const branch = chainTo(node, scope).find((link) => !contains(link, container)) ?? node;
    if (claimed.some((other) => contains(branch, other))) return 'other';
    if (isRecord) return node.order > first.order ? 'instance' : 'unknown';
    return lead(node) === lead(first) && node.order > first.order ? 'instance' : 'unknown';
  });
}
