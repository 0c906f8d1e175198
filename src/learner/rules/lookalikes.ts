import { at, distinct, spread } from '../../base/collections.js';
import { chainTo } from '../../filter/core-xpath.js';
import { asLabel, isKey, leadOf } from '../../page/meaning/labels.js';
import { idStems } from '../../page/meaning/names.js';
import { neighbourText } from '../../page/meaning/neighbours.js';
import { columnHeaderOf, isCell, isTableNote } from '../../page/meaning/tables.js';
import { type Span, spanOf } from '../../page/span.js';
import {
  attribute,
  childElements,
  closest,
  commonAncestor,
  contains,
  elementOf,
  type PageNode,
} from '../../page/tree.js';
import { isBlock } from '../../page/visibility.js';
import { kindClasses, kindOf } from '../../structure/kinds.js';
import type { Pattern } from '../../wrapper/patterns.js';
import type { Lesson } from '../lesson.js';
import { echoesName } from './costs.js';
import {
  byClasses,
  byContent,
  byPosition,
  isHeaderRow,
  isInOtherColumn,
  type Presumption,
  weakest,
} from './presumption.js';

const MOST_MARKS_COMPARED = 12;
/** How far above a lone marked value its list may be. */
const MOST_LEVELS_TO_LIST = 5;

/** The text that an item of a list puts before its value, and whether it surely names that value. */
interface ItemLabel {
  text: string;
  isKey: boolean;
}

function namesOf(node: PageNode): string {
  if (node.isText) return kindOf(node);
  return `${kindOf(node)}${[...idStems(node), attribute(node, 'name')].join().replace(/\d+/g, '')}`;
}

/** A line or a row belongs to its label, as in "Starring A, B". A list of blocks may go on under another subheading. */
function isOneLine(container: PageNode, first: PageNode): boolean {
  const item = closest(first, ({ parent }) => parent === container);
  return item !== undefined && (isCell(item) || !isBlock(item));
}

const headersOf = (row: PageNode): string =>
  childElements(elementOf(row))
    .flatMap((cell) => columnHeaderOf(cell) ?? [])
    .join();

/** The marked nodes of one parent instance, and what the rest of their list must look like. */
class MarkedList {
  private readonly compared: readonly PageNode[];
  private readonly chains: PageNode[][];

  constructor(
    private readonly marked: readonly PageNode[],
    private readonly scope: Span,
    private readonly pattern: Pattern,
  ) {
    this.compared = spread(marked, MOST_MARKS_COMPARED);
    this.chains = this.compared.map((node) => chainTo(node, scope));
  }

  /** The element that holds the list: around all marks, or else the nearest one with a second item. */
  containerAmong(candidates: readonly PageNode[]): PageNode {
    const first = at(this.marked, 0);
    if (this.marked.length > 1) return this.marked.reduce(commonAncestor, first);
    const alike = candidates.filter((node) => node !== first && node.tag === first.tag);
    const holdsAnother = (link: PageNode): boolean =>
      alike.some((node) => contains(link, node) && this.within(link, node) === 'instance');
    const above = [this.scope.first, ...at(this.chains, 0).slice(0, -1)].reverse();
    const tried = this.pattern.isRecord ? above : above.slice(0, MOST_LEVELS_TO_LIST);
    return tried.find(holdsAnother) ?? first.parent ?? first;
  }

  /** Compares a node with the marks level by level, from the list's `container` down. */
  within(container: PageNode, node: PageNode): Presumption {
    const chain = chainTo(node, this.scope);
    const peers = this.chains.filter(
      (other) => other.length === chain.length && other.every(({ tag }, level) => tag === at(chain, level).tag),
    );
    if (!peers.length) {
      const sharesClasses = this.marked.some((other) => kindClasses(other).length && kindOf(other) === kindOf(node));
      return sharesClasses ? 'unknown' : 'other';
    }
    const markedAt = (level: number): PageNode[] => peers.map((peer) => at(peer, level));
    const levels = chain.map((link, level): Presumption => {
      if (contains(link, container)) return 'instance';
      const marked = markedAt(level);
      // Cells are values of their column, unless each is a record, as in a grid.
      const goesByColumn = !(this.pattern.isRecord && link === node);
      if (isHeaderRow(link, marked) || (goesByColumn && isInOtherColumn(link, marked))) return 'other';
      if (marked.every((other) => isTableNote(other) !== isTableNote(link))) return 'other';
      const isItem = link.parent === container;
      return weakest(byClasses(link, marked), isItem ? 'instance' : byPosition(link, marked, this.scope));
    });
    if (this.hasOtherKey(container, node)) return 'other';
    return weakest(...levels, this.pattern.isRecord ? byContent(node, markedAt(chain.length - 1)) : 'instance');
  }

