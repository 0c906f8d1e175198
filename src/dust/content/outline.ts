import { hashText, mix } from '../../base/random.js';
import { attribute, commonAncestor, type ElementNode, type Page, type PageNode } from '../../page/tree.js';
import { wordsOf } from '../../text/words.js';
import { type Block, blocksOf } from './blocks.js';
import { namesOf, namingOf } from './markup-names.js';
import { type RoleSet, rolesNamed } from './roles.js';

/** The opening of a block tells a notice from prose; the rest only tells its topic. */
const OPENING_CHARACTERS = 140;
/** A block of this size is a sentence, not a label. */
export const PROSE_WORDS = 12;

/** The blocks from `from` up to but without `to`. */
export interface Span {
  from: number;
  to: number;
}

/** A tag with its names. Many elements of a page share one. */
interface Label {
  /** The place in `outline.labels`. */
  index: number;
  names: string[];
  roles: RoleSet;
  /** Of the tag and the first class. */
  hash: number;
}

/** Nested elements that hold the same blocks. Sites differ in how many wrappers they use, and regions hide that. */
export interface Region extends Span {
  /** The place in `outline.regions`. */
  index: number;
  parent: Region | undefined;
  children: number;
  /** The outermost of its elements. */
  element: ElementNode;
  /** One for each of its elements. */
  labels: Label[];
  roles: RoleSet;
  /** Equal for regions that the same tags and classes lead to, such as the cards of a list. */
  slot: number;
}

/** A block with what is worked out once about it. */
export interface OutlineBlock extends Block {
  /** The place in `outline.blocks`. */
  index: number;
  /** The smallest region around it. */
  home: Region;
  /** Its first words, in lower case. */
  opening: string[];
  /** The number of its words, estimated from the opening if it is long. */
  size: number;
  /** 1 to 6 for a heading, else 0. */
  heading: number;
}

/** A page as the model sees it: one tree of regions over a row of blocks. */
export interface Outline {
  page: Page;
  blocks: OutlineBlock[];
  /** Parents come before their children. */
  regions: Region[];
  labels: Label[];
  whole: Span;
  keywordsOf: Total;
}

export type Total = (span: Span) => number;

const HEADING_LEVELS = new Map([1, 2, 3, 4, 5, 6].map((level) => [`h${level}`, level]));

export function outlineOf(page: Page, plain: readonly Block[] = blocksOf(page)): Outline {
  const holders = plain.map(({ nodes }) => commonAncestor(nodes[0] as PageNode, nodes.at(-1) as PageNode));
  const { regions, labels, regionByOrder } = regionsOver(page, holders);
  const blocks = plain.map(({ element, nodes, text, linkShare, isHidden, isVerbatim }, index): OutlineBlock => {
    const opening = wordsOf(text.slice(0, OPENING_CHARACTERS));
    const size = Math.round(opening.length * Math.max(1, text.length / OPENING_CHARACTERS));
    const home = regions[regionByOrder[(holders[index] as ElementNode).order] as number] as Region;
    return {
      element,
      nodes,
      text,
      linkShare,
      isHidden,
      isVerbatim,
      index,
      home,
      opening,
      size,
      heading: HEADING_LEVELS.get(element.tag) ?? 0,
    };
  });
  const keywordsOf = totals(blocks, ({ size }) => size);
  return { page, blocks, regions, labels, whole: { from: 0, to: blocks.length }, keywordsOf };
}

/** The blocks inside each element, by its order. */
function spansOf(page: Page, holders: readonly ElementNode[]): Record<keyof Span, Int32Array> {
  const from = new Int32Array(page.nodes.length).fill(holders.length);
  const to = new Int32Array(page.nodes.length);
  const widen = ({ order }: ElementNode, start: number, end: number): void => {
    from[order] = Math.min(from[order] ?? 0, start);
    to[order] = Math.max(to[order] ?? 0, end);
  };
  holders.forEach((holder, block) => {
    widen(holder, block, block + 1);
  });
  for (const { parent, order } of page.elements.toReversed())
    if (parent) widen(parent, from[order] ?? 0, to[order] ?? 0);
  return { from, to };
}

function regionsOver(
  page: Page,
  holders: readonly ElementNode[],
): Pick<Outline, 'regions' | 'labels'> & { regionByOrder: Int32Array } {
  const spans = spansOf(page, holders);
  const regions: Region[] = [];
  const labels = new Map<string, Label>();
  const regionByOrder = new Int32Array(page.nodes.length);
  for (const element of page.elements) {
    const from = spans.from[element.order] ?? 0;
    const to = spans.to[element.order];
    if (!to) continue;
    const label = labelOf(element, labels);
    const parent = regions.length ? regions[regionByOrder[element.parent?.order ?? 0] as number] : undefined;
    let region = parent;
    if (region?.from === from && region.to === to) {
      region.labels.push(label);
    } else {
      const slot = mix((parent?.slot ?? 0) + label.hash) >> 2;
      region = { index: regions.length, from, to, parent, children: 0, element, labels: [label], roles: 0, slot };
      regions.push(region);
      if (parent) parent.children++;
    }
    region.roles |= label.roles;
    regionByOrder[element.order] = region.index;
  }
  return { regions, labels: [...labels.values()], regionByOrder };
}

function labelOf(element: ElementNode, known: Map<string, Label>): Label {
  const naming = namingOf(element);
  const key = element.tag + naming;
  let label = known.get(key);
  if (!label) {
    const names = namesOf(element, naming);
    const firstClass = /[^\s\d]+/.exec(attribute(element, 'class') ?? '')?.[0] ?? '';
    label = { index: known.size, names, roles: rolesNamed(names), hash: hashText(element.tag + firstClass) >> 2 };
    known.set(key, label);
  }
  return label;
}

/** A value for each region that builds on its parent's. */
export function inherit<T>({ regions }: Outline, top: T, step: (above: T, region: Region) => T): (region: Region) => T {
  const values: T[] = [];
  for (const region of regions) values.push(step(region.parent ? (values[region.parent.index] as T) : top, region));
  return ({ index }) => values[index] as T;
}

/** Adds up a value of the blocks over any span, in constant time. */
export function totals(blocks: readonly OutlineBlock[], measure: (block: OutlineBlock) => number): Total {
  const before = [0];
  let total = 0;
  for (const block of blocks) {
    total += measure(block);
    before.push(total);
  }
  return ({ from, to }) => (before[to] as number) - (before[from] as number);
}

export function ratio(part: number, whole: number): number {
  return whole > 0 ? part / whole : 0;
}
