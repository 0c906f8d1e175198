import { isHiding, parseDeclarations } from '../../page/style/style-rules.js';
import { BLOCK_TAGS, CODE_TAGS, HIDDEN_TAGS, tagSet } from '../../page/tags.js';
import { attribute, type ElementNode, type Page, type PageNode, type TextNode } from '../../page/tree.js';
import { isBlock, isRemoved } from '../../page/visibility.js';
import { collapseSpaces } from '../../text/spaces.js';

/** Their text is code, a control's value, a drawing's label or a fallback: never prose. */
const TEXTLESS_TAGS = new Set([
  ...CODE_TAGS,
  ...HIDDEN_TAGS,
  ...tagSet('annotation audio canvas object select svg textarea video'),
]);
const PREFORMATTED_TAGS = tagSet('listing plaintext pre xmp');
const NOT_SPACE = /\S/;

/** A run of text that the browser lays out on lines of its own: a paragraph, a heading, an item or a cell. */
export interface Block {
  /** The nearest block-level element around it. */
  element: ElementNode;
  nodes: TextNode[];
  /** With its line breaks. */
  text: string;
  /** The share of its characters that stand in links. */
  linkShare: number;
  /** Whether the markup hides it, without regard to style sheets. */
  isHidden: boolean;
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

/** The text of a block as it is being read. */
class Run {
  readonly blocks: Block[] = [];
  isAtLineStart = true;
  private nodes: TextNode[] = [];
  private lines: string[] = [];
  private line = '';
  private characters = 0;
  private linkCharacters = 0;

  add(node: TextNode, isLink: boolean): void {
    this.line += node.data;
    if (!NOT_SPACE.test(node.data)) return;
    const { length } = node.data.trim();
    this.isAtLineStart = false;
    this.nodes.push(node);
    this.characters += length;
    if (isLink) this.linkCharacters += length;
  }

  breakLine(): void {
    this.lines.push(this.line);
    this.line = '';
    this.isAtLineStart = true;
  }

  end(element: ElementNode, isHidden: boolean): void {
    if (this.characters) {
      this.breakLine();
      const text = PREFORMATTED_TAGS.has(element.tag)
        ? this.lines.join('\n').replace(/^\n+/, '').trimEnd()
        : this.lines.map(collapseSpaces).join('\n').trim();
      const linkShare = this.linkCharacters / this.characters;
      if (text) this.blocks.push({ element, nodes: this.nodes, text, linkShare, isHidden });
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
export function blocksOf({ root, nodes, rendered }: Page): Block[] {
  const run = new Run();
  const outer: ElementNode[] = [];
  let element = root;
  // Each is the order of the last node inside the link, preformatted text or hidden element that was entered.
  let [linkEnd, preformattedEnd, hiddenEnd] = [-1, -1, -1];
  let hiddenStart = 0;
  const isElementHidden = (): boolean => hiddenStart <= element.order && element.order <= hiddenEnd;
  const endBlock = (): void => run.end(element, isElementHidden());
  for (let order = 1; order < nodes.length; order++) {
    while (element.last < order) {
      endBlock();
      element = outer.pop() ?? root;
    }
    const node = nodes[order] as PageNode;
    if (node.isText) {
      if (order > hiddenEnd || isElementHidden()) run.add(node, order <= linkEnd);
      continue;
    }
    if (TEXTLESS_TAGS.has(node.tag)) {
      order = node.last;
      continue;
    }
    const breaks = rendered ? isBlock(node) : BLOCK_TAGS.has(node.tag);
    if (order > hiddenEnd && hidesItself(node)) [hiddenStart, hiddenEnd] = [order, node.last];
    if (order <= preformattedEnd) {
      if (node.tag === 'br' || (breaks && !run.isAtLineStart)) run.breakLine();
    } else if (node.tag === 'br') {
      // Older pages part their paragraphs with an empty line.
      if (run.isAtLineStart) endBlock();
      else run.breakLine();
    } else {
      if (node.tag === 'a' && attribute(node, 'href') !== undefined) linkEnd = Math.max(linkEnd, node.last);
      if (!breaks) continue;
      if (PREFORMATTED_TAGS.has(node.tag)) preformattedEnd = node.last;
      endBlock();
      outer.push(element);
      element = node;
    }
  }
  endBlock();
  return run.blocks;
}