  /** Whether a node outside the container stands in a second list of the very same make. */
  isInTwinList(container: PageNode, node: PageNode): boolean {
    const [chain, own] = [chainTo(node, this.scope), at(this.chains, 0)];
    const depth = own.indexOf(container);
    const twin = chain[depth];
    // A record's own structure says so much that its surroundings need only not contradict it.
    const isAlike = (link: PageNode, other: PageNode): boolean =>
      this.pattern.isRecord
        ? link.tag === other.tag && byClasses(other, [link]) !== 'other'
        : namesOf(link) === namesOf(other);
    if (!twin || !own.slice(0, depth + 1).every((link, level) => isAlike(link, at(chain, level)))) return false;
    return this.within(twin, node) !== 'other';
  }

  private labelOf(container: PageNode, node: PageNode): ItemLabel | undefined {
    const item = closest(node, ({ parent }) => parent === container);
    // The values of a definition list stand beside their term.
    const label =
      item?.tag === 'dd'
        ? neighbourText(node, spanOf(container), -1, isKey)
        : item && neighbourText(node, spanOf(item), -1);
    return label && { text: asLabel(label.data), isKey: isKey(label) || echoesName(label.data, this.pattern) };
  }

  /** Whether the marks all stand under one key and the node under another, as in a table of facts. */
  private hasOtherKey(container: PageNode, node: PageNode): boolean {
    const labels = this.compared.map((marked) => this.labelOf(container, marked));
    const [key, otherKey] = distinct(labels.map((label) => label?.text));
    if (key === undefined || otherKey !== undefined || !labels.every((label) => label?.isKey)) return false;
    const isGlossary = node.tag === 'dd' && this.marked.length === 1 && !echoesName(key, this.pattern);
    const own = isGlossary ? undefined : this.labelOf(container, node);
    return own !== undefined && !(own.isKey && own.text === key);
  }
}

/** Presumes what each unmarked candidate of a parent instance is, from the few that are marked. */
export function presume(
  candidates: readonly PageNode[],
  marked: readonly PageNode[],
  scope: Span,
  { pattern, neighbours }: Lesson,
): Presumption[] {
  const list = new MarkedList(marked, scope, pattern);
  const first = at(marked, 0);
  const container = list.containerAmong(candidates);
  const inside = candidates.map((node) =>
    contains(container, node) && node !== container ? list.within(container, node) : undefined,
  );
  const items = candidates.filter((node, index) => inside[index] === 'instance' || marked.includes(node));
  // Marks on the first and the last item say where the list ends.
  const isClosed =
    !pattern.isRecord && items.length > 2 && [items[0], items.at(-1)].every((end) => end && marked.includes(end));
  const ofOtherPatterns = neighbours.flatMap(({ page, places }) =>
    page === container.page && places.length === 1 ? [at(places, 0).first] : [],
  );
  const lead = leadOf(first, scope);
  const isUnderOtherLead = (node: PageNode): boolean => !pattern.isRecord && leadOf(node, scope) !== lead;
  // Whoever wants the lists under all headings starts with the first.
  const passesOverList = candidates.some(
    (node) => node.order < container.order && isUnderOtherLead(node) && list.isInTwinList(container, node),
  );
  const goesByLead = lead !== undefined && (passesOverList || isOneLine(container, first));
  const headers = pattern.isRecord ? headersOf(first) : '';

  const outside = (node: PageNode): Presumption => {
    if (headers && node.tag === 'tr' && headersOf(node) === headers) return byContent(node, [first]);
    if (isClosed || !list.isInTwinList(container, node)) return 'other';
    const branch = chainTo(node, scope).find((link) => !contains(link, container)) ?? node;
    if (ofOtherPatterns.some((other) => contains(branch, other))) return 'other';
    if (isUnderOtherLead(node)) return goesByLead ? 'other' : 'unknown';
    return node.order > first.order ? 'instance' : 'unknown';
  };
  return candidates.map((node, index) => inside[index] ?? outside(node));
}
