import { at } from '../../../base/collections.js';
import { CODE_TAGS, HIDDEN_TAGS, tagSet } from '../../../page/tags.js';
import { collapseSpaces } from '../../../page/text.js';
import { attribute, type ElementNode, type Page, type TextNode } from '../../../page/tree.js';
import { isBlock, isHidden } from '../../../page/visibility.js';

/** Their text is a control's value, a drawing's label or a fallback: never prose. */
const TEXTLESS_TAGS = tagSet('annotation audio canvas object select svg textarea video');
const PREFORMATTED_TAGS = tagSet('listing plaintext pre xmp');

/** A run of text that the browser lays out on lines of its own: a paragraph, a heading, an item or a cell. */
export interface Block {
  /** The nearest block-level element around it. */
  element: ElementNode;
  nodes: TextNode[];
  /** With its line breaks. */
  text: string;
  /** The share of its characters that stand in links. */
  linkShare: number;
  isPreformatted: boolean;
}

export function holdsNoText(element: ElementNode): boolean {
  return CODE_TAGS.has(element.tag) || HIDDEN_TAGS.has(element.tag) || TEXTLESS_TAGS.has(element.tag);
}

/** The text of a block as it is being read. */
class Run {
  readonly blocks: Block[] = [];
  private nodes: TextNode[] = [];
  private lines: string[] = [];
  private line = '';
  private characters = 0;
  private linkCharacters = 0;

  add(node: TextNode, isLink: boolean): void {
    this.line += node.data;
    const { length } = node.data.trim();
    if (length) this.nodes.push(node);
    this.characters += length;
    if (isLink) this.linkCharacters += length;
  }

  get isAtLineStart(): boolean {
    return !this.line.trim();
  }

  breakLine(): void {
    this.lines.push(this.line);
    this.line = '';
  }

  end(element: ElementNode, isPreformatted: boolean): void {
    if (this.characters) {
      const lines = [...this.lines, this.line];
      const text = isPreformatted
        ? lines.join('\n').replace(/^\n+/, '').trimEnd()
        : lines.map(collapseSpaces).join('\n').trim();
      const linkShare = this.linkCharacters / this.characters;
      if (text) this.blocks.push({ element, nodes: this.nodes, text, linkShare, isPreformatted });
      this.nodes = [];
    }
    if (this.lines.length) this.lines = [];
    this.line = '';
    this.characters = this.linkCharacters = 0;
  }
}

/**
 * The page's blocks in order. Hidden blocks are among them, since a closed tab or a folded answer is often content;
 * hidden words inside a visible block are not.
 */
export function blocksOf(page: Page): Block[] {
  const run = new Run();
  const outer: ElementNode[] = [];
  let element = page.root;
  let linkEnd = -1;
  let preformattedEnd = -1;
  const endBlock = (): void => run.end(element, PREFORMATTED_TAGS.has(element.tag));
  for (let order = 1; order < page.nodes.length; order++) {
    while (element.last < order) {
      endBlock();
      element = outer.pop() ?? page.root;
    }
    const node = at(page.nodes, order);
    if (node.isText) {
      if (isHidden(element) || !isHidden(node)) run.add(node, order <= linkEnd);
    } else if (holdsNoText(node)) {
      order = node.last;
    } else if (order <= preformattedEnd) {
      if (node.tag === 'br' || (isBlock(node) && !run.isAtLineStart)) run.breakLine();
    } else if (node.tag === 'br') {
      // Older pages part their paragraphs with an empty line.
      if (run.isAtLineStart) endBlock();
      else run.breakLine();
    } else {
      if (node.tag === 'a' && attribute(node, 'href') !== undefined) linkEnd = Math.max(linkEnd, node.last);
      if (PREFORMATTED_TAGS.has(node.tag)) preformattedEnd = node.last;
      if (!isBlock(node)) continue;
      endBlock();
      outer.push(element);
      element = node;
    }
  }
  endBlock();
  return run.blocks;
}
