import { at } from '../../../base/collections.js';
import { hashText, mix } from '../../../base/random.js';
import { attribute, commonAncestor, type ElementNode, type Page } from '../../../page/tree.js';
import { type Block, blocksOf } from './blocks.js';
import { type RoleSet, rolesNamed } from './roles.js';
import { namesOf, wordsOf } from './words.js';

/** The blocks from `from` up to but without `to`. */
export interface Span {
  from: number;
  to: number;
}

/** Nested elements that hold the same blocks. Sites differ in how many wrappers they use, and regions hide that. */
export interface Region extends Span {
  /** The place in `outline.regions`. */
  index: number;
  parent: Region | undefined;
  children: Region[];
  depth: number;
  /** The outermost of its elements. */
  element: ElementNode;
  /** The names of each of its elements. */
  names: (readonly string[])[];
  roles: RoleSet;
  /** Equal for regions that the same tags and classes lead to, such as the cards of a list. */
  slot: number;
}

/** A page as the model sees it: one tree of regions over a row of blocks. */
export interface Outline {
  page: Page;
  blocks: Block[];
  /** The words of each block. */
  words: string[][];
  /** Parents come before their children. */
  regions: Region[];
  /** The smallest region around each block. */
  homes: Region[];
}

export function outlineOf(page: Page, blocks: Block[] = blocksOf(page)): Outline {
  const holders = blocks.map(({ nodes }) => commonAncestor(at(nodes, 0), at(nodes, nodes.length - 1)));
  const { from, to } = spansOf(page, holders);
  const regions: Region[] = [];
  const regionOf = new Array<Region | undefined>(page.nodes.length);
  for (const element of page.elements) {
    const span = { from: at(from, element.order), to: at(to, element.order) };
    if (!span.to) continue;
    const outer = element.parent && regionOf[element.parent.order];
    const region = outer?.from === span.from && outer.to === span.to ? outer : addRegion(regions, span, element, outer);
    const names = namesOf(element);
    region.names.push(names);
    region.roles |= rolesNamed(names);
    regionOf[element.order] = region;
  }
  const homes = holders.map((holder) => regionOf[holder.order] as Region);
  return { page, blocks, words: blocks.map(({ text }) => wordsOf(text)), regions, homes };
}

/** The blocks inside each element, by its order. */
function spansOf(page: Page, holders: readonly ElementNode[]): Record<keyof Span, Int32Array> {
  const from = new Int32Array(page.nodes.length).fill(holders.length);
  const to = new Int32Array(page.nodes.length);
  const widen = ({ order }: ElementNode, start: number, end: number): void => {
    from[order] = Math.min(at(from, order), start);
    to[order] = Math.max(at(to, order), end);
  };
  for (const [block, holder] of holders.entries()) widen(holder, block, block + 1);
  for (const { parent, order } of page.elements.toReversed()) if (parent) widen(parent, at(from, order), at(to, order));
  return { from, to };
}

function addRegion(regions: Region[], { from, to }: Span, element: ElementNode, parent: Region | undefined): Region {
  const firstClass = /[^\s\d]+/.exec(attribute(element, 'class') ?? '')?.[0] ?? '';
  const slot = mix((parent?.slot ?? 0) + hashText(`${element.tag}.${firstClass}`));
  const depth = parent ? parent.depth + 1 : 0;
  const region: Region = {
    index: regions.length,
    from,
    to,
    parent,
    children: [],
    depth,
    element,
    names: [],
    roles: 0,
    slot,
  };
  parent?.children.push(region);
  regions.push(region);
  return region;
}

/** A value for each region that builds on its parent's. */
export function inherit<T>({ regions }: Outline, top: T, step: (above: T, region: Region) => T): T[] {
  const values: T[] = [];
  for (const region of regions) values.push(step(region.parent ? at(values, region.parent.index) : top, region));
  return values;
}

/** Adds up a value of the blocks over any span, in constant time. */
export function totals({ blocks }: Outline, measure: (block: number) => number): (span: Span) => number {
  const before = new Float64Array(blocks.length + 1);
  for (let block = 0; block < blocks.length; block++) before[block + 1] = at(before, block) + measure(block);
  const clamp = (block: number): number => Math.max(0, Math.min(block, blocks.length));
  return ({ from, to }) => at(before, clamp(to)) - at(before, clamp(from));
}
