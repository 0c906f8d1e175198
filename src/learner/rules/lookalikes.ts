import { at, distinct, maxBy } from '../../base/collections.js';
import { chainTo } from '../../filter/core-xpath.js';
import { isHeaderRow } from '../../page/meaning/header-rows.js';
import { asLabel, headingsAbove, isKey, leadOf } from '../../page/meaning/labels.js';
import { idStems } from '../../page/meaning/names.js';
import { neighbourText } from '../../page/meaning/neighbours.js';
import { isCell, isTableNote } from '../../page/meaning/tables.js';
import { type Span, spanOf } from '../../page/span.js';
import { attribute, closest, commonAncestor, contains, type PageNode } from '../../page/tree.js';
import { isBlock } from '../../page/visibility.js';
import { kindClasses, kindOf } from '../../structure/kinds.js';
import { listsAround } from '../../structure/lists.js';
import type { Pattern } from '../../wrapper/patterns.js';
import type { Lesson } from '../lesson.js';
import type { Marks, Presumption } from '../marks/marks.js';
import { someExamples } from '../samples.js';
import { echoesName } from './costs.js';
import { byClasses, byPosition, isInOtherColumn, isNamedHeading, otherColumnsAmong, weakest } from './presumption.js';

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

/** The marked nodes of one parent instance, and what the rest of their list must look like. */
class MarkedList {
  private readonly compared: readonly PageNode[];
  private readonly chains: PageNode[][];

  constructor(
    private readonly marked: readonly PageNode[],
    private readonly scope: Span,
    private readonly pattern: Pattern,
  ) {
    this.compared = someExamples(marked);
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
    return above.slice(0, MOST_LEVELS_TO_LIST).find(holdsAnother) ?? first.parent ?? first;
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
      if ((isHeaderRow(link) && !marked.some(isHeaderRow)) || isInOtherColumn(link, marked)) return 'other';
      if (marked.every((other) => isTableNote(other) !== isTableNote(link))) return 'other';
      const isItem = link.parent === container;
      return weakest(byClasses(link, marked), isItem ? 'instance' : byPosition(link, marked, this.scope));
    });
    if (this.hasOtherKey(container, node) || this.isSubheading(node)) return 'other';
    return weakest(...levels);
  }

  /** Whether a node outside the container stands in a second list of the very same make. */
  isInTwinList(container: PageNode, node: PageNode): boolean {
    const [chain, own] = [chainTo(node, this.scope), at(this.chains, 0)];
    const depth = own.indexOf(container);
    const twin = chain[depth];
    if (!twin || !own.slice(0, depth + 1).every((link, level) => namesOf(link) === namesOf(at(chain, level))))
      return false;
    return this.within(twin, node) !== 'other';
  }

  private isSubheading(node: PageNode): boolean {
    return !this.pattern.attribute && isNamedHeading(node) && !this.compared.some(isNamedHeading);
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
  const isClosed = items.length > 2 && [items[0], items.at(-1)].every((end) => end && marked.includes(end));
  const ofOtherPatterns = neighbours.flatMap(({ page, places }) =>
    page === container.page && places.length === 1 ? [at(places, 0).first] : [],
  );
  const lead = leadOf(first, scope);
  const isUnderOtherLead = (node: PageNode): boolean => leadOf(node, scope) !== lead;
  // Whoever wants the lists under all headings starts with the first.
  const passesOverList = candidates.some(
    (node) => node.order < container.order && isUnderOtherLead(node) && list.isInTwinList(container, node),
  );
  const goesByLead = lead !== undefined && (passesOverList || isOneLine(container, first));

  const outside = (node: PageNode): Presumption => {
    if (isClosed || !list.isInTwinList(container, node)) return 'other';
    const branch = chainTo(node, scope).find((link) => !contains(link, container)) ?? node;
    if (ofOtherPatterns.some((other) => contains(branch, other))) return 'other';
    if (isUnderOtherLead(node)) return goesByLead ? 'other' : 'unknown';
    return node.order > first.order ? 'instance' : 'unknown';
  };
  const otherCells = new Set(pattern.attribute ? [] : otherColumnsAmong(items, marked));
  return candidates.map((node, index) => (otherCells.has(node) ? 'other' : (inside[index] ?? outside(node))));
}

/** The records of the list that has the most of the marked elements as its own. */
function listedWith(marked: readonly PageNode[]): Map<PageNode, Presumption> {
  const isMarked = new Set(marked);
  const lists = someExamples(marked).map((node) =>
    maxBy(
      listsAround(node).filter(({ records }) => records.some(({ first, isRun }) => first === node && !isRun)),
      ({ records }) => records.filter(({ first }) => isMarked.has(first)).length,
    ),
  );
  return new Map(distinct(lists).flatMap((list) => list?.records.map(({ first }) => [first, 'instance']) ?? []));
}

/** Whether a lookalike stands before the first mark under another heading. Whoever wanted it would have started there. */
export function isPassedOver(node: PageNode, first: PageNode): boolean {
  const headingOf = (own: PageNode): string | undefined => headingsAbove(own, spanOf(own.page.root))[0];
  return node.last < first.order && kindOf(node) === kindOf(first) && headingOf(node) !== headingOf(first);
}

/** The records of the marked ones' list are instances. */
export function presumeAmongRecords(
  candidates: readonly PageNode[],
  marked: readonly PageNode[],
  marks: Marks,
): Presumption[] {
  const first = at(marked, 0);
  const listed = marks.listed?.has(first) ? marks.listed : listedWith(marked);
  const kinds = new Set(marked.filter((node) => kindClasses(node).length).map(kindOf));
  const isRun = marks.positives.some(({ places }) => places[0]?.isRun);
  return candidates.map((node) => {
    const known = listed.get(node);
    if (known) return known;
    if (isPassedOver(node, first)) return 'other';
    // It may be a reply, or the one record that is unlike the others.
    return kinds.has(kindOf(node)) && first.parent && contains(first.parent, node) && !isRun ? 'unknown' : 'other';
  });
}
