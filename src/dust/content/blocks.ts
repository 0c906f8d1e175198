import { at } from '../../base/collections.js';
import { isHiding, parseDeclarations } from '../../page/style/style-rules.js';
import { BLOCK_TAGS, CODE_TAGS, HIDDEN_TAGS, tagSet } from '../../page/tags.js';
import { attribute, type ElementNode, type Page, type PageNode } from '../../page/tree.js';
import { isBlock, isRemoved } from '../../page/visibility.js';
import { linesOf } from '../../page/write/code.js';
import { type Formula, formulaOf } from '../../page/write/formula.js';
import { inCode, inPlainText } from '../../page/write/marks.js';
import { type Notation, notationOf, paddingOf } from '../../page/write/notation.js';
import { collapseSpaces } from '../../text/spaces.js';

/** Their text is code, a control's value, a drawing's label or a fallback: never prose. */
const TEXTLESS_TAGS = new Set([
  ...CODE_TAGS,
  ...HIDDEN_TAGS,
  ...tagSet('annotation audio canvas object select svg textarea video'),
]);
/** Each mark writes the text inside it again. */
const MOST_NESTED_MARKS = 8;
/** A formula, its full stop and its number. */
const MOST_FORMULA_NODES = 3;

/** A run of text that the browser lays out on lines of its own: a paragraph, a heading, an item or a cell. */
export interface Block {
  /** The nearest block-level element around it. */
  element: ElementNode;
  /** Its texts and formulas. */
  nodes: PageNode[];
  /** With its line breaks. */
  text: string;
  /** The share of its characters that stand in links. */
  linkShare: number;
  /** Whether the markup hides it, without regard to style sheets. */
  isHidden: boolean;
  /** Whether it is code, or a formula by itself. */
  isVerbatim: boolean;
}

/** Matching style sheets against every element would cost as much as parsing, so they are asked about kept blocks only. */
function hidesItself(element: ElementNode): boolean {
  if (element.page.rendered) return isRemoved(element);
  // Sites hide the whole page until a script has run.
  if (element.tag === 'body' || element.tag === 'html') return false;
  for (const { name, value } of element.attrs) {
    if (name === 'hidden') return true;
    if (name === 'style' && parseDeclarations(value).some(isHiding)) return true;
  }
  return element.tag === 'dialog' && attribute(element, 'open') === undefined;
}

/** An exponent or the like, which starts at `from` in the line that is being read. */
interface OpenMark {
  element: ElementNode;
  notation: Notation;
  from: number;
}

/** The text of a block as it is being read. */
class Run {
  readonly blocks: Block[] = [];
  isAtLineStart = true;
  /** The order of the last node inside the innermost mark. */
  markEnd = Number.MAX_SAFE_INTEGER;
  private readonly marks: OpenMark[] = [];
  private nodes: PageNode[] = [];
  private lines = '';
  private line = '';
  private characters = 0;
  private linkCharacters = 0;

  add(node: PageNode, text: string, isLink: boolean): void {
    const { length } = text.trim();
    if (length || this.line) this.line += text;
    if (!length) return;
    this.isAtLineStart = false;
    this.nodes.push(node);
    this.characters += length;
    if (isLink) this.linkCharacters += length;
  }

  openMark(element: ElementNode, notation: Notation): void {
    if (this.marks.length >= MOST_NESTED_MARKS) return;
    this.line += paddingOf(element, notation)[0];
    this.marks.push({ element, notation, from: this.line.length });
    this.markEnd = element.last;
  }

  closeMark(): void {
    const mark = this.marks.pop() as OpenMark;
    this.spell(mark);
    this.line += paddingOf(mark.element, mark.notation)[1];
    this.markEnd = this.marks.at(-1)?.element.last ?? Number.MAX_SAFE_INTEGER;
  }

  private spell({ notation, from }: OpenMark): void {
    this.line = this.line.slice(0, from) + inPlainText(this.line.slice(from), notation);
  }

  breakLine(): void {
    for (let i = this.marks.length - 1; i >= 0; i--) {
      this.spell(this.marks[i] as OpenMark);
      (this.marks[i] as OpenMark).from = 0;
    }
    const line = collapseSpaces(this.line);
    this.lines = this.lines ? `${this.lines}\n${line}` : line;
    this.line = '';
    this.isAtLineStart = true;
  }

  end(element: ElementNode, isHidden: boolean, code?: string): void {
    if (this.characters || this.line) this.breakLine();
    if (!this.characters) {
      this.lines = '';
      return;
    }
    const { nodes } = this;
    const text = code ?? this.lines.trim();
    const linkShare = this.linkCharacters / this.characters;
    const isVerbatim = code !== undefined || (!nodes[0]?.isText && nodes.length <= MOST_FORMULA_NODES);
    if (text) this.blocks.push({ element, nodes, text, linkShare, isHidden, isVerbatim });
    this.nodes = [];
    this.lines = '';
    this.characters = this.linkCharacters = 0;
  }
}

const breaks = (element: ElementNode): boolean =>
  element.page.rendered ? isBlock(element) : BLOCK_TAGS.has(element.tag);
const isLink = (element: ElementNode): boolean => element.tag === 'a' && attribute(element, 'href') !== undefined;

function readCode(box: ElementNode, run: Run, isHidden: boolean): void {
  let linkEnd = -1;
  const textFor = (node: PageNode): string | undefined => {
    if (!node.isText && isLink(node)) linkEnd = node.last;
    const isUnread = !node.isText && (TEXTLESS_TAGS.has(node.tag) || (!isHidden && hidesItself(node)));
    const text = node.isText ? node.data : isUnread ? '' : inCode(node);
    if (text) run.add(node, text, node.order <= linkEnd);
    return text;
  };
  run.end(box, isHidden, linesOf(box, { textFor, isBlock: breaks }));
}

/**
 * The page's blocks in order. Hidden blocks are among them, since a closed tab or a folded answer is often content;
 * hidden words inside a visible block are not.
 */
export function blocksOf({ root }: Page): Block[] {
  return blocksIn(root, 1, root.last);
}

/** The text of a block, read again without some of its nodes. */
export function textWithout({ element, nodes }: Block, isLeftOut: (node: PageNode) => boolean): string {
  let first = at(nodes, 0);
  while (first.parent && first.parent !== element && !first.index) first = first.parent;
  const blocks = blocksIn(element, first.order, at(nodes, nodes.length - 1).last, isLeftOut);
  return blocks.map(({ text }) => text).join('\n');
}

function blocksIn(root: ElementNode, from: number, to: number, isLeftOut?: (node: PageNode) => boolean): Block[] {
  const { nodes } = root.page;
  const run = new Run();
  const outer: ElementNode[] = [];
  let element = root;
  // Each is the order of the last node inside the link or hidden element that was entered.
  let linkEnd = -1;
  let hiddenEnd = -1;
  let hiddenStart = 0;
  const isElementHidden = (): boolean => hiddenStart <= element.order && element.order <= hiddenEnd;
  const endBlock = (): void => run.end(element, isElementHidden());
  const isRead = (node: PageNode): boolean => (node.order > hiddenEnd || isElementHidden()) && !isLeftOut?.(node);
  for (let order = from; order <= to; order++) {
    while (run.markEnd < order) run.closeMark();
    while (element.last < order) {
      endBlock();
      element = outer.pop() ?? root;
    }
    const node = nodes[order] as PageNode;
    if (node.isText) {
      if (isRead(node)) run.add(node, node.data, order <= linkEnd);
      continue;
    }
    const isTextless = TEXTLESS_TAGS.has(node.tag);
    const notation = isTextless && node.tag !== 'script' ? undefined : notationOf(node);
    if (notation === 'omitted' || notation === 'reading' || (isTextless && notation !== 'formula')) {
      order = node.last;
      continue;
    }
    if (order > hiddenEnd && !isTextless && hidesItself(node)) {
      hiddenStart = order;
      hiddenEnd = node.last;
    }
    if (notation === 'code') {
      endBlock();
      readCode(node, run, order <= hiddenEnd);
      order = node.last;
    } else if (notation === 'formula') {
      const { tex, isDisplayed } = formulaOf(node) as Formula;
      if (isDisplayed) run.breakLine();
      if (isRead(node)) run.add(node, tex, order <= linkEnd);
      if (isDisplayed) run.breakLine();
      order = node.last;
    } else if (node.tag === 'br') {
      // Older pages part their paragraphs with an empty line.
      if (run.isAtLineStart) endBlock();
      else run.breakLine();
    } else {
      if (isLink(node)) linkEnd = Math.max(linkEnd, node.last);
      if (breaks(node)) {
        endBlock();
        outer.push(element);
        element = node;
      }
      if (notation) run.openMark(node, notation);
    }
  }
  endBlock();
  return run.blocks;
}
